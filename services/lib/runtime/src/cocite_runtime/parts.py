"""Puts a stream of DocumentPart messages together again, for the services that are sent whole documents."""

from collections.abc import Iterable, Iterator

from cocite.v1.common_pb2 import DocumentHeader, DocumentPart, Passage
from cocite_runtime import validation
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.settings import Limits


def whole_documents(parts: Iterable[DocumentPart], limits: Limits) -> Iterator[tuple[DocumentHeader, list[Passage]]]:
    """Each header with its passages. A document that was cut short is refused."""
    header: DocumentHeader | None = None
    passages: list[Passage] = []
    size = 0
    for part in parts:
        if part.HasField("header"):
            if header is not None:
                yield _complete(header, passages)
            header, passages, size = part.header, [], 0
        elif header is None:
            raise InvalidArgument("parts: the first part has no header")
        size += sum(len(passage.text) for passage in part.passages)
        validation.within("passages", size, limits, "max_unpacked_bytes")
        passages += part.passages
    if header is not None:
        yield _complete(header, passages)


def _complete(header: DocumentHeader, passages: list[Passage]) -> tuple[DocumentHeader, list[Passage]]:
    if len(passages) != header.passage_count:
        name = repr(header.document_id[:100])
        raise InvalidArgument(f"header.passage_count: is {header.passage_count}, but {name} came with {len(passages)}")
    return header, passages
