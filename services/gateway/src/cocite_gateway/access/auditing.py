"""Putting calls in the audit log."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.json_format import MessageToDict

from cocite_gateway.grants import Caller
from cocite_gateway.store.audit_log import AuditLog
from cocite_runtime import calls
from cocite_runtime.errors import Cancelled, ServiceError

_log = logging.getLogger(__name__)

# The fields of a request that say what was changed, and how. No field that may hold a document's text is among them.
_RECORDED = frozenset(
    "document_id ids id file_name kind size_bytes fact_id fact_ids conflict_id strategy keep_fact_id keep_all undo "
    "other join part origin trust clear_trust date key name max_documents max_bytes calls_per_minute".split()
)
_LONGEST_DETAILS = 100_000


@dataclass(frozen=True)
class Auditor:
    log: AuditLog

    @contextmanager
    def recording(self, method: MethodDescriptor, caller: Caller, collection: str, request: Any) -> Iterator[None]:
        call = calls.current()
        entry = self.log.begin(caller.name, collection, method.name, _details(request), call.request_id if call else "")
        outcome = ServiceError.reason
        try:
            yield
            outcome = "OK"
        except ServiceError as error:
            outcome = error.reason
            raise
        except GeneratorExit:
            outcome = Cancelled.reason
            raise
        finally:
            self._end(entry, outcome)

    def _end(self, entry: int, outcome: str) -> None:
        try:
            with calls.serving(None):
                self.log.end(entry, outcome)
        except ServiceError as error:  # The caller must still learn what became of the change itself.
            _log.error("audit entry %d is left without its outcome, %s: %s", entry, outcome, error)


def _details(request: Any) -> str:
    chosen = type(request)(**{field.name: value for field, value in request.ListFields() if field.name in _RECORDED})
    text = json.dumps(MessageToDict(chosen, preserving_proto_field_name=True), ensure_ascii=False)
    return text if len(text) <= _LONGEST_DETAILS else json.dumps({"cut_short": text[:_LONGEST_DETAILS]})
