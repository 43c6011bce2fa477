"""A training pair, laid out as the product will show it to the model."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from cocite_synthesis.checking.reading import closest_first, evidence_for, premise_for
from cocite_synthesis.model.sources import Quote, Source
from cocite_text.english.restating import restate

Label = tuple[bool, bool, bool]
"""Which of contradiction, entailment and neutral are right. A set often says only that a statement is not supported."""
CONTRADICTED: Label = (True, False, False)
SUPPORTED: Label = (False, True, False)
SILENT: Label = (False, False, True)
NOT_SUPPORTED: Label = (True, False, True)
NOT_CONTRADICTED: Label = (False, True, True)

_HELD_OUT_ONE_IN = 12


class Example(NamedTuple):
    premise: str
    statement: str
    label: Label
    origin: str
    is_held_out: bool


def example(statement: str, quotes: Sequence[Quote], label: Label, origin: str) -> Example:
    """Whole passages are held out, so that no twin of a held-out pair is trained on."""
    is_held_out = zlib.crc32(quotes[0].source.chunk.document_id.encode()) % _HELD_OUT_ONE_IN == 0
    return Example(premise_for(statement, quotes), statement, label, origin, is_held_out)


def evidence_in(source: Source, statement: str) -> list[Quote]:
    lead = next(iter(closest_first(statement, source.sentences)), source.sentences[0])
    return evidence_for(statement, lead, source.sentences)


def answered(question: str, value: str) -> str:
    """What a witness must state."""
    return restate(question, value) or f"{question} {value}"
