"""Metadata from loosely named fields, such as front matter or the keys of a JSON line."""

import re
from collections.abc import Mapping
from dataclasses import fields as dataclass_fields

from cocite_gateway.readers.cleaning import one_line
from cocite_text.documents import Metadata
from cocite_text.values.dates import read_date

_OTHER_NAMES = {
    "author": ("authors",),
    "speaker": ("speakers",),
    "organization": ("organisation", "publisher"),
    "date": tuple(
        name
        for event in ("published", "publish", "publication", "pub", "posted", "post", "issued", "created", "creation")
        for name in (f"{event}_date", f"{event}date", f"date_{event}", f"date{event}")
        + ((event, f"{event}_at", f"{event}at", f"{event}_on") if event.endswith("ed") else ())
    ),
    "tags": ("keywords",),
    "document_type": ("type",),
    "url": ("source_uri", "source_url"),
    "language": ("lang",),
}
_FIELDS = {
    name: each.name
    for each in dataclass_fields(Metadata)
    if each.name != "extra"
    for name in (each.name, *_OTHER_NAMES.get(each.name, ()))
}
_LANGUAGE = re.compile(r"([A-Za-z]{2,3})(?:[-_][A-Za-z0-9]{2,8})*")
_WORD = re.compile(r"(?<![\d_])[^\W\d_]{2}(?![\d_])|[\u2e80-\U0002ffff]")
_IDENTIFIER = re.compile(r"(?i)[\da-f-]{16,}|(?:document|doc|book|sheet|scan|img|untitled)[ _-]?\d*")
_PLACEHOLDER = re.compile(
    r"(?i)word document|(?:powerpoint )?presentation|untitled|python-(?:docx|pptx)|openpyxl|apache poi"
    r"|microsoft office user"
)
_LONGEST_VALUE = 2_000
_MOST_VALUES = 100


def metadata_from(fields: Mapping[str, object]) -> Metadata:
    """Fields that cocite does not know, and a date or language that it cannot read, are kept in `extra`."""
    known: dict[str, str] = {}
    extra: dict[str, str] = {}
    for key, raw in fields.items():
        name, value = field_name(key), _text(raw)
        field = _FIELDS.get(name)
        standard = _standard(field, value)
        if field and standard and (field not in known or name == field):
            known[field] = standard
        elif value and name and len(extra) < _MOST_VALUES:
            extra[f"{name}_as_written" if field else name] = value
    tags = dict.fromkeys(filter(None, (tag.strip() for tag in re.split("[,;]", known.pop("tags", "")))))
    return Metadata(**known, tags=tuple(tags)[:_MOST_VALUES], extra=extra)


def is_identifier(title: str) -> bool:
    """A program's name for the file, which no person would know it by."""
    return bool(_IDENTIFIER.fullmatch(title)) or (len(title) > 10 and not _WORD.search(title))


def unless_a_placeholder(value: str | None) -> str:
    """A program's own name as the author would make it a witness, and the publisher of all its files."""
    return "" if not value or _PLACEHOLDER.fullmatch(value) else value


def field_name(key: str) -> str:
    return one_line(key[:100]).lower().replace(" ", "_").replace("-", "_")


def _text(value: object) -> str:
    items = value[:_MOST_VALUES] if isinstance(value, list) else [value]
    scalars = (item for item in items if item is not None and not isinstance(item, list | dict))
    words = (str(item).lower() if isinstance(item, bool) else str(item) for item in scalars)
    return one_line(", ".join(words))[:_LONGEST_VALUE]


def _standard(field: str | None, value: str) -> str:
    if field == "date":
        return period.iso if (period := read_date(value)) else ""
    if field == "language":
        return code[1].lower() if (code := _LANGUAGE.fullmatch(value)) else ""
    return value
