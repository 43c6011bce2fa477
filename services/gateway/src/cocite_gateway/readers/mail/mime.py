"""EML and MBOX."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from email.utils import parsedate_tz

from cocite_gateway.readers.mail.letters import Attachment, Letter
from cocite_text.encoding import decode

_SEPARATOR = re.compile(rb"^From \S+ .*\d\d:\d\d.*\r?\n(?=[\w-]+:)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_SAMPLE_BYTES = 4096


def letters_in(content: bytes) -> Iterator[Letter]:
    """A mailbox has several."""
    if b"\0" in content[:_SAMPLE_BYTES] or content.startswith(b"\xef\xbb\xbf"):  # An editor has saved it.
        content = decode(content).encode()
    content = (content if b"\n" in content else content.replace(b"\r", b"\n")).lstrip()
    messages = (
        [_ESCAPED_FROM.sub(rb"\1", each) for each in _SEPARATOR.split(content)]
        if _SEPARATOR.match(content)
        else [content]
    )
    return (_letter(message_from_bytes(each, EmailMessage, policy=policy.default)) for each in messages if each.strip())


def _letter(message: EmailMessage) -> Letter:
    written = {name.lower(): value for name, value in message.raw_items()}
    sent = parsedate_tz(written.get("date", ""))
    letter = Letter(
        sender=_header(written, "from"),
        recipients=_header(written, "to"),
        subject=_header(written, "subject"),
        date=f"{sent[0]:04}-{sent[1]:02}-{sent[2]:02}" if sent else "",
    )
    for part in _leaves(message):
        kind, name = part.get_content_type(), part.get_filename() or ""
        if kind == "message/rfc822":
            letter.attachments.append(Attachment(name or "message.eml", next(part.iter_parts()).as_bytes()))
        elif kind in ("text/plain", "text/html") and not name and not part.is_attachment():
            letter.bodies.append((_text(part), kind == "text/html"))
        elif kind not in _SIGNATURES and not (
            kind.startswith("image/") and part["content-id"] and not part.is_attachment()
        ):
            content = _text(part).encode() if part.get_content_charset() and kind != "text/html" else _bytes(part)
            letter.attachments.append(Attachment(name or f"attachment.{part.get_content_subtype()}", content))
    return letter


def _header(written: dict[str, str], name: str) -> str:
    """As free text: the parsers of addresses fail on many real ones."""
    raw = written.get(name, "").encode(errors="surrogateescape")
    return str(
        policy.default.header_factory("subject", " ".join((raw.decode() if raw.isascii() else decode(raw)).split()))
    )


def _leaves(part: MIMEPart) -> Iterator[MIMEPart]:
    """Of alternatives, the richest, because its tables are still tables."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    parts = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        parts = [each for each in parts if each.is_multipart() or each.get_content_subtype() in ("plain", "html")][-1:]
    for each in parts:
        yield from _leaves(each)


def _bytes(part: MIMEPart) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: MIMEPart) -> str:
    try:
        return _bytes(part).decode(part.get_content_charset() or "ascii")
    except (LookupError, UnicodeDecodeError):  # The part does not say truly what it is in.
        return decode(_bytes(part))
