"""Outlook's MSG: a storage of numbered properties, as [MS-OXMSG] lays it out."""

import io
import struct
from dataclasses import dataclass
from datetime import datetime, timedelta
from email.parser import HeaderParser

import olefile

from cocite_gateway.readers.mail.letters import Attachment, Letter
from cocite_gateway.readers.mail.mime import about_encoding, has_words, header_text, text_labelled

_SUBJECT, _SUBMITTED, _REPRESENTED, _HEADERS, _DELIVERED = 0x0037, 0x0039, 0x0042, 0x007D, 0x0E06
_SENDER_NAME, _SENDER_ADDRESS, _SENDER_SMTP_ADDRESS = 0x0C1A, 0x0C1F, 0x5D01
_BODY, _RICH_BODY, _HTML, _IN_REPLY_TO = 0x1000, 0x1009, 0x1013, 0x1042
_NAME, _ADDRESS = 0x3001, 0x3003
_DATA, _SHORT_FILE_NAME, _FILE_NAME, _CONTENT_ID = 0x3701, 0x3704, 0x3707, 0x3712
_BODY_CODE_PAGE, _CODE_PAGE = 0x3FDE, 0x3FFD
_UNICODE, _EIGHT_BIT, _BINARY, _OBJECT = 0x1F, 0x1E, 0x102, 0x0D
# The length of what comes before the properties: of the file's message, of an attached one, and of anything else.
_TOP, _ENCLOSED, _PART = 32, 24, 8
_TICKS_SINCE = datetime(1601, 1, 1)
# Those that Python does not know as "cp" and their number.
_LABELS = {28590 + part: f"iso-8859-{part}" for part in range(1, 16)} | {
    10000: "macintosh", 20127: "us-ascii", 20866: "koi8-r", 21866: "koi8-u", 38598: "iso-8859-8-i",
    50220: "iso-2022-jp", 50221: "iso-2022-jp", 50222: "iso-2022-jp", 51932: "euc-jp", 51949: "euc-kr",
    54936: "gb18030", 65000: "utf-7", 65001: "utf-8", 936: "gbk", 950: "big5",
}  # fmt: skip


@dataclass(frozen=True)
class _Storage:
    file: olefile.OleFileIO
    path: str
    numbers: dict[int, int]
    code_page: int

    @classmethod
    def at(cls, file: olefile.OleFileIO, path: str, header_bytes: int, code_page: int = 0) -> "_Storage":
        listed = file.openstream(f"{path}__properties_version1.0").read()[header_bytes:]
        entries = struct.iter_unpack("<HH4xQ", listed[: len(listed) // 16 * 16])
        # A short number leaves the rest of its eight bytes as they happened to be.
        numbers = {name: value & 0xFFFFFFFF if kind == 3 else value for kind, name, value in entries}
        return cls(file, path, numbers, numbers.get(_CODE_PAGE, code_page))

    def place_of(self, name: int, kind: int) -> str:
        return f"{self.path}__substg1.0_{name:04X}{kind:04X}"

    def bytes_of(self, name: int, kind: int = _BINARY) -> bytes | None:
        place = self.place_of(name, kind)
        return self.file.openstream(place).read() if self.file.exists(place) else None

    def text(self, name: int, code_page: int = 0) -> str:
        if (wide := self.bytes_of(name, _UNICODE)) is not None:
            return wide.decode("utf-16-le", errors="replace").rstrip("\0")
        return text_labelled(*self.narrow(name, code_page))

    def narrow(self, name: int, code_page: int) -> tuple[bytes, str | None]:
        """A text that is not kept in Unicode, and the label of its encoding."""
        content, page = self.bytes_of(name, _EIGHT_BIT) or self.bytes_of(name) or b"", code_page or self.code_page
        return content.rstrip(b"\0"), _LABELS.get(page, f"cp{page}") if page and content else None

    def parts(self, prefix: str) -> list["_Storage"]:
        paths = ("/".join(each) + "/" for each in self.file.listdir(streams=False, storages=True))
        own = (each for each in paths if each.startswith(self.path + prefix) and each[len(self.path) :].count("/") == 1)
        return [self.at(self.file, path, _PART, self.code_page) for path in own]


def letter_in(content: bytes) -> Letter:
    with olefile.OleFileIO(io.BytesIO(content)) as file:
        return _letter(_Storage.at(file, "", _TOP))


def _letter(message: _Storage) -> Letter:
    ticks = message.numbers.get(_SUBMITTED) or message.numbers.get(_DELIVERED)
    letter = Letter(
        sender=_sender(message),
        recipients=", ".join(each.text(_NAME) or each.text(_ADDRESS) for each in message.parts("__recip_")),
        subject=message.text(_SUBJECT),
        date=(_TICKS_SINCE + timedelta(microseconds=ticks // 10)).date().isoformat() if ticks else "",
        answers_a_letter=bool(message.text(_IN_REPLY_TO)),
    )
    body_code_page = message.numbers.get(_BODY_CODE_PAGE, 0)
    code_pages = {_HTML: body_code_page, _BODY: message.code_page or body_code_page}
    page, plain = (message.text(*each) for each in code_pages.items())
    body = _HTML if has_words(page) else _BODY
    letter.bodies.append((page, True) if body == _HTML else (plain, False))
    letter.warning = about_encoding(*message.narrow(body, code_pages[body]))
    if not (page or plain) and message.bytes_of(_RICH_BODY):
        letter.warning = "its text is only in Outlook's rich format, and was left out; save it as EML or HTML"
    for part in message.parts("__attach_"):
        if letter.shows(part.text(_CONTENT_ID)):
            continue
        name = part.text(_FILE_NAME) or part.text(_SHORT_FILE_NAME) or part.text(_NAME) or "an attached item"
        inner = f"{part.place_of(_DATA, _OBJECT)}/"
        if message.file.exists(f"{inner}__properties_version1.0"):
            enclosed = _Storage.at(message.file, inner, _ENCLOSED, message.code_page)
            letter.attachments.append(Attachment(name, _letter(enclosed)))
        else:
            letter.attachments.append(Attachment(name, part.bytes_of(_DATA)))
    return letter


def _sender(message: _Storage) -> str:
    if written := HeaderParser().parsestr(message.text(_HEADERS))["from"]:
        return header_text(str(written))
    name = header_text(message.text(_SENDER_NAME) or message.text(_REPRESENTED))
    address = message.text(_SENDER_SMTP_ADDRESS) or message.text(_SENDER_ADDRESS)
    return f"{name} <{address}>".lstrip() if "@" in address else name
