import json
from dataclasses import replace

import pytest
from pydantic import ValidationError

from cocite_knowledge.extraction import CLEAR, LIKELY, Passage
from cocite_knowledge.extraction.settings import ExtractionSettings, make_extractor
from cocite_knowledge.model.vocabulary import general_vocabulary
from cocite_models import local_models
from cocite_models.llm import LanguageModelError
from tests.support.language_models import Block, Fail, GeminiServer, OpenAIServer

TEXT = "Es regnete. Veltra kaufte Pellin im Jahr 2018. Sie stellte Tom Ek ein."
BOUGHT = {
    "subject": "Veltra",
    "predicate": "bought",
    "object": "Pellin",
    "quote": "Veltra kaufte Pellin im Jahr 2018.",
    "negated": False,
    "time": "2018",
}


def extract(*steps, server_class=OpenAIServer, passages=(TEXT,), aliases=None):
    with server_class() as server:
        server.script(*steps)
        extractor = make_extractor(ExtractionSettings(extractor="llm", **server.settings), local_models())
        given = [Passage(text, 100 * (index + 1)) for index, text in enumerate(passages)]
        read = [replace(each, reply=extractor.ask(given, n, general_vocabulary())) for n, each in enumerate(given)]
        return list(extractor.extract(read, aliases or {}, general_vocabulary())), server.requests


@pytest.mark.parametrize("server_class", [OpenAIServer, GeminiServer])
def test_a_quoted_claim_is_kept_with_its_span(server_class):
    [claim], [request] = extract({"claims": [BOUGHT]}, server_class=server_class, aliases={"Pellin": "Pellin Glass"})
    assert (claim.subject, claim.object, claim.time, claim.confidence) == ("Veltra", "Pellin Glass", "2018", CLEAR)
    assert TEXT[claim.start - 100 : claim.end - 100] == BOUGHT["quote"]
    assert json.loads(request.prompt)["passage"] == TEXT


@pytest.mark.parametrize(
    "change",
    [{"quote": "Veltra kaufte Pellin gern."}, {"quote": ""}, {"object": "Senna"}, {"subject": 7}, {"negated": "no"}],
)
def test_what_the_passage_does_not_bear_out_is_dropped(change):
    claims, _ = extract({"claims": [BOUGHT | change, "nonsense"]})
    assert claims == []


def test_an_invented_time_or_cause_is_left_out():
    [claim], _ = extract({"claims": [BOUGHT | {"time": "2019", "cause": "aus Angst"}]})
    assert (claim.time, claim.cause) == ("", "")


def test_a_name_from_outside_the_quote_lowers_confidence():
    hired = BOUGHT | {"predicate": "hired", "object": "Tom Ek", "quote": "Sie stellte Tom Ek ein."}
    [claim], _ = extract({"claims": [hired]})
    assert claim.confidence == LIKELY


@pytest.mark.parametrize("step", [Fail(401), "not JSON", {"claims": "none"}])
def test_a_failure_is_not_taken_for_a_passage_without_claims(step):
    with pytest.raises(LanguageModelError):
        extract(step)


def test_a_refused_passage_does_not_hold_up_the_others(caplog):
    [claim], _ = extract(Block(), {"claims": [BOUGHT]}, passages=("Geheim.", TEXT))
    assert claim.passage == 1
    assert "offset 100 gives no claims" in caplog.text


def test_the_setting_needs_a_model():
    with pytest.raises(ValidationError, match="set COCITE_LLM"):
        ExtractionSettings(extractor="llm")
