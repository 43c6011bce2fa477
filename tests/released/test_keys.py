"""Keys are stored, so one may change only together with a version that has the stored rows made again."""

import json
from dataclasses import astuple
from pathlib import Path

import pytest

from cocite_knowledge.model.copying import sentence_id, sketch
from cocite_knowledge.model.vocabulary import general_vocabulary
from cocite_synthesis.model.analysis import terms, tokens
from cocite_synthesis.search.names import link_terms
from cocite_text.english.names import name_key
from cocite_text.values.value import read_value

RECORDED = json.loads((Path(__file__).with_name("0.1.0") / "keys.json").read_text(encoding="utf-8"))
# By KEYS_VERSION 1.
REMADE = {
    ("value_key", "Irene Rask and Peter Vidal", ""): "irene rask; peter vidal",
    ("value_key", "Rask, Irene; Vidal, Peter", ""): "irene rask; peter vidal",
    ("value_key", "Santa Rosa, Nueva Segovia", ""): "santa rosa nueva segovia",
    ("value_key", "Model Alpha and Model Beta", ""): "model alpha; model beta",
}


def sampled(fingerprints):
    return [each for each in fingerprints if each < 2**32]


FUNCTIONS = {
    "name_key": name_key,
    "value_key": lambda text, expected: read_value(text, expected).key,
    "fold": lambda predicate, is_date: list(astuple(general_vocabulary().fold(predicate, object_is_date=is_date))),
    "terms": lambda text, language: terms(tokens(text), language),
    "link_terms": lambda text: link_terms("Notes (draft)", "Potters", text, opens_document=True),
    # The fingerprints of whole texts were made again by KnowledgeTier's migration 0007.
    "sketch": lambda text: sampled(sketch([text], "").fingerprints),
    "sentence_id": sentence_id,
}


@pytest.mark.parametrize("name", RECORDED)
def test_a_key_is_what_the_release_stored(name):
    expected = [[given, REMADE.get((name, *given), key)] for given, key in RECORDED[name]]
    expected = [[given, sampled(key) if name == "sketch" else key] for given, key in expected]
    assert [[given, FUNCTIONS[name](*given)] for given, _ in RECORDED[name]] == expected
