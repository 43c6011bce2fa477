"""Claims from tables whose rows are named things: each cell says something of its row's name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from more_itertools import map_reduce

from cocite_knowledge.extraction.extracted import CLEAR, ExtractedClaim, PartlyRead, Passage
from cocite_knowledge.extraction.extractor import Extractor
from cocite_knowledge.model.vocabulary import EntityType, Vocabulary
from cocite_text.cell_values import amount_at
from cocite_text.english.lexicon import NAME_PARTICLES, PREPOSITIONS
from cocite_text.tables import Row, Table, figure_in, is_nothing, is_total, names_a_period
from cocite_text.values.dates import Period, read_date
from cocite_text.values.reporting import periods_in

_MOST_CLAIMS = 20_000
_NAMED_SHARE = 0.8
_LONGEST_NAME = 8  # In words, like the next two.
_LONGEST_HEADING = 6
_LONGEST_VALUE = 10
_UNIT = re.compile(r"\([^()]*\)|(?<!\w)[A-Z]{0,2}[$€£¥%]\S*")
_SMALL_WORDS = NAME_PARTICLES | PREPOSITIONS | {"and", "the", "&"}


@dataclass(frozen=True, slots=True)
class WithTables:
    """Leaves the prose to another extractor, which would take a table's rows for sentences."""

    prose: Extractor

    @property
    def version(self) -> str:
        return f"{self.prose.version}+tables-2"

    def extract(
        self, passages: Sequence[Passage], aliases: Mapping[str, str], vocabulary: Vocabulary
    ) -> Iterator[ExtractedClaim]:
        claims = _table_claims(passages, aliases, vocabulary)
        yield from islice(claims, _MOST_CLAIMS)
        places = [index for index, passage in enumerate(passages) if passage.table is None]
        for claim in self.prose.extract([passages[index] for index in places], aliases, vocabulary):
            yield claim if len(places) == len(passages) else replace(claim, passage=places[claim.passage])
        if next(claims, None):
            raise PartlyRead(
                f"only the first {_MOST_CLAIMS:,} cells of its tables became facts; all can be asked about"
            )


def _table_claims(
    passages: Sequence[Passage], aliases: Mapping[str, str], vocabulary: Vocabulary
) -> Iterator[ExtractedClaim]:
    parts = [(index, passage.table) for index, passage in enumerate(passages) if passage.table]
    for own in map_reduce(parts, lambda part: part[1].number).values():
        table = own[0][1]
        # A column of serial numbers may stand before the names.
        named = next((at for at, cell in enumerate(table.rows[0].cells) if not figure_in(cell)), 0)
        rows = [(index, row) for index, part in own for row in part.rows if not is_total(row.cells[named])]
        if not _names_things(table.columns[named], [row.cells[named] for _, row in rows]):
            continue
        others = (column for column in range(len(table.columns)) if column != named)
        columns = {column: about for column in others if (about := _predicate(table, column))}
        for position, (index, row) in enumerate(rows):
            if not row.cells[named] or any(map(names_a_period, row.sections)):
                continue
            subject, start = aliases.get(row.cells[named], row.cells[named]), passages[index].offset + row.start
            for column, (predicate, time) in columns.items():
                if value := _value(table, row, column, [rows[0][1]] * bool(position)):
                    kind = EntityType.TIME if _is_a_date(value, predicate, vocabulary) else EntityType.UNKNOWN
                    yield ExtractedClaim(
                        *(subject, predicate, aliases.get(value, value), EntityType.UNKNOWN, kind),
                        negated=False,
                        time="" if kind is EntityType.TIME else time,  # A date is its own time.
                        confidence=CLEAR,
                        passage=index,
                        start=start,
                        end=start + len(row.text),
                        position=start + column,
                        narration=0.0,
                        cause="",
                    )


def _names_things(heading: str, labels: Sequence[str]) -> bool:
    """The column has a heading and a different name in each row. A statement's lines and a log's have not."""

    def is_name(label: str) -> bool:
        words = [word for word in label.split() if word not in _SMALL_WORDS]
        is_capitalised = all(not word[0].islower() for word in words) and label[:1].isalpha()
        is_numbering = label.endswith(".") and label[-2:-1].isdigit()  # "Item 4.", in a table of contents
        return is_capitalised and not is_numbering and len(words) <= _LONGEST_NAME and not periods_in(label)[0]

    is_headed = bool(heading) and not heading.endswith(":")
    return is_headed and len(set(labels)) == len(labels) and sum(map(is_name, labels)) >= _NAMED_SHARE * len(labels)


def _predicate(table: Table, column: int) -> tuple[str, str] | None:
    """With its time. None for a part of a year, which a fact's time cannot tell from the whole."""
    periods, rest = periods_in(table.columns[column])
    words = _UNIT.sub(" ", rest).lower().replace(",", " ").split()
    while words and words[-1] in {"in", "at", "as", "of", "for"} and periods:
        words.pop()
    periods = periods or periods_in(table.caption)[0]
    if (
        not 0 < len(words) <= _LONGEST_HEADING
        or len(periods) > 1
        or any(each.months not in (0, 12) for each in periods)
    ):
        return None
    return " ".join(words), Period(periods[0].year).iso if periods and periods[0].year else ""


def _value(table: Table, row: Row, column: int, above: Sequence[Row]) -> str:
    cell = row.cells[column]
    if is_nothing(cell) or cell.count(" ") >= _LONGEST_VALUE or cell.startswith("#"):
        return ""
    amount = amount_at(table, row, column, above)
    return (
        amount.spelled() if amount and (amount.currency or amount.scale or amount.unit or amount.number < 0) else cell
    )


def _is_a_date(value: str, predicate: str, vocabulary: Vocabulary) -> bool:
    """1911 is a year under "Founded", and a number under "Staff"."""
    if read_date(value) is None or not value.isdecimal():
        return read_date(value) is not None
    return vocabulary.fold(predicate, object_is_date=True) != vocabulary.fold(predicate)
