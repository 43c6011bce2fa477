"""Take out of a sentence what asserts nothing and misleads a parser: quotation marks, brackets, asides."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from cocite_knowledge.extraction.rules.words import BREAKS, QUOTES, Kind, Word, kind_at, lower_at
from cocite_text.english.inflection import looks_past
from cocite_text.english.lexicon import BE, word_set

_LONGEST_MANNER = 7
_MORE_THAN_MANNER = word_set("order consequence return revenge case event dream theory legend myth which whom that")
_LONGEST_HEADING = 12
_CLOSERS = {"(": ")", "[": "]"}
_DASHES = ("--", "\u2014", "\u2013")


class QuotationMark(NamedTuple):
    at: int
    opens: bool


def without_quotes(words: Sequence[Word], text: str, *, quoted: bool) -> tuple[list[Word], list[QuotationMark]]:
    """The words, each noting whether it is in quoted speech, and the marks that stood among them."""
    kept, marks = [], []
    for word in words:
        if word.text not in QUOTES or word.lower == "'s":
            word.quoted = quoted
            kept.append(word)
        else:
            before = text[word.start - 1 : word.start]
            quoted = not before.strip() or before in "(-\u2014" or (before in QUOTES and quoted)
            marks.append(QuotationMark(word.start, quoted))
    return kept, marks


def without_brackets(words: Sequence[Word]) -> list[Word]:
    """Drop what is in brackets. The word before remembers it, and a lone name there is its gloss."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        word = words[index]
        closer = _CLOSERS.get(word.lower)
        end = closer and next((at for at in range(index, len(words)) if words[at].lower == closer), None)
        if end:
            inside = [each for each in words[index + 1 : end] if each.lower not in ("namely", ",")]
            if kept and len(inside) == 1 and inside[0].kind is Kind.NAME:
                kept[-1].gloss = inside[0]
            if kept:
                owner = _heading_of_a_life(kept, inside) or kept[-1]
                owner.aside = (*owner.aside, *inside)
            index = end
        elif word.lower.startswith(_DASHES):
            if kept and kept[-1].lower not in BREAKS:
                kept.append(Word(",", word.start, word.end, ","))
        else:
            kept.append(word)
        index += 1
    return kept


def _heading_of_a_life(before: Sequence[Word], inside: Sequence[Word]) -> Word | None:
    """In "Ida Vane, 1st Baroness Orr (1901-1980), was", the dates are those of the first name."""
    at = int(before[0].kind is not Kind.NAME)
    is_opening = kind_at(before, at) is Kind.NAME and lower_at(before, at + 1) in (",", "of")
    has_verb = any(
        word.lower in BE or (looks_past(word.text) and word.text not in ("known", "called")) for word in before
    )
    is_dated = any(word.kind is Kind.DATE for word in inside)
    return before[at] if is_opening and is_dated and not has_verb and len(before) < _LONGEST_HEADING else None


def without_manner(words: Sequence[Word]) -> list[Word]:
    """Drop a phrase of manner that parts a verb from its participants: "cut off, with one stroke, the head of"."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        if _is_plain_comma(words, index) and _opens_manner(words, index + 1, after_name=_ends_in_name(kept)):
            phrase = list(takewhile(lambda word: word.lower not in BREAKS, words[index + 1 :]))
            end = index + 1 + len(phrase)
            is_bare = all(word.kind is Kind.PLAIN and word.lower not in _MORE_THAN_MANNER for word in phrase)
            if is_bare and len(phrase) <= _LONGEST_MANNER and lower_at(words, end) == ",":
                index = end + (not _opens_manner(words, end + 1, after_name=_ends_in_name(kept)))
                continue
        kept.append(words[index])
        index += 1
    return kept


def _is_plain_comma(words: Sequence[Word], index: int) -> bool:
    """Not one before a quotation mark."""
    return words[index].lower == "," and index + 1 < len(words) and words[index + 1].start != words[index].end + 2


def _opens_manner(words: Sequence[Word], index: int, *, after_name: bool) -> bool:
    """After a name it may also be a state: "Hakon, filled with rage, ..."."""
    first, second = lower_at(words, index), lower_at(words, index + 1)
    is_state = after_name and first.endswith("ed") and second in ("with", "of")
    return is_state or first in ("with", "in", "without")


def _ends_in_name(words: Sequence[Word]) -> bool:
    return kind_at(words, len(words) - 1) in (Kind.NAME, Kind.RELATIVE)
