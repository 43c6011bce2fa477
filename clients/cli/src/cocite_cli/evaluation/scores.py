"""What each measure means. A measure that a question gives no basis for is None, and stays out of the mean."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from cocite_text.folding import words
from cocite_text.sentences import sentences

_ARTICLES = frozenset({"a", "an", "the"})
_LABEL = re.compile(r"[CS]\d+")
# Labels, and the anchor that may follow each: [C1, C2], [C1][Page 5].
_CITATIONS = re.compile(r"(?:\s*\[[CS]\d+(?:\s*,\s*[CS]\d+)*\](?:\[(?![CS]\d)[^\[\]]*\])?)+")
_WITNESSES = re.compile(r"(?:One source|\d+ (?:independent )?sources agree)(?: \([^()]*\))?: .*")
_CITATIONS_AFTER_A_STOP = re.compile(rf"([.!?。؟।][\"”’»]?)({_CITATIONS.pattern})")


@dataclass(frozen=True)
class Expected:
    question: str
    answers: Sequence[str]
    """Any one of them is right. None at all means that the documents hold no answer."""
    points: Sequence[str] = ()
    documents: Sequence[str] = ()
    earlier: Sequence[str] = ()
    """The questions that a follow-up comes after."""
    kind: str = ""


@dataclass(frozen=True)
class Observed:
    answered: bool
    text: str
    values: Sequence[str]
    supported: Sequence[bool]
    """For each sentence of the text, whether the quotes that it cites support it."""
    retrieved: Sequence[str]


MEASURES = {
    "correctness": "word overlap (F1) of the first short answer with a right one",
    "completeness": "share of the expected points that the answer mentions",
    "faithfulness": "share of the cited sentences that their quotes support",
    "abstention": "share of unanswerable questions that got no answer",
    "answered": "share of answerable questions that got an answer",
    "retrieval_recall": "share of the expected documents that search found",
}


def score(expected: Expected, observed: Observed) -> dict[str, float | None]:
    text = _CITATIONS.sub("", observed.text) if observed.answered else ""
    short = observed.values[0] if observed.answered and observed.values else text
    answerable = bool(expected.answers)
    covered = [_mentions(text, point) for point in expected.points]
    if answerable and not covered:
        covered = [any(_mentions(said, answer) for answer in expected.answers for said in (text, short))]
    return {
        "correctness": max((_overlap(short, answer) for answer in expected.answers), default=None),
        "completeness": _mean(covered),
        "faithfulness": _mean(observed.supported),
        "abstention": None if answerable else float(not observed.answered),
        "answered": float(observed.answered) if answerable else None,
        "retrieval_recall": _mean([document in observed.retrieved for document in set(expected.documents)]),
    }


def summarize(scores: Sequence[Mapping[str, float | None]]) -> dict[str, tuple[float | None, int]]:
    """The mean of each measure, and how many questions it rests on."""
    known = {name: [value for row in scores if (value := row[name]) is not None] for name in MEASURES}
    return {name: (_mean(values), len(values)) for name, values in known.items()}


def percentile(values: Sequence[float], share: float) -> float:
    """By nearest rank, so it is always a value that was seen."""
    return sorted(values)[math.ceil(share * len(values)) - 1]


def cited_sentences(text: str, quotes: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each cited sentence of an answer without its labels, and the quotes that those labels stand for.

    What follows a sentence's last label, such as a tier or the names of the witnesses, is not claimed of the quotes.
    """
    cited: list[str] = []

    def hold(match: re.Match[str]) -> str:
        cited.append(" ".join(quotes.get(label, "") for label in _LABEL.findall(match[0])))
        return "\ue000"

    # An anchor may hold full stops, so citations give way to a private mark before the text is split.
    marked = _CITATIONS.sub(hold, _CITATIONS_AFTER_A_STOP.sub(r"\2\1", _WITNESSES.sub("", text).replace("\ue000", "")))
    evidence = iter(cited)
    return [
        (
            sentence.rpartition("\ue000")[0].replace("\ue000", "") + ".",
            " ".join(next(evidence) for _ in range(marks)).strip(),
        )
        for sentence in sentences(marked)
        if (marks := sentence.count("\ue000"))
    ]


def _terms(text: str) -> list[str]:
    found = words(text)
    return [word for word in found if word not in _ARTICLES] or found


def _overlap(said: str, right: str) -> float:
    """The F1 of SQuAD (Rajpurkar et al. 2016)."""
    ours, theirs = Counter(_terms(said)), Counter(_terms(right))
    shared = (ours & theirs).total()
    return 2 * shared / (ours.total() + theirs.total()) if shared else 0.0


def _mentions(text: str, point: str) -> bool:
    return bool(_terms(point)) and set(_terms(point)) <= set(words(text))


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
