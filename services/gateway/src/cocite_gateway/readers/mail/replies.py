"""A reply's own words, without the earlier letters that it quotes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from lxml import html

from cocite_gateway.readers.cleaning import one_line, split_lines
from cocite_gateway.readers.model import Block, Grid
from cocite_gateway.readers.plain import unanchored_paragraphs
from cocite_text.documents import Anchor
from cocite_text.sentences import sentences

_PREFIX = re.compile(r"(?i)(?<![\w'’])(?:(?P<reply>re|aw|sv|antw|odp)|fwd?|wg|tr|rv|enc|doorst)(?:\[\d+\])? ?:")
_FORWARD = re.compile(r"(?i)\W*(?:begin )?(?:forwarded message|weitergeleitete nachricht|message transféré)\W*")
_WROTE = r"(?:wrote|écrit ?|escribió|scritto|(?:schrieb|schreef) .{0,100}):"
_ATTRIBUTION = re.compile(rf"^(?:On|Am|Le|El|Op|Il) (?=.*\d)(?:.{{0,200}}\n)?.{{0,200}}{_WROTE}\s*$", re.MULTILINE)
# A booking has "From:" and "Date:" too, but no "Sent:" or "Subject:".
_HISTORY = re.compile(
    r"-+ ?Original Message ?-+|(?:From|Von|De|Van) ?: (?s:.{1,600}?)\s"
    r"(?:Sent|Gesendet|Envoyé|Enviado|Verzonden|Subject|Betreff|Objet|Asunto|Onderwerp) ?: ",
    re.IGNORECASE,
)
_QUOTED_LINE = re.compile(r">(?![=\d])[> ]*")
_QUOTING_ELEMENTS = (
    "//blockquote[@type='cite' or contains(@class, 'gmail_quote')] | //*[contains(@class, 'gmail_quote')]/blockquote"
    " | //*[contains(@class, 'yahoo_quoted')]"
)
_QUOTE = "> "
_LINES_OF_HEADERS = 6
_LONGEST_GREETING = 40


def is_reply(subject: str, answers_a_letter: bool) -> bool:
    """A forward is none: what it passes on is its point, and the reader has no other copy."""
    first = _PREFIX.search(subject)
    return bool(first["reply"]) if first else answers_a_letter


def unquoted(text: str) -> str:
    return re.sub(f"(?m)^{_QUOTED_LINE.pattern}", "", text)


def with_quotes_marked(text: str) -> Iterator[Block]:
    """A plain text's paragraphs, where each run of quoted lines is one."""
    whole = _ATTRIBUTION.sub(lambda found: f"\n{one_line(found[0])}\n", "\n".join(split_lines(text)))
    for is_quoted, lines in groupby(whole.split("\n"), key=lambda line: bool(_QUOTED_LINE.match(line))):
        paragraphs = list(unanchored_paragraphs(unquoted("\n".join(lines)), Anchor()))
        yield from [Block(_QUOTE + "".join(each.text for each in paragraphs[-1:]))] if is_quoted else paragraphs


def mark_quotes(page: html.HtmlElement) -> None:
    """The same for a web page."""
    for element in page.xpath(_QUOTING_ELEMENTS):
        text = one_line(" ".join(element.itertext()))
        element.clear(keep_tail=True)
        element.tag, element.text = "p", _QUOTE + text


def own_blocks(blocks: Sequence[Block | Grid]) -> list[Block | Grid]:
    """With the questions that it answers between the quoted lines, since "£350." says nothing alone."""
    texts = [block.text if isinstance(block, Block) else "" for block in blocks]
    quotes = {at for at, text in enumerate(texts) if f"{text} ".startswith(_QUOTE)}
    attributions = {at for at, text in enumerate(texts) if _ATTRIBUTION.fullmatch(text)}
    attributions |= {at - 1 for at in quotes if at and re.search(f"{_WROTE}$", texts[at - 1][-200:])}
    # Under a reply that stands on top, what follows the quote is a signature.
    opening = (text for at, text in enumerate(texts[: min(quotes, default=0)]) if at not in attributions)
    is_inline = len(quotes) > 1 or sum(map(len, opening)) <= _LONGEST_GREETING
    own: list[Block | Grid] = []
    for at, (block, text) in enumerate(zip(blocks, texts, strict=True)):
        if _FORWARD.fullmatch(text):
            return [*own, *blocks[at:]]
        # Outlook marks no quote: the earlier letter just follows, under its headers.
        if _HISTORY.match("\n".join(texts[at : at + _LINES_OF_HEADERS])) or (
            at in attributions and at + 1 not in quotes
        ):
            break
        if at not in quotes and at not in attributions:
            own.append(block)
        elif isinstance(block, Block) and at in quotes and is_inline and _is_answered(texts, at, quotes):
            asked = [each for each in sentences(text.removeprefix(_QUOTE))[-2:] if each.endswith("?")]
            own += [replace(block, text=" ".join(asked))] * bool(asked)
    return own


def _is_answered(texts: Sequence[str], at: int, quotes: set[int]) -> bool:
    return at + 1 < len(texts) and at + 1 not in quotes and not texts[at + 1].startswith("--")
