"""Each interface, driven by as little code as will do, so that what is timed is cocite's."""

import io
import json
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from http.client import HTTPConnection
from select import select
from typing import Any
from urllib.parse import urlencode

import grpc
from google.protobuf.message_factory import GetMessageClass

from benchmarks.interfaces.features import Call, Feature
from cocite import Client
from cocite_cli.main import main
from cocite_gateway.web.relay import method_named
from cocite_runtime.serving import streaming_kind

Work = Callable[[], object]


@contextmanager
def interfaces(client: Client, http_port: int) -> Iterator[Callable[[Feature], dict[str, Work]]]:
    """Gives the ways to use a feature, by the names of the interfaces that have it."""
    where = ["--server", client.target, "--collection", client.collection]
    command = [sys.executable, "-m", "cocite_cli", *where, "mcp"]
    with (
        grpc.insecure_channel(client.target) as channel,
        closing(HTTPConnection("127.0.0.1", http_port)) as connection,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as tools,
    ):
        greeting = {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "bench", "version": "1"},
        }
        _ask_over_mcp(tools, "initialize", greeting)
        print(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}), file=tools.stdin, flush=True)

        def ways(feature: Feature) -> dict[str, Work]:
            found: dict[str, Work] = {
                "gRPC": lambda: [_over_grpc(channel, client.collection, call) for call in feature.calls],
                "client": feature.client,
            }
            if feature.commands:
                found["command"] = lambda: [_as_a_command(*where, *words) for words in feature.commands]
            if all(call.route for call in feature.calls):
                found["HTTP"] = lambda: [_over_http(connection, client.collection, call) for call in feature.calls]
            if tool := feature.tool:
                found["MCP"] = partial(_ask_over_mcp, tools, "tools/call", {"name": tool[0], "arguments": tool[1]})
            return found

        yield ways


def _over_grpc(channel: grpc.Channel, collection: str, call: Call) -> int:
    """The bytes of its replies, on all pages."""
    method = method_named(call.method)
    request: Any = GetMessageClass(method.input_type)(**call.fields)
    if hasattr(request, "collection"):
        request.collection = collection
    if call.content:
        request.content, request.size_bytes = call.content, len(call.content)
    send = getattr(channel, kind := streaming_kind(method))(
        f"/{method.containing_service.full_name}/{method.name}",
        type(request).SerializeToString,
        GetMessageClass(method.output_type).FromString,
    )
    if kind == "unary_stream":
        return sum(reply.ByteSize() for reply in send(request))
    size: int = (reply := send(iter([request]) if call.content else request)).ByteSize()
    while token := getattr(reply, "next_page_token", ""):
        request.page_token = token
        size += (reply := send(request)).ByteSize()
    return size


def _over_http(connection: HTTPConnection, collection: str, call: Call) -> None:
    verb, path = call.route.split()
    fields = call.fields if call.http_fields is None else call.http_fields
    query, body = ({}, json.dumps(fields).encode()) if verb == "POST" else (dict(fields), call.content or None)
    if connection.sock and select([connection.sock], [], [], 0)[0]:  # The server hangs up on one that is idle.
        connection.close()
    while True:
        address = f"{path}?{urlencode(query | {'collection': collection}, doseq=True)}"
        connection.request(verb, address, body, {"content-type": "application/json"})
        text = (response := connection.getresponse()).read()
        if response.status >= 300:
            raise RuntimeError(f"{call.route}: {text.decode()}")
        if not (token := json.loads(text).get("next_page_token")):
            return
        query["page_token"] = token


def _as_a_command(*words: str) -> None:
    """In this process, so without Python's start, which `benchmarks.starting` times. It connects anew."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as complaints:
        status = main(words)
    if status:
        raise RuntimeError(complaints.getvalue())


def _ask_over_mcp(server: "subprocess.Popen[str]", method: str, parameters: Mapping[str, Any]) -> None:
    print(
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}), file=server.stdin, flush=True
    )
    reply = json.loads(server.stdout.readline() if server.stdout else "")
    if "error" in reply or reply["result"].get("isError"):
        raise RuntimeError(reply)
