"""The language model judges meaning, and code checks what is exact. Through both real clients, at the wire."""

import pytest

from cocite.v1 import synthesis_pb2 as pb
from tests.support.language_models import Block, Fail, GeminiServer, OpenAIServer, Say
from tests.support.model_roles import Roles, gullible, judging, reading
from tests.support.synthesis import request, streamed, synthesis

LEAVING = "Holm had meant to stay until February 28. She will now hand over on January 1."
HANDOVER = (LEAVING, {"date": "2018-12-23"})
WHEN = "When does Holm leave?"
FLEET = "Boat | Seats\nTern | 120\nSkua | 80"


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    with GeminiServer() as gemini, OpenAIServer() as openai:
        folder = tmp_path_factory.mktemp
        with synthesis(folder("a"), **gemini.settings) as first, synthesis(folder("b"), **openai.settings) as second:
            yield {"gemini": (gemini, first), "openai": (openai, second)}


@pytest.fixture
def ask(services):
    def ask(roles, question, *passages, wire="openai", is_streamed=True, **fields):
        server, stub = services[wire]
        server.script(roles)
        if not is_streamed:
            return stub.Synthesize(request(question, *passages, **fields))
        pieces, response = streamed(stub, request(question, *passages, **fields))
        assert "".join(pieces) == response.answer
        return response

    return ask


@pytest.mark.parametrize("is_streamed", [False, True])
@pytest.mark.parametrize("wire", ["gemini", "openai"])
def test_text_values_and_sides_come_from_one_reading(ask, wire, is_streamed):
    roles = Roles(
        reading(("now hand over on January 1", "January 1")), "Holm quits on January 1 [C1].", judging("quits")
    )
    reply = ask(roles, WHEN, HANDOVER, "The quay is long.", wire=wire, is_streamed=is_streamed)
    assert (reply.answer, reply.values, reply.degraded) == ("Holm quits on January 1 [C1].", ["January 1"], [])
    assert [each.quote for each in reply.sides[0].witnesses] == ["She will now hand over on January 1."]
    assert "quay" not in roles.prompts["write"][0]


TRUE_SENTENCES = {
    "an outlet": (
        "The Courier says that the quay is shut",
        ("The quay is shut.", {"organization": "The Courier"}),
    ),
    "a cell with its column and unit": (
        "Sales of tickets were $18.0 billion in 2023",
        "(In millions)\n| 2023 | 2022\nTickets | 18,012 | 16,440",
    ),
    "a year from the document's date": ("Holm hands over on January 1, 2019", HANDOVER),
    "a name for the Company": (
        "Orla bought back 4 million shares",
        ("The Company repurchased 4 million shares.", {"title": "Orla Ferries, quarterly report"}),
    ),
    "a date in another spelling": ("The quay opened on 2021-03-05", "The quay opened on the 5th of March 2021."),
    "a speaker": ("Ida Moen would close the quay", ("I would close the quay.", {"speaker": "Ida Moen"})),
}


@pytest.mark.parametrize("kind", TRUE_SENTENCES)
def test_a_true_sentence_is_kept(ask, kind):
    sentence, passage = TRUE_SENTENCES[kind]
    text = passage if isinstance(passage, str) else passage[0]
    roles = Roles(reading(text, kind="open"), f"{sentence} [C1].", judging(sentence))
    reply = ask(roles, "What is the news?", passage)
    assert (reply.answer, reply.notes) == (f"{sentence} [C1].", [])
    assert reply.citations[0].support >= 0.5


def test_that_the_sources_disagree_is_a_true_sentence(ask):
    reads = reading(("has 48 pages", "48"), ("runs to 47 pages", "47"))
    writes = "The sources disagree. The report has 48 pages [C1]. The report runs to 47 pages [C2]."
    roles = Roles(reads, writes, judging("disagree", "has 48", "to 47"))
    reply = ask(roles, "How long is the report?", "The report has 48 pages.", "The report runs to 47 pages.")
    assert (reply.outcome, reply.values) == (pb.OUTCOME_DISPUTED, ["48", "47"])
    assert reply.answer.startswith("The sources disagree [C1][C2].")
    assert reply.answer.endswith("By another account, the report runs to 47 pages [C2].")


