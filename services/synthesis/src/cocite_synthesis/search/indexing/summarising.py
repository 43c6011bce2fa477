"""Having a language model write the summaries. Until it has, a document keeps its picked sentences."""

import logging
from typing import Any

import sqlalchemy as sa

from cocite_models.llm import (
    Blocked,
    LanguageModel,
    LanguageModelError,
    OutOfTokens,
    Rejected,
    TooLong,
    Unreadable,
    Usage,
    metered,
)
from cocite_runtime.database import Database
from cocite_runtime.errors import FailedPrecondition, Unavailable
from cocite_synthesis.search.indexing.backlog import Backlog
from cocite_synthesis.search.indexing.preparing import summary_terms
from cocite_synthesis.search.indexing.summaries import INSTRUCTIONS, shortened, summary_prompt
from cocite_synthesis.search.rows import metadata_of, next_revision
from cocite_synthesis.search.tables import collections, documents, passages, vectors

_log = logging.getLogger(__name__)


class Summarising:
    def __init__(self, database: Database, model: LanguageModel, timeout_seconds: float) -> None:
        self._database = database
        self._model = model
        self.backlog = Backlog(database, documents.c.summarised_by, model.name, lease_seconds=timeout_seconds + 5)

    def step(self) -> bool:
        with self.backlog.leased(1) as keys:
            for key in keys:
                with self._database.read() as connection:
                    document = connection.execute(documents.select().where(documents.c.key == key)).one()
                    in_order = sa.select(passages.c.text).where(passages.c.document == key).order_by("position")
                    texts = connection.scalars(in_order).all()
                with metered() as meter:
                    summary = self._written(metadata_of(document.metadata or "{}").title, list(texts)) if texts else ""
                self._store(document, summary or document.summary, meter.usage)
        return bool(keys)

    def _written(self, title: str, texts: list[str]) -> str:
        try:
            reply = self._model.generate(summary_prompt(title, texts), system=INSTRUCTIONS)
        except (Blocked, OutOfTokens, TooLong, Unreadable) as error:  # Asking again would end the same way.
            _log.warning("a document keeps its picked summary: %s", error)
            return ""
        except LanguageModelError as error:
            failure = FailedPrecondition if isinstance(error, Rejected) else Unavailable
            raise failure(f"cannot write summaries: {error}") from error
        return shortened(" ".join(reply.text.replace("\0", "").split()))

    def _store(self, document: sa.Row[Any], summary: str, usage: Usage) -> None:
        """For every document that has this content now, which may no longer include the one that was read."""
        is_same = sa.and_(
            documents.c.digest == document.digest,
            documents.c.collection == document.collection,
            documents.c.summarised_by != self._model.name,
        )
        with self._database.write(lock=document.collection) as connection:
            revision = next_revision(self._database, connection, document.collection)
            connection.execute(
                collections.update()
                .where(collections.c.name == document.collection)
                .values(
                    input_tokens=collections.c.input_tokens + usage.input_tokens,
                    output_tokens=collections.c.output_tokens + usage.output_tokens,
                )
            )
            for row in connection.execute(documents.select().where(is_same)).all():
                terms = summary_terms(row.document_id, metadata_of(row.metadata), summary, row.language)
                written = {"summary": summary, "terms": terms, "summarised_by": self._model.name, "exported_to": ""}
                connection.execute(
                    documents.update().where(documents.c.key == row.key), written | {"revision": revision}
                )
                # A reader fetches a changed document whole, and finds its vectors by their revision.
                its_own = vectors.c.passage.in_(sa.select(passages.c.key).where(passages.c.document == row.key))
                connection.execute(vectors.update().where(its_own).values(revision=revision))
