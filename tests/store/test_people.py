"""The forms of one person's name, and joining and parting entities by hand."""

import grpc
import pytest

from cocite_text.values.sameness import same_value


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Bill Keld", "William A. Keld", True),
        ("Margaret Ann Sable", "Peggy Sable", True),
        ("William A. Keld", "William B. Keld", False),
        ("Bill Keld", "William Keld Jr.", False),
        ("Bill Keld", "Walter Keld", False),
    ],
)
def test_the_forms_of_one_name_are_one_answer(one, other, is_same):
    assert same_value(one, other) is same_value(other, one) is is_same


def people(knowledge):
    return sorted(row["name"] for row in knowledge.rows()["knowledge_entities"] if row["name"].endswith("Keld"))


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ([(name, "defeated", "Anna Berg") for name in ("Bill Keld", "William Keld", "William A. Keld")], 1),
        ([(name, "chief executive of", "Orla") for name in ("Ruth Keld", "Ruth Sable Keld")], 1),
        ([(name, "lives in", "Tarsk") for name in ("Bill Keld", "William Keld")], 2),
        ([("John Keld", "mayor of", "Tarsk", "1950"), ("John Quill Keld", "mayor of", "Tarsk", "1980")], 2),
        ([(name, "defeated", "Anna Berg") for name in ("Bill Keld", "William A. Keld", "William B. Keld")], 3),
        (
            [(name, "defeated", "Anna Berg") for name in ("Bill Keld", "William Keld")]
            + [("Bill Keld", "born in", "Tarsk"), ("William Keld", "born in", "Milbrook")],
            2,
        ),
    ],
)
def test_forms_of_a_name_are_one_entity_where_the_texts_tell_of_one_matter(knowledge, said, names):
    knowledge.add(*((f"feed {number}", *each) for number, each in enumerate(said)))
    assert len(people(knowledge)) == names


def decide(knowledge, verb, name, other):
    return knowledge.call("DecideNames", name=name, other=other, **{verb: True}).decision


def test_a_person_joins_two_entities_and_undoes_it(knowledge):
    knowledge.add(("a", "Ruth Keld", "born in", "Tarsk"), ("b", "Red Keld", "born in", "Tarsk"))
    before = knowledge.rows()
    decide(knowledge, "join", "Red Keld", "Ruth Keld")
    assert (people(knowledge), knowledge.fact("Tarsk").origin_count) == (["Ruth Keld"], 2)

    restored = knowledge.another()
    restored.call("LoadInputs", records=knowledge.dump())
    assert restored.rows() == knowledge.rows()
    assert [(each.name, each.joined) for each in restored.call("ListNameDecisions").decisions] == [("Red Keld", True)]

    decide(knowledge, "undo", "ruth keld", "red keld")
    assert knowledge.rows() == before


@pytest.mark.parametrize(
    "names", [("Bill Keld", "William Keld"), ("William Keld", "Bill Keld"), ("Dr. Bo Keld", "Bo Keld")]
)
def test_a_person_parts_what_was_taken_for_one(knowledge, names):
    knowledge.add(*((name, name, "defeated", "Anna Berg") for name in names))
    assert len(people(knowledge)) == 1
    decide(knowledge, "part", *names)
    assert people(knowledge) == sorted(names)
    read = [{"value": name, "evidence": {"document_id": name, "quote": f"{name} won."}} for name in names]
    assert len(knowledge.call("Weigh", question="Who won?", candidates=read).sides) == 2


def test_a_decision_on_a_conflict_outlasts_a_join(knowledge):
    knowledge.add(
        ("a", "Red Keld", "born in", "Tarsk"), ("b", "Red Keld", "born in", "Lund"), ("c", "Ruth Keld", "is", "tall")
    )
    knowledge.call("ResolveConflict", conflict_id=knowledge.conflicts()[0].id, keep_fact_id=knowledge.fact("Lund").id)
    decide(knowledge, "join", "Red Keld", "Ruth Keld")
    assert list(knowledge.conflicts()[0].resolution.kept_fact_ids) == [knowledge.fact("Lund").id]


@pytest.mark.parametrize(
    ("verb", "name", "other", "cause"),
    [
        ("join", "Bo Keld", "Al Keld", "circle"),
        ("join", "Cy Keld", "Al Keld", "circle"),
        ("join", "Al Keld", "Nobody Known", 'no fact mentions "Nobody Known"'),
        ("join", "Di Keld", "Cy Keld", "were parted"),
        ("part", "Al Keld", "Cy Keld", "take those back first"),
        ("part", "Al Keld", "AL KELD", "the same name"),
        ("undo", "Bo Keld", "Di Keld", "nobody has joined or parted"),
    ],
)
def test_a_decision_that_cannot_hold_is_refused_with_its_cause(knowledge, verb, name, other, cause):
    knowledge.add(*(("a", f"{given} Keld", "is", "tall") for given in ("Al", "Bo", "Cy", "Di")))
    for earlier in (("part", "Al Keld", "Di Keld"), ("join", "Al Keld", "Bo Keld"), ("join", "Bo Keld", "Cy Keld")):
        decide(knowledge, *earlier)
    with pytest.raises(grpc.RpcError, match=cause):
        decide(knowledge, verb, name, other)
