"""Evidence, candidates and sides, to and from their messages."""

from typing import Any

from cocite.v1 import common_pb2
from cocite.v1 import synthesis_pb2 as pb
from cocite_runtime.table_messages import table_from
from cocite_synthesis.api.search_messages import anchor_from, anchor_message, metadata_from
from cocite_synthesis.model.anchors import anchor_text, link
from cocite_synthesis.model.inquiry import KnownFact, Status
from cocite_synthesis.model.records import Chunk, Results, Summary
from cocite_synthesis.model.sources import Quote, Sources
from cocite_synthesis.model.witnesses import Asked, Candidate, Found, Side, Sort, Witness
from cocite_text.documents import Metadata
from cocite_text.values.dates import read_date

_TIERS = {common_pb2.TIER_BRONZE: "Bronze", common_pb2.TIER_SILVER: "Silver", common_pb2.TIER_GOLD: "Gold"}
_STATUSES = {status.value: status for status in Status}


def tier_from(number: "common_pb2.Tier.ValueType") -> str:
    return _TIERS.get(number, "")


def status_from(number: int) -> Status:
    """Of a fact or of a side."""
    return _STATUSES.get(number, Status.ACCEPTED)


def evidence_from(message: common_pb2.Evidence | common_pb2.Witness) -> Chunk:
    metadata = Metadata(
        title=message.title, organization=message.publisher, date=message.date, url=message.url, origin=message.origin
    )
    return Chunk(
        message.document_id,
        message.quote,
        message.version,
        metadata,
        start=message.start,
        anchor=anchor_from(message.anchor),
        has_span=message.end > 0,
    )


def fact_from(message: common_pb2.KnownFact) -> KnownFact:
    triplet = message.triplet
    return KnownFact(
        subject=triplet.subject,
        predicate=triplet.predicate,
        object=triplet.object,
        status=status_from(message.status),
        negated=triplet.negated,
        time=triplet.time,
        tier=tier_from(message.tier),
        origin_count=message.origin_count,
        source_count=message.source_count,
        conflict=message.conflict_id,
        evidence=tuple(evidence_from(evidence) for evidence in message.evidence if evidence.quote),
        id=message.fact_id,
        noun=message.noun,
        verb=message.verb,
    )


def side_from(message: common_pb2.Side) -> Side:
    return Side(
        value=message.value,
        status=status_from(message.status),
        witnesses=[Witness(evidence_from(each), each.reprint) for each in message.witnesses if each.quote],
        origin_count=message.origin_count,
        source_count=message.source_count,
        tier=tier_from(message.tier),
        distinction=message.distinction,
        fact=fact_from(message.fact) if message.HasField("fact") else None,
        time=message.time,
    )


def side_message(side: Side) -> common_pb2.Side:
    message = common_pb2.Side(
        value=_spelled(side.value),
        status=common_pb2.SideStatus.ValueType(side.status.value),
        tier=common_pb2.Tier.Value(f"TIER_{side.tier.upper() or 'UNSPECIFIED'}"),
        origin_count=side.origin_count,
        source_count=side.source_count,
        distinction=side.distinction,
        speaker=side.speaker,
        confidence=side.confidence,
        time=side.time,
    )
    for witness in side.witnesses:
        evidence = witness.evidence
        shown = {"origin": witness.origin, "url": link(evidence.metadata.url, evidence.anchor)}
        place = anchor_text(evidence.anchor)
        message.witnesses.add(
            **_fields(evidence) | shown, reprint=witness.is_reprint, anchor_text=place, label=witness.label
        )
    if (fact := side.fact) and fact.id:
        message.fact.fact_id, message.fact.conflict_id = fact.id, fact.conflict
        triplet = message.fact.triplet
        triplet.subject, triplet.predicate, triplet.object = fact.subject, fact.predicate, fact.object
        triplet.time, triplet.negated = fact.time, fact.negated
    return message


def _spelled(value: str) -> str:
    """The resolver gives a day or a month in ISO form, and a side is for people to read."""
    period = read_date(value) if "-" in value else None
    return period.spelled if period and period.iso == value else value


