"""Find tables by their headings."""

import sqlalchemy as sa
from alembic import op

from cocite_runtime.database import Key, RowId

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "table_headings",
        sa.Column("document", RowId, sa.ForeignKey("documents.key"), primary_key=True),
        sa.Column("digest", Key, primary_key=True),
    )
    op.create_index("table_headings_by_digest", "table_headings", ["digest", "document"])
    # Indexing a document again fills the new table.
    op.execute(
        "UPDATE documents SET index_version = '0' WHERE key IN (SELECT document FROM passages WHERE cells IS NOT NULL)"
    )
