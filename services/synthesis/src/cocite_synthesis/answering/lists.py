"""Gathering a list: every item of each enumeration that answers, across sentences and documents."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cocite_synthesis.model.witnesses import Asked, Candidate, Found, Proposal
from cocite_synthesis.proposing.spans import tidied
from cocite_synthesis.scoring.verifier import Verifier
from cocite_text.english.lexicon import ARTICLES, FUNCTION_WORDS

MOST_ITEMS = 100

# In logits of the reading model, from the setting `answer_margin`. It was trained on single answers, and doubts a list.
_LIST = -5.0
_FAR_BEHIND = 14.0
_CONFIDENCE = 0.8
_LONGEST_ITEM = 5
_JOINT = re.compile(r"\s*[,;]\s+(?:(?:and|or|as well as)\s+)?|\s+(?:and|or|&|as well as)\s+")
_CLOSING_JOINT = re.compile(r"\b(?:and|or|as well as)\b|&")
_CLAUSE_EDGE = re.compile(r"[:()—]|\s[–-]+\s|[.!?]+[\"”’]?\Z")
_NAME_AT_THE_END = re.compile(r"(?:\b[A-Z0-9][\w.+-]*\s?)+\Z")
_NAME_AT_THE_START = re.compile(r"(?:the )?(?:[A-Z0-9][\w.+-]*\s?)+")


def gathered_list(proposals: Iterable[Proposal], verifier: Verifier, least_margin: float) -> Found:
    checked = [(each, verifier.check(each)) for each in proposals]
    odds = [(each.odds - check.doubt - least_margin, each) for each, check in checked if not check.objection]
    best = max((score for score, _ in odds), default=_LIST)
    likely = [each for score, each in sorted(odds, key=lambda pair: -pair[0]) if score > max(_LIST, best - _FAR_BEHIND)]
    candidates = [
        Candidate(item, each.sentence, _CONFIDENCE)
        for each in likely
        if not verifier.check_roles(each).objection
        for item in items_around(each.value, each.sentence.text)
    ]
    found = Found(candidates[:MOST_ITEMS], asked=Asked(many=True))
    return replace(found, notes=(f"The list was cut at {MOST_ITEMS} mentions.",)) if candidates[MOST_ITEMS:] else found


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
