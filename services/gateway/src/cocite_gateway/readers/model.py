"""What a reader gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cocite_text.documents import Anchor, Metadata, Unreadable
from cocite_text.tables import Table

# Raise it when a file may give other passages than before, so that stored ones are read again.
READERS_VERSION = 3


class TooLarge(Unreadable):
    """Input past a limit, which the message names."""


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or a heading, on one line."""

    text: str
    anchor: Anchor = Anchor()
    first_line: int = 0
    line_breaks: Sequence[int] = ()
    """The offsets in `text` at which the file's further lines begin."""
    level: int = 0
    """Of a heading, from 1 for the outermost."""
    depth: int = 0
    """How many lists it stands in, where the format tells."""


@dataclass(frozen=True, slots=True)
class GridRow:
    cells: Sequence[str]
    anchor: Anchor = Anchor()
    number: int = 0
    """Its row in a sheet, or its line in a text."""
    is_heading: bool = False
    """The file marks it so."""


@dataclass(frozen=True, slots=True)
class Grid:
    """A table's cells where they stand, before its headings are told from its values."""

    rows: Sequence[GridRow]
    caption: str = ""

    @property
    def text(self) -> str:
        """On one line, for a table that stands inside a cell."""
        return " ".join(cell for row in self.rows for cell in row.cells if cell)


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    offset: int
    """In code points, within the document's text: its passages, with one character between each two."""
    anchor: Anchor
    first_line: int = 0
    last_line: int = 0
    """In a sheet, these two are rows."""
    table: Table | None = None


@dataclass(frozen=True, slots=True)
class Content:
    """A file as its format's reader sees it, before it is cut into passages."""

    blocks: Sequence[Block | Grid]
    metadata: Metadata = field(default_factory=Metadata)
    warning: str = ""
    """What had to be left out, and what to do about it."""
    pictures: Sequence[str] = ()
    """The names or places of those that were not read, and may hold text."""


@dataclass(frozen=True, slots=True)
class Reading:
    metadata: Metadata
    passages: Sequence[Passage]
    warning: str = ""


@dataclass(frozen=True, slots=True)
class ReadingOptions:
    max_unpacked_bytes: int = 1 << 30
    ocr_languages: str = "eng"
    speech_model: str = "small"  # "base" takes a third of the time, and gets over twice as many words wrong.
    max_cells: int = 5_000_000
    max_sheets: int = 1_000
    max_attachments: int = 1_000
    max_attachment_depth: int = 10

    def check_cells(self, count: int) -> None:
        if count > self.max_cells:
            raise TooLarge(f"it has more cells than the limit of {self.max_cells:,} (COCITE_MAX_CELLS); split it")


Progress = Callable[[int], object]
"""Hears how many seconds of a recording are left."""


def unheeded(_seconds: int) -> None:
    pass


class Quote(NamedTuple):
    """Words to find on a page. What stands around them in their passage tells them from a repetition."""

    before: str = ""
    text: str = ""
    after: str = ""


class Area(NamedTuple):
    """In shares of a picture's width and height, from its top left."""

    left: float
    top: float
    width: float
    height: float


class DrawnPage(NamedTuple):
    page_count: int
    picture: bytes = b""
    """Empty if there is no such page."""
    marks: Sequence[Area] = ()
