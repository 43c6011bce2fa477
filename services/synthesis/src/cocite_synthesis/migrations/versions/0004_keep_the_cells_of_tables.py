"""Keep the cells of tables."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("passages", sa.Column("cells", sa.Text(), nullable=True))
