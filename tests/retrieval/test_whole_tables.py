"""A passage that is found leads to the whole tables of its document, and to others with their headings."""

import runpy

from alembic.migration import MigrationContext
from alembic.operations import Operations

from cocite_synthesis.model.records import Document, Passage
from cocite_synthesis.search.tables import table_headings
from cocite_text.documents import Metadata
from cocite_text.tables import Row, Table
from tests.support.retrieval import MIGRATIONS, WORDS_ONLY, opened, replica

FLEET = Table(("Boat", "Seats"), ())


def sheet(name, *boats):
    tables = [Table(FLEET.columns, (Row((boat, "4")),), number=1) for boat in boats]
    return Document(name, "v1", 1, Metadata(), [Passage(each.rows[0].text, table=each) for each in tables])


def boats_like(retrieval, boat, **options):
    [found] = retrieval.search("c", boat, 1, **options).chunks
    return [[chunk.table.rows[0].cells[0] for chunk in each.chunks] for each in found.tables.headed(FLEET.headings_key)]


def test_like_tables_are_those_of_the_collection_and_the_filter(database_url):
    with opened(database_url) as database, replica(database, **WORDS_ONLY) as retrieval:
        retrieval.put("c", [sheet("a", "Tern", "Auk"), sheet("b", "Skua")])
        retrieval.put("other", [sheet("z", "Gull")])
        assert boats_like(retrieval, "Tern") == [["Tern", "Auk"], ["Skua"]]
        assert boats_like(retrieval, "Tern", filter="id:a") == [["Tern", "Auk"]]
        retrieval.remove("c", {"b": 2})
        assert boats_like(retrieval, "Tern") == [["Tern", "Auk"]]


def test_tables_that_a_release_stored_are_found_by_their_headings(database_url):
    with opened(database_url) as database:
        with replica(database, idle=True, **WORDS_ONLY) as retrieval:
            retrieval.put("c", [sheet("a", "Tern"), sheet("b", "Skua")])
        with database.write() as connection:
            table_headings.drop(connection)
            with Operations.context(MigrationContext.configure(connection)):
                runpy.run_path(MIGRATIONS / "versions/0005_find_tables_by_their_headings.py")["upgrade"]()
    with opened(database_url) as database, replica(database, **WORDS_ONLY) as retrieval:
        assert retrieval.settle("c", 30) == 0
        assert boats_like(retrieval, "Tern") == [["Tern"], ["Skua"]]
