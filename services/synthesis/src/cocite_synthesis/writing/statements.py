"""A fact as an English clause, in its source's own words."""

import re

from cocite_synthesis.model.inquiry import KnownFact, Status
from cocite_text.english.inflection import is_participle, looks_past, singular
from cocite_text.english.lexicon import AUXILIARIES, COPULAS, OBJECT_PREPOSITIONS
from cocite_text.english.tokens import in_words
from cocite_text.values.dates import Grain, Period, read_date

_PAST_COPULAS = {"is": "was", "are": "were"}


def statement(fact: KnownFact) -> str:
    is_past = bool(_when(fact)) or fact.status is Status.SUPERSEDED
    if noun := fact.noun or _quoted_noun(fact):
        head = noun.partition(" of ")[0]
        present, past = ("are", "were") if singular(head) != head else ("is", "was")
        copula = (past if is_past else present) + " not" * fact.negated
        return f"the {noun} of {_subject(fact)} {copula} {fact.object}{_when(fact)}"
    is_label = not fact.verb and not any(each.has_span and not each.anchor.column for each in fact.evidence)
    words = (in_words(fact.predicate) if is_label else fact.verb or fact.predicate).split()
    if not words:
        return f"{fact.subject} {fact.object}".strip()
    if is_label and not _is_verb_phrase(words):
        # A field of a record that the vocabulary does not know, which may be a noun or a verb.
        field = f"“{' '.join(words)}”"
        denial = "not " if fact.negated else ""
        return f"{fact.subject} has {field} {denial}recorded as {fact.object}{_when(fact)}"
    if is_label and is_participle(words[0]) and (words[0] == "born" or words[-1] in ("by", "in")):
        words.insert(0, "was")
    if is_past:
        words[0] = _PAST_COPULAS.get(words[0], words[0])
    if words[-1] in ("in", "on") and (period := read_date(fact.object)):
        words[-1] = _preposition(period)
    if fact.negated and words[0] in COPULAS:
        words.insert(1, "not")
    clause = " ".join(filter(None, [_subject(fact), *words, fact.object])) + _when(fact)
    return f"it is not so that {clause}" if fact.negated and words[0] not in COPULAS else clause


def _subject(fact: KnownFact) -> str:
    """A common noun keeps the article that its source gives it: "the notice period"."""
    subject = fact.subject
    has_article = subject.islower() and any(f"the {subject}" in each.text.lower() for each in fact.evidence)
    return f"the {subject}" if has_article else subject


def _quoted_noun(fact: KnownFact) -> str:
    """The predicate, if a quote shows it to be a noun: "the span of the bridge", "the bridge's span"."""
    word = re.escape(fact.predicate)
    as_noun = rf"\b(?:the {word} (?:of|for)|(?:an?|ha[sd]|have) {word} of)\b"
    as_noun += rf"|(?:['\u2019]s|\b(?:its|his|her|their)) {word} (?:is|was|are|were)\b"
    is_noun = any(each.has_span and re.search(as_noun, each.text, re.IGNORECASE) for each in fact.evidence)
    return fact.predicate if is_noun else ""


def _is_verb_phrase(words: list[str]) -> bool:
    first = words[0]
    if first in AUXILIARIES or (looks_past(first) and (len(words) == 1 or not first.endswith("ed"))):
        return True
    if len(words) == 1:
        return False
    return words[-1] in OBJECT_PREPOSITIONS and (first.endswith("s") or is_participle(first))


def _when(fact: KnownFact) -> str:
    period = read_date(fact.time) if fact.time else None
    if period is None or period == read_date(fact.object):
        return ""
    return f" {_preposition(period)} {period.spelled}"


def _preposition(period: Period) -> str:
    return "on" if period.grain is Grain.DAY else "in"
