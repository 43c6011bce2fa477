"""The columns of each list."""

from cocite.v1.gateway_pb2 import AuditEntry, Document, Key
from cocite.v1.knowledge_pb2 import Fact, NameDecision, SimilarFact, Source
from cocite_cli.views.screen import Span
from cocite_cli.views.words import badge, label, moment, predicate, when

Row = dict[str, Span]


def fact(fact: Fact) -> Row:
    return {
        "id": (fact.id, "dim"),
        "subject": fact.subject,
        "predicate": predicate(fact),
        "object": fact.object,
        "time": when(fact),
        "tier": badge(fact, "tier"),
        "status": badge(fact, "status"),
        "conf.": f"{fact.confidence:.2f}",
        "origins": str(fact.origin_count),
    }


def similar_fact(match: SimilarFact) -> Row:
    return {"alike": f"{match.similarity:.2f}", **fact(match.fact)}


def source(source: Source) -> Row:
    return {
        "source": source.id,
        "kind": "document" if source.is_document else "imported",
        "origin": (source.origin, "dim" if source.origin == source.id else ""),
        "date": source.date,
        "claims": str(source.claim_count),
        "trust": f"{source.trust:.2f}" + (" (set)" if source.trust_set_by_user else ""),
    }


def name_decision(decision: NameDecision) -> Row:
    return {
        "name": decision.name,
        "is": "joined to" if decision.joined else "parted from",
        "other": decision.other,
        "time": moment(decision.time),
        "reason": decision.reasoning,
        "id": decision.id,
    }


def document(document: Document) -> Row:
    return {
        "document": document.id,
        "state": badge(document, "state"),
        "passages": str(document.passage_count),
        "date": document.metadata.date,
        "title": document.metadata.title,
        "problem": document.error or document.warning,
    }


def audit_entry(entry: AuditEntry) -> Row:
    return {
        "time": moment(entry.time),
        "key": entry.key,
        "collection": entry.collection,
        "action": entry.action,
        "outcome": entry.outcome or "unknown",
        "details": entry.details,
    }


def key(key: Key) -> Row:
    return {
        "name": key.name,
        "access": label(key, "access"),
        "collections": ", ".join(key.collections),
        "calls a minute": str(key.calls_per_minute or "default"),
        "created": moment(key.create_time),
    }
