"""An answer as it grows, a statement at a time."""

from dataclasses import dataclass
from enum import Enum

from cocite_synthesis.model.labels import defused
from cocite_synthesis.model.sources import Quote
from cocite_synthesis.writing.citing import Citer

_FINAL_STOPS = ".!?。！？؟।:;"


class Mark(Enum):
    NONE = ""
    UNSUPPORTED = "[unsupported]"
    UNCHECKED = "[unchecked]"


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    quotes: tuple[Quote, ...] = ()
    mark: Mark = Mark.NONE
    lead: str = " "
    remark: str = ""

    @classmethod
    def quoting(cls, quote: Quote) -> "Statement":
        return cls(f"“{quote.text}”", (quote,))


class Draft:
    def __init__(self, citer: Citer) -> None:
        self.statements: list[Statement] = []
        self.text = ""
        self._citer = citer

    def add(self, statement: Statement) -> str:
        """Appends a statement, and gives the text that this adds."""
        admit = self._citer.sources.admit
        tags = self._citer.tags(
            quote if quote.source.label else admit(quote.as_evidence()) for quote in statement.quotes
        )
        lead = statement.lead if self.statements else statement.lead.lstrip()
        tags += statement.mark.value + (statement.remark and f" ({statement.remark})")
        piece = lead + tagged(defused(" ".join(statement.text.split())), tags)
        self.statements.append(statement)
        self.text += piece
        return piece


def tagged(sentence: str, tags: str) -> str:
    """The sentence with its labels just before its full stop."""
    body = sentence.rstrip(_FINAL_STOPS)
    return f"{body} {tags}{sentence[len(body) :]}" if tags else sentence
