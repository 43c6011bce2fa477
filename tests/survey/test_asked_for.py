import pytest

from cocite.v1.gateway_pb2 import ROUTE_SURVEY
from cocite_gateway.surveying.asked_for import AskedFor, survey_in


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("where do these disagree", AskedFor("disputes")),
        ("What do the sources disagree about?", AskedFor("disputes")),
        ("Do my documents contradict each other on the merger?", AskedFor("disputes", "the merger")),
        ("List all inconsistencies.", AskedFor("disputes")),
        ("What happened to Norn Ropes, and when?", AskedFor("timeline", "Norn Ropes")),
        ("What happened when?", AskedFor("timeline")),
        ("What’s changed in the lease from 2019 to 2023?", AskedFor("changes", "the lease", "2019", "2023")),
        ("What changed between the versions?", AskedFor("changes")),
        ("What is the difference between a.md and b.md?", AskedFor("changes", "", "a.md", "b.md")),
        ("For each document, who signed it?", AskedFor("grid", "who signed it")),
        ("Where is “Orla Venn” mentioned?", AskedFor("mentions", "Orla Venn")),
        ("What happened when the dam broke?", None),
        ("What is the conflict about?", None),
        ("Why do the unions disagree?", None),
    ],
)
def test_a_question_about_the_whole_collection_names_its_survey(question, expected):
    assert survey_in(question) == expected


def test_a_question_that_only_sounds_like_one_takes_the_ordinary_route(client, add):
    add({"2019.md": "Ale is brewed warm, and lager is brewed cold.", "2020.md": "Sales rose by 4% in 2020."})
    for question in ("What is the difference between ale and lager?", "What changed in exports between 2019 and 2020?"):
        assert client.ask(question).route != ROUTE_SURVEY
