"""What a reader gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Self


class Unreadable(ValueError):
    """A file that cannot be read. The message names the cause and says what to do."""


class TooLarge(Unreadable):
    """Input past a limit, which the message names."""


@dataclass(frozen=True, slots=True)
class Anchor:
    """Where a person finds a piece of text in the file. Pages, slides and lines count from 1; 0 is none."""

    page: int = 0
    slide: int = 0
    start_sec: float | None = None
    end_sec: float | None = None
    heading: str = ""


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, a heading or a table row, on one line."""

    text: str
    anchor: Anchor = Anchor()
    first_line: int = 0
    line_breaks: Sequence[int] = ()
    """The offsets in `text` at which the file's further lines begin."""


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    offset: int
    """In code points, within the document's text: its passages, with one character between each two."""
    anchor: Anchor
    first_line: int = 0
    last_line: int = 0


@dataclass(frozen=True, slots=True)
class Metadata:
    title: str = ""
    author: str = ""
    speaker: str = ""
    organization: str = ""
    date: str = ""
    tags: tuple[str, ...] = ()
    type: str = ""
    url: str = ""
    language: str = ""
    origin: str = ""
    extra: Mapping[str, str] = field(default_factory=dict)

    def over(self, fallback: Self) -> Self:
        """These values, with those of `fallback` wherever one is missing."""
        values = {each.name: getattr(self, each.name) or getattr(fallback, each.name) for each in fields(self)}
        values["extra"] = {**fallback.extra, **self.extra}
        return type(self)(**values)


@dataclass(frozen=True, slots=True)
class Content:
    """A file as its format's reader sees it, before it is cut into passages."""

    blocks: Sequence[Block]
    metadata: Metadata = field(default_factory=Metadata)
    warning: str = ""
    """What had to be left out, and what to do about it."""


@dataclass(frozen=True, slots=True)
class Reading:
    metadata: Metadata
    passages: Sequence[Passage]
    warning: str = ""


@dataclass(frozen=True, slots=True)
class ReadingOptions:
    max_unpacked_bytes: int = 1 << 30
    ocr_languages: str = "eng"
