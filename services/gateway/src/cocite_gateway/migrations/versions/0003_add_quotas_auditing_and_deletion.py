"""Add quotas, the audit log and the deletion of collections, and let collections take turns in the queue."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "audit_entries",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("time", sa.Double(), nullable=False),
        sa.Column("collection", Key, nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("key", "action", "details", "outcome", "request_id")),
    )
    op.create_index("audit_entries_by_collection", "audit_entries", ["collection", "id"])
    op.create_table(
        "quotas",
        sa.Column("collection", Key, primary_key=True),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("documents", "bytes", "calls_per_minute")),
    )
    op.add_column("collections", sa.Column("state", sa.Text(), server_default="live", nullable=False))
    is_due = sa.text("due_at IS NOT NULL")
    op.drop_index("documents_due", "documents")
    op.create_index(
        "documents_due", "documents", ["collection", "due_at"], sqlite_where=is_due, postgresql_where=is_due
    )
