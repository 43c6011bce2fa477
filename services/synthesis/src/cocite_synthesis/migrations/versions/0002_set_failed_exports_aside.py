"""Set failed exports aside, and count the tokens spent on summaries."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("input_tokens", "output_tokens"):
        op.add_column("collections", sa.Column(name, sa.BigInteger(), server_default="0", nullable=False))
    with op.batch_alter_table("documents", schema=None) as batch_op:
        batch_op.add_column(sa.Column("export_problem", sa.Text(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("export_again_at", sa.Double(), server_default="0", nullable=False))
        batch_op.create_index("documents_by_next_export", ["export_again_at"], unique=False)
