"""Bytes to text, in whichever common encoding they were saved."""

import codecs
import re
from typing import IO

import chardet

from cocite_text.documents import Unreadable

# With every encoding that the library knows, a lone "£" reads as a letter of some DOS code page.
_COMMON = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "koi8_r", "iso8859_2"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "iso2022_jp_2", "cp949", "mac_roman"),
)
_UNMISTAKABLE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
_EXAMINED_BYTES = 64 << 20
_COLOUR_CODE = re.compile(rb"\x1b\[[0-9;]*[mK]")


class NotText(Unreadable):
    pass


def decode(content: bytes) -> str:
    return content.decode(encoding_of(content), errors="replace")


def encoding_of(content: bytes) -> str:
    if content.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"  # One stray byte further on must not turn the mark itself into three letters.
    text = _COLOUR_CODE.sub(b"", content)  # A terminal's colours are no part of the text.
    found = chardet.detect(text, max_bytes=_EXAMINED_BYTES, include_encodings=_COMMON, compat_names=False)
    if found["encoding"] is None:
        raise NotText("it is not text, or holds many control characters; save it as UTF-8 text")
    return found["encoding"]


def doubt_about(encoding: str) -> str:
    """A warning, if the guess may be wrong."""
    advice = "if a letter or a currency sign is wrong, save its text as UTF-8"
    return "" if encoding in _UNMISTAKABLE else f"its encoding is taken to be {encoding}; {advice}"


def encoding_of_file(file: IO[bytes]) -> str:
    file.seek(0)
    return encoding_of(file.read(_EXAMINED_BYTES))
