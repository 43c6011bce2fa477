"""An answer as it grows, a statement at a time. Labels and anchors are put in here and nowhere else."""

from dataclasses import dataclass
from enum import Enum

from cocite_synthesis.model.anchors import anchor_text
from cocite_synthesis.model.answers import Citation
from cocite_synthesis.model.labels import defused
from cocite_synthesis.model.sources import Quote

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

    @classmethod
    def quoting(cls, quote: Quote, preface: str = "") -> "Statement":
        return cls(f"{preface}“{quote.text}”", (quote,))


class Draft:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.text = ""

    def add(self, statement: Statement) -> str:
        """Appends a statement, and gives the text that this adds."""
        cited = dict.fromkeys(quote.source for quote in statement.quotes)
        tags = "".join(f"[{source.label}]{anchor_text(source.chunk.anchor)}" for source in cited)
        lead = statement.lead if self.statements else statement.lead.lstrip()
        piece = lead + tagged(defused(" ".join(statement.text.split())), tags + statement.mark.value)
        self.statements.append(statement)
        self.text += piece
        return piece

    def citations(self) -> tuple[Citation, ...]:
        """One for each label, in order of first use, whose quote holds all that was cited under it."""
        by_label: dict[str, Quote] = {}
        for quote in (quote for statement in self.statements for quote in statement.quotes):
            by_label[quote.source.label] = by_label.get(quote.source.label, quote).joined(quote)
        return tuple(quote.citation() for quote in by_label.values())


def tagged(sentence: str, tags: str) -> str:
    """The sentence with its labels just before its full stop."""
    body = sentence.rstrip(_FINAL_STOPS)
    return f"{body} {tags}{sentence[len(body) :]}" if tags else sentence
