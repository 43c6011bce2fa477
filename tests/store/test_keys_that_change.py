"""Firms that share a name, and what becomes of stored rows and decisions when keys change."""

import sqlalchemy as sa

from cocite.v1 import common_pb2
from cocite_knowledge.store import tables

FOUNDED = [("a", "Orla AG", "was founded in", "1901"), ("b", "Orla AG", "was founded in", "1903")]
SISTER = ("c", "Orla Ltd", "was founded in", "1975")


def accepted(knowledge):
    return {fact.object for fact in knowledge.facts() if fact.status == common_pb2.FACT_STATUS_ACCEPTED}


def test_a_legal_form_tells_firms_apart_only_where_there_are_two(knowledge):
    knowledge.add(FOUNDED[0], ("b", "Orla", "was founded in", "1901"))
    assert knowledge.fact("1901").origin_count == 2
    before = knowledge.rows()

    knowledge.put("lease", "Orla AG supplies Orla Ltd. Orla Ltd was founded in 1975.")
    assert accepted(knowledge) == {"1901", "1975", "Orla Ltd."}

    knowledge.another().call("LoadInputs", records=knowledge.dump())

    knowledge.remove("lease")
    assert knowledge.rows() == before


def test_a_decision_follows_its_conflict_and_can_be_undone(knowledge):
    knowledge.add(*FOUNDED)
    [conflict] = knowledge.conflicts()
    knowledge.call("ResolveConflict", conflict_id=conflict.id, keep_fact_id=knowledge.fact("1903").id)

    knowledge.add(SISTER)
    [moved] = knowledge.conflicts()
    assert moved.id != conflict.id
    assert moved.resolution.by_person
    assert accepted(knowledge) == {"1903", "1975"}

    knowledge.call("ResolveConflict", conflict_id=moved.id, undo=True)
    assert not knowledge.conflicts()[0].resolution.by_person


def test_an_older_version_has_its_keys_and_words_made_again(knowledge):
    knowledge.add(*FOUNDED)
    before = knowledge.rows()
    with knowledge.database.write() as connection:
        connection.execute(sa.update(tables.entity_words).values(word=tables.entity_words.c.word + "?"))
        connection.execute(sa.update(tables.claims).values(object_key="stale"))
        connection.execute(sa.update(tables.collections).values(keys_version=0))
    assert knowledge.rows() == before


def test_an_acronym_is_its_name_while_the_collection_gives_it_one_meaning(knowledge):
    knowledge.put("minutes", "Tom Ek chairs the PSB. The PSB fined Orla. The PSB fined Senna.")
    knowledge.put("report", "Tom Ek chairs the Port Safety Board (PSB).")
    assert knowledge.fact("chairs").origin_count == 2
    assert "Port Safety Board" in {row["name"] for row in knowledge.rows()["knowledge_entities"]}
    knowledge.put("other", "The Public Seed Bank (PSB) opened.")
    assert [fact.origin_count for fact in knowledge.facts() if fact.predicate == "chairs"] == [1, 1]


def test_a_name_joins_its_form_with_an_initial_while_both_hold_one_office_and_no_other_initial_fits(knowledge):
    def counts(predicate):
        return [fact.origin_count for fact in knowledge.facts() if predicate in fact.predicate]

    knowledge.put("herald", "Paul R. Vane is the governor of Norland. Ida K. Berg lives in Tarnby.")
    knowledge.put("radio", "Norland Gov. Paul Vane spoke at noon. Ida Berg lives in Tarnby.")
    assert (counts("governor"), counts("lives")) == ([2], [1, 1])
    knowledge.put("annals", "Paul A. Vane founded Orla.")
    assert counts("governor") == [1, 1]
