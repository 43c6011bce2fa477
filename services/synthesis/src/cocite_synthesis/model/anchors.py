"""Where in its document a passage is, as a reader sees it. Anchors come from metadata, never from a model."""

import math
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

from cocite_synthesis.model.labels import looks_like_ours
from cocite_text.documents import Anchor

_LONGEST_HEADING = 80
_BRACKETS = str.maketrans("[]", "()")
_YOUTUBE_HOSTS = ("youtube.com", "youtu.be")


def anchor_text(anchor: Anchor) -> str:
    """Such as "[12:33-13:08]" or "[Page 5]"; empty for a passage that has no place."""
    column = anchor.column and f"column {_shown(anchor.column)}"
    attachment = anchor.attachment and f"Attachment {_shown(anchor.attachment)}"
    place = ", ".join(filter(None, (attachment, _place(anchor), column)))
    return f"[{place}]" if place else ""


def link(url: str, anchor: Anchor) -> str:
    """The document's address, opened at the passage's second if it has one, or at its page if it is a PDF."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    if parts.scheme not in ("http", "https"):
        return url
    second = _whole_seconds(anchor.start_sec)
    if second is None:
        is_paged = anchor.page > 0 and parts.path.lower().endswith(".pdf")
        return urlunsplit(parts._replace(fragment=f"page={anchor.page}")) if is_paged else url
    if any(f".{parts.hostname}".endswith(f".{host}") for host in _YOUTUBE_HOSTS):
        query = [(name, value) for name, value in parse_qsl(parts.query, keep_blank_values=True) if name != "t"]
        return urlunsplit(parts._replace(query=urlencode([*query, ("t", f"{second}s")])))
    return urlunsplit(parts._replace(fragment=f"t={second}"))  # A W3C media fragment.


def _place(anchor: Anchor) -> str:
    start, end = _whole_seconds(anchor.start_sec), _whole_seconds(anchor.end_sec)
    if start is not None:
        return _clock(start) if end is None or end < start else f"{_clock(start)}-{_clock(end)}"
    if anchor.page > 0:
        return _range("Page", anchor.page, anchor.last_page)
    if anchor.slide > 0:
        return f"Slide {anchor.slide}"
    if anchor.sheet:
        rows = f", {_range('row', anchor.row, anchor.last_row)}" if anchor.row > 0 else ""
        return f"Sheet {_shown(anchor.sheet)}{rows}"
    if heading := _shown(anchor.heading):
        return _shown(f"Section {heading}") if looks_like_ours(f"[{heading}]") else heading
    if anchor.first_line > 0:
        return _range("Line", anchor.first_line, anchor.last_line)
    return f"Row {anchor.row}" if anchor.row > 0 else ""


def _range(unit: str, first: int, last: int) -> str:
    return f"{unit}s {first}-{last}" if last > first else f"{unit} {first}"


def _shown(name: str) -> str:
    """A name is the user's text, and must not close the anchor."""
    name = " ".join(name.translate(_BRACKETS).split())
    return name if len(name) <= _LONGEST_HEADING else name[: _LONGEST_HEADING - 1].rstrip() + "…"


def _whole_seconds(seconds: float | None) -> int | None:
    return math.floor(seconds) if seconds is not None and 0 <= seconds < math.inf else None


def _clock(seconds: int) -> str:
    minutes, second = divmod(seconds, 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
