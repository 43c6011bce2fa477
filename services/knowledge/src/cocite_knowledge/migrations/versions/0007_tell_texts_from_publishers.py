"""Tell a source's text from its publisher, and keep every holder of a fingerprint.

Stored collections keep their origins until the background has compared their texts again.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("knowledge_collections", sa.Column("regroup_from", sa.BigInteger()))
    op.add_column("knowledge_sources", sa.Column("text_id", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("knowledge_sources", sa.Column("site_id", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column(
        "knowledge_sources", sa.Column("is_file_date", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_index("knowledge_sources_by_text", "knowledge_sources", ["collection_id", "text_id"])
    op.create_table(
        "knowledge_spare_fingerprints",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("hash", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("source_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "hash", "source_id"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "knowledge_spare_fingerprints_by_source", "knowledge_spare_fingerprints", ["collection_id", "source_id"]
    )
    op.execute("UPDATE knowledge_sources SET text_id = CASE WHEN is_document THEN origin_id ELSE id END")
    op.execute("UPDATE knowledge_collections SET regroup_from = 0")
    op.execute("DELETE FROM knowledge_fingerprints")
    op.execute("DELETE FROM knowledge_copies")
