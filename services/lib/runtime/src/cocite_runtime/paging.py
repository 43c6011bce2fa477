"""Keyset paging, with opaque tokens that work only for the query that made them."""

import base64
import hashlib
import json
from collections.abc import Callable, Sequence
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
        token = json.dumps([self.query, key(rows[self.size - 1])])
        return rows[: self.size], base64.urlsafe_b64encode(token.encode()).decode()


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
