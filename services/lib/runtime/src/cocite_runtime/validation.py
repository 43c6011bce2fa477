"""Checks on the fields that several services take."""

import re
from collections.abc import Sized

from cocite_runtime.errors import InvalidArgument, LimitExceeded
from cocite_runtime.settings import Limits

DEFAULT_COLLECTION = "default"
DEFAULT_K = 10

_COLLECTION_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,62}")


def collection_name(name: str) -> str:
    if name and not _COLLECTION_NAME.fullmatch(name):
        raise InvalidArgument(
            "collection: use up to 63 letters, digits, '.', '_' or '-', starting with a letter or digit"
        )
    return name or DEFAULT_COLLECTION


def within(field: str, amount: int, limits: Limits, limit: str) -> None:
    """Refuses an amount past the setting named `limit`."""
    most: int = getattr(limits, limit)
    if amount > most:
        raise LimitExceeded(f"{field}: {amount:,} is past the limit of {most:,} (COCITE_{limit.upper()})")


def question(field: str, text: str, limits: Limits) -> None:
    if not text.strip():
        raise InvalidArgument(f"{field}: is empty")
    within(f"{field} length", len(text), limits, "max_question_chars")


def history(turns: Sized, limits: Limits) -> None:
    within("history length", len(turns), limits, "max_history_turns")


def chunk_count(k: int, limits: Limits) -> int:
    if k < 0:
        raise InvalidArgument("k: is negative")
    within("k", k, limits, "max_k")
    return k or min(DEFAULT_K, limits.max_k)


def within_quota(collection: str, unit: str, limit: int, before: int, after: int) -> None:
    """A collection that is already past its limit may still shrink. 0 is no limit."""
    if limit and after > max(limit, before):
        raise LimitExceeded(
            f"the collection {collection!r} would hold {after:,} {unit}, past its quota of {limit:,}; "
            f"remove some, or ask the server's administrator to run `cocite quota --{unit} N`"
        )


def offsets(start: int, end: int) -> tuple[int, int]:
    """Into a document's text. An `end` of 0 is one that was not given."""
    if not (0 <= start < 2**31 and (end == 0 or start <= end < 2**31)):
        raise InvalidArgument("start, end: one is out of range, or the end comes before the start")
    return start, end
