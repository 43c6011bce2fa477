"""Evidence as the checker's model reads it. Its training pairs are laid out by the same code."""

from collections.abc import Sequence
from itertools import groupby

from cocite_synthesis.model.sources import Quote


def as_read(quotes: Sequence[Quote]) -> str:
    """The quotes of each passage, after what its document says of itself."""
    by_source = groupby(quotes, lambda quote: quote.source)
    return " ".join(source.lead_in + " ".join(quote.text for quote in own) for source, own in by_source)
