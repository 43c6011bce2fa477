"""Statements as sentences for the entailment model, and the differences that the model is not trusted to see."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from cocite_knowledge.model.opposites import opposite_keys
from cocite_knowledge.model.records import Statement
from cocite_models import Inference
from cocite_text.english.cues import any_of, is_negative
from cocite_text.english.inflection import verb_stem
from cocite_text.english.lexicon import AUXILIARIES
from cocite_text.english.names import name_words
from cocite_text.english.tokens import in_words
from cocite_text.values.quantities import find_quantities

ALIKE = 0.95
"""The entailment, each way, at which two wordings say the same."""

_AUXILIARY = re.compile(rf"{any_of(AUXILIARIES)}\b")
_SIGN = re.compile(r"[<>≤≥≠%]")


class Entailer(Protocol):
    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]: ...


@dataclass(frozen=True, slots=True)
class Mutual:
    """What the model says of two sentences, read in both directions."""

    lesser: float
    greater: float
    contradiction: float


def mutual(entailer: Entailer, one: str, other: str) -> Mutual:
    forth, back = entailer.judge([(one, other), (other, one)])
    lesser, greater = sorted((forth.entailment, back.entailment))
    return Mutual(lesser, greater, max(forth.contradiction, back.contradiction))


def sentence(statement: Statement) -> str:
    predicate = in_words(statement.predicate)
    if statement.denied:
        auxiliary = _AUXILIARY.match(predicate)
        predicate = f"{auxiliary[0]} not{predicate[auxiliary.end() :]}" if auxiliary else f"never {predicate}"
    text = " ".join(f"{statement.subject} {predicate} {statement.object}".split())
    return f"{text[:1].upper()}{text[1:]}."


def differ_in_figures(one: str, other: str) -> bool:
    return _figures(one) != _figures(other)


def have_opposite_words(one: str, other: str) -> bool:
    """Whether one text has a word that the other replaces with its opposite."""
    ours, theirs = _word_forms(one), _word_forms(other)
    return any(opposite_keys(word) & (theirs - ours) for word in ours - theirs)


def cannot_agree(one: str, other: str) -> bool:
    """Opposites, negations and different numbers never confirm each other, however alike they look."""
    return is_negative(one) != is_negative(other) or differ_in_figures(one, other) or have_opposite_words(one, other)


def _word_forms(text: str) -> set[str]:
    return {form for word in name_words(text) for form in (word, verb_stem(word), word.removesuffix("s"))}


def _figures(text: str) -> set[str]:
    # Digits inside a word count too, as in A380; "one" is left out, being more often a pronoun than a count.
    text = re.sub(r"(?<=[A-Za-z])(?=\d)|\b[Oo]ne\b(?! (?:hundred|thousand|[mb]illion))", " ", text)
    return {mention.quantity.key for mention in find_quantities(text)} | {
        *re.findall(r"\d+:\d\d", text),
        *_SIGN.findall(re.sub(r"\d\s?%", "", text)),
    }
