"""Vertex AI Search through google-cloud-discoveryengine.

The SDK's deadlines and retries differ from call to call, and run to 300 s, so every call is given its own.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

import google.auth
import grpc
from google.api_core import exceptions
from google.api_core.retry import Retry, if_exception_type
from google.auth.credentials import Credentials
from google.auth.exceptions import GoogleAuthError
from google.cloud import discoveryengine_v1 as engine
from google.cloud.discoveryengine_v1.services.document_service.transports import DocumentServiceGrpcTransport
from google.cloud.discoveryengine_v1.services.search_service.transports import SearchServiceGrpcTransport
from google.longrunning.operations_pb2 import GetOperationRequest, Operation  # type: ignore[import-untyped]
from google.oauth2.credentials import Credentials as UserLogin
from google.protobuf.json_format import MessageToDict

from cocite_runtime import calls
from cocite_runtime.errors import DeadlineExceeded, FailedPrecondition, InvalidArgument, ServiceError, Unavailable
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_synthesis.search.vertex.entries import Entry, ImportFailed, Refused

_T = TypeVar("_T")

_LARGEST_PAGE = 100
_MOST_PAGES = 5
_IMPORT_ATTEMPTS = 3
_ANY_SIZE = [("grpc.max_send_message_length", -1), ("grpc.max_receive_message_length", -1)]
# Without it only the exact query is used, and a whole question is a poor one.
_EXPANSION = {"condition": "AUTO", "pin_unexpanded_results": True}
_PASSING = if_exception_type(exceptions.TooManyRequests, exceptions.ServiceUnavailable, exceptions.InternalServerError)
_CONTENT: dict[str, dict[str, Any] | None] = {
    "documents": None,
    "segments": {"extractive_content_spec": {"max_extractive_segment_count": 3}},
    "chunks": {"search_result_mode": "CHUNKS"},
}


def host_for(location: str) -> str:
    return "discoveryengine.googleapis.com" if location == "global" else f"{location}-discoveryengine.googleapis.com"


def with_quota_project(credentials: Credentials, project: str) -> Credentials:
    """This API refuses a person's own login unless it names a project to count the requests against."""
    if isinstance(credentials, UserLogin) and not credentials.quota_project_id:
        charged: Credentials = credentials.with_quota_project(project)
        return charged
    return credentials


