import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_knowledge.model.opposites import are_opposite, opposite_keys
from cocite_text.english.names import name_key
from cocite_text.values.value import ValueKind, read_value

seeded = settings(derandomize=True, max_examples=200, deadline=None)


@pytest.mark.parametrize(
    ("kind", "value_type", "spellings"),
    [
        (ValueKind.NUMBER, "", ["$2.5 million", "USD 2,500,000", "about $2.5m"]),
        (ValueKind.NUMBER, "", ["2,500 employees", "2500 employees"]),
        (ValueKind.NUMBER, "number", ["Seven", "7.0"]),
        (ValueKind.DATE, "", ["9 March 2006", "2006-03-09", "March 9, 2006"]),
        (ValueKind.DATE, "date", ["2006", "in 2006"]),
        (ValueKind.CLOCK, "", ["7:45 p.m.", "19:45", "7:45 PM (estimated)", "7:45p*"]),
        (ValueKind.CLOCK, "time", ["7:45 p.m.", "Fri 2 Dec 7:45pm, on time"]),
        (ValueKind.NAMES, "", ["Irene Rask and Peter Vidal", "Vidal, Peter; Rask, Irene", "Peter Vidal & Irene Rask"]),
        (
            ValueKind.NAMES,
            "names",
            [
                "Rask, Irene M., Vidal, Peter",
                "VIDAL, P. &amp; RASK, I. (eds.)",
                "Irene Rask, Peter Vidal Jr., I. Rask",
                "Edited by Dr. Irene Rask / Peter Vidal",
                "Rask I, Vidal P",
            ],
        ),
        (ValueKind.NAMES, "names", ["Irene Rask", "Rask, Irene M.", "Irene Rask et al."]),
        (ValueKind.TEXT, "", ["a chemist", "Chemist"]),
        (ValueKind.PLACEHOLDER, "person", ["N/A", "n.a.", "NA", "--", "?", " ", "Not Available", "TBD", "#REF!"]),
    ],
)
def test_spellings_of_one_value_meet(kind, value_type, spellings):
    values = [read_value(text, value_type) for text in spellings]
    assert [(value.kind, value.key) for value in values] == [(kind, values[0].key)] * len(values)


@pytest.mark.parametrize(
    ("value_type", "texts"),
    [
        ("", ["5", "-5", "5%", "15%", "$5", "€5", "5 kg", "05", "more than 5", "5 cats", "5 dogs"]),
        ("", ["none", "no", "0", "Na", "nil"]),
        ("", ["7:45 a.m.", "7:45 p.m.", "7:45 p.m. (EST)", "2006-03-09 19:45", "2006-03-10 19:45"]),
        ("date", ["2006", "March 2006", "before 2006", "03/04/2006", "04/03/2006"]),
        ("names", ["Irene Rask", "Ivo Rask", "Irene Rask; Peter Vidal", "Mette Rask; Peter Vidal"]),
    ],
)
def test_values_that_differ_stay_apart(value_type, texts):
    keys = {read_value(text, value_type).key for text in texts}
    assert len(keys - {""}) == len(texts)


@pytest.mark.parametrize("name", ["1984", "Seven", "12 Lanterns", "Salt and Iron", "Ashby Roads and Bridges Authority"])
def test_a_name_has_one_key_as_subject_and_as_object(name):
    assert read_value(name).key == name_key(name)


def test_the_object_of_a_relation_between_entities_is_never_a_number():
    assert read_value("10 Years", "entity").key == name_key("10 Years") != read_value("10 Years").key


@pytest.mark.parametrize(
    ("one", "other", "may"),
    [
        ("2006", "March 2006", True),
        ("2006", "2007", False),
        ("2.5 million", "2,512,000", True),
        ("19:45", "2006-03-09 19:45", True),
        ("2006-03-09 07:45", "2006-03-09 19:45", False),
        ("Lucca", "Namur", False),
    ],
)
def test_a_value_may_be_another_told_less_exactly(one, other, may):
    one, other = read_value(one), read_value(other)
    assert one.may_be(other) == other.may_be(one) == may


def test_a_partial_list_is_part_of_the_whole():
    part, whole = read_value("Vidal", "names"), read_value("Irene Rask, Peter Vidal", "names")
    assert (part.is_part_of(whole), whole.is_part_of(part), part.may_be(whole)) == (True, False, False)


@seeded
@given(
    st.lists(st.sampled_from([*"12.,;:/-()& $", "Rask", "van", "J.", " and ", "pm", "May", "2006", "a "])).map("".join),
    st.sampled_from(["", "names", "date", "time", "number", "person"]),
)
def test_only_a_placeholder_has_no_key(text, value_type):
    value = read_value(text, value_type)
    assert bool(value.key) != (value.kind is ValueKind.PLACEHOLDER)


@pytest.mark.parametrize(
    "pair",
    [
        "safe/unsafe",
        "high risk/low risk",
        "yes/no",
        "toxic/non-toxic",
        "legal/illegal",
        "harmful/harmless",
        "stable/unstable",
    ],
)
def test_opposites(pair):
    one, other = map(name_key, pair.split("/"))
    assert are_opposite(one, other)
    assert are_opposite(other, one)


@pytest.mark.parametrize(
    "pair", ["safe/safe", "red/blue", "flammable/inflammable", "Diana/Indiana", "come/income", "high risk/low cost"]
)
def test_what_only_looks_opposite(pair):
    assert not are_opposite(*map(name_key, pair.split("/")))


@seeded
@given(
    st.lists(st.sampled_from(["un", "non", "in", " ", "safe", "high", "less", "ful", "able"]), min_size=1, max_size=5)
)
def test_being_opposite_is_mutual(parts):
    key = " ".join("".join(parts).split())
    assert all(key in opposite_keys(opposite) for opposite in opposite_keys(key))


def test_only_what_may_be_people_is_a_list_of_people():
    assert read_value("San Pedro, Costa Verde").kind is ValueKind.TEXT
    one, other = read_value("Type Alpha and Type Beta"), read_value("Tier Alpha and Trim Beta")
    assert one.key != other.key
    assert not one.may_be(other)
