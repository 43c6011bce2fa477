"""Yes against no: what one section denies, and another states."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from cocite_models import LocalModels
from cocite_synthesis.checking.checker import Checker, Verdict
from cocite_synthesis.model.matters import DisputeKind, Matter, Statement
from cocite_synthesis.model.overlap import content_terms, coverage
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import NO, YES
from cocite_text.english.cues import any_of
from cocite_text.english.lexicon import NEGATIONS

_NEGATION = re.compile(
    r"\b(?P<word>can(?=not|['’]t)|won(?=['’]t))(?:not|['’]t)|n['’]t\b| (?:not|never)\b(?! only| just)|^[Nn]o (?!one\b)"
)
_MODALS = {"can": "can", "won": "will"}
_ANY_NEGATION = re.compile(rf"(?i)\b(?:{any_of(NEGATIONS)})\b|n['’]t\b")
# "Had never" and "not yet" speak of an earlier time, "not whether" of the question, and "we" of each speaker.
_NO_PLAIN_DENIAL = re.compile(r"\b(?:had|yet|until|before|previously|whether|if|unless|when|I|[Ww]e|[Yy]ou)\b|\bhadn")
_CLAUSE = re.compile(r"(?:(?![,;:] |[“”\"—]| (?:but|because|although|though|that) ).)+")
_LEAST_TERMS = 3
_SHARED_WORDING = 0.75
_MOST_CHECKED = 4
_CONFIDENCE = 0.8  # At full support. The checker is less sure of a contradiction than of support.


def denied(denying: Sequence[Quote], affirming: Sequence[Quote], models: LocalModels) -> Iterator[Matter]:
    checker = Checker(models.checker)
    for statement, denial, sentence in islice(_opposed(denying, affirming), _MOST_CHECKED):
        stated = checker.check(statement, [Source("", sentence.as_evidence())])
        if stated.verdict is not Verdict.SUPPORTED:
            continue
        if checker.check(statement, [Source("", denial.as_evidence())]).verdict is Verdict.CONTRADICTED:
            sides = [Statement(YES, sentence.as_evidence()), Statement(NO, denial.as_evidence())]
            about = f"Is it so that {statement.rstrip('.')}?"
            yield Matter(sides, DisputeKind.YES_OR_NO, statement, about, _CONFIDENCE * stated.support)


def _opposed(denying: Sequence[Quote], affirming: Sequence[Quote]) -> Iterator[tuple[str, Quote, Quote]]:
    """Each denied statement, with its sentence, and the other section's sentence that has most of its words."""
    plain = [(content_terms(each.text), each) for each in affirming if not _ANY_NEGATION.search(each.text)]
    for denial in denying if plain else ():
        for clause in _CLAUSE.findall(denial.text):
            if len(found := list(_NEGATION.finditer(clause))) != 1 or _NO_PLAIN_DENIAL.search(clause):
                continue
            subject, rest = clause[: found[0].start()], clause[found[0].end() :]
            statement = subject + _MODALS.get(found[0]["word"], "") + rest
            wanted = content_terms(statement)
            terms, sentence = max(plain, key=lambda each: len(wanted & each[0]))
            has_both_parts = all(content_terms(part) & terms for part in (subject or rest, rest))
            if has_both_parts and len(wanted) >= _LEAST_TERMS and coverage(wanted, terms) >= _SHARED_WORDING:
                statement = re.sub(r"^(?:that|but|and) ", "", statement.strip(" .,"))
                yield f"{statement[0].upper()}{statement[1:]}.", denial, sentence
