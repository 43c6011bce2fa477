"""Give keys a version. Every stored collection is then behind, and gets its keys again in the background."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("knowledge_collections", sa.Column("keys_version", sa.Integer(), nullable=False, server_default="0"))
