"""Initial."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "knowledge_aliases",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("alias", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "position"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_changes",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("fact_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("revision", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("tier", sa.SmallInteger(), nullable=False),
        sa.Column("status", sa.SmallInteger(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "fact_id", "revision"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_claims",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("source_id", sa.BigInteger(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("predicate", sa.Text(), nullable=False),
        sa.Column("object", sa.Text(), nullable=False),
        sa.Column("time", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("denied", sa.Boolean(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), nullable=False),
        sa.Column("relation", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("object_id", sa.BigInteger(), nullable=False),
        sa.Column("negated", sa.Boolean(), nullable=False),
        sa.Column("object_key", sa.Text(), nullable=False),
        sa.Column("inverted", sa.Boolean(), nullable=False),
        sa.Column("subject_type", sa.Text(), nullable=False),
        sa.Column("object_type", sa.Text(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("added_at", sa.Double(), nullable=False),
        sa.Column("passage_start", sa.BigInteger(), nullable=True),
        sa.Column("quote_start", sa.BigInteger(), nullable=False),
        sa.Column("quote", sa.Text(), nullable=False),
        sa.Column("sentence_id", sa.BigInteger(), nullable=False),
        sa.Column("narration", sa.Double(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("fact_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "id"),
        sqlite_with_rowid=True,
    )
    op.create_index("knowledge_claims_by_fact", "knowledge_claims", ["collection_id", "fact_id"], unique=False)
    op.create_index(
        "knowledge_claims_by_position", "knowledge_claims", ["collection_id", "source_id", "position"], unique=False
    )
    op.create_table(
        "knowledge_collections",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("inputs_revision", sa.BigInteger(), nullable=False),
        sa.Column("relations_revision", sa.BigInteger(), nullable=False),
        sa.Column("trust_revision", sa.BigInteger(), nullable=False),
        sa.Column("rules_digest", sa.Text(), nullable=False),
        sa.Column("keys_digest", sa.Text(), nullable=False),
        sa.Column("policy_digest", sa.Text(), nullable=False),
        sa.Column("rekey_from", sa.BigInteger(), nullable=True),
        sa.Column("learning_error", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "knowledge_conflicts",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("type", sa.SmallInteger(), nullable=False),
        sa.Column("state", sa.SmallInteger(), nullable=False),
        sa.Column("strategy", sa.SmallInteger(), nullable=False),
        sa.Column("by_person", sa.Boolean(), nullable=False),
        sa.Column("reasoning", sa.Text(), nullable=False),
        sa.Column("detected_at", sa.Double(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "id"),
        sqlite_with_rowid=True,
    )
    op.create_index(
        "knowledge_conflicts_by_state", "knowledge_conflicts", ["collection_id", "state", "id"], unique=False
    )
    op.create_table(
        "knowledge_copies",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("other_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "source_id", "other_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "knowledge_decisions",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("conflict_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("strategy", sa.SmallInteger(), nullable=False),
        sa.Column("kept", sa.Text(), nullable=False),
        sa.Column("reasoning", sa.Text(), nullable=False),
        sa.Column("decided_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "conflict_id"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_entities",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("event_count", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "id"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_entity_words",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column(
            "word", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), autoincrement=False, nullable=False
        ),
        sa.Column("entity_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "word", "entity_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "knowledge_extractions",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("not_before", sa.Double(), nullable=False),
        sa.Column("lease", sa.Text(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "source_id"),
        sqlite_with_rowid=True,
    )
    op.create_index(
        "knowledge_extractions_by_digest", "knowledge_extractions", ["collection_id", "digest"], unique=False
    )
    op.create_table(
        "knowledge_facts",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("predicate", sa.Text(), nullable=False),
        sa.Column("object", sa.Text(), nullable=False),
        sa.Column("time", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("denied", sa.Boolean(), nullable=False),
        sa.Column("subject_id", sa.BigInteger(), nullable=False),
        sa.Column("relation", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("object_id", sa.BigInteger(), nullable=False),
        sa.Column("negated", sa.Boolean(), nullable=False),
        sa.Column("object_key", sa.Text(), nullable=False),
        sa.Column("inverted", sa.Boolean(), nullable=False),
        sa.Column("pair_id", sa.BigInteger(), nullable=False),
        sa.Column("claim_count", sa.Integer(), nullable=False),
        sa.Column("source_count", sa.Integer(), nullable=False),
        sa.Column("origin_count", sa.Integer(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("tier", sa.SmallInteger(), nullable=False),
        sa.Column("status", sa.SmallInteger(), nullable=False),
        sa.Column("verdict", sa.SmallInteger(), nullable=False),
        sa.Column("conflict_id", sa.BigInteger(), nullable=True),
        sa.Column("in_open_conflict", sa.Boolean(), nullable=False),
        sa.Column("valid_from", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("valid_until", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("lapses", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "id"),
        sqlite_with_rowid=True,
    )
    op.create_index(
        "knowledge_contested_by_object",
        "knowledge_facts",
        ["collection_id", "object_id"],
        unique=False,
        sqlite_where=sa.text("status <> 1"),
        postgresql_where=sa.text("status <> 1"),
    )
    op.create_index(
        "knowledge_contested_by_subject",
        "knowledge_facts",
        ["collection_id", "subject_id"],
        unique=False,
        sqlite_where=sa.text("status <> 1"),
        postgresql_where=sa.text("status <> 1"),
    )
    op.create_index(
        "knowledge_facts_by_object", "knowledge_facts", ["collection_id", "object_id", "relation", "time"], unique=False
    )
    op.create_index("knowledge_facts_by_pair", "knowledge_facts", ["collection_id", "pair_id"], unique=False)
    op.create_index(
        "knowledge_facts_by_subject",
        "knowledge_facts",
        ["collection_id", "subject_id", "relation", "time"],
        unique=False,
    )
    op.create_table(
        "knowledge_fingerprints",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("hash", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("source_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "hash", "source_id"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "knowledge_fingerprints_by_source", "knowledge_fingerprints", ["collection_id", "source_id"], unique=False
    )
    op.create_table(
        "knowledge_judgments",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("fact_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("axiom_digest", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column(
            "judge", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), autoincrement=False, nullable=False
        ),
        sa.Column("wording_id", sa.BigInteger(), nullable=False),
        sa.Column("axiom_id", sa.Text(), nullable=False),
        sa.Column("reasoning", sa.Text(), nullable=False),
        sa.Column("score", sa.Double(), nullable=True),
        sa.Column("judged_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "fact_id", "axiom_digest", "judge"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_likenesses",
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
        sa.Column("wording_id", sa.BigInteger(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "relation", "other"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_passages",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("start", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("anchor", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "source_id", "start"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_relations",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column(
            "relation",
            sa.Text().with_variant(sa.Text(collation="C"), "postgresql"),
            autoincrement=False,
            nullable=False,
        ),
        sa.Column("spelling", sa.Text(), nullable=False),
        sa.Column("claim_count", sa.BigInteger(), nullable=False),
        sa.Column("single_object", sa.Boolean(), nullable=True),
        sa.PrimaryKeyConstraint("collection_id", "relation"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_rivals",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("conflict_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("fact_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.Column("weight", sa.Double(), nullable=False),
        sa.Column("status", sa.SmallInteger(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "conflict_id", "fact_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("knowledge_rivals_by_fact", "knowledge_rivals", ["collection_id", "fact_id"], unique=False)
    op.create_table(
        "knowledge_rulebooks",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column(
            "kind", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), autoincrement=False, nullable=False
        ),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "kind"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_sequences",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("sequence", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "source_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "knowledge_source_fields",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column(
            "field", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), autoincrement=False, nullable=False
        ),
        sa.Column(
            "value", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), autoincrement=False, nullable=False
        ),
        sa.Column("source_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "field", "value", "source_id"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "knowledge_source_fields_by_source", "knowledge_source_fields", ["collection_id", "source_id"], unique=False
    )
    op.create_table(
        "knowledge_source_settings",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("source_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("trust", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("collection_id", "source_id"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_sources",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("is_document", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("stated_date", sa.Text(), nullable=False),
        sa.Column("stated_origin", sa.Text(), nullable=False),
        sa.Column("date", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("label", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("label_id", sa.BigInteger(), nullable=True),
        sa.Column("origin_id", sa.BigInteger(), nullable=False),
        sa.Column("learned_trust", sa.Double(), nullable=True),
        sa.Column("claim_count", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "id"),
        sqlite_with_rowid=True,
    )
    op.create_index("knowledge_sources_by_label", "knowledge_sources", ["collection_id", "label_id"], unique=False)
    op.create_index("knowledge_sources_by_origin", "knowledge_sources", ["collection_id", "origin_id"], unique=False)
    op.create_table(
        "knowledge_spellings",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("term_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("uses", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "term_id", "id"),
        sqlite_with_rowid=True,
    )
    op.create_table(
        "knowledge_stale_facts",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("subject_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("fact_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "subject_id", "fact_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "knowledge_unjudged_facts",
        sa.Column("collection_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("fact_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("not_before", sa.Double(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("collection_id", "fact_id"),
        sqlite_with_rowid=True,
    )
