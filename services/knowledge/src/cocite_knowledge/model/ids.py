"""Ids that derive from content, so that they are the same in every store and in any order of writing."""

import re
from functools import lru_cache
from hashlib import blake2b

NOBODY = 0
"""The object of an event with one participant."""

_MASK = 2**63 - 1  # what a signed 64-bit column holds without turning negative
_GOLDEN_RATIO = 0x9E3779B97F4A7C15
_PUBLIC = re.compile(r"[0-7][0-9a-f]{15}")


def content_id(*parts: object) -> int:
    text = "\0".join(map(str, parts))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) & _MASK


@lru_cache(maxsize=65536)
def entity_id(key: str) -> int:
    """The id of the entity or value with this key, after aliases."""
    return content_id("entity", key) if key else NOBODY


@lru_cache(maxsize=4096)
def source_id(name: str) -> int:
    """The id of a source. An origin's label has the same form, so that a source can name another as its origin."""
    return content_id("source", name)


def publisher_id(key: str) -> int:
    """0 for none."""
    return content_id("publisher", key) if key else 0


def pair_id(subject_id: int, object_id: int) -> int:
    """What all facts from one subject to one object share."""
    return (subject_id * _GOLDEN_RATIO + object_id) & _MASK


def public_id(number: int) -> str:
    return f"{number:016x}"


def parse_id(text: str) -> int | None:
    """The inverse of `public_id`, or None for text that no id is written as."""
    return int(text, 16) if _PUBLIC.fullmatch(text) else None