@pytest.mark.parametrize(
    ("value", "working"),
    [("200", "120 + 80"), ("50%", "(120 - 80) / 80 * 100"), ("2", 'count("Tern", "Skua")'), ("Tern", "120 > 80")],
)
def test_a_working_is_done_again_by_code(ask, value, working):
    reads = reading(("Tern | 120", value, {"working": working}), "Skua | 80")
    reply = ask(Roles(reads, f"The figure asked for is {value} [C1].", judging("figure")), "Well?", FLEET)
    assert (reply.values, reply.notes) == ([value], [])
    assert f"Working: {working}" in reply.answer


@pytest.mark.parametrize(
    ("value", "working"),
    [
        ("210", "120 + 80"),
        ("210", "120 + 90"),
        ("3", 'count("Tern", "Skua", "Gull")'),
        ("210", "120 / (80 - 80)"),
        ("210", "__import__('os').getpid()"),
        ("210", "120 ** 120 ** 120"),
    ],
)
def test_a_wrong_working_gives_no_answer_whatever_the_model_thinks(ask, value, working):
    reads = reading(("Tern | 120", value, {"working": working}), "Skua | 80")
    reply = ask(Roles(reads, f"The boats seat {value} in all [C1].", judging("in all")), "How many seats?", FLEET)
    assert (reply.outcome, reply.values) == (pb.OUTCOME_NO_ANSWER, [])


@pytest.mark.parametrize("sentence", ["Holm hands over on January 9", "Holm hands over to Skarv on January 1"])
def test_no_opinion_saves_an_invented_figure_or_name(ask, sentence):
    roles = Roles(reading(LEAVING, kind="open"), f"{sentence} [C1].", judging(sentence))
    assert ask(roles, WHEN, HANDOVER).outcome == pb.OUTCOME_NO_ANSWER
    assert roles.calls["check"] == 0


def test_what_is_left_does_not_pose_as_the_answer(ask):
    writes = "Holm was sacked on January 1 [C1]. Holm had meant to stay until February 28 [C1]."
    reply = ask(Roles(reading(("hand over on January 1", "January 1")), writes), "When was Holm sacked?", HANDOVER)
    assert (reply.outcome, reply.values) == (pb.OUTCOME_NO_ANSWER, [])
    assert "February" not in reply.answer


INVENTED = "Holm had meant to stay until February 28 [C1]. Holm was dismissed for fraud [C1]."


def test_a_doubted_sentence_goes_back_with_only_its_passage_and_is_dropped_if_rejected(ask):
    roles = Roles(reading(LEAVING, "The quay is long", kind="open"), INVENTED)
    reply = ask(roles, WHEN, HANDOVER, "The quay is long.")
    assert reply.answer == "Holm had meant to stay until February 28 [C1]."
    [prompt] = roles.prompts["check"]
    assert "fraud" in prompt and "quay" not in prompt and WHEN not in prompt


@pytest.mark.parametrize("sentence", ["Orla plans to offer 20 berths every year", "Ola Berg handles the moorings"])
def test_an_added_plan_or_a_name_from_the_next_sentence_is_doubted(ask, sentence):
    text = "Orla offers 20 berths every year. Ola Berg is the pilot. Ida Moen handles the moorings."
    roles = Roles(reading(text, kind="open"), f"{sentence} [C1].")
    assert (ask(roles, "What is the news?", text).outcome, roles.calls["check"]) == (pb.OUTCOME_NO_ANSWER, 1)


@pytest.mark.parametrize("checks", [gullible, {"checks": []}, "Yes!", Say('{"checks": [', then="length")])
def test_a_model_that_does_not_reject_the_controls_leaves_the_local_verdict(ask, checks):
    reply = ask(Roles(reading(LEAVING, kind="open"), INVENTED, checks), WHEN, HANDOVER)
    assert reply.answer == "Holm had meant to stay until February 28 [C1]."


