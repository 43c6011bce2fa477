"""Gathering a list: every item of each enumeration that answers, across sentences and documents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cocite_synthesis.answering.choosing import WEIGHT
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.model.witnesses import Asked, Candidate, Found
from cocite_synthesis.proposing.spans import tidied
from cocite_synthesis.scoring.features import Scored
from cocite_text.english.lexicon import ARTICLES, FUNCTION_WORDS

MOST_ITEMS = 100
_LONGEST_ITEM = 5
_JOINT = re.compile(r"\s*[,;]\s+(?:(?:and|or|as well as)\s+)?|\s+(?:and|or|&|as well as)\s+")
_CLOSING_JOINT = re.compile(r"\b(?:and|or|as well as)\b|&")
_CLAUSE_EDGE = re.compile(r"[:()—]|\s[–-]+\s|[.!?]+[\"”’]?\Z")
_BULLET = re.compile(r"(?m)^[•*-] +(.+?)(?:(?:[,;:]| [–—-]) .*|[.;]?(?: and)?)$")
_BULLETED = re.compile(r"(?m)(?:^[•*-] .+\n*){2,}")
_NAME_AT_THE_END = re.compile(r"(?:\b[A-Z0-9][\w.+-]*\s?)+\Z")
_NAME_AT_THE_START = re.compile(r"(?:the )?(?:[A-Z0-9][\w.+-]*\s?)+")


def gathered_list(likely: Sequence[Scored]) -> Found:
    candidates = [
        Candidate(item, quote, WEIGHT, probability=each.probability)
        for each in likely
        for item, quote in _bullets_around(each)
        or [(item, each.sentence) for item in items_around(each.value, each.sentence.text)]
    ]
    found = Found(candidates[:MOST_ITEMS], asked=Asked(many=True))
    return replace(found, notes=(f"The list was cut at {MOST_ITEMS} mentions.",)) if candidates[MOST_ITEMS:] else found


def _bullets_around(reading: Scored) -> list[tuple[str, Quote]]:
    """If the value opens an item of a list that is set out in lines, how each of its items opens."""
    source, start = reading.sentence.source, reading.sentence.start
    for block in _BULLETED.finditer(source.chunk.text):
        lines = list(_BULLET.finditer(source.chunk.text, *block.span()))
        is_here = block.start() < reading.sentence.end and start < block.end()
        if is_here and any(reading.value in line[1] or line[1] in reading.value for line in lines):
            return [(tidied(line[1]), Quote(source, *line.span())) for line in lines if tidied(line[1])]
    return []


def items_around(value: str, sentence: str) -> list[str]:
    """The items of the enumeration that a span is, or is a part of. The reading model often stops short."""
    sentence = " ".join(sentence.split())
    before, found, after = sentence.partition(value)
    own = _JOINT.split(value)
    if not found or max(len(item.split()) for item in own) > 2 * _LONGEST_ITEM:
        return [value]
    is_named = all(_is_name(item) for item in own)
    earlier = list(_earlier(_CLAUSE_EDGE.split(before)[-1])) if is_named else []
    later = [] if _CLOSING_JOINT.search(value) else list(_later(_CLAUSE_EDGE.split(after)[0], is_named=is_named))
    items = [*reversed(earlier), *own, *later]
    # Without an "and", two parts are one thing and its place or its description: "Pittsburg, Calif."
    is_enumeration = len(items) > 2 or bool(later) or _CLOSING_JOINT.search(value) or before.endswith((" and ", " or "))
    return [item for item in map(tidied, items) if item] if is_enumeration else [value]


def _earlier(before: str) -> Iterator[str]:
    *parts, last = _JOINT.split(before)
    for part in reversed(parts) if last.strip().lower() in {"", *ARTICLES} else ():
        if not (name := _NAME_AT_THE_END.search(part)) or name[0].lower() in FUNCTION_WORDS:
            return
        yield name[0]
        if name.start():
            return


def _later(after: str, *, is_named: bool) -> Sequence[str]:
    """Up to the item after an "and". Parts that never come to one are no enumeration, unless they are names."""
    items, joints = [], list(_JOINT.finditer(after))
    for joint, following in zip(joints, [*joints[1:], None], strict=False):
        if joint is joints[0] and after[: joint.start()].strip():
            break
        part = after[joint.end() : following.start() if following else None]
        name = _NAME_AT_THE_START.match(part)
        if is_named and not name:
            break
        item = name[0].strip() if is_named and name else part
        if len(item.split()) > _LONGEST_ITEM or (not is_named and item.partition(" ")[0] in FUNCTION_WORDS - ARTICLES):
            break
        items.append(item)
        if _CLOSING_JOINT.search(joint[0]):
            return items
    return items if is_named and len(items) > 1 else []


def _is_name(item: str) -> bool:
    return _NAME_AT_THE_START.fullmatch(item) is not None
