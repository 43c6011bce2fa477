"""The part of speech of a bare label."""

import pytest

from cocite_knowledge.model.vocabulary import parse_vocabulary
from cocite_knowledge.model.vocabulary.labels import as_noun, as_verb

VOCABULARY = parse_vocabulary("""
relations:
  Make a bow: {asked_as: [make a deep bow to]}
  Give a recital: {}
  Give a rude comment: {}
  Tow or moor: {asked_as: [haul]}
  hull colour: {single_object: true}
""")


@pytest.mark.parametrize(
    ("label", "noun"), [("Price", "price"), ("birthDate", "birth date"), ("founder", "founder"), ("acquire", "")]
)
def test_attributes_and_roles_are_nouns(label, noun):
    assert as_noun(label, VOCABULARY) == noun


@pytest.mark.parametrize(
    ("label", "is_dated", "verb"),
    [
        ("Make a bow", True, "made a bow to"),
        ("Give a recital", True, "gave a recital involving"),
        ("Give a rude comment", True, "gave a rude comment involving"),
        ("Tow or moor", False, "tows or moors"),
        ("supply", False, "supplies"),
        ("work_for", False, "works for"),
        ("acquired", True, ""),
        ("price", True, ""),
        ("hull colour", True, ""),
        ("unheard of", True, ""),
        ("???", True, ""),
    ],
)
def test_only_what_is_known_to_be_a_verb_is_inflected(label, is_dated, verb):
    assert as_verb(label, VOCABULARY, is_dated=is_dated) == verb
