"""The letters of an MBOX file, as bytes."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from email.utils import parsedate_tz
from itertools import chain, pairwise

# Thunderbird writes nothing after "From ".
_SEPARATOR = re.compile(rb"From (?:\S+ .*\d\d:\d\d.*|[ -]*\r?)\n")
_HEADER = re.compile(rb"[\w-]+:")
_ESCAPED_FROM = re.compile(rb">+From ")
_END_OF_HEADERS = re.compile(rb"\n\r?\n|\Z")
_IDENTIFYING = re.compile(rb"(?im)^(message-id|from|date|subject):\s*(.*?)\r?$")
_STATUS = re.compile(rb"(?im)^X-Mozilla-Status: ([\da-f]{4})")
_DELETED = 0x8


def is_a_mailbox(head: bytes) -> bool:
    first = _SEPARATOR.match(head := head.lstrip())
    return bool(first and _HEADER.match(head, first.end()))


def messages_in(lines: Iterable[bytes]) -> Iterator[bytes]:
    """But for those that were deleted, which stay in the file until it is compacted."""
    held: list[bytes] = []
    for line, following in pairwise(chain(lines, [b"From \n", b"End:"])):
        if line.startswith(b"From ") and _SEPARATOR.fullmatch(line) and _HEADER.match(following):
            message, held = b"".join(held).strip(b"\r\n"), []
            status = _STATUS.search(_headers(message))
            if message.strip() and not (status and int(status[1], 16) & _DELETED):
                yield message + b"\n"
        else:
            held.append(line[1:] if _ESCAPED_FROM.match(line) else line)


def name_of(message: bytes) -> str:
    """Without its extension. It stays the same when other letters come and go, or this one is marked as read."""
    headers = {name.lower(): value for name, value in reversed(_IDENTIFYING.findall(_headers(message)))}
    sent = parsedate_tz(headers.get(b"date", b"").decode("latin-1"))
    digest = hashlib.sha256(b"\n".join(sorted(headers.values()))).hexdigest()[:8]
    return f"{sent[0]:04}-{sent[1]:02}-{sent[2]:02}-{digest}" if sent else digest


def _headers(message: bytes) -> bytes:
    end = _END_OF_HEADERS.search(message)
    return message[: end.start()] if end else message
