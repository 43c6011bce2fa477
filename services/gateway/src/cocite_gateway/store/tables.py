"""The gateway's tables."""

import sqlalchemy as sa

from cocite_runtime.database import Key, RowId

metadata = sa.MetaData()

collections = sa.Table(
    "collections",
    metadata,
    sa.Column("name", Key, primary_key=True),
    # That of its latest write.
    sa.Column("sequence", sa.BigInteger, nullable=False),
    # A deleted one keeps its row, so that its sequence never goes back.
    sa.Column("state", sa.Text, nullable=False, server_default="live"),
)

# A row is a document, and the job of bringing the other services up to date with it.
documents = sa.Table(
    "documents",
    metadata,
    sa.Column("collection", Key, primary_key=True),
    sa.Column("id", Key, primary_key=True),
    sa.Column("version", sa.Text, nullable=False),
    # Grows with each write and each lease, so a worker that has been overtaken can change nothing, here or elsewhere.
    sa.Column("sequence", sa.BigInteger, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("size_bytes", sa.BigInteger, nullable=False),
    # The content is lines of a JSON Lines file, not a file.
    sa.Column("is_records", sa.Boolean, nullable=False),
    # An earlier version may still be held by the other services.
    sa.Column("replaces", sa.Boolean, nullable=False),
    # JSON: what the caller said, and that together with what the file says.
    sa.Column("given_metadata", sa.Text, nullable=False),
    sa.Column("metadata", sa.Text, nullable=False),
    sa.Column("passage_count", sa.Integer, nullable=False),
    sa.Column("error", sa.Text, nullable=False),
    sa.Column("warning", sa.Text, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    # Attempts that ended in a crash or a fault, rather than in an outage.
    sa.Column("strikes", sa.Integer, nullable=False),
    # When a worker may take it: the end of a lease or of a back-off, in Unix seconds. NULL if nothing is left to do.
    sa.Column("due_at", sa.Double),
    sa.Column("updated_at", sa.Double, nullable=False),
    # That of the readers when they last read it.
    sa.Column("readers_version", sa.Integer, nullable=False, server_default="0"),
    # Of the file that it came from. Both are empty if the caller did not say.
    sa.Column("location", Key, nullable=False, server_default=""),
    sa.Column("fingerprint", Key, nullable=False, server_default=""),
    # Of a recording, while a worker transcribes it.
    sa.Column("seconds_left", sa.Integer, nullable=False, server_default="0"),
    sa.Index("documents_by_location", "collection", "location"),
    sa.Index("documents_by_fingerprint", "collection", "fingerprint"),
    sa.Index("documents_by_readers", "readers_version", "collection"),
    sa.Index("documents_by_state", "collection", "state", "id"),
    sa.Index(
        "documents_due",
        "collection",
        "due_at",
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    ),
)

# A document's bytes, in pieces so that no statement carries a whole large file.
contents = sa.Table(
    "contents",
    metadata,
    sa.Column("collection", Key, primary_key=True),
    sa.Column("document_id", Key, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("piece", sa.LargeBinary, nullable=False),
    sa.ForeignKeyConstraint(
        ["collection", "document_id"], ["documents.collection", "documents.id"], ondelete="CASCADE"
    ),
)

# The last version that was ready, for as long as a later one is not. It stays in service meanwhile.
earlier_versions = sa.Table(
    "earlier_versions",
    metadata,
    sa.Column("collection", Key, primary_key=True),
    sa.Column("id", Key, primary_key=True),
    sa.Column("version", sa.Text, nullable=False),
    sa.Column("size_bytes", sa.BigInteger, nullable=False),
    sa.Column("is_records", sa.Boolean, nullable=False),
    sa.Column("given_metadata", sa.Text, nullable=False),
    sa.ForeignKeyConstraint(["collection", "id"], ["documents.collection", "documents.id"], ondelete="CASCADE"),
)

earlier_contents = sa.Table(
    "earlier_contents",
    metadata,
    sa.Column("collection", Key, primary_key=True),
    sa.Column("document_id", Key, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("piece", sa.LargeBinary, nullable=False),
    sa.ForeignKeyConstraint(
        ["collection", "document_id"], ["earlier_versions.collection", "earlier_versions.id"], ondelete="CASCADE"
    ),
)

api_keys = sa.Table(
    "api_keys",
    metadata,
    sa.Column("name", Key, primary_key=True),
    sa.Column("secret_hash", sa.Text, nullable=False, unique=True),
    sa.Column("access", sa.Integer, nullable=False),
    sa.Column("collections", sa.JSON, nullable=False),
    sa.Column("calls_per_minute", sa.Integer, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
)

quotas = sa.Table(
    "quotas",
    metadata,
    sa.Column("collection", Key, primary_key=True),
    *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("documents", "bytes", "calls_per_minute")),
)

audit_entries = sa.Table(
    "audit_entries",
    metadata,
    sa.Column("id", RowId, primary_key=True),
    sa.Column("time", sa.Double, nullable=False),
    sa.Column("collection", Key, nullable=False),
    *(sa.Column(name, sa.Text, nullable=False) for name in ("key", "action", "details", "outcome", "request_id")),
    sa.Index("audit_entries_by_collection", "collection", "id"),
)
