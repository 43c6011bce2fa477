"""Count faults of extraction."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("knowledge_extractions", sa.Column("faults", sa.Integer(), server_default="0", nullable=False))
