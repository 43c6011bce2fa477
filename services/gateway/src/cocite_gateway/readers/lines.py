"""Files that hold a record a line, read a line at a time."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import IO, Any

from cocite_gateway.readers.model import TooLarge
from cocite_text.documents import Unreadable

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+(?:"|\\?\Z)', re.DOTALL)
# What is pasted from a chat or a web page brings these along.
_CODE_FENCE = re.compile(r"```\w*\s*")
_BRACKET = re.compile(r"[][{}]")
# Numbers stay as they were written: an id of 1.10 is not 1.1, and a long one loses no digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)


@dataclass(frozen=True, slots=True)
class LineLimits:
    max_line_chars: int = 1 << 24
    max_nesting: int = 32


def text_lines(file: IO[bytes], encoding: str, limits: LineLimits) -> Iterator[str]:
    """The lines, each with "\\n" for whichever ending it had."""
    file.seek(0)
    text = io.TextIOWrapper(file, encoding, errors="replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(limits.max_line_chars + 1), ""), start=1):
            if len(line) > limits.max_line_chars:
                raise TooLarge(
                    f"line {number}: is longer than the limit of {limits.max_line_chars:,} (COCITE_MAX_MESSAGE_BYTES)"
                )
            # Files that were joined end to end keep their byte-order and end-of-file marks.
            yield "\n" if _CODE_FENCE.fullmatch(line) else line.replace("\0", "").lstrip("\ufeff\x1a")
    finally:
        if not file.closed:
            text.detach()


def json_objects(file: IO[bytes], encoding: str, limits: LineLimits) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and object. Blank lines are skipped."""
    for number, line in enumerate(text_lines(file, encoding, limits), start=1):
        if line := line.strip():
            yield number, _json_object(number, line, limits.max_nesting)


def _json_object(number: int, line: str, max_nesting: int) -> dict[str, Any]:
    if line.count("{") + line.count("[") > max_nesting:
        steps = (1 if bracket[0] in "[{" else -1 for bracket in _BRACKET.finditer(_STRING.sub("", line)))
        if any(depth > max_nesting for depth in accumulate(steps)):
            raise TooLarge(f"line {number}: is nested deeper than the limit of {max_nesting} (COCITE_MAX_NESTING)")
    advice = "JSON Lines needs one whole object on each line"
    try:
        value = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower()
        raise Unreadable(f"line {number}: is not valid JSON ({cause} at column {error.colno}); {advice}") from error
    if not isinstance(value, dict):
        raise Unreadable(f"line {number}: is not an object; {advice}")
    return value
