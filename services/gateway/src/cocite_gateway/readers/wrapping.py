"""Undoing hard wraps: lines back into paragraphs."""

import re
from collections.abc import Iterator, Sequence

from cocite_gateway.readers.model import Block
from cocite_text.documents import Anchor

LIST_MARK = re.compile(r"(?:[-*+•‣◦▪●–]|\(?\d{1,3}[.)]|\(?[a-z]\))\s")
# A box to tick, or the date and time of a line in a log.
_OPENS_AN_ENTRY = re.compile(
    r"(?:[-*+] |[A-Z].{0,60})?(?:[☐☑☒]|\[[ xX]\] )|\[?\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[,T ] ?\d\d?:\d\d"
)
_LABELLED = re.compile(r"[A-Z][\w.'’-]*(?: [\w.'’-]+){0,3}:(?: |$)")
SOFT_HYPHEN = "\xad"
_WIDEST_WRAP = 200
_UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")


def wrap_width(lines: Sequence[str]) -> int:
    """The width at which the lines were wrapped, unmoved by a few long ones."""
    lengths = sorted(len(line) for line in lines if line)
    return min(lengths[len(lengths) * 9 // 10], _WIDEST_WRAP) if lengths else 0


def paragraphs(lines: Sequence[str], width: int, anchor: Anchor, first_line: int = 0) -> Iterator[Block]:
    """The paragraphs of consecutive lines, none of them blank."""
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or _is_deliberate_break(lines[end - 1], lines[end], width):
            yield unwrapped(lines[start:end], anchor, first_line and first_line + start)
            start = end


def unwrapped(lines: Sequence[str], anchor: Anchor, first_line: int = 0) -> Block:
    parts, breaks, length, last = [], [], 0, ""
    for line in lines:
        gap, text = _gap_between(last, line), line.removesuffix(SOFT_HYPHEN)
        breaks.append(length + len(gap))
        parts.append(gap + text)
        length += len(gap) + len(text)
        last = line or last
    return Block("".join(parts), anchor, first_line, breaks[1:])


def _gap_between(line: str, following: str) -> str:
    """What stood where the line was broken: a space, except after a hyphen and in scripts that have none."""
    if not line or not following or line[-1] == SOFT_HYPHEN:
        return ""
    is_hyphenated = line[-1] == "-" and line[-2:-1].isalnum() and not following.startswith(("and ", "or "))
    is_unspaced = line[-1] >= "\u0e00" and _UNSPACED.match(line[-1]) and _UNSPACED.match(following)
    return "" if is_hyphenated or is_unspaced else " "


def _is_deliberate_break(line: str, following: str, width: int) -> bool:
    if " | " in line and " | " in following:  # Rows of a table, typed with bars.
        return True
    if _OPENS_AN_ENTRY.match(following) or (_LABELLED.match(line) and _LABELLED.match(following)):
        return True
    if following[0].islower() and not LIST_MARK.match(following):
        return False
    if len(line) > _WIDEST_WRAP or " | " in line:
        return True
    if LIST_MARK.match(following) and (line[-1] in ".:;!?" or LIST_MARK.match(line) or following[0] in "*•‣◦▪●"):
        return True
    next_word_would_fit = len(line) + len(following.partition(" ")[0]) < width * 0.7
    return next_word_would_fit and line[-1] != ","
