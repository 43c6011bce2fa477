"""A loopback Vertex AI Search that speaks the SDK's own messages, and refuses what Google's is documented to refuse.

with VertexSearchServer() as server:
    settings = RetrievalSettings(**server.settings)
"""

import json
import operator
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
from google.cloud import discoveryengine_v1 as engine
from google.longrunning import operations_pb2
from google.protobuf import empty_pb2
from google.protobuf.json_format import MessageToDict

STORE = "projects/test-project/locations/global/collections/default_collection/dataStores/notes"
SERVING_CONFIG = f"{STORE}/servingConfigs/default_search"
BRANCH = f"{STORE}/branches/default_branch"
# The schema that users are told to install is the one that is enforced.
SCHEMA = json.loads((Path(__file__).parents[2] / "deploy" / "vertex-ai-search-schema.json").read_text())["properties"]

_ID = re.compile(r"[A-Za-z0-9_-]{1,63}")
_TEXT = r'"(?:[^"\\]|\\["\\])*"'
_TOKEN = re.compile(
    rf'\s*(?:([\w.]+): ?ANY\(({_TEXT}(?:, ?{_TEXT})*)\)|([\w.]+) ?(<=|>=) ?("[\d-]+"|\d+)|(\(|\)|AND|OR|NOT))'
)
_TYPES = {"string": str, "datetime": str, "number": float, "array": list}


class VertexSearchServer:
    def __init__(self):
        self.entries = {}
        self.requests = []
        self.indexable = {name for name, field in SCHEMA.items() if field.get("items", field).get("indexable")}
        self.canned = None  # Results to give instead of searching.
        self.frozen = None  # An old copy of `entries` to search, as the real index lags behind its writes.
        self.largest_page = 100
        self.refuses = lambda data: False
        self.stalls = lambda data: False  # An import that has such an entry never ends.
        self.operation_errors = []  # The codes with which the next imports end.
        self._faults = {}
        self._operations = {}
        self._closing = threading.Event()
        self._server = grpc.server(ThreadPoolExecutor(4), handlers=list(self._handlers()))
        port = self._server.add_insecure_port("127.0.0.1:0")
        self.settings = {
            "search_backend": "vertex",
            "discovery_serving_config": SERVING_CONFIG,
            "discovery_url": f"http://127.0.0.1:{port}",
        }

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.stop(None).wait()

    @property
    def environment(self):
        return {f"COCITE_{name.upper()}": value for name, value in self.settings.items()}

    def fail(self, method, *faults):
        """The method's next calls end in these codes, or (code, message), or "stall". The last repeats unless None."""
        self._faults[method] = list(faults)

    def received(self, method):
        return [request for name, request in self.requests if name == method]

    def Search(self, request, context):
        if request.serving_config != SERVING_CONFIG:
            context.abort(grpc.StatusCode.NOT_FOUND, "no such serving config")
        if not 0 <= request.page_size <= 100:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, "page_size is at most 100")
        identity = str(hash((request.query, request.filter)))
        token, _, start = request.page_token.rpartition("/")
        if request.page_token and token != identity:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, "the page token belongs to another search")
        try:
            passes = _parse_filter(request.filter, self.indexable)
        except ValueError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
        results = self.canned if self.canned is not None else self._ranked(request, passes)
        start = int(start or 0)
        end = start + min(request.page_size or 10, self.largest_page)
        more = f"{identity}/{end}" if end < len(results) else ""
        return engine.SearchResponse.pb(
            engine.SearchResponse(results=results[start:end], total_size=len(results), next_page_token=more)
        )

    def ImportDocuments(self, request, context):
        self._check_branch(request.parent, context)
        if not 0 < len(request.inline_source.documents) <= 100:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, "an inline import takes 1 to 100 documents")
        name = f"{BRANCH}/operations/import-documents-{len(self._operations)}"
        self._operations[name] = request.inline_source.documents
        return operations_pb2.Operation(name=name)

    def GetOperation(self, request, _context):
        if any(self.stalls(MessageToDict(each.struct_data)) for each in self._operations[request.name]):
            return operations_pb2.Operation(name=request.name)
        if self.operation_errors:
            error = {"code": self.operation_errors.pop(0).value[0], "message": "a scripted fault"}
            return operations_pb2.Operation(name=request.name, done=True, error=error)
        response = engine.ImportDocumentsResponse.pb()()
        for document in self._operations[request.name]:
            data = MessageToDict(document.struct_data)
            fits = all(name in SCHEMA and isinstance(data[name], _TYPES[SCHEMA[name]["type"]]) for name in data)
            if _ID.fullmatch(document.id) and fits and not self.refuses(data):
                self.entries[document.id] = data
            else:
                response.error_samples.add(code=3, message=f"document {document.id} is invalid")
        operation = operations_pb2.Operation(name=request.name, done=True)
        operation.response.Pack(response)
        return operation

    def DeleteDocument(self, request, context):
        branch, _, entry_id = request.name.partition("/documents/")
        self._check_branch(branch, context)
        if self.entries.pop(entry_id, None) is None:
            context.abort(grpc.StatusCode.NOT_FOUND, "no such document")
        return empty_pb2.Empty()

    def ListDocuments(self, request, context):
        self._check_branch(request.parent, context)
        return engine.ListDocumentsResponse.pb()()

    def _check_branch(self, branch, context):
        if branch != BRANCH:
            context.abort(grpc.StatusCode.NOT_FOUND, "no such data store")

    def _ranked(self, request, passes):
        """Without query expansion, only the exact query is used."""
        entries, asked = dict(self.frozen or self.entries), _words(request.query)
        least = 1 if request.query_expansion_spec.condition == request.query_expansion_spec.AUTO else len(asked)
        shared = {
            name: len(asked & _words(data.get("structData", data).get("text", ""))) for name, data in entries.items()
        }
        found = [name for name in entries if shared[name] >= least and passes(entries[name])]
        found.sort(key=lambda name: -shared[name])
        return [{"id": name, "document": engine.Document(id=name, struct_data=entries[name])} for name in found]

    def _handlers(self):
        package = "google.cloud.discoveryengine.v1"
        services = {
            f"{package}.SearchService": {"Search": engine.SearchRequest.pb()},
            f"{package}.DocumentService": {
                "ImportDocuments": engine.ImportDocumentsRequest.pb(),
                "DeleteDocument": engine.DeleteDocumentRequest.pb(),
                "ListDocuments": engine.ListDocumentsRequest.pb(),
            },
            "google.longrunning.Operations": {"GetOperation": operations_pb2.GetOperationRequest},
        }
        for service, methods in services.items():
            handlers = {name: self._handler(name, request_type) for name, request_type in methods.items()}
            yield grpc.method_handlers_generic_handler(service, handlers)

    def _handler(self, method, request_type):
        def serve(request, context):
            self.requests.append((method, request))
            if context.time_remaining() > 3600:
                context.abort(grpc.StatusCode.ABORTED, "every call must have a deadline")
            faults = self._faults.get(method) or [None]
            fault = faults.pop(0) if len(faults) > 1 else faults[0]
            if fault == "stall":
                self._closing.wait()
            elif fault:
                context.abort(*(fault if isinstance(fault, tuple) else (fault, "a scripted fault")))
            return getattr(self, method)(request, context)

        return grpc.unary_unary_rpc_method_handler(serve, request_type.FromString, lambda m: m.SerializeToString())


