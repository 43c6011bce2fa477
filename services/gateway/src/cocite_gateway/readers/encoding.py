"""Bytes to text, in whichever common encoding they were saved."""

import codecs
import io
import re
from typing import IO

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_COMMON = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "koi8_r", "iso8859_2"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949", "mac_roman", "cp850"),
)
# What Western text holds beyond ASCII: letters in their proper case, and signs that are not inside a word.
_WESTERN = re.compile(
    r"(?<![À-ÿ]{2})[ßà-ïñ-öø-ü]|(?<![a-zß-ÿ])[À-ÏÑ-ÖØ-Ü]|[’–—…°\xa0]"
    r"|(?<![^\W\d])[£€¥½¼¾©§•](?![^\W\d])|(?<!\w)[‘“«¿¡]|[²³®™»”](?!\w)"
)
_LEAST_CONFIDENCE = 0.1
_SAMPLE_BYTES = 1 << 16


def decode(content: bytes) -> str:
    return content.decode(encoding_of(io.BytesIO(content)), errors="replace")


def encoding_of(file: IO[bytes]) -> str:
    return unicode_encoding(file) or _legacy_encoding(file)


def unicode_encoding(file: IO[bytes]) -> str | None:
    """The Unicode encoding that the file is plainly in, if any."""
    file.seek(0)
    head = file.read(_SAMPLE_BYTES)
    return wide_or_marked_encoding(head) or ("utf-8" if _is_utf8(file) else None)


def wide_or_marked_encoding(head: bytes) -> str | None:
    """The encoding that a byte-order mark names, or that zeros in every other byte betray."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 16, min(even, odd) * 8, 2):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_utf8(file: IO[bytes]) -> bool:
    """A stray bad byte, as where a file was cut short, does not make the rest another encoding."""
    file.seek(0)
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    bad = beyond_ascii = 0
    while piece := file.read(_SAMPLE_BYTES):
        text = decoder.decode(piece)
        bad += text.count("\ufffd") - piece.count("\ufffd".encode())
        beyond_ascii += len(text) - len(text.encode("ascii", errors="ignore"))
    unfinished = bool(decoder.getstate()[0])
    return (bad + unfinished) * 10 <= beyond_ascii


def _legacy_encoding(file: IO[bytes]) -> str:
    import chardet

    file.seek(0)
    telling = bytearray()
    while len(telling) < _SAMPLE_BYTES and (line := file.readline(_SAMPLE_BYTES * 16)):
        telling += b"" if line.isascii() else line
    guess = chardet.detect(telling.replace(b"\0", b""), include_encodings=_COMMON, compat_names=False)
    # A few accents tell the detector little, and by far the commonest legacy encoding is Windows' Western one.
    if guess["confidence"] < _LEAST_CONFIDENCE and _WESTERN.sub("", telling.decode("cp1252", "replace")).isascii():
        return "cp1252"
    return guess["encoding"] or "cp1252"
