"""The servicer's handling of requests, through grpcio-testing."""

import math

import grpc
import grpc_testing
import pytest

from cocite.v1 import synthesis_pb2 as pb
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.handlers import Guard
from cocite_synthesis.app import build
from cocite_synthesis.settings import SynthesisSettings
from tests.support.synthesis import request, synthesis

SERVICE = pb.DESCRIPTOR.services_by_name["SynthesisService"]
MILL = "The mill was built in 1871."


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    service = build(SynthesisSettings(data=tmp_path_factory.mktemp("synthesis")))
    guard = Guard(service.settings)
    guarded = {method.name: staticmethod(guard.wrap(method, handler)) for method, handler in service.handlers.items()}
    server = grpc_testing.server_from_dictionary(
        {SERVICE: type("Guarded", (), guarded)}, grpc_testing.strict_real_time()
    )

    def call(name, message):
        response, _, code, details = server.invoke_unary_unary(
            SERVICE.methods_by_name[name], (), message, 120
        ).termination()
        return response if code is grpc.StatusCode.OK else (code, details)

    yield call
    service.close()


def test_a_callers_own_results_are_sorted_into_tiers_and_formatted(call):
    message = request("When was the mill built?", (MILL, {"source_id": "guide", "title": "Mill\nguide", "slide": 12}))
    message.search_results.results.add(id="summary_guide", text="A guide to the valley.")
    reply = call("Synthesize", message)
    assert [(each.label, each.document_id) for each in (*reply.summaries, *reply.chunks)] == [
        ("S1", "guide"),
        ("C1", "guide"),
    ]
    assert not reply.prompt
    assert reply.formatted == (
        f"1871: “{MILL}” [C1][Slide 12]\n\nPassages\n[C1][Slide 12] Mill guide\n    “{MILL}”\n\n"
        "Model: extractive\nResults: 2 (summaries: 1, chunks: 1)"
    )


def test_the_prompt_can_be_had_without_a_language_model(call):
    assert MILL in call("Synthesize", request("When was the mill built?", MILL, include_prompt=True)).prompt


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (request(" ", MILL), "question: is empty"),
        (request("?" * 4001, MILL), "COCITE_MAX_QUESTION_CHARS"),
        (request("When?", MILL, language="klingon"), "language: 'klingon' is not a known language code"),
        (request("When?", MILL, k=101), "COCITE_MAX_K"),
        (request("When?", MILL, history=[pb.Turn()] * 21), "COCITE_MAX_HISTORY_TURNS"),
        (request("When?", MILL, filter="type:pdf"), "filter: cannot be applied"),
        (request("When?", "a" * 100_001), "search_results[0].text length"),
        (request("When?", (MILL, {"page": math.nan})), "not finite"),
        (pb.SynthesizeRequest(question="When?", filter="type:pdf AND ("), "filter: "),
        (pb.CheckCitationsRequest(claims=[{"claim": "It is.", "evidence": MILL}, {}]), "claims[1].claim: is empty"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(call, message, cause):
    code, details = call(type(message).__name__.removesuffix("Request"), message)
    assert code is grpc.StatusCode.INVALID_ARGUMENT
    assert cause in details


@pytest.mark.parametrize(
    ("template", "cause"),
    [("$chunks", "lacks \\$question"), ("$chunks $question $x", "unknown \\$x"), ("$5", "\\$\\$")],
)
def test_a_bad_template_stops_the_service_at_its_start(tmp_path, template, cause):
    (tmp_path / "prompt.txt").write_text(template)
    with pytest.raises(InvalidArgument, match=f"COCITE_PROMPT_TEMPLATE.*{cause}"):
        build(SynthesisSettings(data=tmp_path, prompt_template=tmp_path / "prompt.txt"))


def test_a_missing_model_says_what_to_do_and_a_verbatim_quote_needs_none(tmp_path):
    with synthesis(tmp_path, model_cache=tmp_path / "empty", offline=True) as stub:
        checked = stub.CheckCitations(pb.CheckCitationsRequest(claims=[{"claim": MILL, "evidence": f"Hello. {MILL}"}]))
        with pytest.raises(grpc.RpcError, match="cocite models fetch") as failure:
            stub.Synthesize(request("When was the mill built?", MILL))
    assert checked.checks[0].support == 1
    assert failure.value.code() is grpc.StatusCode.FAILED_PRECONDITION
