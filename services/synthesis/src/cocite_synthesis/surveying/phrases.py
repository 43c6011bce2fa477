"""Every place where a phrase stands, whatever its case and accents."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from cocite_synthesis.model.records import Chunk
from cocite_synthesis.search.holdings import Holdings, Text
from cocite_synthesis.surveying.units import units_in
from cocite_text.folding import fold

# Scripts that put no spaces between words, or join particles to them, have no edge of a word to look for.
_LETTER = r"[^\W_\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
_GAP = r"(?:\s+|(?<=\w)-(?=\w))"


@dataclass(frozen=True, slots=True)
class Mention:
    text: str
    start: int
    """In the document."""
    place: Chunk


class Tally(NamedTuple):
    mentions: int
    documents: int


class Phrases:
    """A hyphen counts as a space. Where two phrases start together, the longer is the mention."""

    def __init__(self, phrases: Iterable[str]) -> None:
        folded = sorted({fold(phrase).strip() for phrase in phrases}, key=lambda phrase: (-len(phrase), phrase))
        self._pattern = re.compile("|".join(map(_pattern_of, folded)))

    def count(self, text: str) -> int:
        return len(self._pattern.findall(fold(text)))

    def mentions(self, chunk: Chunk, since: int = 0) -> Iterator[Mention]:
        """From an offset in the chunk's text."""
        spans = list(self._spans(chunk.text, since))
        units = [unit.evidence for unit in units_in(chunk)] if spans else []
        for start, end in spans:
            first, last = chunk.start + start, chunk.start + end
            holders = [unit for unit in units if unit.start < last and first < unit.start + len(unit.text)]
            text = chunk.text[holders[0].start - chunk.start : holders[-1].start - chunk.start + len(holders[-1].text)]
            yield Mention(chunk.text[start:end], first, replace(holders[0], text=text))

    def _spans(self, text: str, since: int) -> Iterator[tuple[int, int]]:
        folded, places = _folded(text[since:])
        for match in self._pattern.finditer(folded):
            yield since + places[match.start()], since + max(places[match.end()], places[match.end() - 1] + 1)


def mentions_in(
    holdings: Holdings, phrases: Sequence[str], count: int, after: tuple[tuple[str, int], Tally] | None = None
) -> tuple[list[Mention], Tally]:
    """The first `count` after a document's offset, and the tally of all, unless that is known."""
    wanted, (place, known) = Phrases(phrases), after or (("", -1), None)
    shown, total, documents = list[Text](), 0, set[str]()
    for text in holdings.texts_with(phrases, since=place[0]):
        if not (found := wanted.count(text.text[text.body_start :])):
            continue
        if len(shown) <= count and (text.document_id, text.start + len(text.text)) > place:
            shown.append(text)
        elif known and len(shown) > count:
            break
        total += found
        documents.add(text.document_id)
    chunks = holdings.chunks_by_key([text.key for text in shown])
    mentions = (
        each for text in shown if text.key in chunks for each in wanted.mentions(chunks[text.key], text.body_start)
    )
    later = (each for each in mentions if (each.place.document_id, each.start) > place)
    return list(islice(later, count)), known or Tally(total, len(documents))


def _pattern_of(phrase: str) -> str:
    """Its opening comes before the look behind, as the engine finds a literal opening many times faster."""
    first, *rest = map(re.escape, re.split(_GAP, phrase))
    opens = rf"(?<!{_LETTER}{first})" if re.match(_LETTER, phrase) else ""
    closes = rf"(?!{_LETTER})" if re.match(_LETTER, phrase[-1]) else ""
    # "40,000" is not in "140,000", and "40" is not in "40,000" or "1.40".
    opens += rf"(?<!\d[.,]{first})" * phrase[0].isdigit()
    closes += r"(?![.,]\d)" * phrase[-1].isdigit()
    return _GAP.join((first + opens, *rest)) + closes


def _folded(text: str) -> tuple[str, Sequence[int]]:
    """The folded text, and for each offset in it the offset in the original."""
    if text.isascii():
        return text.lower(), range(len(text) + 1)
    starts = [at for at, character in enumerate(text) if not (at and unicodedata.category(character)[0] == "M")]
    pieces = [fold(text[start:end]) for start, end in zip(starts, (*starts[1:], len(text)), strict=True)]
    return "".join(pieces), [*(start for start, piece in zip(starts, pieces, strict=True) for _ in piece), len(text)]
