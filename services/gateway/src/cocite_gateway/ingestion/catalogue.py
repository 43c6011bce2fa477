"""Searching and sorting a collection's documents by what is known of them.

It is done here, since neither database folds accents, and a date that a user has set is in another service.
"""

from collections.abc import Callable, Sequence

from cocite.v1 import gateway_pb2
from cocite_gateway.store.documents import DocumentRow
from cocite_gateway.store.incoming import metadata_from_json
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.paging import Page
from cocite_text.folding import fold


def matching(rows: Sequence[DocumentRow], query: str) -> Sequence[DocumentRow]:
    def fits(row: DocumentRow) -> bool:
        known = metadata_from_json(row.metadata)
        names = (row.id, known.title, known.author, known.speaker, known.organization, known.document_type, *known.tags)
        text = fold(" ".join(names))
        return all(word in text for word in wanted)

    wanted = set(fold(query).split())
    return list(filter(fits, rows)) if wanted else rows


def page_of(
    rows: Sequence[DocumentRow], order: int, page: Page, set_dates: Callable[[list[str]], dict[str, str]]
) -> tuple[list[str], str]:
    """The ids on the page, and the token of the next."""
    match order:
        case gateway_pb2.DOCUMENT_ORDER_UNSPECIFIED:
            keys = [("", row.id) for row in rows]
        case gateway_pb2.DOCUMENT_ORDER_DATE:
            dates = set_dates([row.id for row in rows])
            keys = [(dates.get(row.id) or metadata_from_json(row.metadata).date, row.id) for row in rows]
        case gateway_pb2.DOCUMENT_ORDER_UPDATED:
            keys = [(f"{row.updated_at:020.6f}", row.id) for row in rows]
        case gateway_pb2.DOCUMENT_ORDER_SIZE:
            keys = [(f"{row.size_bytes:020}", row.id) for row in rows]
        case _:
            raise InvalidArgument(f"order: {order} is not an order")
    descends, last = bool(order), tuple(page.position("", ""))
    if page.after:
        keys = [key for key in keys if (key < last if descends else key > last)]
    shown = sorted(keys, reverse=descends)[: page.size]
    return [document_id for _, document_id in shown], page.token_at(*shown[-1]) if len(keys) > page.size else ""
