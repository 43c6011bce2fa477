"""A draft is read as one text."""

import pytest

from cocite_gateway.asking.referents import in_full


@pytest.mark.parametrize(
    ("before", "written", "read"),
    [
        (["Alice Roth runs Calder Press."], "She joined in 1999.", "Alice Roth joined in 1999."),
        (["Alice Roth runs Calder Press."], "Her deputy left.", "Alice Roth's deputy left."),
        (["Alice Roth retired."], "Max Bell replaced her in May.", "Max Bell replaced Alice Roth in May."),
        (["Alice Roth retired.", "Max Bell replaced her."], "He is 40.", "Max Bell is 40."),
        (["Alice Roth retired.", "Roth was 70."], "She sold her shares.", "Alice Roth sold her shares."),
        (["Mr. Bell hired Ms. Roth."], "She left in June.", "Roth left in June."),
        (["In Hull, Max Bell opened a shop."], "In 2020, he sold up.", "In 2020, Max Bell sold up."),
        (["Tarn Holdings grew."], "The firm employs 40 people.", "Tarn Holdings employs 40 people."),
        (["Alice Roth joined Tarn Holdings."], "The firm grew.", "Tarn Holdings grew."),
        (["Alice Roth joined Tarn Holdings."], "It employs 40 people.", "Tarn Holdings employs 40 people."),
        (["Tarn Holdings bought Orla Shipyard."], "The yard is old.", "Orla Shipyard is old."),
        (["Tarn Holdings grew.", "The merger closed in May."], "It cost $4 million.", "The merger cost $4 million."),
        (["The Senate met."], "It was asked to wait.", "The Senate was asked to wait."),
    ],
)
def test_a_pronoun_or_a_description_takes_its_subject_from_the_draft(before, written, read):
    assert list(in_full([*before, written]))[-1] == read


@pytest.mark.parametrize(
    "sentence",
    [
        "Max Bell sold his shares.",
        "Max Bell said that the board had fired him.",
        "After his speech, Max Bell left.",
        "It is unclear whether prices rose.",
        "The board read the offer and refused it.",
        'A sign said "he is not welcome".',
        "The bank of the river gave way.",
        "IT costs rose.",
        "Tarn Holdings said the company would grow.",
    ],
)
def test_what_stands_for_nothing_earlier_is_left_as_written(sentence):
    assert list(in_full(["Peter Graf founded Tarn Holdings.", sentence]))[-1] == sentence


def test_a_pronoun_with_nothing_before_it_is_left_as_written():
    assert list(in_full(["He left."])) == ["He left."]
