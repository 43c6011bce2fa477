"""A fact as an English clause, in its source's own words."""

import re

from cocite.v1 import common_pb2
from cocite_text.dates import Grain, read_date

_COPULAS = ("is", "are", "was", "were")
_AUXILIARIES = (*_COPULAS, "has", "have", "had", "can", "may", "will", "must", "does", "did")
_PREPOSITIONS = ("in", "on", "at", "to", "of", "by", "for", "from", "with", "into", "against", "as")
_IRREGULAR_PASTS = re.compile(r"bought|sold|won|lost|beat|led|met|made|built|wrote|slew|left|took|gave|sent|paid|ran")
_PARTICIPLE = re.compile(r"\w+(?:ed|en)|born|built|made|sold|bought|led|known|slain")
_WORD_BREAK = re.compile(r"_+|(?<=[a-z])(?=[A-Z0-9])")


def statement(fact: common_pb2.KnownFact) -> str:
    triplet = fact.triplet
    is_quoted = any(evidence.end for evidence in fact.evidence)
    words = triplet.predicate.split() if is_quoted else _WORD_BREAK.sub(" ", triplet.predicate).lower().split()
    if not words:
        return f"{triplet.subject} {triplet.object}".strip()
    if not is_quoted and not _is_verb_phrase(words):
        # A field of a record, such as "price" or "Make a visit", which cannot be told to be a noun or a verb.
        field = f"“{' '.join(words)}”"
        denial = "not " if triplet.negated else ""
        return f"{triplet.subject} has {field} {denial}recorded as {triplet.object}{_when(triplet)}"
    if not is_quoted and _PARTICIPLE.fullmatch(words[0]) and (words[0] == "born" or words[-1] in ("by", "in")):
        words.insert(0, "was")
    if triplet.negated and words[0] in _COPULAS:
        words.insert(1, "not")
    clause = " ".join(filter(None, [triplet.subject, *words, triplet.object])) + _when(triplet)
    return f"it is not so that {clause}" if triplet.negated and words[0] not in _COPULAS else clause


def _is_verb_phrase(words: list[str]) -> bool:
    first = words[0]
    if first in _AUXILIARIES or _IRREGULAR_PASTS.fullmatch(first):
        return True
    if len(words) == 1:
        return first.endswith("ed") and not first.endswith("eed")
    return words[-1] in _PREPOSITIONS and (first.endswith("s") or bool(_PARTICIPLE.fullmatch(first)))


def _when(triplet: common_pb2.Triplet) -> str:
    period = read_date(triplet.time) if triplet.time else None
    if period is None or period == read_date(triplet.object):
        return ""
    return f" {'on' if period.grain is Grain.DAY else 'in'} {period.spelled}"
