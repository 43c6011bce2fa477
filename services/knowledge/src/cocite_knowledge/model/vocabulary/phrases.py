"""Reduce a predicate to a key, a voice and a polarity, by grammar alone."""

import re
import unicodedata
from dataclasses import dataclass

from cocite_text.english.inflection import is_participle, noun_stem, verb_stem
from cocite_text.english.lexicon import ARTICLES, BE, DO, HAVE, NEGATIVE_ADVERBS, POSSESSIVES
from cocite_text.english.tokens import in_words

_NEGATIONS = NEGATIVE_ADVERBS - {"neither", "nor"}
_FILLERS = ARTICLES | POSSESSIVES | {"also", "currently", "already"}
_ALSO_INFINITIVES = frozenset({"found", "cofound", "fell", "lay", "bore", "bound"})
_CONTRACTIONS = (("won't", "will not"), ("can't", "can not"), ("cannot", "can not"), ("n't", " not"), ("'s ", " "))
_FORMERLY = re.compile(r"^(was |were |)formerly ")
_PREFIX_HYPHEN = re.compile(r"\b(co|re)-(?=\w)")
# Signs stay, because "growth %" is not "growth" and ">" is not "<".
_WORD = re.compile(r"[^\s_\-.,;:!?'\"()\[\]{}/]+")


@dataclass(frozen=True, slots=True)
class Phrase:
    key: str
    inverted: bool = False
    negated: bool = False
    maybe_passive: bool = False
    """A participle with no auxiliary before it, as in "based in"."""
    noun: str = ""
    """The words that the grammar shows to be a noun, as in "the author is" and "has author"."""


def read_phrase(predicate: str, *, infinitive: bool = False) -> Phrase:
    words = _words(_FORMERLY.sub(r"\1", predicate))
    # A negation counts only ahead of the main word: "agreed not to sue" denies no agreement.
    opening = next((at for at, word in enumerate(words) if word not in BE | HAVE | DO | _NEGATIONS), len(words))
    auxiliaries = [word for word in words[:opening] if word not in _NEGATIONS]
    negated = (opening - len(auxiliaries)) % 2 == 1
    rest = words[opening:]
    if not rest:
        if not auxiliaries:
            return Phrase(" ".join(words) or predicate.strip().casefold())
        last = auxiliaries[-1]
        return Phrase("be" if last in BE else "have" if last in HAVE else "do", negated=negated)

    is_noun = False
    after_be = any(word in BE for word in auxiliaries)
    if len(rest) > 1 and rest[-1] in BE and rest[-2] != "to":  # "capital is", "the capital of is"
        rest, is_noun = _without_of(rest[:-1]), True
    if auxiliaries and auxiliaries[-1] in HAVE and not is_participle(rest[0]):  # "has a population of"
        rest, is_noun = _without_of(rest), True

    infinitive = (infinitive and not auxiliaries) or any(word in DO for word in auxiliaries)
    infinitive = infinitive and rest[0] in _ALSO_INFINITIVES
    participle = is_participle(rest[0]) and not infinitive
    progressive = after_be and rest[-1] != "of"  # "is managing", but not "is managing director of"
    stems = [verb_stem(rest[0], infinitive=infinitive, progressive=progressive), *map(noun_stem, rest[1:])]
    if participle and len(rest) > 1 and rest[-1] == "by":
        return Phrase(" ".join(stems[:-1]), inverted=True, negated=negated)
    if participle and after_be:
        return Phrase(" ".join(["be", *stems]), negated=negated)
    return Phrase(
        " ".join(stems), negated=negated, maybe_passive=participle and not auxiliaries, noun=" ".join(rest) * is_noun
    )


def has_ended(predicate: str) -> bool:
    """Whether it says that a state is over: "was formerly the mayor of"."""
    return _FORMERLY.match(predicate) is not None


def read_wording(wording: str) -> Phrase:
    """Read a wording as a vocabulary lists it, where "found" is the verb "to found" and "wrote" is still "write"."""
    return read_phrase(wording, infinitive=_words(wording)[-1:] != ["by"])


def _without_of(words: list[str]) -> list[str]:
    return words[:-1] if len(words) > 1 and words[-1] == "of" else words


def _words(predicate: str) -> list[str]:
    text = in_words(unicodedata.normalize("NFKC", predicate)).replace("\u2019", "'")
    text = _PREFIX_HYPHEN.sub(r"\1", text)
    for short, full in _CONTRACTIONS:
        text = text.replace(short, full)
    words = _WORD.findall(text.replace("no longer", "not"))
    # A last "a" is a label ("vitamin A"), not an article, unless only auxiliaries precede it ("is a").
    label = words[-1:] == ["a"] and len(words) > 1 and words[-2] not in BE | HAVE | _NEGATIONS
    return [word for word in words if word not in _FILLERS] + ["a"] * label or words
