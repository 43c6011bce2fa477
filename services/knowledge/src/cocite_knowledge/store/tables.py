"""KnowledgeTier's tables. Every id but a collection's derives from content (see ids.py).

Times of the world are ISO text at their own grain, "" if unknown. Times of the clock are seconds since the epoch.
"""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    Index,
    Integer,
    MetaData,
    SmallInteger,
    Table,
    Text,
    bindparam,
    false,
    literal_column,
    text,
)
from sqlalchemy.schema import SchemaItem
from sqlalchemy.types import TypeEngine

from cocite_runtime.database import Key as Ordered

metadata = MetaData()

_Type = type[TypeEngine[Any]] | TypeEngine[Any]


def _key(name: str, kind: _Type = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(kind: _Type, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _table(name: str, *items: SchemaItem, narrow: bool = False) -> Table:
    """A table of one collection's rows. SQLite keeps a narrow one inside its primary key."""
    return Table(f"knowledge_{name}", metadata, _key("collection_id", Integer), *items, sqlite_with_rowid=not narrow)


def _index(name: str, *columns: str) -> Index:
    return Index(f"knowledge_{name}", "collection_id", *columns)


def _partial_index(name: str, column: str, where: str) -> Index:
    return Index(f"knowledge_{name}", "collection_id", column, sqlite_where=text(where), postgresql_where=text(where))


def _statement_and_key() -> list[Column[Any]]:
    return [
        *_required(Text, "subject", "predicate", "object"),
        *_required(Ordered, "time"),
        *_required(Boolean, "denied"),
        *_required(BigInteger, "subject_id"),
        *_required(Ordered, "relation"),
        *_required(BigInteger, "object_id"),
        *_required(Boolean, "negated"),
        *_required(Text, "object_key"),
        *_required(Boolean, "inverted"),
    ]


collections = Table(
    "knowledge_collections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Ordered, nullable=False, unique=True),
    # Every write raises it first, which also makes the collection's writers take turns.
    *_required(BigInteger, "revision"),
    # The revision of the last change to what learning reads, and the ones that each kind of learning has seen.
    *_required(BigInteger, "inputs_revision", "relations_revision", "trust_revision"),
    # Digests of the aliases, vocabulary and axioms; of the first two alone; and of what tiers were last derived with.
    *_required(Text, "rules_digest", "keys_digest", "policy_digest"),
    # Claims from this id on still have keys from earlier aliases or an earlier vocabulary.
    Column("rekey_from", BigInteger),
    # Of the ballots and settings that trust was last learned from.
    Column("sample_digest", BigInteger),
    # Why the last round of learning left something out.
    *_required(Text, "learning_error"),
    # The KEYS_VERSION of the code that made its keys and its index of names.
    Column("keys_version", Integer, nullable=False, server_default="0"),
    # Sources from this id on were last compared and given their origins by an earlier release.
    Column("regroup_from", BigInteger),
    sqlite_autoincrement=True,
)

# What users put in.

rulebooks = _table("rulebooks", _key("kind", Ordered), *_required(Text, "text"))

aliases = _table(
    "aliases",
    _key("position", Integer),
    *_required(Text, "name", "alias"),
)

sources = _table(
    "sources",
    _key("id"),
    *_required(Ordered, "name"),
    *_required(Boolean, "is_document"),
    # From the document's header; `details` is its whole Metadata message in JSON.
    *_required(Text, "version", "title", "url", "details", "stated_date", "stated_origin"),
    # The date and origin that count: those of `source_settings`, else those of the header.
    *_required(Ordered, "date"),
    *_required(Ordered, "label"),
    # The label's id. A document without one has the negative of its publisher's id, or else of its `text_id`.
    Column("label_id", BigInteger),
    # The least id among the sources and labels that `label_id` connects.
    *_required(BigInteger, "origin_id"),
    *_required(BigInteger, "claim_count"),
    # The least id among its copies.
    Column("text_id", BigInteger, nullable=False, server_default="0"),
    # 0 without a site, or with a label.
    Column("site_id", BigInteger, nullable=False, server_default="0"),
    # `date` is only the day on which its file was created.
    Column("is_file_date", Boolean, nullable=False, server_default=false()),
    _index("sources_by_text", "text_id"),
    _index("sources_by_label", "label_id"),
    _index("sources_by_origin", "origin_id"),
)

# Kept apart from `sources` so that it can be restored before the document arrives.
source_settings = _table(
    "source_settings",
    _key("source_id"),
    *_required(Text, "name", "origin", "date"),
    Column("trust", Double),
)

source_fields = _table(
    "source_fields",
    _key("field", Ordered),
    _key("value", Ordered),
    _key("source_id"),
    _index("source_fields_by_source", "source_id"),
    narrow=True,
)

# The last write to each document, which outlives its removal so that a late message is ignored.
sequences = _table("sequences", _key("source_id"), *_required(BigInteger, "sequence"), narrow=True)

passages = _table(
    "passages",
    _key("source_id"),
    _key("start"),
    # `anchor` is an Anchor message in JSON.
    *_required(Text, "text", "anchor"),
    # The part of a table that it is, in JSON. Empty for prose.
    Column("cells", Text, nullable=False, server_default=""),
)

claims = _table(
    "claims",
    _key("id"),
    *_required(BigInteger, "source_id"),
    *_statement_and_key(),
    *_required(Text, "subject_type", "object_type"),
    *_required(Double, "confidence"),
    *_required(BigInteger, "position"),
    *_required(Double, "added_at"),
    Column("passage_start", BigInteger),
    *_required(BigInteger, "quote_start"),
    *_required(Text, "quote"),
    *_required(BigInteger, "sentence_id"),
    *_required(Double, "narration"),
    *_required(Text, "cause"),
    *_required(BigInteger, "fact_id"),
    _index("claims_by_fact", "fact_id"),
    _index("claims_by_position", "source_id", "position"),
)

decisions = _table(
    "decisions",
    _key("conflict_id"),
    *_required(SmallInteger, "strategy"),
    # `kept` holds public fact ids, separated by spaces.
    *_required(Text, "kept", "reasoning"),
    *_required(Double, "decided_at"),
)

judgments = _table(
    "judgments",
    _key("fact_id"),
    _key("axiom_digest"),
    _key("judge", Ordered),
    # The spelling that was judged. The judgment goes when the fact's spelling changes.
    *_required(BigInteger, "wording_id"),
    *_required(Text, "axiom_id", "reasoning"),
    # NULL when the axiom does not concern the fact.
    Column("score", Double),
    *_required(Double, "judged_at"),
)

# What is derived.

facts = _table(
    "facts",
    _key("id"),
    *_statement_and_key(),
    *_required(BigInteger, "pair_id"),
    *_required(Integer, "claim_count", "source_count", "origin_count"),
    *_required(Double, "confidence"),
    *_required(SmallInteger, "tier", "status", "verdict"),
    Column("conflict_id", BigInteger),
    *_required(Boolean, "in_open_conflict"),
    *_required(Ordered, "valid_from", "valid_until"),
    *_required(Text, "lapses"),
    _index("facts_by_subject", "subject_id", "relation", "time"),
    _index("facts_by_object", "object_id", "relation", "time"),
    _index("facts_by_pair", "pair_id"),
    # Every fact meets the condition. It keeps the index from queries that do not name it, and have better ones.
    _partial_index("facts_by_relation", "relation", "claim_count > 0"),
    _partial_index("contested_by_subject", "subject_id", "status <> 1"),
    _partial_index("contested_by_object", "object_id", "status <> 1"),
)


def of_relation(name: str) -> ColumnElement[bool]:
    """The condition on facts that uses `facts_by_relation`."""
    return (facts.c.relation == name) & (facts.c.claim_count > literal_column("0"))


def of_relations(names: Iterable[str]) -> ColumnElement[bool]:
    """The same for any number. They are written out, as a statement can have only so many parameters."""
    listed = bindparam(None, sorted(names), Ordered, expanding=True, literal_execute=True)
    return facts.c.relation.in_(listed) & (facts.c.claim_count > literal_column("0"))


# Every subject and object, values included.
entities = _table(
    "entities",
    _key("id"),
    *_required(Text, "name", "type"),
    *_required(BigInteger, "event_count"),
)

entity_words = _table("entity_words", _key("word", Ordered), _key("entity_id"), narrow=True)

relations = _table(
    "relations",
    _key("relation", Ordered),
    *_required(Text, "spelling"),
    *_required(BigInteger, "claim_count"),
    # Learned, and used where the vocabulary is silent. NULL while unknown.
    Column("single_object", Boolean),
)

# How often each entity or relation is written each way, which gives it its name and type.
spellings = _table(
    "spellings",
    _key("term_id"),
    _key("id"),
    *_required(Text, "text", "type"),
    *_required(BigInteger, "uses"),
    # For a name with a legal form, the id that it has without it.
    Column("firm_id", BigInteger),
    _partial_index("spellings_of_firms", "firm_id", "firm_id IS NOT NULL"),
)

conflicts = _table(
    "conflicts",
    _key("id"),
    *_required(SmallInteger, "type", "state", "strategy"),
    *_required(Boolean, "by_person"),
    *_required(Text, "reasoning"),
    *_required(Double, "detected_at", "changed_at"),
    _index("conflicts_by_state", "state", "id"),
)

rivals = _table(
    "rivals",
    _key("conflict_id"),
    _key("fact_id"),
    *_required(Integer, "side"),
    *_required(Double, "weight"),
    *_required(SmallInteger, "status"),
    _index("rivals_by_fact", "fact_id"),
    narrow=True,
)

# For the conflicts that tell who is right. `votes` is a Ballot in JSON.
ballots = _table(
    "ballots",
    _key("conflict_id"),
    *_required(Boolean, "is_decided"),
    *_required(Text, "votes"),
    _index("ballots_in_order", "is_decided", "conflict_id"),
)

trusts = _table("trusts", _key("origin_id"), *_required(Double, "trust"), narrow=True)

# How claims use a relation, or two side by side: the sums of what `subject_usages` holds in JSON for each subject.
usages = _table(
    "usages",
    _key("relation", Ordered),
    # Empty, or the greater of two relations.
    _key("other", Ordered),
    *_required(BigInteger, "listings", "lists", "shared_subjects", "agreed_subjects", "meetings", "side_by_side"),
    # Nothing has been learned from these counts yet.
    *_required(Boolean, "is_new"),
    _index("usages_by_age", "is_new"),
    _index("usages_by_other", "other"),
)

subject_usages = _table("subject_usages", _key("subject_id"), *_required(Text, "counts"))

# Each change of a fact's tier or status. Reasons quote nothing, and the rows go with the fact.
changes = _table(
    "changes",
    _key("fact_id"),
    _key("revision"),
    *_required(SmallInteger, "tier", "status"),
    *_required(Text, "reason"),
    *_required(Double, "changed_at"),
)

# A sample of each document's shingles, through which its possible copies are found. See copies.py.
fingerprints, spare_fingerprints = (
    _table(
        name,
        _key("hash"),
        _key("source_id"),
        # How many fingerprints the document has.
        *_required(Integer, "total"),
        _index(f"{name}_by_source", "source_id"),
        narrow=True,
    )
    for name in ("fingerprints", "spare_fingerprints")
)

# Enough links to hold each group of copies together, stored both ways round.
copies = _table("copies", _key("source_id"), _key("other_id"), narrow=True)

# Pairs of relations that could confirm each other, stored both ways round, with the entailment model's answer.
likenesses = _table(
    "likenesses",
    _key("relation", Ordered),
    _key("other", Ordered),
    # The two spellings that were compared.
    *_required(BigInteger, "wording_id"),
    # 0 unless they are alike.
    *_required(Double, "score"),
)

# Background work.

# One row for each document, saying what its claims were extracted with.
extractions = _table(
    "extractions",
    _key("source_id"),
    # Empty until the present version has been read.
    *_required(Ordered, "digest"),
    # Nobody starts on it before this time: it is leased, or waits to be tried again.
    *_required(Double, "not_before"),
    *_required(Text, "lease", "error"),
    *_required(BigInteger, "size"),
    # The attempts in a row that ended in a crash or a fault, rather than in an outage.
    Column("faults", Integer, nullable=False, server_default="0"),
    _index("extractions_by_digest", "digest"),
)

# A language model's reading of a passage, kept so that it is paid for once. See replies.py.
replies = _table(
    "replies",
    _key("source_id"),
    _key("passage_id"),
    _key("extractor", Ordered),
    *_required(Text, "reply"),
    *_required(Integer, "failures"),
    *_required(Text, "limits", "problem"),
)

spending = _table("spending", _key("job", Ordered), *_required(BigInteger, "input_tokens", "output_tokens"))

# Facts to derive again, because trust, an origin, a relation's shape or a setting has changed.
stale_facts = _table("stale_facts", _key("subject_id"), _key("fact_id"), narrow=True)

# Subjects whose claims or origins have changed since their usage was counted.
stale_subjects = _table("stale_subjects", _key("subject_id"), narrow=True)

# Facts that lack only the judge's word for Gold.
unjudged_facts = _table(
    "unjudged_facts",
    _key("fact_id"),
    *_required(Integer, "attempts"),
    *_required(Double, "not_before"),
    *_required(Text, "error"),
)
