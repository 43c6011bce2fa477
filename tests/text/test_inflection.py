import pytest

from cocite_text.english.inflection import looks_past, past_tense


def test_a_past_is_told_by_its_form():
    assert all(map(looks_past, ["bought", "slain", "founded", "went"]))
    assert not any(map(looks_past, ["buy", "cut", "need", "receives"]))


@pytest.mark.parametrize(
    "pair",
    "permit:permitted commit:committed transfer:transferred occur:occurred control:controlled equip:equipped "
    "kidnap:kidnapped embed:embedded panic:panicked stop:stopped limit:limited offer:offered visit:visited "
    "develop:developed enter:entered".split(),
)
def test_a_stressed_last_syllable_doubles_its_letter(pair):
    verb, past = pair.split(":")
    assert past_tense(verb, infinitive=True) == past