def _words(text):
    return set(re.findall(r"\w+", text.lower()))


def _values(data, field):
    for name in field.split("."):
        data = data.get(name, {})
    return [] if data == {} else data if isinstance(data, list) else [data]


def _parse_filter(text, indexable):
    """The part of Google's grammar that has ANY, comparisons, AND, OR, NOT and parentheses."""
    tokens, position = [], 0
    while position < len(text):
        if not (token := _TOKEN.match(text, position)):
            raise ValueError(f"invalid filter syntax at {position}")
        if (field := token[1] or token[3]) and field not in indexable:
            raise ValueError(f'unsupported field "{field}" in the filter')
        tokens.append(token)
        position = token.end()

    def joined():
        parts, joiners = [single()], set()
        while tokens and tokens[0][6] in ("AND", "OR"):
            joiners.add(tokens.pop(0)[6])
            parts.append(single())
        if len(joiners) > 1:
            raise ValueError("AND and OR are mixed without parentheses")
        return lambda data: (any if "OR" in joiners else all)(part(data) for part in parts)

    def single():
        field, literal, compared, comparison, bound, symbol = tokens.pop(0).groups()
        if field:
            wanted = {re.sub(r"\\(.)", r"\1", text[1:-1]) for text in re.findall(_TEXT, literal)}
            return lambda data: bool(wanted & set(_values(data, field)))
        if compared:
            compare = operator.le if comparison == "<=" else operator.ge
            return lambda data: any(compare(value, json.loads(bound)) for value in _values(data, compared))
        if symbol == "NOT":
            negated = single()
            return lambda data: not negated(data)
        inner = joined()
        if symbol != "(" or tokens.pop(0)[6] != ")":
            raise ValueError("invalid filter syntax")
        return inner

    passes = joined() if tokens else lambda data: True
    if tokens:
        raise ValueError("invalid filter syntax at the end")
    return passes
