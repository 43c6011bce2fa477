"""What ends a state seldom reads as its denial: a road has "reopened", or another is quoted as the mayor."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from more_itertools import unique_everseen

from cocite_models.entailment import Entailment
from cocite_synthesis.answering.choosing import WEIGHT
from cocite_synthesis.model.overlap import content_terms, coverage
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES, Candidate, Found, Sort
from cocite_text.english.names import WHOLE_NAME, name_spans, without_titles
from cocite_text.english.personal_names import personal_name
from cocite_text.values.sameness import same_value

_STATE = re.compile(r"(?P<subject>.+?) (?P<verb>is|are) (?:still |now |currently )?(?P<state>(?!not\b|no\b).+?)\W*")
_MOST_SENTENCES = 3
_ENTAILED = 0.9


def with_the_later_word(found: Found, sources: Sequence[Source], model: Entailment) -> Found:
    """Adds a no from a source that is later than every yes, if it ends the state or gives it to another."""
    dates = [each.quote.source.chunk.metadata.date for each in found.candidates if each.value == YES]
    if not (any(dates) and found.asked.present and (state := _STATE.fullmatch(found.statement))):
        return found
    heard = {each.quote.source.chunk.document_id for each in found.candidates}
    later = [each for each in sources if each.chunk.metadata.date > max(dates) and each.chunk.document_id not in heard]
    subject, what = content_terms(state["subject"]), content_terms(state["state"])
    sentences = [
        sentence
        for source in sorted(later, key=lambda each: each.chunk.metadata.date, reverse=True)
        for sentence in source.sentences
        if max(coverage(terms, content_terms(sentence.text)) for terms in (subject, what)) == 1
    ]
    sentences.sort(key=lambda sentence: -coverage(subject | what, content_terms(sentence.text)))
    for sentence in sentences[:_MOST_SENTENCES]:
        for ending, sort in _endings(state, sentence):
            if (entailment := model.judge([(sentence.text, ending)])[0].entailment) >= _ENTAILED:
                denial = Candidate(NO, sentence, WEIGHT, probability=entailment)
                return replace(found, candidates=[*found.candidates, denial], asked=replace(found.asked, sort=sort))
    return found


def _endings(state: re.Match[str], sentence: Quote) -> Iterator[tuple[str, Sort]]:
    """What the sentence would have to say. Whether another's name replaces the first depends on the sort of value."""
    subject, verb, what = state.groups()
    said = content_terms(sentence.text)
    if content_terms(subject) <= said:
        yield f"{subject} {verb} no longer {what}.", Sort.STATE
    holder, office = (subject, what) if what.startswith("the ") else (what, subject)
    if re.fullmatch(WHOLE_NAME, holder) and office.lower().startswith("the ") and content_terms(office) <= said:
        for name in unique_everseen(_people_in(sentence.text, office)):
            if not same_value(name, holder):
                yield f"{name} {verb} the {office[4:]}.", Sort.UNSPECIFIED


def _people_in(text: str, office: str) -> Iterator[str]:
    """An office may run into its holder's name: "Lock Keeper Orla Venn"."""
    for start, end in name_spans(text):
        name = " ".join(word for word in text[start:end].split() if word.lower() not in office.lower().split())
        if personal_name(name := without_titles(name) if name else ""):
            yield name
