"""What is known about a document, and about a place in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Self

SECTION_MARK = " > "

FILE_CREATED = "file_created"


class Unreadable(ValueError):
    """A file that cannot be read. The message names the cause and says what to do."""


@dataclass(frozen=True, slots=True)
class Anchor:
    """Where a person finds a piece of text in its file.

    Pages, slides, lines and rows count from 1, and 0 means none. A time of 0 is a time.
    """

    start_sec: float | None = None
    end_sec: float | None = None
    page: int = 0
    slide: int = 0
    heading: str = ""
    first_line: int = 0
    last_line: int = 0
    row: int = 0
    last_page: int = 0
    sheet: str = ""
    last_row: int = 0
    column: str = ""
    attachment: str = ""
    sections: str = ""
    speaker: str = ""
    """See the message Anchor for these two."""

    @property
    def headings(self) -> list[str]:
        """All that the text stands under."""
        return [each for each in (*self.sections.split(SECTION_MARK), self.heading) if each]


@dataclass(frozen=True, slots=True)
class Metadata:
    title: str = ""
    author: str = ""
    speaker: str = ""
    organization: str = ""
    date: str = ""
    tags: tuple[str, ...] = ()
    document_type: str = ""
    url: str = ""
    language: str = ""
    origin: str = ""
    extra: Mapping[str, str] = field(default_factory=dict)

    @property
    def has_only_a_file_date(self) -> bool:
        """The day on which a file was created may be its template's, so it supersedes nothing."""
        return bool(self.date) and self.date == self.extra.get(FILE_CREATED)

    def over(self, fallback: Self) -> Self:
        """These values, with those of `fallback` wherever one is missing."""
        values = {each.name: getattr(self, each.name) or getattr(fallback, each.name) for each in fields(self)}
        values["extra"] = {**fallback.extra, **self.extra}
        return type(self)(**values)
