"""Keep the cells of tables."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("knowledge_passages", sa.Column("cells", sa.Text(), server_default="", nullable=False))
