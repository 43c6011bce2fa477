import pytest

from tests.support.knowledge import claim, part

BRONZE, SILVER = 1, 2
WIRE = (
    "Keld Works acquired Sable Mills. The deal hands the northern group a second wharf and a fleet of river barges."
    " Clerks at both houses were told that no yard would close before the harvest of next year."
)
LONG = "After a contest that had run since the early spring, Keld Works acquired Sable Mills from its founders."
WEATHER = (
    "Nobody in the valley could recall a wetter season, and the ferry stayed at its moorings for nine days while the"
    " river carried fences, hives and most of the barley down to the sea."
)
GARDEN = (
    "Pruning should wait until the last frost has passed, since a fresh cut lets the cold into the wood, and a tree"
    " that has been hurt in this way will often bear nothing at all for two summers."
)


def test_copies_count_as_one_witness_however_edited_or_wrapped(knowledge):
    knowledge.put("wire", WIRE)
    knowledge.put("edited", WIRE.replace("Clerks", "Porters").replace("second", "spare"))
    knowledge.put("wrapped", f"{WEATHER}\n{WIRE}\n{GARDEN}")
    fact = knowledge.fact("Keld", "Sable")
    assert (fact.source_count, fact.origin_count, fact.tier, fact.confidence) == (3, 1, BRONZE, 0.8)

    knowledge.put("register", "Sable Mills was bought by Keld Works.")
    fact = knowledge.fact("Keld", "Sable")
    assert (fact.origin_count, fact.tier, fact.confidence) == (2, SILVER, 0.96)
    explained = knowledge.call("ExplainFact", fact_id=fact.id)
    groups = [[quote.document_id for quote in origin.evidence] for origin in explained.origins]
    assert groups == [["edited", "wire", "wrapped"], ["register"]]
    quote = explained.origins[0].evidence[-1]
    assert (quote.anchor.page, quote.start, quote.quote) == (2, len(WEATHER) + 1, "Keld Works acquired Sable Mills.")


def test_copies_are_seen_in_a_script_without_spaces(knowledge):
    wire = "凯尔德工厂周一收购了黑貂磨坊。这笔交易使北方集团得到第二座码头和一支内河驳船队。"
    wire += "两家公司的职员被告知明年秋收之前不会关闭任何一家船厂。"
    knowledge.put("wire", wire)
    knowledge.put("edited", wire.replace("职员", "工人").replace("周一", "昨天"))
    knowledge.put("own", "凯尔德工厂周一收购了黑貂磨坊。")
    knowledge.put("same", "凯尔德工厂周一收购了黑貂磨坊。")
    origins = {name: source.origin for name, source in knowledge.sources().items()}
    assert origins == {"wire": "edited", "edited": "edited", "own": "own", "same": "own"}


def test_an_origin_splits_when_the_document_that_joined_it_goes(knowledge):
    knowledge.put("first", f"Orla Venn was born in Tarsk. {WEATHER}")
    knowledge.put("second", f"Orla Venn was born in Tarsk. {GARDEN}")
    knowledge.put("digest", f"{WEATHER}\n{GARDEN}")
    assert knowledge.fact("Tarsk").origin_count == 1
    knowledge.remove("digest")
    assert knowledge.fact("Tarsk").origin_count == 2


def test_a_repeated_long_sentence_is_one_witness_and_does_not_join_its_sources(knowledge):
    knowledge.put("first", f"{WEATHER} {LONG} Orla Venn was born in Tarsk.")
    knowledge.put("second", f"{GARDEN} Orla Venn was born in Tarsk. {LONG}")
    assert knowledge.fact("Keld", "acquired", "Sable").origin_count == 1
    assert knowledge.fact("Tarsk").origin_count == 2
    assert {source.origin for source in knowledge.sources().values()} == {"first", "second"}


def test_users_join_sources_by_a_label_or_by_naming_another_source(knowledge):
    said = ("Barge 7", "price", "$40")
    knowledge.add(claim("a", *said, origin="guild"), claim("b", *said, origin="guild"), ("c", *said), ("d", *said))
    assert knowledge.fact("Barge").origin_count == 3
    assert knowledge.call("UpdateSource", id="d", origin="c").source.origin == "c"
    assert knowledge.fact("Barge").origin_count == 2
    knowledge.call("UpdateSource", id="a", origin="")
    assert knowledge.fact("Barge").origin_count == 3


@pytest.mark.parametrize("is_used_side_by_side", [False, True])
def test_a_predicate_that_means_the_same_confirms_unless_a_source_uses_both(knowledge, is_used_side_by_side):
    knowledge.add(("a", "Keld Works", "fixes", "barges"), ("b", "Keld Works", "repairs", "barges"))
    if is_used_side_by_side:
        knowledge.add(("c", "Sable Mills", "fixes", "nets"), ("c", "Sable Mills", "repairs", "sails"))
    assert [fact.origin_count for fact in knowledge.facts(subject="Keld Works")] == [2 - is_used_side_by_side] * 2


def test_a_shared_footer_is_not_copying(knowledge):
    footer = f"{WEATHER} {GARDEN}"
    knowledge.put(
        "first", f"Orla Venn was born in Tarsk. Her ledgers are due back from the binder on Friday.\n{footer}"
    )
    knowledge.put(
        "second", f"The parish book is quite clear about this matter, madam. Orla Venn was born in Tarsk.\n{footer}"
    )
    assert knowledge.fact("Tarsk").origin_count == 2


def test_a_large_group_of_copies_has_few_links_and_outlives_its_first_members(knowledge):
    def reprints(numbers):
        return [part(f"copy {n:03}", f"Paper {n} writes. {WIRE}") for n in numbers]

    knowledge.call("PutDocuments", parts=reprints(range(60)))
    links = len(knowledge.rows(with_history=True)["knowledge_copies"])
    knowledge.call("PutDocuments", parts=reprints(range(60, 120)))
    assert len(knowledge.rows(with_history=True)["knowledge_copies"]) < 2.5 * links
    for start in range(0, 40, 10):
        knowledge.remove(*(f"copy {n:03}" for n in range(start, start + 10)))
    fact = knowledge.fact("Keld", "Sable")
    assert (fact.source_count, fact.origin_count) == (80, 1)


def test_a_source_shows_what_was_set_and_how_many_share_its_origin(knowledge):
    for name in "ab":
        knowledge.put(name, f"{LONG} Orla Venn was born in Tarsk.")

    def after(name, **changes):
        source = knowledge.call("UpdateSource", id=name, **changes).source
        counts = source.origin_source_count, source.tied_copy_count, knowledge.fact("Tarsk").origin_count
        return source.set_origin, source.set_date, *counts

    assert after("a", origin="") == ("", "", 2, 0, 1)
    assert after("a", origin="no such file", date="2020") == ("no such file", "2020", 1, 1, 1)
    assert after("b", origin="b") == ("b", "", 1, 0, 2)
    assert after("a", origin="b", date="") == ("b", "", 2, 0, 1)
