"""Text as it is stored: no control characters, no lone surrogates, single spaces."""

import re
import unicodedata

# Zero-width joiners stay, because Persian and the Indic scripts spell with them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\ufeff\ufffe\uffff\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")
_FOOTNOTE_MARK = re.compile(r"\[(?<=\S\[)(?:\d{1,4}|\^[\w-]{1,20})\]| \[(?<=[.,;:!?'\"’”] \[)\d{1,4}\]")


def one_line(text: str) -> str:
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    visible = _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def without_footnote_marks(text: str) -> str:
    """Drop marks such as the one in "the king.[12]", but not a reference that stands for a word: "see [12]"."""
    return _FOOTNOTE_MARK.sub("", text) if "[" in text else text


def split_lines(text: str) -> list[str]:
    """The lines as an editor numbers them. `str.splitlines` also breaks at form feeds and separators."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
