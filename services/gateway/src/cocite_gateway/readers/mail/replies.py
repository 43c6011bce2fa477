"""A letter's own words, without the earlier letters that it quotes."""

import re
from collections.abc import Sequence

from cocite_gateway.readers.cleaning import split_lines
from cocite_gateway.readers.model import Block, Grid

_WROTE = r"(?:wrote|écrit ?|escribió|scritto|(?:schrieb|schreef) .{0,100}):"
_ATTRIBUTION = rf"(?:On|Am|Le|El|Op|Il) (?=.*\d)(?:.{{0,200}}\n)?.{{0,200}}{_WROTE}"
_QUOTED = re.compile(rf"^(?:{_ATTRIBUTION}\s*\n)?(?:>.*\n?)+", re.MULTILINE)
_HISTORY = re.compile(
    rf"^(?:-+ ?Original Message ?-+|{_ATTRIBUTION}\s*$"
    r"|(?:From|Von|De|Van) ?: .*\s+(?:Sent|Date|Gesendet|Envoyé|Enviado|Verzonden) ?: )",
    re.MULTILINE | re.IGNORECASE,
)
_QUOTING_ELEMENT = re.compile(
    r"""<(blockquote|div)\b(?=[^>]*(?:type=["']?cite|gmail_quote|yahoo_quoted|moz-cite-prefix))""", re.IGNORECASE
)


def own_text(text: str) -> str:
    unquoted = _QUOTED.sub("\n", "\n".join(split_lines(text)))
    return unquoted[: history.start()] if (history := _HISTORY.search(unquoted)) else unquoted


def with_quotes_hidden(markup: str) -> str:
    return _QUOTING_ELEMENT.sub(r"<\1 hidden", markup)


def own_blocks(blocks: Sequence[Block | Grid]) -> Sequence[Block | Grid]:
    """Outlook marks no quote: the earlier letter just follows, under its headers."""
    texts = [block.text if isinstance(block, Block) else "" for block in blocks]
    starts = (index for index in range(len(blocks)) if _HISTORY.match("\n".join(texts[index : index + 2])))
    return blocks[: next(starts, len(blocks))]
