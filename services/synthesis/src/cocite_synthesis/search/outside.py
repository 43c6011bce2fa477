"""Results of a search that cocite did not run, sorted into the two tiers."""

import math
from collections.abc import Iterable, Mapping

from cocite_synthesis.model.records import Chunk, Received, Results, Summary
from cocite_text.documents import Anchor, Metadata

SUMMARY_PREFIX = "summary_"
SUMMARY_TYPE = "document_summary"

Fields = Mapping[str, object]
Hit = tuple[str, str, Fields]
"""A result's id, text and metadata."""

_ID_FIELDS = ("source_id", "document_id")
_LARGEST_NUMBER = 2**31 - 1


def categorise(hits: Iterable[Hit]) -> Results:
    """Each tier keeps the order given. A hit without text has nothing to cite, and is left out."""
    summaries, chunks = [], []
    flat = [(hit_id, given, _flattened(nested)) for hit_id, given, nested in hits]
    # One document must not be two witnesses because only some of its records have its id.
    named = {
        _address(fields): name for _, _, fields in flat if (name := _text(fields, *_ID_FIELDS)) and _address(fields)
    }
    for hit_id, given, fields in flat:
        received = Received(hit_id, {name: value for name, value in fields.items() if name != "text"})
        ids = (hit_id, _text(fields, "id"))
        is_summary = any(each.startswith(SUMMARY_PREFIX) for each in ids) or fields.get("type") == SUMMARY_TYPE
        text = given or _text(fields, "text", *(["summary"] if is_summary else []))
        if not text.strip():
            continue
        address = _address(fields)
        document_id = _text(fields, *_ID_FIELDS) or named.get(address, address) or hit_id.removeprefix(SUMMARY_PREFIX)
        version, metadata = _text(fields, "version"), _metadata(fields)
        if is_summary:
            summaries.append(Summary(document_id, text, version, metadata, received=received))
        else:
            start = int(_number(fields, "offset") or 0)
            chunks.append(
                Chunk(document_id, text, version, metadata, start=start, anchor=_anchor(fields), received=received)
            )
    return Results(summaries, chunks)


def _flattened(fields: Fields) -> Fields:
    """A line of Google's import format, if stored as a record's own data, has its fields one level down."""
    inner = fields.get("structData")
    merged = {**fields, **inner} if isinstance(inner, Mapping) else fields
    return {name: value for name, value in merged.items() if value is not None and value is not inner}


def _address(fields: Fields) -> str:
    return _text(fields, "source_uri", "uri")


def _metadata(fields: Fields) -> Metadata:
    tags = fields.get("tags")
    listed = tags if isinstance(tags, list) else _text(fields, "tags").split(",")
    kind = _text(fields, "document_type", "type")
    return Metadata(
        title=_text(fields, "title"),
        author=_text(fields, "author"),
        speaker=_text(fields, "speaker"),
        organization=_text(fields, "organization"),
        date=_text(fields, "date"),
        tags=tuple(filter(None, (_written(tag).strip() for tag in listed))),
        document_type="" if kind in (SUMMARY_TYPE, "chunk") else kind,
        url=_text(fields, "url", "source_uri", "uri"),
        language=_text(fields, "language"),
        origin=_text(fields, "origin"),
    )


def _anchor(fields: Fields) -> Anchor:
    page, slide, first_line, last_line = (
        int(_number(fields, name) or 0) for name in ("page", "slide", "first_line", "last_line")
    )
    seconds = _number(fields, "start_sec"), _number(fields, "end_sec")
    return Anchor(*seconds, page, slide, _text(fields, "heading"), first_line, last_line)


def _text(fields: Fields, *names: str) -> str:
    return next(filter(None, (_written(fields.get(name)) for name in names)), "")


def _written(value: object) -> str:
    match value:
        case str():
            return value
        case int() | float():  # JSON gives every number as a float, so the year 2024 arrives as 2024.0.
            return str(value).removesuffix(".0")
        case list():
            return ", ".join(filter(None, map(_written, value)))
    return ""


def _number(fields: Fields, name: str) -> float | None:
    try:
        number = float(_written(fields.get(name)))
    except ValueError:
        return None
    return number if math.isfinite(number) and 0 <= number <= _LARGEST_NUMBER else None
