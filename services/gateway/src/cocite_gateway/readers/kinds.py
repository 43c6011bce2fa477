"""What kind of file this is. Its content decides; its name only settles what the content leaves open."""

import io
import re
from enum import StrEnum
from pathlib import PurePosixPath

from cocite_gateway.readers.captions import TIMINGS
from cocite_gateway.readers.cleaning import split_lines
from cocite_gateway.readers.model import ReadingOptions
from cocite_gateway.readers.unpacking import GZIP_MARK, is_zipped_folder, open_zip
from cocite_text.documents import Unreadable
from cocite_text.encoding import NotText, decode


class Kind(StrEnum):
    """The values are the `document_type` of a document that states none."""

    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    TRANSCRIPT = "transcript"
    PDF = "pdf"
    DOCX = "docx"
    PPTX = "pptx"
    SPREADSHEET = "spreadsheet"
    CSV = "csv"
    MAIL = "mail"
    ODT = "odt"
    EPUB = "epub"
    RTF = "rtf"
    PICTURE = "picture"
    ZIP = "zip"
    RECORDING = "recording"


OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"

_KNOWN = (
    "cocite reads text, Markdown, HTML, PDF, DOCX, PPTX, ODT, RTF, EPUB, XLSX, XLS, ODS, CSV, EML, MBOX, MSG, SRT, "
    "WebVTT, JSON Lines, ZIP, pictures and recordings"
)
_HEAD_BYTES = 8192
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0", re.DOTALL)
# WAV and AVI, MP3 with and without tags, AAC, FLAC, Ogg, MP4 and MOV, Matroska and WebM, WMA, AIFF, AMR, CAF, MPEG.
_RECORDING = re.compile(
    rb"RIFF....(?:WAVE|AVI )|ID3[\x02-\x04]\0|\xff[\xe2\xe3\xf0-\xf3\xf8-\xfb]|fLaC[\0\x80]|OggS\0"
    rb"|\0...(?:ftyp(?!hei|avif|mif1)|moov|mdat|wide)|\x1aE\xdf\xa3|0&\xb2u|FORM....AIF|#!AMR|caff\0|\0\0\x01\xba",
    re.DOTALL,
)
_RICH_TEXT = re.compile(r"\s*\{\\rtf")
_PDF = re.compile(rb"%PDF-\d\.\d")
_PAGE = re.compile(r"(?is)\s*(?><\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype html|html|head|body)[\s>]")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_MARKDOWN_HEADING = re.compile(r"(?:\A|\n\n)#{1,6} \S.*\n\n")
_HEADERS = re.compile(r"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*)+")
_TRANSPORT_HEADER = re.compile(
    r"(?im)\AFrom (?:\S+ |[ -]*$)|^(?:mime-version|message-id|received|return-path|delivered-to):"
)
_BINARY_SUFFIXES = (".pdf", ".docx", ".pptx", ".xlsx", ".xls", ".ods", ".odt", ".epub", ".msg", ".png", ".jpg")
_PACKAGE_FOLDERS = {"word": Kind.DOCX, "ppt": Kind.PPTX, "xl": Kind.SPREADSHEET}
_PACKAGE_TYPES = {b"opendocument.text": Kind.ODT, b"opendocument.spreadsheet": Kind.SPREADSHEET, b"epub": Kind.EPUB}


def kind_of(name: str, content: bytes, options: ReadingOptions) -> Kind:
    head, suffix = content[:_HEAD_BYTES], PurePosixPath(name).suffix.lower()
    if _PDF.match(head.lstrip()) or (
        _PDF.search(head, 0, 1024) and b"%%EOF" in content[-1024:] and b"endobj" in content
    ):
        return Kind.PDF
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zipped_kind(name, content, options)
    if head.startswith(OLD_OFFICE_MARK):
        return _old_office_kind(content)
    if _PICTURE.match(head):
        return Kind.PICTURE
    if is_a_recording(head):
        return Kind.RECORDING
    if head.startswith(GZIP_MARK):
        raise Unreadable("it is compressed; unpack it and add what it holds")
    try:
        return _textual_kind("\n".join(split_lines(decode(head))), suffix)
    except NotText:
        if suffix in _BINARY_SUFFIXES:
            advice = "download or export it again"
            raise Unreadable(f"it is named {suffix} but is damaged or of another kind; {advice}") from None
        raise Unreadable(f"it is not a kind of file that is known: {_KNOWN}; convert it to one of these") from None


def is_a_recording(content: bytes) -> bool:
    return bool(_RECORDING.match(content))


def _zipped_kind(name: str, content: bytes, options: ReadingOptions) -> Kind:
    with open_zip(content, options.max_unpacked_bytes) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist()}
        is_a_folder = is_zipped_folder(archive)
        stated = archive.open("mimetype").read(100) if "mimetype" in archive.namelist() else b""
    packages = [kind for folder, kind in _PACKAGE_FOLDERS.items() if {folder, "[Content_Types].xml"} <= folders]
    if kinds := packages + [kind for mark, kind in _PACKAGE_TYPES.items() if mark in stated]:
        return kinds[0]
    if b"opendocument" in stated:
        raise Unreadable("it is an OpenDocument presentation or drawing; save it as PPTX or PDF")
    if not is_a_folder or not name.lower().endswith(".zip"):
        raise Unreadable("it is a zip of an unknown kind; unpack it and add what it holds, or save it as a PDF")
    return Kind.ZIP


def _old_office_kind(content: bytes) -> Kind:
    import olefile

    try:
        with olefile.OleFileIO(io.BytesIO(content)) as storage:
            streams = {path[0].lower() for path in storage.listdir()}
    except (OSError, ValueError) as error:
        raise Unreadable("it is damaged or was cut short; copy it again, or open it and save it anew") from error
    if "encryptedpackage" in streams:
        raise Unreadable("it is encrypted; save a copy without the password and add that")
    if streams & {"workbook", "book"}:
        return Kind.SPREADSHEET
    if "__properties_version1.0" in streams:
        return Kind.MAIL
    raise Unreadable("it is in an old Office format; save it as DOCX or PPTX")


def _textual_kind(head: str, suffix: str) -> Kind:
    if _RICH_TEXT.match(head):
        return Kind.RTF
    headers = _HEADERS.match(head.lstrip())
    if headers and (suffix in (".eml", ".mbox", ".msg") or _TRANSPORT_HEADER.search(headers[0])):
        return Kind.MAIL
    lines = [line.strip() for line in head.split("\n") if line.strip()]
    timed = [index for index, line in enumerate(lines) if TIMINGS.match(line)]
    if head.lstrip().startswith("WEBVTT") or (timed and (timed[0] < 2 or suffix in (".srt", ".vtt"))):
        return Kind.TRANSCRIPT
    # What many programs export as a workbook is a web page, or text with tabs.
    if _PAGE.match(head) or (suffix in (".html", ".htm", ".xhtml", ".xls") and _TAG.search(head)):
        return Kind.HTML
    if suffix in (".csv", ".tsv", ".tab", ".xls", ".xlsx"):
        return Kind.CSV
    if suffix in (".md", ".markdown", ".mdown", ".mdx"):
        return Kind.MARKDOWN
    if suffix in ("", ".txt") and _MARKDOWN_HEADING.search(head):
        return Kind.MARKDOWN
    tabs = {line.count("\t") for line in head.strip("\n").split("\n")[:-1] if line.strip() and line[0] != "\t"}
    return Kind.CSV if len(lines) > 2 and len(tabs) == 1 and min(tabs) > 1 else Kind.TEXT
