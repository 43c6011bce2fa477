"""Evidence as the checker's model reads it. Its training pairs are chosen and laid out by the same code."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from cocite_synthesis.checking.particulars import respelled
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.speech import speaker_at, terms_said
from cocite_text.english.cues import any_of
from cocite_text.english.lexicon import THIRD_PERSONS
from cocite_text.values.dates import read_date

# The model was trained on this much, and its cost grows with the length.
_MOST_SENTENCES = 4
_ENOUGH_WORDS = 90
_REFERS_BACK = re.compile(rf"\W*(?:\S+ ){{0,3}}(?:{any_of(THIRD_PERSONS)}|this|these|that)\b", re.IGNORECASE)
_PARTICULAR = re.compile(r"(?<!^)\b[A-Z\d][\w.,]*")
_CELL_BREAK = " | "


def closest_first(statement: str, sentences: Sequence[Quote]) -> list[Quote]:
    """Those that share a word with the statement. A word counts for less, the more of the sentences have it."""
    wanted = content_terms(statement)
    shared = {sentence: wanted & content_terms(spelled_out(sentence)) for sentence in sentences}
    worth = {term: sum(term in terms for terms in shared.values()) ** -0.5 for term in set().union(*shared.values())}
    return sorted(filter(shared.get, sentences), key=lambda each: -sum(sorted(map(worth.__getitem__, shared[each]))))


def evidence_for(statement: str, lead: Quote, sentences: Sequence[Quote]) -> list[Quote]:
    """`lead`, with what it needs to be understood and those of `sentences` that have the rest of the statement."""
    own = lead.source.sentences
    place = own.index(lead)
    near = [own[at] for at in (place - 1, place + 1, place - 2, place + 2) if 0 <= at < len(own)]
    chosen = [lead, *(near[:1] if place and _REFERS_BACK.match(lead.text) else ())]
    lacking = content_terms(statement) - content_terms(premise_for(statement, chosen))
    particulars = content_terms(" ".join(_PARTICULAR.findall(statement)))
    said = {sentence: lacking & terms_said(sentence) for sentence in [lead, *near, *sentences]}

    def gain(sentence: Quote) -> int:
        """From afar, one everyday word is chance, and would only lend the statement a false ring."""
        terms = said[sentence] & lacking
        return len(terms) if len(terms) > 1 or terms & particulars or sentence in near else 0

    while len(chosen) < _MOST_SENTENCES and gain(best := max(said, key=gain)):
        chosen.append(best)
        lacking -= said[best]
    # A neighbour may say the rest in other words, and the next sentence may take it all back.
    for neighbour in near if _CELL_BREAK not in lead.text else ():
        may_matter = lacking or (neighbour.start > lead.start and _REFERS_BACK.match(neighbour.text))
        if may_matter and sum(len(each.text.split()) for each in {*chosen, neighbour}) <= _ENOUGH_WORDS:
            chosen.append(neighbour)
    passages = list(dict.fromkeys(each.source for each in chosen))
    return sorted(set(chosen), key=lambda each: (each.source.chunk.start, passages.index(each.source), each.start))


def premise_for(statement: str, quotes: Sequence[Quote]) -> str:
    return respelled(as_read(quotes), statement)


def as_read(quotes: Sequence[Quote]) -> str:
    """The quotes in their order, each after whatever of its context has not been given yet."""
    parts: list[str] = []
    for source, (*own,) in groupby(quotes, lambda quote: quote.source):
        context = (f"{part}." for part in _context(source) if not own[0].text.startswith(part))
        parts += [part for part in dict.fromkeys(context) if part not in parts]
        for speaker, turn in groupby(own, _speaker):
            said = " ".join(map(spelled_out, turn))
            parts.append(said if not speaker or said.startswith(f"{speaker}:") else f"{speaker}: {said}")
    return " ".join(" ".join(parts).split())


def spelled_out(row: Quote) -> str:
    """Its text. In a table's row each cell comes after its heading, since the model cannot count columns."""
    if _CELL_BREAK not in row.text:
        return row.text
    above = reversed([each for each in row.source.sentences if each.start <= row.start])
    first = [row, *takewhile(lambda each: _CELL_BREAK in each.text, above)][-1]
    table, cells = row.source.chunk.table, _cells(row)
    headings = table.columns if table else _cells(first) if first != row else ()
    # A reader may have put the headings in already.
    if len(headings) == len(cells) and cells[1].split()[:2] != headings[1].split()[:2]:
        cells = [f"{heading} {cell}" for heading, cell in zip(headings, cells, strict=True)]
    return f"{_CELL_BREAK.join(cells)};"


def _cells(row: Quote) -> list[str]:
    return [cell.strip() for cell in row.text.split("|")]


def _speaker(quote: Quote) -> str:
    """A sentence that opens a turn has the speaker's name before its first colon."""
    label, colon, _ = quote.text.partition(": ")
    opens = speaker_at(quote, len(label) + 2) if colon else ""
    return opens if opens == label else speaker_at(quote, 0)


def _context(source: Source) -> list[str]:
    chunk, metadata, table = source.chunk, source.chunk.metadata, source.chunk.table
    date = read_date(metadata.date)
    parts = [
        metadata.organization,
        date.spelled if date else "",
        metadata.title,
        *chunk.anchor.headings,
        *source.definitions,
    ]
    if table:
        parts += [table.caption, table.unit]
    return [part.rstrip(".:") for part in parts if part and not any(part in other for other in parts if other != part)]
