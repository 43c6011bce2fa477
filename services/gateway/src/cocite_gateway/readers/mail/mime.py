"""EML and MBOX."""

import binascii
import io
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from email.utils import parsedate_tz
from typing import cast

from w3lib.encoding import resolve_encoding

from cocite_gateway.readers.mail.invitations import events_in
from cocite_gateway.readers.mail.letters import Attachment, Letter
from cocite_gateway.readers.mail.mailboxes import is_a_mailbox, messages_in
from cocite_text.encoding import decode, doubt_about, encoding_of

_CHARSET_OF_A_WORD = re.compile(r"(?<==\?)[\w-]+(?=\?[QqBb]\?)")
_MARKUP = re.compile(r"(?is)<(style|head|script)\b.*?</\1>|<[^<>]*>|&\w+;")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_SAMPLE_BYTES = 4096


def letters_in(content: bytes) -> Iterator[Letter]:
    """A mailbox has several."""
    if b"\0" in content[:_SAMPLE_BYTES] or content.startswith(b"\xef\xbb\xbf"):  # An editor has saved it.
        content = decode(content).encode()
    content = (content if b"\n" in content else content.replace(b"\r", b"\n")).lstrip()
    messages = messages_in(io.BytesIO(content)) if is_a_mailbox(content) else [content]
    return (_letter(message_from_bytes(each, EmailMessage, policy=policy.default)) for each in messages if each.strip())


def _letter(message: EmailMessage) -> Letter:
    written = {name.lower(): value for name, value in message.raw_items()}
    sent = parsedate_tz(written.get("date", ""))
    letter = Letter(
        sender=_header(written, "from"),
        recipients=_header(written, "to"),
        subject=_header(written, "subject"),
        date=f"{sent[0]:04}-{sent[1]:02}-{sent[2]:02}" if sent else "",
        answers_a_letter="in-reply-to" in written,
    )
    for part in _leaves(message):
        kind, name = part.get_content_type(), part.get_filename() or ""
        if kind in ("message/rfc822", "message/global"):
            letter.attachments.append(Attachment(name or "message.eml", _enclosed(part)))
        elif kind in ("text/plain", "text/html") and not name and not part.is_attachment():
            letter.bodies.append((_text(part), kind == "text/html"))
            letter.warning = letter.warning or about_encoding(_bytes(part), part.get_content_charset())
        elif kind == "text/calendar" and not name and (events := events_in(_text(part))):
            letter.bodies.append((events, False))
        elif kind not in _SIGNATURES and (part.is_attachment() or not letter.shows(_content_id(part))):
            letter.attachments.append(Attachment(name or f"attachment.{part.get_content_subtype()}", _attached(part)))
    return letter


def _attached(part: MIMEPart) -> bytes:
    """Text whose label is wrong stays as it is, so that its own reader guesses, and says so."""
    content, label = _bytes(part), part.get_content_charset()
    text = _as_labelled(content, label) if label and part.get_content_type() != "text/html" else None
    return content if text is None else text.encode()


def _content_id(part: MIMEPart) -> str:
    return str(part.get("content-id", "")).strip(" <>")


def _header(written: dict[str, str], name: str) -> str:
    raw = written.get(name, "").encode(errors="surrogateescape")
    return header_text(raw.decode() if raw.isascii() else decode(raw))


def header_text(written: str) -> str:
    """As free text: the parsers of addresses fail on many real ones."""
    relabelled = _CHARSET_OF_A_WORD.sub(lambda label: resolve_encoding(label[0]) or label[0], written)
    return str(policy.default.header_factory("subject", " ".join(relabelled.split())))


def text_labelled(content: bytes, label: str | None) -> str:
    text = _as_labelled(content, label)
    return decode(content) if text is None else text


def about_encoding(content: bytes, label: str | None) -> str:
    """A warning, if a body does not say truly what it is in and the guess may be wrong."""
    return doubt_about(encoding_of(content)) if _as_labelled(content, label) is None else ""


def _as_labelled(content: bytes, label: str | None) -> str | None:
    """Mail programs read a label as browsers do: ISO-8859-1 means windows-1252, which has the euro and dashes."""
    try:
        return content.decode("ascii" if not label or label == "us-ascii" else resolve_encoding(label) or label)
    except (LookupError, UnicodeDecodeError):
        return None


def _leaves(part: MIMEPart) -> Iterator[MIMEPart]:
    """Of alternatives, the richest that has words, because its tables are still tables. An invitation adds to it."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    parts = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        invitations = [each for each in parts if each.get_content_type() == "text/calendar"]
        parts = [each for each in parts if each.is_multipart() or each.get_content_subtype() in ("plain", "html")]
        parts = ([each for each in parts if _shows_words(each)] or parts)[-1:] + invitations
    for each in parts:
        yield from _leaves(each)


def _bytes(part: MIMEPart) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: MIMEPart) -> str:
    return text_labelled(_bytes(part), part.get_content_charset())


def has_words(markup: str) -> bool:
    return any(map(str.isalnum, _MARKUP.sub("", markup)))


def _shows_words(part: MIMEPart) -> bool:
    return any(has_words(_text(each)) for each in _leaves(part) if each.get_content_maintype() == "text")


def _enclosed(part: MIMEPart) -> Letter | bytes:
    """The standard forbids encoding an attached letter, so the parser takes its base64 for a body. Programs do it."""
    inner = cast(EmailMessage, next(part.iter_parts(), part))
    if str(part["content-transfer-encoding"]).strip().lower() == "base64" and not inner.keys():
        return binascii.a2b_base64(str(inner.get_payload()).encode(errors="ignore") + b"==")
    return _letter(inner)
