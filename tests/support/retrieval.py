"""Retrieval on a real database, and a short way to write documents."""

from contextlib import closing, contextmanager
from pathlib import Path

import cocite_synthesis
from cocite_models import local_models
from cocite_models.llm import language_model
from cocite_runtime.database import Database
from cocite_synthesis.model.records import Document, Passage
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_text.documents import Metadata

MIGRATIONS = Path(cocite_synthesis.__file__).parent / "migrations"
WORDS_ONLY = {"search_vectors": False, "rerank_depth": 0}


@contextmanager
def opened(database_url):
    with closing(Database("synthesis", database_url, MIGRATIONS)) as database:
        database.prepare()
        yield database


@contextmanager
def replica(database, *, idle=False, **options):
    """An idle replica does no background work."""
    settings = RetrievalSettings(**options)
    with closing(Retrieval(settings, database, local_models(settings), language_model(settings))) as retrieval:
        for loop in retrieval.loops if idle else ():
            loop.stop(0)
        try:
            yield retrieval
        finally:
            for loop in retrieval.loops:
                loop.stop(30)


def document(document_id, *texts, sequence=1, **metadata):
    """Each passage is a text, or a text and its anchor."""
    passages, start = [], 0
    for text, *anchor in ((each,) if isinstance(each, str) else each for each in texts):
        passages.append(Passage(text, start, *anchor))
        start += len(text) + 1
    return Document(document_id, f"v{sequence}", sequence, Metadata(**metadata), passages)


def found(retrieval, question, collection="c", **options):
    return [chunk.document_id for chunk in retrieval.search(collection, question, **options).chunks]


def settle(retrieval, collection="c"):
    assert any(retrieval.settle(collection, 1) == 0 for _ in range(120))
