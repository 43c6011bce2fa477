"""Checking that a passage gives an answer in the role that was asked for.

The reading model finds a name of the right kind near the right words. It will offer the victim, a relative's killer,
or somebody who only meant to do it.
"""

import re

from cocite_models.entailment import Entailment
from cocite_synthesis.checking.direction import is_reversed
from cocite_synthesis.checking.places import Mentions
from cocite_synthesis.model.inquiry import Inquiry, Seed
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote
from cocite_text.english.archaic import modernised
from cocite_text.english.cues import any_of, hedges
from cocite_text.english.lexicon import OBJECT_PRONOUNS, SUBJECT_PRONOUNS
from cocite_text.english.names import names_in
from cocite_text.english.questions import asks_for_participant
from cocite_text.english.restating import restate

_ENTAILED = 0.9
_NAMES_NOBODY = re.compile(rf"{any_of(SUBJECT_PRONOUNS | OBJECT_PRONOUNS)}|\w+sel(?:f|ves)|o .*", re.IGNORECASE)
_DESCRIPTION = re.compile(r"\bthe (?P<noun>[a-z]{4,})\b(?! of\b)")
_CLAUSE_EDGE = re.compile(r"[,;:.!?]")
_LONGEST_NAME_WORDS = 10


def has_roles(inquiry: Inquiry) -> bool:
    return bool(inquiry.seeds) or asks_for_participant(inquiry.question)


def in_the_names_of(passage: str, inquiry: Inquiry) -> str:
    """The question, with each seed called what the passage calls it."""
    question = inquiry.question
    for mentions in (Mentions(seed.names) for seed in inquiry.seeds):
        asked_as, given_as = mentions.first_in(question), mentions.first_in(passage)
        if asked_as and given_as and asked_as.casefold() not in passage.casefold():
            question = question.replace(asked_as, given_as)
    return question


def with_its_subject_named(question: str, passage: str) -> str:
    """For a question without a name: "the yard" is the passage's "Tarn Shipyard"."""
    if names_in(question):
        return question
    names = [name for name in names_in(passage) if " " in name]
    return _DESCRIPTION.sub(lambda the: next((name for name in names if name.endswith(the["noun"])), the[0]), question)


def objection(inquiry: Inquiry, answer: str, quote: Quote, entailment: Entailment) -> tuple[str, bool]:
    """Why a sentence does not give `answer` in its role, and whether that is certain."""
    sentence, before = quote.text, quote.before.text if quote.before else ""
    question, premise = inquiry.question, sentence
    strictly = asks_for_participant(question)
    if strictly and (_NAMES_NOBODY.fullmatch(modernised(answer)) or len(answer.split()) > _LONGEST_NAME_WORDS):
        return "it does not say who", True
    parties = [answer]
    for seed in inquiry.seeds or [Seed((name,)) for name in names_in(question, entailment.is_common_word)]:
        mentions = Mentions(seed.names)
        asked_as = mentions.first_in(question) or seed.names[0]
        is_seed = any(content_terms(answer) <= content_terms(name) for name in seed.names)
        if is_seed or (strictly and asked_as in answer and mentions.takes_part(answer, question, strictly=True)):
            return f"it only names {asked_as}", True
        if not mentions.takes_part(sentence, question, strictly=strictly):
            if mentions.is_antecedent(before, sentence) and mentions.takes_part(before, question, strictly=False):
                premise = f"{before} {sentence}"
            elif mentions.is_named_in(quote.source.chunk.metadata.title) and not mentions.first_in(sentence):
                premise = f"In {asked_as}, {sentence}"  # A text need not repeat its title.
            else:
                return f"it is not about {asked_as}", False
        # The model cannot know that two names are one person's.
        premise = answer.join(mentions.renamed(part, asked_as) for part in premise.split(answer))
        parties.append(asked_as)

    statement = restate(question, answer)
    if found := hedges(premise, statement or f"{answer} {question}"):
        return f"it gives only {min(hedge.value for hedge in found)}", True
    if statement is None:
        return "", False
    if is_reversed(statement, premise, entailment):
        return "it has the roles the other way round", True
    # In a long sentence the model borrows a verb from another clause, so the parties' own clauses must say it too.
    premises = [
        premise,
        *([_clauses_of(parties, premise)] if strictly and not premise.startswith(f"{before} ") else []),
    ]
    inferences = entailment.judge([(each, statement) for each in dict.fromkeys(premises)])
    return "" if all(inference.entailment >= _ENTAILED for inference in inferences) else "it does not say so", False


def _clauses_of(parties: list[str], sentence: str) -> str:
    """The sentence from the clause that has the first party to the clause that has the last."""
    if len(parties) < 2 or not all(party in sentence for party in parties):
        return sentence
    start, end = min(map(sentence.index, parties)), max(sentence.rindex(party) + len(party) for party in parties)
    edges = [0, *(edge.end() for edge in _CLAUSE_EDGE.finditer(sentence)), len(sentence)]
    return sentence[max(e for e in edges if e <= start) : min(e for e in edges if e >= end)].strip(" ,;:.") + "."
