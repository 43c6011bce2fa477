"""The routes that add, list, fetch and remove documents."""

from collections.abc import AsyncIterator
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse, StreamingResponse
from pydantic import BaseModel, Field

from cocite_gateway.web.bodies import Body, Text
from cocite_gateway.web.openapi import replies_as
from cocite_gateway.web.relay import INT32_MAX, Collection, Paged, PageSize, Relay
from cocite_gateway.web.routing import Route

router = APIRouter(tags=["Documents"], route_class=Route)

_BYTES = "application/octet-stream"
_Offset = Annotated[int, Field(ge=0, le=INT32_MAX, description="Into the document's text, as a citation's are.")]


class DocumentQuery(Paged):
    state: Literal["queued", "indexing", "ready", "failed", "removing"] | None = None
    ids: list[str] = Field(default=[], description="Only these. Repeat it for each.")
    query: str = Field(default="", description="Words of the id, title, author, speaker, organization, type or tags.")
    order: Literal["date", "updated", "size"] | None = Field(default=None, description="Greatest first; else by id.")
    location: str = Field(default="", description="Only those from this file or folder.")


class ChunkQuery(Paged):
    document_id: str
    start: _Offset = 0
    end: _Offset = 0


class PageQuery(BaseModel):
    collection: Collection = "default"
    document_id: str
    page: int = Field(ge=1, le=INT32_MAX)
    start: _Offset = 0
    end: _Offset = 0


class UploadQuery(BaseModel):
    """Metadata, which wins over what the file says."""

    collection: Collection = "default"
    title: str = ""
    author: str = ""
    speaker: str = ""
    organization: str = ""
    date: str = ""
    tags: list[str] = Field(default=[], description="Repeat it for each tag.")
    document_type: str = ""
    url: str = ""
    language: str = ""
    origin: str = Field(default="", description="Documents with one origin count as one witness.")
    location: str = Field(default="", description="Where the file is. If given, another file's document is kept.")
    replace: bool = Field(default=False, description="Replace the documents that have its ids, whatever their file.")


class Failures(Body):
    ids: list[Text] = Field(default=[], description="Empty means all.")


@router.get("/collections", **replies_as("ListCollections"))
async def list_collections(relay: Relay, page_size: PageSize = 0, page_token: str = "") -> JSONResponse:
    """The collections that the key may read."""
    return await relay.json("ListCollections", page_size=page_size, page_token=page_token)


@router.get("/documents", **replies_as("ListDocuments"))
async def list_documents(relay: Relay, query: Annotated[DocumentQuery, Query()]) -> JSONResponse:
    """Documents, each with its state and, if it failed, the reason. The first page has the total."""
    state = query.state and f"DOCUMENT_STATE_{query.state.upper()}"
    order = query.order and f"DOCUMENT_ORDER_{query.order.upper()}"
    return await relay.json("ListDocuments", **query.model_dump() | {"state": state, "order": order})


@router.get("/chunks", **replies_as("ListChunks"))
async def list_chunks(relay: Relay, query: Annotated[ChunkQuery, Query()]) -> JSONResponse:
    """A document's text as it was read, passage by passage: all of it, or from `start` to `end`."""
    return await relay.json("ListChunks", **query.model_dump())


@router.get("/page", **replies_as("GetDocumentPage"))
async def get_page(relay: Relay, query: Annotated[PageQuery, Query()]) -> JSONResponse:
    """A PDF's page as a PNG in base64, and where on it the quote from `start` to `end` stands."""
    return await relay.json("GetDocumentPage", **query.model_dump())


@router.put("/documents/{document_id:path}", **replies_as("AddDocument", 202, takes_file=True))
async def add_document(relay: Relay, document_id: str, query: Annotated[UploadQuery, Query()]) -> JSONResponse:
    """Stores the body as a document, in place of any with this id. It is read in the background; see /progress."""
    own = {"collection", "location", "replace"}
    fields = query.model_dump(include=own) | {"metadata": query.model_dump(exclude=own)}
    return await relay.upload("AddDocument", 202, document_id=document_id, **fields)


@router.get(
    "/documents/{document_id:path}", response_class=StreamingResponse, responses={200: {"content": {_BYTES: {}}}}
)
async def get_document(relay: Relay, document_id: str, collection: Collection = "default") -> StreamingResponse:
    """The bytes as they were added, of the version that answers cite. They come as a download, never as a page."""
    call = relay.stream("GetDocumentContent", collection=collection, document_id=document_id)
    replies = aiter(call)
    first = await anext(replies)  # A refusal must come before the status is sent.

    async def pieces() -> AsyncIterator[bytes]:
        try:
            async for reply in replies:
                yield reply.content
        finally:
            call.cancel()

    # A user's HTML or SVG must not run on the console's origin, so the browser is told nothing of its type.
    headers = {
        "content-disposition": f"attachment; filename*=UTF-8''{quote(document_id.rpartition('/')[2], safe='')}",
        "content-length": str(first.size_bytes),
        "etag": f'"{first.version}"',
    }
    return StreamingResponse(pieces(), headers=headers, media_type=_BYTES)


@router.delete("/documents/{document_id:path}", **replies_as("RemoveDocuments"))
async def remove_document(relay: Relay, document_id: str, collection: Collection = "default") -> JSONResponse:
    """Removes a document, or a source of imported claims, with all that was derived from it."""
    return await relay.json("RemoveDocuments", collection=collection, ids=[document_id])


@router.post("/retries", **replies_as("RetryDocuments"))
async def retry_documents(failures: Failures, relay: Relay, collection: Collection = "default") -> JSONResponse:
    """Queues failed documents again: those named, or all."""
    return await relay.json("RetryDocuments", collection=collection, ids=failures.ids)


@router.post("/reverts", **replies_as("RevertDocuments"))
async def revert_documents(failures: Failures, relay: Relay, collection: Collection = "default") -> JSONResponse:
    """Discards failed replacements, those named or all, and keeps the versions that stayed in service."""
    return await relay.json("RevertDocuments", collection=collection, ids=failures.ids)


@router.put("/imports/{kind}", **replies_as("ImportFile", takes_file=True))
async def import_file(
    relay: Relay,
    kind: Literal["claims", "aliases", "vocabulary", "axioms"],
    collection: Collection = "default",
    file_name: str = "",
    date_order: Annotated[Literal["dmy", "mdy"] | None, Query(description="How to read 03/04/2020.")] = None,
    decimal_mark: Annotated[Literal[".", ","] | None, Query(description="How to read 1,234.")] = None,
) -> JSONResponse:
    """Reads the body, all or nothing. Claims add to their sources; the other kinds replace what there was."""
    fields = {"collection": collection, "kind": f"FILE_KIND_{kind.upper()}", "file_name": file_name or kind}
    return await relay.upload("ImportFile", 200, date_order=date_order, decimal_mark=decimal_mark, **fields)


@router.get("/progress", **replies_as("Settle"))
async def progress(
    relay: Relay, wait_seconds: Annotated[float, Query(ge=0, le=30)] = 0, collection: Collection = "default"
) -> JSONResponse:
    """What is left before earlier writes have their full effect."""
    return await relay.json("Settle", collection=collection, wait_seconds=wait_seconds)
