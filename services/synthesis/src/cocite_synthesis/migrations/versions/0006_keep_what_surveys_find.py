"""Keep what surveys find."""

import sqlalchemy as sa
from alembic import op

from cocite_runtime.database import Key, RowId

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "findings",
        sa.Column("digest", Key, nullable=False),
        sa.Column("document", RowId, nullable=False),
        sa.Column("matters", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["document"], ["documents.key"]),
        sa.PrimaryKeyConstraint("digest", "document"),
    )
    op.create_index("findings_by_document", "findings", ["document"])
