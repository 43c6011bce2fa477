"""What every question is told about the collection: that its filter names no field, or that work is left."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from google.protobuf.descriptor import Descriptor, MethodDescriptor

from cocite.v1 import knowledge_pb2, synthesis_pb2
from cocite_gateway.peers import Peers
from cocite_gateway.settings import GatewaySettings
from cocite_gateway.store.documents import DocumentStore
from cocite_gateway.store.fields import fields_unless_all_known
from cocite_runtime.errors import InvalidArgument, ServiceError
from cocite_runtime.handlers import Handler, collection_holder
from cocite_text.filters import FilterError, fields_named, parse_filter

_MOST_FIELDS_LISTED = 40
_SECONDS_FOR_A_COUNT = 0.5
# For so long, the other services are taken to be still idle if no document has been written.
_TRUSTED_SECONDS = 2.0


@dataclass(frozen=True)
class Caveats:
    settings: GatewaySettings
    store: DocumentStore
    peers: Peers
    _seen_settled: dict[str, tuple[int, float]] = field(default_factory=dict)

    def wrap(self, method: MethodDescriptor, handler: Handler) -> Handler:
        """For any method whose request has a `filter`, or whose reply has `notes`."""
        asked = method.input_type.fields_by_name
        asked = asked["request"].message_type.fields_by_name if "request" in asked else asked  # type: ignore[union-attr]
        path = _path_to_notes(method.output_type)
        if method.client_streaming or "collection" not in asked or ("filter" not in asked and path is None):
            return handler

        def before(request: Any) -> str:
            holder: Any = collection_holder(request)
            self._check_fields(holder.collection, getattr(holder, "filter", ""))
            return "" if path is None else self._unsettled(holder.collection)

        def noted(response: Any, note: str) -> Any:
            if note and (not path or response.HasField(path)):
                (getattr(response, path) if path else response).notes.append(note)
            return response

        def reply(request: Any, context: Any) -> Any:
            note = before(request)
            return noted(handler(request, context), note)

        def stream(request: Any, context: Any) -> Iterator[Any]:
            note = before(request)
            yield from (noted(response, note) for response in handler(request, context))

        return stream if method.server_streaming else reply

    def _check_fields(self, collection: str, text: str) -> None:
        """Under NOT, a misspelt field would exclude nothing."""
        if not text or collection == self.settings.external_collection:
            return
        try:
            wanted = fields_named(parse_filter(text, self.settings.max_nesting))
        except FilterError:
            return  # The service that applies the filter says what is wrong with it.
        if known := fields_unless_all_known(self.store.database, collection, wanted):
            listed = ", ".join(sorted(known)[:_MOST_FIELDS_LISTED]) + ", ..." * (len(known) > _MOST_FIELDS_LISTED)
            unread = " that has been read so far" * bool(self.store.pending(collection))
            name = min(wanted - known)[:80]
            raise InvalidArgument(f'filter: no document{unread} has the field "{name}"; the fields are {listed}')

    def _unsettled(self, collection: str) -> str:
        advice = "so this may change. `cocite documents watch` finishes the work."
        pending, sequence = self.store.pending_and_last_write(collection)
        if pending:
            self._seen_settled.pop(collection, None)
            return f"{pending:,} {'document is' if pending == 1 else 'documents are'} still to be read, {advice}"
        now = time.monotonic()
        seen, when = self._seen_settled.get(collection, (None, 0.0))
        if seen == sequence and now - when < _TRUSTED_SECONDS:
            return ""
        index = synthesis_pb2.SettleIndexRequest(collection=collection, only_count=True)
        knowledge = knowledge_pb2.SettleKnowledgeRequest(collection=collection, only_count=True)
        # The call itself meets the same outage, and reports it.
        with suppress(ServiceError):
            if self.peers.synthesis.SettleIndex(index, timeout=_SECONDS_FOR_A_COUNT).pending:
                return f"Passages are still to be indexed, {advice}"
        with suppress(ServiceError):
            if self.peers.knowledge.SettleKnowledge(knowledge, timeout=_SECONDS_FOR_A_COUNT).pending:
                return f"Facts are still to be weighed, {advice}"
        self._seen_settled[collection] = sequence, now
        return ""


def _path_to_notes(reply: Descriptor) -> str | None:
    """Empty if the reply has notes itself, or the field that holds the message which does."""
    if "notes" in reply.fields_by_name:
        return ""
    holders = (each for each in reply.fields if each.message_type and "notes" in each.message_type.fields_by_name)
    return next((each.name for each in holders if not each.is_repeated), None)
