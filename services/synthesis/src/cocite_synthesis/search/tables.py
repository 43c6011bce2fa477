"""The tables of Synthesis. All belong to retrieval: generation keeps nothing."""

import sqlalchemy as sa

from cocite_runtime.database import Key, RowId
from cocite_synthesis.search.vector_column import Embedding

metadata = sa.MetaData()

collections = sa.Table(
    "collections",
    metadata,
    sa.Column("name", Key, primary_key=True),
    # Every write takes the next revision and stamps its rows, so a reader can fetch just what changed.
    sa.Column("revision", sa.BigInteger, nullable=False),
    # Spent on summaries.
    sa.Column("input_tokens", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("output_tokens", sa.BigInteger, nullable=False, server_default="0"),
)

# A removed document keeps a row, to refuse late messages. It holds a hash of the id and nothing of the content.
documents = sa.Table(
    "documents",
    metadata,
    sa.Column("key", RowId, primary_key=True),
    sa.Column("collection", Key, nullable=False),
    sa.Column("id_digest", Key, nullable=False),
    sa.Column("sequence", sa.BigInteger, nullable=False),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("document_id", sa.Text),  # NULL once removed.
    sa.Column("version", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("metadata", sa.Text, nullable=False),
    sa.Column("digest", Key, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("terms", sa.LargeBinary, nullable=False),
    sa.Column("summarised_by", Key),  # The language model; "" for picked sentences; NULL once removed.
    sa.Column("exported_to", Key, nullable=False),  # The Vertex AI Search data store that has this revision.
    sa.Column("exported_passages", sa.Integer, nullable=False, server_default="0"),  # At most this many are there.
    sa.Column("export_problem", sa.Text, nullable=False, server_default=""),  # Why the store lacks it after all.
    sa.Column("export_again_at", sa.Double, nullable=False, server_default="0"),
    sa.Column("leased_until", sa.Double, nullable=False, server_default="0"),
    sa.Index("documents_by_next_export", "export_again_at"),
    sa.Column("index_version", Key, server_default="1"),  # Of the code that made its terms; NULL once removed.
    sa.Index("documents_by_index_version", "index_version", "collection"),
    sa.Index("documents_by_id", "id_digest", unique=True),
    sa.Index("documents_by_revision", "collection", "revision"),
    sa.Index("documents_by_content", "digest"),
    sa.Index("documents_by_summariser", "summarised_by", "collection"),
    sa.Index("documents_by_export", "exported_to", "collection"),
)

fields = sa.Table(
    "fields",
    metadata,
    sa.Column("document", RowId, sa.ForeignKey("documents.key"), primary_key=True),
    sa.Column("field", Key, primary_key=True),
    sa.Column("value", Key, primary_key=True),
    sa.Column("collection", Key, nullable=False),
    sa.Index("fields_by_value", "collection", "field", "value", "document"),
)

passages = sa.Table(
    "passages",
    metadata,
    sa.Column("key", RowId, primary_key=True),
    sa.Column("document", RowId, sa.ForeignKey("documents.key"), nullable=False),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("start", sa.BigInteger, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("anchor", sa.Text, nullable=False),
    sa.Column("terms", sa.LargeBinary, nullable=False),
    sa.Column("links", sa.LargeBinary, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("cells", sa.Text),  # The part of a table that it is, in JSON. NULL for prose.
    sa.Index("passages_in_order", "document", "position", unique=True),
    # A vector that is still being made must never land on a later passage with the same key.
    sqlite_autoincrement=True,
)

# Which documents have a table with the same headings, in one collection.
table_headings = sa.Table(
    "table_headings",
    metadata,
    sa.Column("document", RowId, sa.ForeignKey("documents.key"), primary_key=True),
    sa.Column("digest", Key, primary_key=True),
    sa.Index("table_headings_by_digest", "digest", "document"),
)

# One row for each passage. A row whose model is not the configured one is work to do.
vectors = sa.Table(
    "vectors",
    metadata,
    sa.Column("passage", RowId, sa.ForeignKey("passages.key", ondelete="CASCADE"), primary_key=True),
    sa.Column("document", RowId, nullable=False),
    sa.Column("collection", Key, nullable=False),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("model", Key, nullable=False),
    sa.Column("leased_until", sa.Double, nullable=False, server_default="0"),
    sa.Column("embedding", Embedding),  # NULL for a language that the model does not know.
    sa.Index("vectors_by_model", "model", "collection"),
    sa.Index("vectors_by_revision", "collection", "revision"),
)

# What one step of a survey found, with a row for each document that it read. All go when any of those changes.
findings = sa.Table(
    "findings",
    metadata,
    sa.Column("digest", Key, primary_key=True),
    sa.Column("document", RowId, sa.ForeignKey("documents.key"), primary_key=True),
    sa.Column("matters", sa.Text),  # In JSON, in one of the step's rows.
    sa.Index("findings_by_document", "document"),
)
