"""Keyset paging, with opaque tokens that work only for the query that made them."""

import base64
import hashlib
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from cocite_runtime.errors import InvalidArgument
from cocite_runtime.settings import Limits
from cocite_runtime.validation import within

DEFAULT_PAGE_SIZE = 100

_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Page:
    size: int
    after: str  # The sort key of the previous page's last row; empty on the first page.
    query: str

    @classmethod
    def of(cls, request: Any, limits: Limits) -> Self:
        """`request` is any message with `page_size` and `page_token`."""
        if request.page_size < 0:
            raise InvalidArgument("page_size: is negative")
        within("page_size", request.page_size, limits, "max_page_size")
        query = _fingerprint(request)
        after = _read_token(request.page_token, query) if request.page_token else ""
        return cls(request.page_size or min(DEFAULT_PAGE_SIZE, limits.max_page_size), after, query)

    def cut(self, rows: Sequence[_Row], key: Callable[[_Row], str]) -> tuple[Sequence[_Row], str]:
        """Given up to `size + 1` rows, returns the page and the token of the next."""
        if len(rows) <= self.size:
            return rows, ""
        return rows[: self.size], self._token(key(rows[self.size - 1]))

    def token_at(self, *position: str | int) -> str:
        """For a list whose place is more than a sort key."""
        return self._token(json.dumps(position))

    def position(self, *start: str | int) -> Sequence[Any]:
        """What was given to `token_at`, or on the first page `start`, which shows the type of each part."""
        with suppress(ValueError, TypeError, RecursionError):
            parts = list(json.loads(self.after) if self.after else start)
            json.dumps(parts, ensure_ascii=False).encode()  # A message cannot hold a lone surrogate.
            is_in_range = all(0 <= part < 2**31 for part in parts if isinstance(part, int))
            if is_in_range and list(map(type, parts)) == list(map(type, start)):
                return parts
        raise InvalidArgument("page_token: is not one that this server gave")

    def _token(self, after: str) -> str:
        return base64.urlsafe_b64encode(json.dumps([self.query, after]).encode()).decode()


def _fingerprint(request: Any) -> str:
    query = type(request)()
    query.CopyFrom(request)
    query.ClearField("page_size")
    query.ClearField("page_token")
    return hashlib.sha256(query.DESCRIPTOR.name.encode() + query.SerializeToString(deterministic=True)).hexdigest()[:16]


def _read_token(token: str, query: str) -> str:
    try:
        match json.loads(base64.urlsafe_b64decode(token)):
            case [str(made_for), str(after)] if made_for == query:
                return after
    except (ValueError, RecursionError) as error:
        raise InvalidArgument("page_token: is not one that this server gave") from error
    raise InvalidArgument("page_token: belongs to another query")
