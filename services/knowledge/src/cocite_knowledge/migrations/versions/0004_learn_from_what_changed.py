"""Keep what learning needs up to date with each write, and trust by origin."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "knowledge_ballots",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("conflict_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("is_decided", sa.Boolean(), nullable=False),
        sa.Column("votes", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "conflict_id"),
        sqlite_with_rowid=True,
    )
    with op.batch_alter_table("knowledge_ballots", schema=None) as batch_op:
        batch_op.create_index(
            "knowledge_ballots_in_order", ["collection_id", "is_decided", "conflict_id"], unique=False
        )

    op.create_table(
        "knowledge_stale_subjects",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("subject_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "subject_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "knowledge_subject_usages",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("subject_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("counts", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "subject_id"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_trusts",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("origin_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("trust", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "origin_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "knowledge_usages",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column(
            "relation",
            sa.Text().with_variant(sa.Text(collation="C"), "postgresql"),
            autoincrement=False,
            nullable=False,
        ),
        sa.Column(
            "other", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), autoincrement=False, nullable=False
        ),
        sa.Column("listings", sa.BigInteger(), nullable=False),
        sa.Column("lists", sa.BigInteger(), nullable=False),
        sa.Column("shared_subjects", sa.BigInteger(), nullable=False),
        sa.Column("agreed_subjects", sa.BigInteger(), nullable=False),
        sa.Column("meetings", sa.BigInteger(), nullable=False),
        sa.Column("side_by_side", sa.BigInteger(), nullable=False),
        sa.Column("is_new", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "relation", "other"),
        sqlite_with_rowid=True,
    )
    with op.batch_alter_table("knowledge_usages", schema=None) as batch_op:
        batch_op.create_index("knowledge_usages_by_age", ["collection_id", "is_new"], unique=False)
        batch_op.create_index("knowledge_usages_by_other", ["collection_id", "other"], unique=False)

    op.add_column("knowledge_collections", sa.Column("sample_digest", sa.BigInteger(), nullable=True))
    op.drop_column("knowledge_sources", "learned_trust")
    op.add_column("knowledge_spellings", sa.Column("firm_id", sa.BigInteger(), nullable=True))
    for table, name, column, condition in (
        ("spellings", "spellings_of_firms", "firm_id", "firm_id IS NOT NULL"),
        ("facts", "facts_by_relation", "relation", "claim_count > 0"),
    ):
        where = {"sqlite_where": sa.text(condition), "postgresql_where": sa.text(condition)}
        op.create_index(f"knowledge_{name}", f"knowledge_{table}", ["collection_id", column], **where)

    # The background fills the new tables, as it derives every fact and counts every subject again.
    op.execute("UPDATE knowledge_collections SET keys_version = 0")
    op.execute("INSERT INTO knowledge_stale_subjects SELECT DISTINCT collection_id, subject_id FROM knowledge_facts")
