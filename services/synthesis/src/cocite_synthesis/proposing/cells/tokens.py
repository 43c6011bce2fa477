"""A question as tokens that the grammar's rules use up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cocite_synthesis.proposing.cells.query import Refused
from cocite_text.columns import Column
from cocite_text.values.reporting import Reported


@dataclass(frozen=True)
class Token:
    kind: str = ""
    """A column is a field, measure, time or flag; a cell is a value; the kinds of operators are in `table_words`."""
    text: str = ""
    meaning: str = ""
    columns: Sequence[Column] = field(default=(), compare=False)
    """Those that it may mean."""
    values: dict[Column, list[str]] = field(default_factory=dict, compare=False)
    period: Reported = field(default_factory=Reported, compare=False)
    is_weak: bool = False
    """It only resembles a heading, as "supplies" does "Supplier"."""
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Tokens(list[Token]):
    def of(self, *kinds: str) -> list[Token]:
        return [each for each in self if each.kind in kinds]

    def near(self, token: Token, step: int) -> Token:
        at = self.index(token) + step
        return self[at] if 0 <= at < len(self) else Token()

    def use(self, *kinds: str, most: int | None = None) -> list[Token]:
        found = self.of(*kinds)[:most]
        self[:] = [each for each in self if each not in found]
        return found

    def take(self, pattern: str) -> Iterator["Tokens"]:
        """Uses up each run of tokens whose kinds fit the pattern, a regular expression with a word for each token."""
        compiled = re.compile(re.sub(r"[a-z]+", r"(?:<\g<0>>)", pattern).replace(" ", ""))
        while match := compiled.search(line := "".join(f"<{each.kind}>" for each in self)):
            first, end = (line.count("<", 0, at) for at in match.span())
            found, self[first:end] = Tokens(self[first:end]), [Token("used")]
            yield found


def one_of(columns: Sequence[Column], words: str) -> Column:
    if len(columns) == 1:
        return columns[0]
    choice = " or ".join(f"“{each.name}”" for each in columns[:4])
    raise Refused(f"“{words}” could mean {choice}" if columns else f"no one column stands for “{words}”")


def column_of(*tokens: Token) -> Column:
    """The one that all of them can mean."""
    shared = [column for column in tokens[0].columns if all(column in each.columns for each in tokens)]
    return one_of(shared, " … ".join(each.text for each in tokens))
