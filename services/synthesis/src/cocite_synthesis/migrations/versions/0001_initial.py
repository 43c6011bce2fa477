"""Documents, their passages and filter fields, and vectors."""

import sqlalchemy as sa
from alembic import op

from cocite_runtime.database import Key, RowId
from cocite_synthesis.search.vector_column import Embedding

revision = "0001"
down_revision = None


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.execute("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public")
    op.create_table(
        "collections",
        sa.Column("name", Key, nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "documents",
        sa.Column("key", RowId, nullable=False),
        sa.Column("collection", Key, nullable=False),
        sa.Column("id_digest", Key, nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("document_id", sa.Text(), nullable=True),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("metadata", sa.Text(), nullable=False),
        sa.Column("digest", Key, nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("terms", sa.LargeBinary(), nullable=False),
        sa.Column("summarised_by", Key, nullable=True),
        sa.Column("exported_to", Key, nullable=False),
        sa.Column("exported_passages", sa.Integer(), server_default="0", nullable=False),
        sa.Column("leased_until", sa.Double(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index("documents_by_content", "documents", ["digest"], unique=False)
    op.create_index("documents_by_export", "documents", ["exported_to", "collection"], unique=False)
    op.create_index("documents_by_id", "documents", ["id_digest"], unique=True)
    op.create_index("documents_by_revision", "documents", ["collection", "revision"], unique=False)
    op.create_index("documents_by_summariser", "documents", ["summarised_by", "collection"], unique=False)
    op.create_table(
        "fields",
        sa.Column("document", RowId, nullable=False),
        sa.Column("field", Key, nullable=False),
        sa.Column("value", Key, nullable=False),
        sa.Column("collection", Key, nullable=False),
        sa.ForeignKeyConstraint(["document"], ["documents.key"]),
        sa.PrimaryKeyConstraint("document", "field", "value"),
    )
    op.create_index("fields_by_value", "fields", ["collection", "field", "value", "document"], unique=False)
    op.create_table(
        "passages",
        sa.Column("key", RowId, nullable=False),
        sa.Column("document", RowId, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("start", sa.BigInteger(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("anchor", sa.Text(), nullable=False),
        sa.Column("terms", sa.LargeBinary(), nullable=False),
        sa.Column("links", sa.LargeBinary(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["document"], ["documents.key"]),
        sa.PrimaryKeyConstraint("key"),
        sqlite_autoincrement=True,
    )
    op.create_index("passages_in_order", "passages", ["document", "position"], unique=True)
    op.create_table(
        "vectors",
        sa.Column("passage", RowId, nullable=False),
        sa.Column("document", RowId, nullable=False),
        sa.Column("collection", Key, nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("model", Key, nullable=False),
        sa.Column("leased_until", sa.Double(), server_default="0", nullable=False),
        sa.Column("embedding", Embedding(), nullable=True),
        sa.ForeignKeyConstraint(["passage"], ["passages.key"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("passage"),
    )
    op.create_index("vectors_by_model", "vectors", ["model", "collection"], unique=False)
    op.create_index("vectors_by_revision", "vectors", ["collection", "revision"], unique=False)
