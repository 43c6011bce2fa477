"""What code can check without a model's opinion: that each name, figure and date of a claim is in its sources."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cocite_synthesis.checking.particulars import missing_figures, missing_names, missing_values
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.sources import Source


class Unmatched(NamedTuple):
    names: tuple[str, ...] = ()
    values: tuple[str, ...] = ()

    @property
    def reason(self) -> str:
        """Empty if nothing is unmatched."""
        if self.names:
            return f"the evidence does not name {', '.join(self.names)}"
        return f"the evidence does not give {', '.join(self.values)}" if self.values else ""


def unmatched(claim: str, sources: Sequence[Source], is_common: Callable[[str], bool], language: str = "") -> Unmatched:
    """What the claim has that neither the passages nor their contexts do. Outside English, only digits are compared.

    `is_common` tells an everyday word from a name. `language` is the one that the claim is expected to be in.
    """
    known = "\n".join(map(all_known_of, sources))
    languages = {source.language for source in sources}
    if languages | {likely_language(claim, language or min(languages, default="en"))} != {"en"}:
        return Unmatched(values=missing_figures(claim, known))
    return Unmatched(missing_names(claim, known, is_common), missing_values(claim, known))


def all_known_of(source: Source) -> str:
    """A passage with all that a faithful sentence may take from around it: whose it is, its date, its columns."""
    chunk, table = source.chunk, source.chunk.table
    around = [chunk.document_id, chunk.metadata.origin, chunk.anchor.sheet, chunk.anchor.column]
    if table:
        around += [table.caption, table.unit, *table.columns, *(name for row in table.rows for name in row.sections)]
    return "\n".join(dict.fromkeys(filter(None, [source.context, *around])))
