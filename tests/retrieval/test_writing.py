import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from cocite_runtime.errors import NotFound
from cocite_synthesis.search import tables
from tests.support.retrieval import WORDS_ONLY, document, found, settle

WORDS = ["weir", "mill", "tide", "salt", "rope", "of", "the", "Norvane", "Ilse Marrowby", "Tessaly"]


@pytest.mark.filterwarnings("ignore:Did not recognize type 'halfvec'")
def test_the_migrations_build_the_declared_tables(database):
    with database.read() as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": False})
        assert compare_metadata(context, tables.metadata) == []


def test_a_new_version_replaces_the_old_whole(by_words):
    by_words.put("c", [document("a", "The weir holds.", "The mill turns.", author="Orr")])
    assert found(by_words, "mill") == ["a"]
    by_words.put("c", [document("a", "The weir broke.", sequence=2)])
    assert found(by_words, "mill") == found(by_words, "weir", filter="author:Orr") == []
    assert [chunk.text for chunk in by_words.search("c", "weir").chunks] == ["The weir broke."]


def test_late_and_repeated_messages_change_nothing(by_words):
    old, new = document("a", "Old weir.", sequence=1), document("a", "New weir.", sequence=3)
    by_words.put("c", [new, old])
    by_words.put("c", [old])
    by_words.remove("c", {"a": 2})
    by_words.put("c", [new])
    assert [chunk.text for chunk in by_words.search("c", "weir").chunks] == ["New weir."]


def test_a_removal_beats_the_document_that_it_overtook_but_not_a_later_one(by_words):
    by_words.remove("c", {"a": 2})
    for sequence, expected in ((1, []), (2, []), (3, ["a"])):
        by_words.put("c", [document("a", "The weir holds.", sequence=sequence)])
        assert found(by_words, "weir") == expected


def test_thousands_are_added_and_removed_in_one_call(by_words):
    by_words.put("c", (document(str(number), "Weir.") for number in range(2002)))
    by_words.remove("c", {str(number): 2 for number in range(2001)})
    assert found(by_words, "weir") == ["2001"]


def test_a_removed_document_leaves_nothing_in_any_table_or_replica(start, database):
    writer, reader = start(), start(idle=True)
    writer.put("c", [document("zorblat.txt", "Zorblat kept the weir.", author="Zorblat"), document("b", "A mill.")])
    settle(writer)
    assert found(reader, "Zorblat")[0] == "zorblat.txt"
    writer.remove("c", {"zorblat.txt": 2})
    assert "zorblat" not in repr(reader.search("c", "Zorblat kept the weir")).lower()
    with pytest.raises(NotFound):
        reader.chunk_at("c", "zorblat.txt", 0)
    with database.read() as connection:
        stored = {name: connection.execute(sa.select(table)).all() for name, table in tables.metadata.tables.items()}
    assert "zorblat" not in repr([tuple(row) for rows in stored.values() for row in rows]).lower()
    assert len(stored["passages"]) == len(stored["vectors"]) == 1


@pytest.mark.parametrize("seed", range(2))
def test_any_history_searches_like_a_fresh_store_of_the_survivors(start, seed):
    retrieval, chance, survivors = start(rerank_depth=0), random.Random(seed), {}

    def text():
        return " ".join(chance.choices(WORDS, k=chance.randint(2, 6)))

    for sequence in range(1, 41):
        name = chance.choice("abcdef")
        if chance.random() < 0.3:
            survivors.pop(name, None)
            retrieval.remove("c", {name: sequence})
        else:
            texts = [chance.choice(["The salt tide.", text()]) for _ in range(chance.randint(1, 3))]
            survivors[name] = document(name, *texts, sequence=sequence, title=chance.choice(WORDS))
            retrieval.put("c", [survivors[name]])
        retrieval.search("c", text())  # Keeps the index in memory following along.
    retrieval.put("fresh", chance.sample(list(survivors.values()), len(survivors)))
    settle(retrieval, "c")
    settle(retrieval, "fresh")
    for question in [*WORDS, "Who kept the Norvane mill?"]:
        assert retrieval.search("c", question) == retrieval.search("fresh", question)
    assert found(retrieval, "salt tide")


def test_a_search_during_writes_sees_whole_versions(start):
    replicas = [start(**WORDS_ONLY) for _ in range(2)]
    replicas[0].put("c", [document("a", "weir 0", "weir 0", sequence=0)])

    def write_then_search(sequence):
        retrieval = replicas[sequence % 2]
        retrieval.put("c", [document("a", f"weir {sequence}", f"weir {sequence}", sequence=sequence)])
        first, second = retrieval.search("c", "weir").chunks
        return first.text == second.text and int(first.version[1:]) >= sequence

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(write_then_search, range(1, 41)))


def test_a_collection_pushed_out_of_memory_is_read_again(start):
    retrieval = start(search_cache_passages=1, **WORDS_ONLY)
    for collection in "cd":
        retrieval.put(collection, [document(collection, "The weir holds.")])
    assert [found(retrieval, "weir", collection) for collection in "cdc"] == [["c"], ["d"], ["c"]]
