"""Take out of a sentence what asserts nothing and misleads a parser: quotation marks, brackets, forms of address."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from cocite_knowledge.extraction.rules.english import BE, HAVE, PEOPLE
from cocite_knowledge.extraction.rules.words import QUOTES, Kind, Word, kind_at, lower_at
from cocite_text.english.lexicon import word_set

_LONGEST_ADDRESS = 9
_LONGEST_PRAISE = 7
_MORE_THAN_MANNER = word_set("order consequence return revenge case event dream theory legend myth which whom that")
_BREAKS = frozenset(",;:.!?")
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


def without_address(words: Sequence[Word]) -> list[Word]:
    """Drop "O king" with the commas around it."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        if words[index].text == "O" and lower_at(words, index + 1).isalpha():
            limit = min(len(words), index + _LONGEST_ADDRESS + 1)
            end = next((at for at in range(index, limit) if words[at].lower in _BREAKS), None)
            if end is not None:
                if kept and kept[-1].lower == "," and not _would_join_names(kept, words, end + 1):
                    kept.pop()
                index = end + (words[end].lower == "," or not kept)
                continue
        kept.append(words[index])
        index += 1
    return kept


def _would_join_names(kept: Sequence[Word], words: Sequence[Word], index: int) -> bool:
    """As in "Warned by Brenna, O sire, king Cedric fled", which needs one of its commas."""
    opens_name = index < len(words) and (words[index].is_capitalised or words[index].lower in PEOPLE)
    return opens_name and len(kept) > 2 and kept[-2].is_capitalised


def without_brackets(words: Sequence[Word]) -> list[Word]:
    """Drop what is in brackets. A lone name there is remembered, as a gloss on the word before."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        word = words[index]
        closer = _CLOSERS.get(word.lower)
        end = closer and next((at for at in range(index, len(words)) if words[at].lower == closer), None)
        if end and _ends_in_name(kept) and (life := _lifespan(words[index + 1 : end])):
            kept[-1].lifespan = life
            index = end
        elif end and lower_at(words, index + 1) == "born":
            comma = Word(",", word.start, word.end, ",")
            kept += [
                comma,
                *words[index + 1 : end],
                replace(comma, start=words[end].start, end=words[end].end, children=[]),
            ]
            index = end
        elif end:
            inside = [each for each in words[index + 1 : end] if each.lower not in ("namely", ",")]
            if kept and len(inside) == 1 and inside[0].kind is Kind.NAME:
                kept[-1].gloss = inside[0]
            index = end
        elif word.lower.startswith(_DASHES):
            if kept and kept[-1].lower not in _BREAKS:
                kept.append(Word(",", word.start, word.end, ","))
        else:
            kept.append(word)
        index += 1
    return kept


def _lifespan(words: Sequence[Word]) -> tuple[Word, Word] | None:
    is_range = [word.kind for word in words] == [Kind.DATE, Kind.PLAIN, Kind.DATE] and words[1].text in (*_DASHES, "-")
    return (words[0], words[2]) if is_range else None


def without_manner(words: Sequence[Word]) -> list[Word]:
    """Drop a phrase of manner that parts a verb from its participants: "cut off, with one stroke, the head of"."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        if _is_plain_comma(words, index) and _opens_manner(words, index + 1, after_name=_ends_in_name(kept)):
            phrase = list(takewhile(lambda word: word.lower not in _BREAKS, words[index + 1 :]))
            end = index + 1 + len(phrase)
            is_bare = all(word.kind is Kind.PLAIN and word.lower not in _MORE_THAN_MANNER for word in phrase)
            if is_bare and len(phrase) <= _LONGEST_PRAISE and lower_at(words, end) == ",":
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


def without_praise(words: Sequence[Word]) -> list[Word]:
    """Drop an ornament beside a name: "Hakon, that terror of his foes, ...", "that best of men, namely Hakon"."""
    kept: list[Word] = []
    index = 0
    while index < len(words):
        end = _praise_end(words, index)
        if end and lower_at(kept, len(kept) - 1) == "," and kind_at(kept, len(kept) - 2) is Kind.NAME:
            kept.pop()
            index = end + (words[end].lower == "," and _praise_end(words, end + 1) is None)
        elif end and words[end].lower == "," and (name := _named_after(words, end + 1)) is not None:
            kept.append(words[name])
            index = name + 1 + (lower_at(words, name + 1) == ",")
        else:
            kept.append(words[index])
            index += 1
    return kept


def _praise_end(words: Sequence[Word], start: int) -> int | None:
    if lower_at(words, start) != "that":
        return None
    for index in range(start + 1, min(len(words), start + _LONGEST_PRAISE + 2)):
        word = words[index]
        if word.lower in _BREAKS:
            inside = {each.lower for each in words[start + 1 : index]}
            is_noun_phrase = not inside.isdisjoint({"of", "among"}) or words[index - 1].lower in PEOPLE
            return index if is_noun_phrase and inside.isdisjoint(BE | HAVE) else None
        if word.kind is Kind.NAME and lower_at(words, index + 1) != "'s" and words[index - 1].lower != "the":
            return None
    return None


def _named_after(words: Sequence[Word], index: int) -> int | None:
    is_introduced = lower_at(words, index) == "namely"
    if is_introduced:
        index += 1 + (lower_at(words, index + 1) == ",")
    is_enclosed = is_introduced or lower_at(words, index + 1) in _BREAKS
    is_name = kind_at(words, index) in (Kind.NAME, Kind.RELATIVE) and lower_at(words, index + 1) != "'s"
    return index if is_name and is_enclosed else None
