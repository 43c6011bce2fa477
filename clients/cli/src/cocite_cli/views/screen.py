"""The only way from a view to the terminal. Text is never read as markup, and its controls are taken out."""

from collections.abc import Iterable, Mapping
from itertools import islice

from rich.console import Console
from rich.table import Table
from rich.text import Text

from cocite_cli.output import harmless, one_line

Span = str | tuple[str, str]
"""Text, perhaps with a Rich style."""

_READABLE_WIDTH = 110
# Rich lays a table out whole, so a long list goes out in several.
_ROWS_IN_A_TABLE = 200
_PROSE_COLUMNS = frozenset(
    {"subject", "predicate", "object", "document", "title", "problem", "source", "origin", "detail"}
)


class Screen:
    """Wraps and colours for a terminal. For a pipe, a line stays one line and a table is separated by tabs."""

    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._is_terminal = self._console.is_terminal

    @property
    def is_narrow(self) -> bool:
        """Too narrow for a table of many columns."""
        return self._is_terminal and self._console.width < _READABLE_WIDTH

    def line(self, *spans: Span, indent: int = 0) -> None:
        self.hanging("", *spans, indent=indent)

    def hanging(self, mark: Span, *spans: Span, indent: int = 0) -> None:
        """A line whose later parts, if it wraps, start under its text and not under its mark."""
        if not self._is_terminal:  # Rich would take far longer to write the same.
            start = _plain([" " * indent, mark])
            for part in _plain(spans).split("\n"):
                print((start + part.rstrip()).expandtabs())
                start = " " * len(start)
            return
        text, margin = _text(spans), _text([" " * indent, mark])
        for line in text.wrap(self._console, max(20, min(self._console.width, _READABLE_WIDTH) - len(margin))):
            line.rstrip()
            self._console.print(margin + line, soft_wrap=True)
            margin = Text(" " * len(margin))

    def piece(self, *spans: Span) -> None:
        """Continues the line."""
        self._console.print(_text(spans), end="", soft_wrap=True)

    def gap(self) -> None:
        print()

    def heading(self, title: str) -> None:
        self.gap()
        self.line((title, "bold"))

    def table(self, rows: Iterable[Mapping[str, Span]], *, is_prose: bool = False) -> None:
        """Each row maps the columns' names to its cells. Every column of a table of prose may wrap."""
        if not self._is_terminal:
            for row in rows:
                print("\t".join([_cell(span)[0] for span in row.values()]))
            return
        remaining = iter(rows)
        while page := [
            {name: _cell(span) for name, span in row.items()} for row in islice(remaining, _ROWS_IN_A_TABLE)
        ]:
            names = [name for name in page[0] if any(row[name][0] for row in page)]
            table = Table(box=None, header_style="bold dim", pad_edge=False)
            for name in names:
                heading = Text(one_line(name[:1].upper() + name[1:]))
                table.add_column(heading, overflow="fold", no_wrap=not is_prose and name not in _PROSE_COLUMNS)
            for cells in page:
                table.add_row(*(Text(*cells[name]) for name in names))
            self._console.print(table)


def _text(spans: Iterable[Span]) -> Text:
    return Text.assemble(*(harmless(span) if isinstance(span, str) else (harmless(span[0]), span[1]) for span in spans))


def _plain(spans: Iterable[Span]) -> str:
    return "".join(harmless(span if isinstance(span, str) else span[0]) for span in spans)


def _cell(span: Span) -> tuple[str, str]:
    return (one_line(span), "") if isinstance(span, str) else (one_line(span[0]), span[1])
