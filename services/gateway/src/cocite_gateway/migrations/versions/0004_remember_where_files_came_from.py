"""Remember which file each document came from, and how much of a recording is left to transcribe."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    for name in ("location", "fingerprint"):
        op.add_column("documents", sa.Column(name, Key, server_default="", nullable=False))
        op.create_index(f"documents_by_{name}", "documents", ["collection", name])
    op.add_column("documents", sa.Column("seconds_left", sa.Integer(), server_default="0", nullable=False))