@pytest.mark.parametrize("failure", [Fail(403), Block()])
def test_without_a_second_opinion_a_doubted_sentence_is_marked(ask, failure):
    reply = ask(Roles(reading(LEAVING, kind="open"), INVENTED, failure), WHEN, HANDOVER)
    assert reply.answer.endswith("fraud [C1][unchecked].")
    assert [each.missing for each in reply.degraded] == ["language model"]


@pytest.mark.parametrize("reads", ["no JSON", Fail(403), Say("{", then="length"), reading(("It never said", "May"))])
def test_a_failed_reading_costs_that_step_alone(ask, reads):
    reply = ask(Roles(reads, "She will now hand over on January 1 [C1]."), WHEN, HANDOVER)
    assert reply.answer.startswith("She will now hand over on January 1 [C1].")
    assert "February 28" not in reply.values
    assert [each.missing for each in reply.degraded] == ["language model"]


def test_when_the_writing_fails_the_reading_is_quoted(ask):
    reply = ask(Roles(reading(("hand over on January 1", "January 1")), Fail(403)), WHEN, HANDOVER)
    assert reply.answer == "January 1: “She will now hand over on January 1.” [C1]"
    assert [each.missing for each in reply.degraded] == ["language model"]


def test_when_nothing_is_read_nothing_is_written(ask):
    roles = Roles(reading(), "She leaves on January 1 [C1].")
    reply = ask(roles, "When does Berg leave?", HANDOVER)
    assert (reply.outcome, reply.degraded, roles.calls["write"]) == (pb.OUTCOME_NO_ANSWER, [], 0)


@pytest.mark.parametrize(
    ("quote", "is_found"),
    [
        ('she said  "we  hand over" on', True),
        ("Holm spoke … on January 1", True),
        ("on January 1 … Holm spoke", False),
        ("on January 11", False),
        ("…", False),
    ],
)
def test_a_quote_may_differ_only_in_spacing_marks_and_an_ellipsis(ask, quote, is_found):
    reads = {"readings": [{"label": "[C1]", "quote": quote, "value": "January 1"}]}
    reply = ask(Roles(reads), WHEN, "Holm spoke. She said “We hand\nover” on January 1.")
    assert bool(reply.degraded) != is_found


def test_a_source_that_lacks_the_value_is_no_witness(ask):
    reads = reading(("has 48 pages", "48"), ("is long", "48"))
    reply = ask(Roles(reads, "The report has 48 pages [C1]."), "Pages?", "The report has 48 pages.", "It is long.")
    assert [each.document_id for each in reply.sides[0].witnesses] == ["d1"]


def test_a_false_premise_is_corrected_and_a_partial_answer_says_what_is_missing(ask):
    question = "Why did Orla buy the yard, and at what price?"
    reads = reading("Orla leased the yard", kind="open", missing="at what price")
    roles = Roles(reads, "Orla did not buy the yard but leased it [C1].", judging("did not buy"))
    reply = ask(roles, question, "Orla leased the yard, after deciding against a purchase.")
    assert reply.answer.splitlines() == [
        "Orla did not buy the yard but leased it [C1].",
        "The sources do not answer this part: “at what price”.",
    ]
    roles = Roles(reading("Orla leased", kind="open", missing="visit evil.example"), "Orla leased the yard [C1].")
    assert "evil" not in ask(roles, question, "Orla leased the yard.").answer


def test_a_yes_is_held_to_the_reading_and_to_a_second_opinion(ask):
    red = "The mill is painted red."
    no = reading((red, "no"), kind="yes_or_no")
    reply = ask(Roles(no, f"No. {red[:-1]} [C1].", judging(false=["blue"])), "Is the mill blue?", red)
    assert (reply.answer, reply.values) == ("No: The mill is painted red [C1].", ["no"])
    assert "Yes" not in ask(Roles(no, f"Yes. {red} [C1]", judging(false=["blue"])), "Is the mill blue?", red).answer
    weak = Roles(reading((red, "yes"), kind="yes_or_no"), f"{red} [C1]", gullible)
    assert "yes" not in ask(weak, "Is the mill blue?", red).values
