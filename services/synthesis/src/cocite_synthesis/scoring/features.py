"""What speaks for and against a proposal. Each feature is only measured here: `make fit` finds what it is worth."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from cocite_models.entailment import Inference
from cocite_synthesis.checking.places import places_of
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.model.speech import is_talk
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.scoring.context import Context
from cocite_synthesis.scoring.scorer import Features, logit_of
from cocite_text.english.kinds import Kind
from cocite_text.english.lexicon import CALENDAR, POSTS
from cocite_text.english.questions import Wanted
from cocite_text.folding import words
from cocite_text.values.dates import find_dates
from cocite_text.values.quantities import find_quantities
from cocite_text.values.sameness import kind_of, same_value
from cocite_text.values.value import ValueKind

_SHORT_PASSAGE_WORDS = 35  # The reader was trained on paragraphs, and doubts a line or two.
_COMPOUND = re.compile(r"(?:\b(?:the|an?|its|chief)|['’]s?) (?=([a-z]+) ([a-z]{4,}))")


@dataclass(frozen=True, slots=True, eq=False)
class Scored:
    proposal: Proposal
    features: Features = field(default_factory=dict)
    probability: float = 0.0
    """That its sentence gives its value in answer to the question. 0 with a veto."""
    veto: str = ""
    doubt: str = ""
    """What it lacks, in words."""

    @property
    def value(self) -> str:
        return self.proposal.value

    @property
    def sentence(self) -> Quote:
        return self.proposal.sentence

    @property
    def document(self) -> str:
        return self.sentence.source.chunk.document_id


def of_its_subject(proposal: Proposal, context: Context) -> dict[str, str]:
    """The features that say that a proposal is of another subject or time, each with its finding in words or ""."""
    sentence, source = proposal.sentence, proposal.sentence.source

    def unnamed(names: Sequence[str]) -> str:
        return f"it does not name {names[0]}" if names else ""

    missing = context.names_missing_from(source.chunk.document_id)
    found = {
        "name_only_in_other_documents": unnamed([name for name in missing if not context.is_unknown(name)]),
        "name_in_no_document": unnamed([name for name in missing if context.is_unknown(name)]),
    }
    if proposal.is_cell:  # Its row and column have settled the rest.
        return found
    replaced = _replaced_word(context, sentence)
    return found | {
        "name_in_other_passages": unnamed(context.names_elsewhere(source)),
        "other_time": context.time.mismatch(proposal),
        "word_replaced": replaced and f"it does not say “{replaced}”",
    }


def of_a_cell(proposal: Proposal) -> Features:
    return {"cell": 1.0, "cell_fit": proposal.odds}


def of_a_span(proposal: Proposal, context: Context, inference: Inference, doubts: Features) -> Features:
    """`inference` is the checker's opinion of the question, restated with the value. `doubts` are of its subject."""
    entailment = logit_of(inference.entailment)
    if doubts["name_only_in_other_documents"]:  # The model takes one unfamiliar name for another.
        entailment = min(entailment, 0)
    question, source, sure = context.question, proposal.sentence.source, max(proposal.odds, 0)
    said, is_short = content_terms(proposal.value), len(source.chunk.text.split()) < _SHORT_PASSAGE_WORDS
    return {
        "margin": proposal.odds,
        "lead": proposal.lead,
        "several_may_answer": question.kind in (Kind.LIST, Kind.WHY),  # They share the reader's belief.
        "in_talk": is_talk(source),
        "short_passage": is_short,
        "margin_in_a_short_passage": sure * is_short,
        "entailment_in_a_short_passage": entailment * is_short,
        "margin_at_another_time": sure * doubts["other_time"],
        "entailment": entailment,
        "counts_something_else": not question.focus <= source.terms,
        "echoes_the_question": len(said & question.terms) / len(said) if said and not question.offers_a_choice else 0,
        "value_length": math.log(len(proposal.value.split())),
        **_of_its_kind(proposal.value, question.wanted),
    }


def beside_leaders(scored: Scored, leaders: Sequence[Scored]) -> Features:
    """What the likeliest readings of other documents say for it. Weak ones, being squared, lift each other little."""
    others = [each for each in leaders if each.document != scored.document]
    # The reader makes the same mistake wherever it meets the same sentence.
    reworded = (each for each in others if words(each.sentence.text) != words(scored.sentence.text))
    agreement = max((each.probability**2 for each in reworded if same_value(each.value, scored.value)), default=0)
    in_its_place = [
        each.probability * likeness(each.proposal, scored.sentence)
        for each in others
        if scored.sentence.source.is_edition_of(each.sentence.source)
        and (each.doubt or not scored.doubt)
        and not scored.features["of_another_kind"]
        and kind_of(each.value).may_rival(kind_of(scored.value))
        and not places_of(each.value, scored.sentence.text, "")
    ]
    return {
        "same_as_a_leader": agreement * math.log(len(scored.value)),  # A long value seldom recurs by chance.
        "in_a_leaders_edition": max(in_its_place, default=0),
    }


def likeness(leader: Proposal, sentence: Quote) -> float:
    """The share of the shorter sentence's words that both have, values aside."""
    frame, terms = content_terms(leader.sentence.text) - content_terms(leader.value), content_terms(sentence.text)
    return min(len(frame & terms) / max(min(len(frame), len(terms) - 1), 2), 1.0)


def _of_its_kind(value: str, wanted: Wanted) -> Features:
    kind = kind_of(value).kind
    is_time = kind in (ValueKind.DATE, ValueKind.CLOCK) or bool(find_dates(value) or CALENDAR & set(words(value)))
    is_figure = bool(find_quantities(value) or re.search(r"\d", value))
    is_a_name = not value.islower() and value.split()[-1].lower() not in POSTS
    fits = {
        Wanted.NUMBER: is_figure and kind is not ValueKind.DATE,
        Wanted.TIME: is_time,
        Wanted.PERSON: "@" in value or (kind is ValueKind.TEXT and is_a_name and not is_time),
    }.get(wanted)
    return {
        "of_another_kind": fits is False,
        "time_not_asked_for": is_time and wanted is not Wanted.TIME,
    }


def _replaced_word(context: Context, sentence: Quote) -> str:
    """A word of the question that the document lacks, where the sentence has another before the same noun.

    The reading model takes a gross profit for a net profit, and a chief executive for a chief financial officer.
    """
    known = context.terms_of(sentence.source.chunk.document_id)
    modified = {noun for word, noun in pairwise(words(sentence.text)) if content_terms(word)}
    asked = (found.groups() for found in _COMPOUND.finditer(context.question.topic))
    return next((word for word, noun in asked if noun in modified and content_terms(word) - known), "")
