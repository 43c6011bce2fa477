import pytest
import sqlalchemy as sa

from cocite_runtime.errors import FailedPrecondition
from cocite_synthesis.search import tables
from cocite_synthesis.search.indexing.backlog import Backlog
from tests.support.retrieval import document, found, settle

DOCTOR = document("doctor", "The physician treated an ill child.")
BOAT = document("boat", "The ferry left the harbour at dawn.")
GERMAN = document("german", "Der Arzt hat das kranke Kind in der Stadt behandelt.")


def test_words_work_at_once_and_meaning_follows(start):
    idle = start(idle=True)
    idle.put("c", [DOCTOR, BOAT])
    assert (idle.pending("c"), idle.pending("d")) == (2, 0)
    assert (found(idle, "physician"), found(idle, "doctor helps sick kid")) == (["doctor"], [])
    settle(start())
    assert found(idle, "doctor helps sick kid") == ["doctor"]


def test_only_changed_passages_wait_for_a_new_vector(start):
    working = start()
    working.put("c", [document("a", DOCTOR.passages[0].text, "The mill turns.")])
    settle(working)
    working.loops[0].stop(30)
    working.put("c", [document("a", "A new opening.", DOCTOR.passages[0].text, sequence=2, author="Orr")])
    assert working.pending("c") == 1
    assert [chunk.start for chunk in working.search("c", "doctor helps sick kid").chunks] == [15]


def test_a_language_that_the_model_does_not_know_gets_no_vector(start, database):
    retrieval = start()
    retrieval.put("c", [GERMAN])
    settle(retrieval)
    with database.read() as connection:
        assert connection.execute(tables.vectors.select()).one().embedding is None
    assert found(retrieval, "Wer hat das Kind behandelt?") == ["german"]


def test_vectors_of_another_model_are_ignored_and_made_again(start, database):
    first = start()
    first.put("c", [DOCTOR, BOAT])
    settle(first)
    first.loops[0].stop(30)
    with database.write() as connection:
        connection.execute(tables.vectors.update().values(model="an-older-model", embedding=b"\1\0\2\0"))
    second = start()
    assert (second.pending("c"), found(second, "doctor helps sick kid")) == (2, [])
    settle(second)
    assert found(second, "doctor helps sick kid") == ["doctor"]


def test_without_its_models_search_goes_by_words_and_says_so(start, tmp_path):
    working = start()
    working.put("c", [DOCTOR, document("twin", DOCTOR.passages[0].text)])
    settle(working)
    working.loops[0].stop(30)
    offline = start(offline=True, model_cache=tmp_path / "no-models")
    results = offline.search("c", "physician")
    assert (len(results.chunks), set(results.degraded)) == (2, {"embedding model", "reranking model"})
    offline.put("c", [BOAT])
    with pytest.raises(FailedPrecondition, match="COCITE_SEARCH_VECTORS=false"):
        settle(offline)


def test_leased_rows_go_to_one_worker_until_the_lease_runs_out(start, database):
    start(idle=True).put("c", [DOCTOR, BOAT])
    patient, dead = (Backlog(database, tables.vectors.c.model, "m", seconds) for seconds in (600, -1))
    lost = dead._take(1)
    with patient.leased(5) as taken, patient.leased(5) as left:
        assert (len(lost), len(taken), left) == (1, 2, [])


def test_collections_take_turns(start, database):
    idle = start(idle=True)
    idle.put("large", [DOCTOR, BOAT, GERMAN])
    idle.put("small", [DOCTOR])
    backlog = Backlog(database, tables.vectors.c.model, "m", 600)
    with database.read() as connection:
        owners = dict(connection.execute(sa.select(tables.vectors.c.passage, tables.vectors.c.collection)).all())
    assert [owners[key] for _ in range(5) for key in backlog._take(1)] == ["large", "small", "large", "large"]


def test_an_index_of_another_version_is_made_again(start, database):
    idle = start(idle=True)
    idle.put("c", [DOCTOR, BOAT])
    idle.remove("c", {"boat": 5})
    with database.write() as connection:
        connection.execute(tables.passages.update().values(terms=b""))
        connection.execute(tables.documents.update().where(tables.documents.c.sequence < 5).values(index_version="0"))
    assert found(idle, "physician") == []
    settle(start())
    with database.read() as connection:
        assert connection.execute(tables.passages.select()).one().terms
    assert found(idle, "physician") == ["doctor"]
