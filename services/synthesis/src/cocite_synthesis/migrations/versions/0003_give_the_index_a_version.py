"""Give the index a version. What is stored so far is version 1."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    op.add_column("documents", sa.Column("index_version", key, server_default="1"))
    op.execute("UPDATE documents SET index_version = NULL WHERE document_id IS NULL")
    op.create_index("documents_by_index_version", "documents", ["index_version", "collection"])
