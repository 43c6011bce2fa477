"""What kind of file this is. Its content decides; its name only settles what the content leaves open."""

import re
from enum import StrEnum
from pathlib import PurePosixPath

from cocite_gateway.readers.captions import TIMINGS
from cocite_gateway.readers.cleaning import split_lines
from cocite_gateway.readers.encoding import NotText, decode
from cocite_gateway.readers.model import ReadingOptions, Unreadable
from cocite_gateway.readers.unpacking import GZIP_MARK, open_zip


class Kind(StrEnum):
    """The values are the `document_type` of a document that states none."""

    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    TRANSCRIPT = "transcript"
    PDF = "pdf"
    DOCX = "docx"
    PPTX = "pptx"


_KNOWN = "cocite reads text, Markdown, HTML, PDF, DOCX, PPTX, SRT, WebVTT and JSON Lines"
_HEAD_BYTES = 8192
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")
_REFUSALS = {
    _PICTURES: "it is a picture; if it shows text, save it as a PDF",
    (b"{\\rtf",): "it is in Rich Text Format; save it as DOCX",
    (GZIP_MARK,): "it is compressed; unpack it and add what it holds",
}
_PDF = re.compile(rb"%PDF-\d\.\d")
_PAGE = re.compile(r"(?is)\s*(?><\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype html|html|head|body)[\s>]")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_MARKDOWN_HEADING = re.compile(r"(?:\A|\n\n)#{1,6} \S.*\n\n")
_BINARY_SUFFIXES = (".pdf", ".docx", ".pptx")


def kind_of(name: str, content: bytes, options: ReadingOptions) -> Kind:
    head, suffix = content[:_HEAD_BYTES], PurePosixPath(name).suffix.lower()
    if _PDF.match(head.lstrip()) or (
        _PDF.search(head, 0, 1024) and b"%%EOF" in content[-1024:] and b"endobj" in content
    ):
        return Kind.PDF
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zipped_kind(content, options)
    if head.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise Unreadable("it is encrypted; save a copy without the password and add that")
        raise Unreadable("it is in an old Office format; save it as DOCX or PPTX")
    for marks, refusal in _REFUSALS.items():
        if head.startswith(marks):
            raise Unreadable(refusal)
    try:
        return _textual_kind(decode(head), suffix)
    except NotText:
        if suffix in _BINARY_SUFFIXES:
            raise Unreadable(
                f"it is named {suffix} but is damaged or of another kind; download or export it again"
            ) from None
        raise Unreadable(f"it is not a kind of file that is known: {_KNOWN}; convert it to one of these") from None


def _zipped_kind(content: bytes, options: ReadingOptions) -> Kind:
    with open_zip(content, options.max_unpacked_bytes) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist()}
    if "[Content_Types].xml" in folders and folders & {"word", "ppt"}:
        return Kind.DOCX if "word" in folders else Kind.PPTX
    if "xl" in folders:
        raise Unreadable("it is a spreadsheet; save it as CSV, then add it as text or import it as claims")
    if "mimetype" in folders:
        raise Unreadable("it is an OpenDocument or EPUB file; save it as DOCX, PPTX or PDF")
    raise Unreadable("it is a zip archive; unpack it and add what it holds")


def _textual_kind(head: str, suffix: str) -> Kind:
    lines = [line.strip() for line in split_lines(head) if line.strip()]
    timed = [index for index, line in enumerate(lines) if TIMINGS.match(line)]
    if head.lstrip().startswith("WEBVTT") or (timed and (timed[0] < 2 or suffix in (".srt", ".vtt"))):
        return Kind.TRANSCRIPT
    if _PAGE.match(head) or (suffix in (".html", ".htm", ".xhtml") and _TAG.search(head)):
        return Kind.HTML
    if suffix in (".md", ".markdown", ".mdown", ".mdx"):
        return Kind.MARKDOWN
    return (
        Kind.MARKDOWN
        if suffix in ("", ".txt") and _MARKDOWN_HEADING.search("\n".join(split_lines(head)))
        else Kind.TEXT
    )
