"""Documents on their way in."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property

from cocite_text.documents import Metadata

# PostgreSQL cannot index a much longer key.
LONGEST_ID_BYTES = 1024


class State(StrEnum):
    QUEUED = "queued"
    INDEXING = "indexing"
    READY = "ready"
    FAILED = "failed"
    REMOVING = "removing"


@dataclass(frozen=True)
class NewDocument:
    id: str
    pieces: Callable[[], Iterable[bytes]]
    """Gives the content afresh each time, so that it need not be held in memory."""
    size_bytes: int
    is_records: bool
    given_metadata: str
    location: str = ""
    fingerprint: str = ""

    @cached_property
    def version(self) -> str:
        digest = hashlib.sha256(f"{self.is_records} {self.given_metadata}\n".encode())
        for piece in self.pieces():
            digest.update(piece)
        return digest.hexdigest()[:32]


@dataclass(frozen=True, slots=True)
class Job:
    """A leased document. The lease is good for as long as the row has this sequence."""

    collection: str
    id: str
    sequence: int
    is_removal: bool
    version: str = ""
    is_records: bool = False
    given_metadata: str = "{}"
    may_be_held: bool = True
    """The other services may hold a version of it."""
    attempts: int = 1
    strikes: int = 0
    is_in_service: bool = False
    """It is ready, and is only being read again."""


def metadata_to_json(metadata: Metadata) -> str:
    fields = asdict(metadata)
    fields["type"] = fields.pop("document_type")  # Its name in stored rows.
    return json.dumps({name: value for name, value in fields.items() if value}, sort_keys=True)


def metadata_from_json(text: str) -> Metadata:
    fields = json.loads(text)
    fields["document_type"] = fields.pop("type", "")
    return Metadata(**fields | {"tags": tuple(fields.get("tags", ()))})
