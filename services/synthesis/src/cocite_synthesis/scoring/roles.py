"""Checking that a passage gives an answer in the role that was asked for.

The reading model finds a name of the right kind near the right words. It will offer the victim, a relative's killer,
or somebody who only meant to do it.
"""

import re

from cocite_models.entailment import Entailment
from cocite_synthesis.checking.direction import is_reversed
from cocite_synthesis.checking.places import Mentions
from cocite_synthesis.model.inquiry import Seed
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.question import Question
from cocite_text.english.archaic import modernised
from cocite_text.english.cues import any_of, hedges
from cocite_text.english.lexicon import OBJECT_PRONOUNS, SUBJECT_PRONOUNS
from cocite_text.english.names import names_in
from cocite_text.english.restating import restate

_NAMES_NOBODY = re.compile(rf"{any_of(SUBJECT_PRONOUNS | OBJECT_PRONOUNS)}|\w+sel(?:f|ves)|o .*", re.IGNORECASE)
_DESCRIPTION = re.compile(r"\bthe (?P<noun>[a-z]{4,})\b(?! of\b)")
_IS_THE = r"(?:,| is| was) (?:the|an?) "  # The answer is itself what is theirs: "Ida is the head of Orla".


def in_the_names_of(passage: str, asked: Question) -> str:
    """The question, with each seed called what the passage calls it."""
    question = asked.text
    for mentions in (Mentions(seed.names) for seed in asked.seeds):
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


def wrong_role(quote: Quote, asked: Question, answer: str, entailment: Entailment) -> str:
    """What is wrong with the part that the answer has in the quote, or ""."""
    sentence, before = quote.text, quote.before.text if quote.before else ""
    question, premise, strictly = asked.text, sentence, asked.wants_a_participant
    if strictly and _NAMES_NOBODY.fullmatch(modernised(answer)):
        return "it does not say who"
    for seed in asked.seeds or [Seed((name,)) for name in names_in(question, entailment.is_common_word)]:
        mentions = Mentions(seed.names)
        asked_as = mentions.first_in(question) or seed.names[0]
        is_seed = any(content_terms(answer) <= content_terms(name) for name in seed.names)
        if is_seed or (strictly and asked_as in answer and mentions.takes_part(answer, question, strictly=True)):
            return f"it only names {asked_as}"
        if not mentions.takes_part(sentence, question, strictly=strictly):
            if mentions.is_antecedent(before, sentence) and mentions.takes_part(before, question, strictly=False):
                premise = f"{before} {sentence}"
            elif mentions.is_named_in(quote.source.chunk.metadata.title) and not mentions.first_in(sentence):
                premise = f"In {asked_as}, {sentence}"  # A text need not repeat its title.
            elif strictly and mentions.first_in(sentence) and not re.search(re.escape(answer) + _IS_THE, sentence):
                return f"it is not about {asked_as}, but about somebody or something of theirs"
            else:
                return ""
        # The model cannot know that two names are one person's.
        premise = answer.join(mentions.renamed(part, asked_as) for part in premise.split(answer))

    statement = restate(question, answer)
    if found := hedges(premise, statement or f"{answer} {question}"):
        return f"it gives only {min(hedge.value for hedge in found)}"
    if statement and is_reversed(statement, premise, entailment):
        return "it has the roles the other way round"
    return ""