class VertexClient:
    """Every method fails only with a ServiceError that says what to check."""

    def __init__(self, settings: RetrievalSettings) -> None:
        self._settings = settings
        scheme, _, address = (settings.discovery_url or "").partition("://")
        self._host = address or host_for(settings.discovery_location)
        self._is_plain = scheme == "http"

    def search(self, query: str, filter_text: str, page_size: int) -> Iterator[list[dict[str, Any]]]:
        """Pages of results as plain data, each fetched only when it is asked for."""
        is_external = bool(self._settings.external_collection)
        request = engine.SearchRequest(
            serving_config=self._settings.discovery_serving_config,
            query=query,
            filter=filter_text,
            page_size=min(page_size, _LARGEST_PAGE),
            query_expansion_spec=_EXPANSION,
            content_search_spec=_CONTENT[self._settings.discovery_results] if is_external else None,
        )
        for _ in range(_MOST_PAGES):
            # Iterating the pager itself would fetch every page.
            page = self._call("search", lambda: self._searches.search, request)
            yield [MessageToDict(type(result).pb(result), preserving_proto_field_name=True) for result in page.results]
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token

    def put(self, entries: Sequence[Entry], on_delay: Callable[[float], None]) -> None:
        """Imports at most 100 entries, replacing those with the same ids, and waits for the outcome.

        `on_delay` is told when that takes longer than a request may.
        """
        request = engine.ImportDocumentsRequest(
            parent=self._settings.discovery_branch,
            inline_source={"documents": [engine.Document(id=name, struct_data=data) for name, data in entries]},
            reconciliation_mode=engine.ImportDocumentsRequest.ReconciliationMode.INCREMENTAL,
        )
        for _ in range(_IMPORT_ATTEMPTS):
            started = self._call("import", lambda: self._documents.import_documents, request)
            operation = self._finished(started.operation, on_delay)
            response = engine.ImportDocumentsResponse.pb()()
            operation.response.Unpack(response)
            # An import that reports success may still have failed for some entries, and names a sample of them.
            statuses = [*response.error_samples, *([operation.error] if operation.HasField("error") else [])]
            faults = [exceptions.from_grpc_status(status.code, status.message) for status in statuses]  # type: ignore[no-untyped-call]
            if not faults:
                return
            if lasting := next((fault for fault in faults if not _PASSING(fault)), None):
                error = _translated("import", lasting)
                raise error if isinstance(error, Refused) else ImportFailed(str(error))
        raise ImportFailed(f"an import failed inside Vertex AI Search ({_brief(faults[0].message)})")

    def delete(self, entry_id: str) -> None:
        def delete_if_there(request: engine.DeleteDocumentRequest, **options: Any) -> None:
            with suppress(exceptions.NotFound):  # It never arrived, or an earlier attempt did the work.
                self._documents.delete_document(request, **options)

        request = engine.DeleteDocumentRequest(name=f"{self._settings.discovery_branch}/documents/{entry_id}")
        self._call("delete", lambda: delete_if_there, request)

    def check_store(self) -> None:
        request = engine.ListDocumentsRequest(parent=self._settings.discovery_branch, page_size=1)
        self._call("list", lambda: self._documents.list_documents, request)

    def close(self) -> None:
        if "_channel" in vars(self):
            self._channel.close()

    def _finished(self, operation: Operation, on_delay: Callable[[float], None]) -> Operation:
        request, pause = GetOperationRequest(name=operation.name), 0.02
        allowed = self._settings.discovery_import_seconds
        started, patience = time.monotonic(), self._settings.discovery_timeout_seconds
        while not operation.done:
            if time.monotonic() > started + allowed:
                raise ImportFailed(
                    f"Vertex AI Search did not finish an import within {allowed:g} s (COCITE_DISCOVERY_IMPORT_SECONDS)"
                )
            if time.monotonic() > started + patience:
                on_delay(patience)
                patience *= 2
            time.sleep(pause := min(2 * pause, 2.0))
            operation = self._call("import", lambda: self._documents.get_operation, request)
        return operation

    def _call(self, action: str, method: Callable[[], Callable[..., _T]], request: object) -> _T:
        """`method` is looked up in here, because making a client looks for credentials, which can fail."""
        seconds = calls.seconds_left(self._settings.discovery_timeout_seconds)
        deadline = time.monotonic() + seconds

        def timed() -> _T:
            calls.checkpoint()
            return method()(request, retry=None, timeout=max(deadline - time.monotonic(), 0.001))

        try:
            return Retry(_PASSING, initial=0.1, maximum=4, timeout=seconds)(timed)()
        except exceptions.RetryError as error:
            state = "over its quota" if isinstance(error.cause, exceptions.TooManyRequests) else "unavailable"
            raise Unavailable(f"Vertex AI Search is {state} ({_brief(error.cause)})") from error
        except exceptions.DeadlineExceeded as error:
            raise DeadlineExceeded(f"Vertex AI Search did not answer within {seconds:.3g} s") from error
        except exceptions.GoogleAPICallError as error:
            raise _translated(action, error) from error
        except GoogleAuthError as error:
            raise FailedPrecondition(
                "Vertex AI Search needs Google credentials: run `gcloud auth application-default login`, "
                "or set GOOGLE_APPLICATION_CREDENTIALS"
            ) from error

    @cached_property
    def _channel(self) -> grpc.Channel:
        # A token is never sent in the clear, so a plain endpoint, such as a local proxy, gets none.
        if self._is_plain:
            return grpc.insecure_channel(self._host, _ANY_SIZE)
        found, _ = google.auth.default(default_scopes=SearchServiceGrpcTransport.AUTH_SCOPES)
        credentials = with_quota_project(found, self._settings.discovery_project)
        return SearchServiceGrpcTransport.create_channel(self._host, credentials, options=_ANY_SIZE)

    @cached_property
    def _searches(self) -> engine.SearchServiceClient:
        return engine.SearchServiceClient(transport=SearchServiceGrpcTransport(channel=self._channel))

    @cached_property
    def _documents(self) -> engine.DocumentServiceClient:
        return engine.DocumentServiceClient(transport=DocumentServiceGrpcTransport(channel=self._channel))


def _translated(action: str, error: exceptions.GoogleAPICallError) -> ServiceError:
    failed = f"Vertex AI Search could not {action} ({_brief(error.message)})"
    match error:
        case exceptions.Forbidden() if "quota project" in error.message or "serviceusage" in error.message:
            return FailedPrecondition(
                f"{failed}; set GOOGLE_CLOUD_QUOTA_PROJECT to a project in which you have the role "
                "roles/serviceusage.serviceUsageConsumer"
            )
        case exceptions.Forbidden() if "disabled" in error.message:
            return FailedPrecondition(f"{failed}; enable discoveryengine.googleapis.com in the project")
        case exceptions.Forbidden() | exceptions.Unauthorized():
            role = "viewer" if action == "search" else "editor"
            return FailedPrecondition(f"{failed}; check the credentials, and the role roles/discoveryengine.{role}")
        case exceptions.NotFound():
            return FailedPrecondition(f"{failed}; check COCITE_DISCOVERY_SERVING_CONFIG, and the location in it")
        case exceptions.InvalidArgument() if action == "search" and "filter" not in error.message.lower():
            return FailedPrecondition(f"{failed}; check COCITE_DISCOVERY_SERVING_CONFIG and COCITE_DISCOVERY_RESULTS")
        case exceptions.InvalidArgument() if action == "search":
            return InvalidArgument(f"{failed}; every field in a filter must be indexable in the store's schema")
        case exceptions.InvalidArgument():
            return Refused(f"{failed}; check the store's schema")
        case exceptions.BadRequest():
            return FailedPrecondition(failed)
    return Unavailable(failed)


def _brief(detail: object) -> str:
    return " ".join(str(detail).split())[:200]