def found_message(found: Found) -> pb.FindAnswersResponse:
    candidates = [
        common_pb2.Candidate(
            value=each.value,
            evidence=_evidence_message(each.quote),
            confidence=each.confidence,
            distinction=each.distinction,
            held=each.held,
            probability=each.probability,
            time=_iso(each.time),
            ended=each.ended,
        )
        for each in found.candidates
    ]
    return pb.FindAnswersResponse(
        candidates=candidates,
        asked=_asked_message(found.asked),
        sentences=map(_evidence_message, found.sentences),
        reason=found.reason,
        statement=found.statement,
        steps=map(_evidence_message, found.steps),
        working=found.working,
        notes=found.notes,
        confidence=found.confidence,
        nearest=map(_evidence_message, found.nearest),
        model=found.reader,
        read=map(_span_message, found.read),
        missing=found.missing,
    )


def _span_message(chunk: Chunk) -> common_pb2.Evidence:
    return common_pb2.Evidence(document_id=chunk.document_id, start=chunk.start, end=chunk.start + len(chunk.text))


def _asked_message(asked: Asked) -> common_pb2.Asked:
    sort = common_pb2.ValueSort.ValueType(asked.sort)
    return common_pb2.Asked(time=_iso(asked.time), present=asked.present, many=asked.many, sort=sort)


def _iso(time: str) -> str:
    """A language model, or a result from elsewhere, may give any text for a time."""
    period = read_date(time)
    return period.iso if period else ""


def results_in(message: pb.FindAnswersResponse) -> Results:
    summaries = [
        Summary(s.document_id, s.text, s.version, metadata_from(s.metadata), s.score) for s in message.summaries
    ]
    chunks = [
        Chunk(
            c.document_id,
            c.text,
            c.version,
            metadata_from(c.metadata),
            c.score,
            c.start,
            anchor_from(c.anchor),
            table=table_from(c.table),
        )
        for c in message.chunks
    ]
    return Results(summaries, chunks, {each.missing: each.reason for each in message.degraded})


def found_from(message: pb.FindAnswersResponse, sources: Sources) -> Found:
    def quote(evidence: common_pb2.Evidence) -> Quote:
        return sources.place(evidence_from(evidence))

    return Found(
        [
            Candidate(c.value, quote(c.evidence), c.confidence, c.distinction, c.held, c.probability, c.time, c.ended)
            for c in message.candidates
        ],
        list(map(quote, message.sentences)),
        message.reason,
        Asked(message.asked.time, message.asked.present, message.asked.many, Sort(message.asked.sort)),
        message.statement,
        list(map(quote, message.steps)),
        message.working,
        tuple(message.notes),
        confidence=message.confidence,
        nearest=list(map(quote, message.nearest)),
        reader=message.model,
        missing=message.missing,
    )


def _evidence_message(quote: Quote) -> common_pb2.Evidence:
    return evidence_message(quote.as_evidence())


def evidence_message(evidence: Chunk) -> common_pb2.Evidence:
    message = common_pb2.Evidence(**_fields(evidence))
    message.date = _iso(message.date)
    return message


def witness_message(evidence: Chunk) -> common_pb2.Witness:
    fields = _fields(evidence)
    fields["url"] = link(evidence.metadata.url, evidence.anchor)
    return common_pb2.Witness(**fields, anchor_text=anchor_text(evidence.anchor))


def _fields(evidence: Chunk) -> dict[str, Any]:
    """Those that Evidence and Witness share."""
    metadata = evidence.metadata
    return {
        "document_id": evidence.document_id,
        "version": evidence.version,
        "title": metadata.title,
        "anchor": anchor_message(evidence.anchor),
        "start": evidence.start if evidence.has_span else 0,
        "end": evidence.start + len(evidence.text) if evidence.has_span else 0,
        "quote": evidence.text,
        "origin": metadata.origin,
        "date": metadata.date,
        "url": metadata.url,
        "publisher": metadata.organization or metadata.author,
    }
