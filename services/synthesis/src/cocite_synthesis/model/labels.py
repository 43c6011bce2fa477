"""Reading a language model's text: its sentences, and the labels that each one cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cocite_text.sentences import sentence_spans

_ONE = r"[CS]\s?\d{1,4}"
_GROUP = rf"[\[【]\s*{_ONE}(?:\s*(?:[,;،、–-]|and)\s*{_ONE})*(?:\s*[,;:][^\[\]\n]{{0,40}})?\s*[\]】]"
_PLACE = "Pages?|Slides?|Lines?|Section|Row|Sheet|Attachment"
_ANCHOR = rf"\[(?:(?:{_PLACE}) [^\[\]\n]{{1,80}}|[\d:]+:\d\d(?:\s*[–-]\s*[\d:]+)?|\d{{1,3}})\]"
# Whatever a model puts in brackets after a label is its idea of an anchor, and is not to be trusted.
_CITATION = re.compile(
    rf"(?<![ \t])[ \t]*+(?:{_GROUP}(?:(?!{_GROUP})\[[^\[\]\n]{{0,100}}\])*|{_ANCHOR})", re.IGNORECASE
)
_LABELS = re.compile(_GROUP, re.IGNORECASE)
_LABEL_OR_RANGE = re.compile(r"\b([CS])\s?(\d{1,4})\b(?:\s*[–-]\s*\1\s?(\d{1,4}))?")
_LOOKS_LIKE_OURS = re.compile(rf"{_GROUP}|\[(?:unsupported|unchecked)\]", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?:[\[【][^\[\]【】\n]{0,100}|[\w.]{1,40})\Z", re.ASCII)
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)]|#{1,6})\s+")
_LONGEST_RANGE = 20


@dataclass(frozen=True, slots=True)
class CitedSentence:
    """`text` has no labels. `lead` is what stood before it: a space, or line breaks and perhaps a bullet."""

    text: str
    labels: tuple[str, ...] = ()
    lead: str = " "


class SentenceBuffer:
    """Turns pieces of text, cut anywhere, into whole sentences.

    A sentence is held until the next one has begun, since its labels may come after its full stop.
    """

    def __init__(self) -> None:
        self._text = ""
        self._lead = " "

    def feed(self, piece: str) -> Iterator[CitedSentence]:
        self._text += piece
        unfinished = _UNFINISHED.search(self._text, max(0, len(self._text) - 101))
        starts = _sentence_starts(self._text[: unfinished.start()] if unfinished else self._text)
        yield from self._take(starts[1:])

    def finish(self) -> Iterator[CitedSentence]:
        yield from self._take([*_sentence_starts(self._text)[1:], len(self._text)])

    def _take(self, ends: list[int]) -> Iterator[CitedSentence]:
        pieces = [self._text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        self._text = self._text[ends[-1] :] if ends else self._text
        for piece in pieces:
            bare = without_labels(piece)
            text = next(filter(_has_words, bare.split("\n")), "").strip()  # Any other line is a rule or a bare bullet.
            bullet = found[0] if (found := _BULLET.match(text)) else ""
            if _has_words(text[len(bullet) :]):
                yield CitedSentence(defused(text[len(bullet) :]), labels_in(piece), self._lead + bullet)
            self._lead = "\n" * min(2, bare[len(bare.rstrip()) :].count("\n")) or " "


def read_sentences(text: str) -> list[CitedSentence]:
    buffer = SentenceBuffer()
    return [*buffer.feed(text), *buffer.finish()]


def labels_in(text: str) -> tuple[str, ...]:
    """The labels that a text cites, once each, in order."""
    found = [
        f"{tier}{number}"
        for group in _LABELS.findall(text)
        for tier, first, last in _LABEL_OR_RANGE.findall(group.upper())
        for number in range(int(first), max(int(first), min(int(last or first), int(first) + _LONGEST_RANGE)) + 1)
    ]
    return tuple(dict.fromkeys(found))


def without_labels(text: str) -> str:
    return _CITATION.sub("", text)


def looks_like_ours(text: str) -> bool:
    """Whether the text would pass for a label or a mark of ours."""
    return _LOOKS_LIKE_OURS.fullmatch(text) is not None


def defused(text: str) -> str:
    """A document's text, with round brackets wherever square ones would pass for a label or a mark of ours."""
    return _LOOKS_LIKE_OURS.sub(lambda found: f"({found[0][1:-1]})", text)


def _sentence_starts(text: str) -> list[int]:
    masked = _CITATION.sub(lambda found: " " * len(found[0]), text)
    # A stop that follows a label on its own ("... in May. [C1].") belongs to the sentence before.
    return [start for start, end in sentence_spans(masked) if _has_words(masked[start:end])]


def _has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)
