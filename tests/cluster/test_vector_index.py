"""The HNSW index of a large collection, against the exact scan."""

import numpy as np
import pytest
import sqlalchemy as sa

from cocite_models import local_models
from cocite_synthesis.search.indexing.embedding import VECTOR_SCALE
from cocite_synthesis.search.indexing.hnsw import HnswUpkeep, has_index
from cocite_synthesis.search.tables import documents, vectors
from tests.cluster.test_hosted_postgres import run_sql
from tests.support.retrieval import document, opened, replica

QUESTION = "Who repaired the kiln?"
SIZES = {"large": 30, "small": 2}


@pytest.fixture
def database(postgres_url):
    """No passage shares a word with the question. The even documents are nearer to it than any odd one."""
    run_sql(postgres_url, "CREATE SCHEMA extensions", "CREATE EXTENSION vector SCHEMA extensions")
    embedder, chance = local_models().embedder, np.random.default_rng(0)
    (centre,) = embedder.embed([QUESTION])
    with opened(postgres_url) as database, replica(database, idle=True) as writer:
        for name, size in SIZES.items():
            texts = [f"Item {n}." for n in range(100)]
            writer.put(name, [document(str(n), *texts, tags=(f"half{n % 2}", f"third{n % 3}")) for n in range(size)])
        with database.write() as connection:
            owners = sa.select(vectors.c.passage, documents.c.document_id).join(
                documents, documents.c.key == vectors.c.document
            )
            made = []
            for key, owner in connection.execute(owners).all():
                vector = centre + chance.standard_normal(len(centre)) * (0.1 if int(owner) % 2 else 0.04)
                scaled = (vector / np.linalg.norm(vector) * VECTOR_SCALE).round().astype("<i2")
                made.append({"wanted": key, "embedding": scaled.tobytes()})
            update = vectors.update().where(vectors.c.passage == sa.bindparam("wanted"))
            connection.execute(update.values(model=embedder.name), made)
        yield database


def indexed_after_upkeep(database):
    upkeep = HnswUpkeep(database, model := local_models().embedder.name, 1000)
    while upkeep.step():
        pass
    with database.read() as connection:
        return [name for name in SIZES if has_index(connection, model, name)]


def test_it_finds_what_the_scan_does_under_filters_and_beside_a_small_collection(database):
    assert indexed_after_upkeep(database) == ["large"]
    with (
        replica(database, idle=True, rerank_depth=0, vector_index_passages=1000) as indexed,
        replica(database, idle=True, rerank_depth=0, vector_index_passages=0) as exact,
    ):
        for name, terms in [("small", ""), *(("large", terms) for terms in ("", "tag:third0", "tag:half1", "id:7"))]:
            ours, theirs = (
                {(chunk.document_id, chunk.text) for chunk in way.search(name, QUESTION, 20, terms).chunks}
                for way in (indexed, exact)
            )
            assert (len(theirs), len(ours & theirs) >= 19) == (20, True), terms


def test_the_planner_uses_the_index_and_it_goes_with_its_collection(database):
    indexed_after_upkeep(database)
    plans = []

    @sa.event.listens_for(database.engine, "before_cursor_execute")
    def explain(_connection, cursor, statement, parameters, *_):
        if "halfvec(" in statement and statement.startswith("SELECT"):
            plans.append(str(cursor.execute(f"EXPLAIN {statement}", parameters).fetchall()))

    with replica(database, idle=True, rerank_depth=0, vector_index_passages=1000) as retrieval:
        retrieval.search("large", QUESTION)
        assert "vectors_hnsw_" in plans[0]
        retrieval.remove("large", {str(n): 2 for n in range(SIZES["large"])})
    assert indexed_after_upkeep(database) == []
