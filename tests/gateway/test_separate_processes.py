"""The four services, each in a process of its own."""

import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc
import httpx
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

import cocite
from cocite.v1.gateway_pb2 import ROUTE_GRAPH, ROUTE_PASSAGES
from tests.support.processes import SERVICES, Process, eventually, four_processes, free_port, is_healthy

TEXT = "Adaeze Obiora founded Lyric Bio in 2011. To descale the pump, flush it with citric acid."
GRAPH_QUESTION = "Who founded Lyric Bio?"
METRICS_PORT = free_port()


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.spans = []

    def Export(self, request, context):
        for batch in request.resource_spans:
            service = next(each.value.string_value for each in batch.resource.attributes if each.key == "service.name")
            self.spans += [(service, span) for scope in batch.scope_spans for span in scope.spans]
        return trace_service_pb2.ExportTraceServiceResponse()


@pytest.fixture(scope="module")
def collector():
    server, collector = grpc.server(ThreadPoolExecutor(2)), Collector()
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(collector, server)
    collector.endpoint = f"http://127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield collector
    server.stop(None)


@pytest.fixture(scope="module")
def processes(tmp_path_factory, collector):
    with four_processes(
        tmp_path_factory.mktemp("processes"),
        {"gateway": {"COCITE_METRICS_PORT": str(METRICS_PORT)}},
        COCITE_OTLP_ENDPOINT=collector.endpoint,
        OTEL_BSP_SCHEDULE_DELAY="100",
    ) as running:
        yield running


@pytest.fixture(scope="module")
def remote(processes):
    with cocite.Client(processes["gateway"].target) as client:
        client.add_text("notes.txt", TEXT)
        yield client


def recovered(remote):
    return eventually(lambda: not remote.ask(GRAPH_QUESTION).degraded)


def test_answers_equal_those_of_embedded_mode(remote, client):
    client.add_text("notes.txt", TEXT)
    questions = [GRAPH_QUESTION, "What should the pump be flushed with?", "Who killed Baldwin?"]
    answers = [remote.ask(question) for question in questions]
    assert [answer.route for answer in answers] == [ROUTE_GRAPH, ROUTE_PASSAGES, ROUTE_PASSAGES]
    assert answers == [client.ask(question) for question in questions]


def test_one_question_is_one_trace_and_one_request_id(remote, processes, collector):
    remote.ask(GRAPH_QUESTION)

    def services_of_a_whole_trace():
        spans = list(collector.spans)
        traces = [span.trace_id for _, span in spans if span.name.endswith(".Ask")]
        return any(len({service for service, span in spans if span.trace_id == trace}) == 4 for trace in traces)

    eventually(services_of_a_whole_trace)
    logs = {name: processes[name].log.read_text() for name in SERVICES}
    entries = [json.loads(line) for line in logs["gateway"].splitlines() if line.startswith("{")]
    request_id = [entry["request_id"] for entry in entries if entry.get("method", "").endswith(".Ask")][-1]
    for log in logs.values():
        assert request_id in log
        assert "Obiora" not in log
        assert "Lyric" not in log


@pytest.mark.parametrize("service", ["knowledge", "synthesis"])
def test_a_replica_without_its_models_is_alive_and_not_ready(service, tmp_path):
    settings = {"COCITE_PORT": str(free_port()), "COCITE_OFFLINE": "true", "COCITE_MODEL_CACHE": str(tmp_path)}
    settings["COCITE_DATA"] = str(tmp_path)
    replica = Process([sys.executable, "-m", f"cocite_{service}"], settings, tmp_path / "log").start()
    try:
        eventually(lambda: "not ready: ModelUnavailable" in replica.log.read_text())
        assert (replica.is_ready(), is_healthy(replica.port, "liveness")) == (False, True)
    finally:
        replica.stop()


def test_metrics_count_routes_and_outcomes(remote):
    remote.ask(GRAPH_QUESTION)
    page = httpx.get(f"http://127.0.0.1:{METRICS_PORT}/metrics").text
    assert 'cocite_answers_total{degraded="false",outcome="ANSWERED",route="GRAPH"}' in page
    assert 'cocite_call_seconds_count{method="cocite.v1.GatewayService.Ask"}' in page
    assert "cocite_queue_depth{" in page


@pytest.mark.parametrize(
    ("service", "route"), [("resolver", ROUTE_PASSAGES), ("knowledge", ROUTE_PASSAGES), ("synthesis", ROUTE_GRAPH)]
)
def test_an_answer_survives_the_loss_of_a_service_and_says_so(remote, processes, service, route):
    assert processes[service].stop(signal.SIGTERM) == 0
    try:
        reply = remote.ask(GRAPH_QUESTION)
    finally:
        processes[service].start().wait_until_ready()
    assert (reply.route, reply.values[0]) == (route, "Adaeze Obiora")
    assert [each.missing for each in reply.degraded] == [service]
    assert "Adaeze Obiora founded Lyric Bio" in reply.citations[0].quote
    assert recovered(remote)


def test_passages_answer_in_time_while_the_graph_is_stalled(remote, processes):
    remote.ask("What should the pump be flushed with?")
    processes["knowledge"].send(signal.SIGSTOP)
    try:
        reply = remote.ask(GRAPH_QUESTION)
    finally:
        processes["knowledge"].send(signal.SIGCONT)
    assert reply.values[0] == "Adaeze Obiora"
    assert "did not answer in time" in reply.degraded[0].reason
    assert recovered(remote)
