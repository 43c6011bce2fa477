"""Disputes: what Synthesis has read and what KnowledgeTier has stored, as KnowledgeTier weighs them."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from cocite.v1 import common_pb2, knowledge_pb2, synthesis_pb2
from cocite.v1 import survey_pb2 as pb
from cocite_gateway.peers import Peers
from cocite_gateway.surveying.pace import Key
from cocite_gateway.surveying.settling import is_stored
from cocite_runtime.errors import UnknownCollection
from cocite_text.english.questions import asks_about_the_present
from cocite_text.topics import is_about
from cocite_text.values.dates import read_date
from cocite_text.values.sameness import kind_of, same_value
from cocite_text.values.value import ValueKind

_CONTESTED = (common_pb2.SIDE_STATUS_DISPUTED, common_pb2.SIDE_STATUS_OVERRULED)
_MOST_STORED = 5000
_MOST_CANDIDATES = 200
_SAME_DAYS = timedelta(days=4)
_BLANK = "___"
_KINDS = {ValueKind.DATE: pb.DISPUTE_KIND_DATE, ValueKind.TEXT: pb.DISPUTE_KIND_NAME}


@dataclass
class Contested:
    peers: Peers
    request: pb.ListDisputesRequest
    degraded: list[synthesis_pb2.Degradation] = field(default_factory=list)

    def weighed(self, read: Sequence[pb.Matter], after: Key) -> Iterator[tuple[Key, pb.Dispute | None]]:
        """None stands for a matter that turns out to be no dispute."""
        keyed = {(f"{1 - each.confidence:.4f}", name): (each, stored) for name, each, stored in self._matters(read)}
        ids = set(self.request.ids)
        for key in sorted(key for key in keyed if key > after and (key[1] in ids or not ids)):
            dispute = self._dispute(key[1], *keyed[key])
            is_open = any(side.status in _CONTESTED for side in dispute.sides)
            is_wanted = self.request.include_settled if dispute.settled else is_open
            yield key, dispute if is_wanted and len(dispute.sides) > 1 else None

    def named(self, read: Sequence[pb.Matter], wanted: str) -> pb.Dispute | None:
        return next((self._dispute(*each) for each in self._matters(read) if each[0] == wanted), None)

    def _dispute(self, name: str, matter: pb.Matter, conflict: knowledge_pb2.Conflict) -> pb.Dispute:
        weighed = weigh(self.peers, self.request, matter)
        dispute = pb.Dispute(
            id=name,
            about=matter.about,
            kind=matter.kind,
            confidence=matter.confidence,
            sides=[side for side in weighed.sides if side.status != common_pb2.SIDE_STATUS_OTHER],
            conflict_id=conflict.id,
            settled=weighed.chosen or conflict.resolution.by_person,
        )
        # Of two, the one that `settle` meets first.
        for decided in (conflict, weighed) if is_stored(dispute) else (weighed, conflict):
            if decided.HasField("decision"):
                dispute.decision.CopyFrom(decided.decision)
        return dispute

    def _matters(self, read: Sequence[pb.Matter]) -> Iterator[tuple[str, pb.Matter, knowledge_pb2.Conflict]]:
        """Each with its id, and its stored conflict or an empty one. A conflict that was also read comes once."""
        places = defaultdict(list)
        for number, matter in enumerate(read):
            for candidate in matter.candidates:
                places[candidate.evidence.document_id].append((number, candidate))
        unstored = dict(enumerate(read))
        for conflict in self._stored():
            matter = _as_a_matter(conflict)
            told = Counter(
                number
                for fact, own in zip(conflict.facts, matter.candidates, strict=True)
                for number in {n for e in fact.evidence for n, each in places[e.document_id] if _says(each, own, e)}
            )
            twins = [unstored.pop(number) for number, count in told.items() if count > 1 and number in unstored]
            for twin in twins:
                matter.candidates.extend(twin.candidates)
                matter.anchor_texts.extend(twin.anchor_texts)
                matter.about, matter.question = twin.about, twin.question
                matter.kind, matter.confidence = twin.kind, max(matter.confidence, twin.confidence)
            if twins or self._is_wanted(conflict):
                yield conflict.id, matter, conflict
        yield from ((id_of(matter), matter, knowledge_pb2.Conflict()) for matter in unstored.values())

    def _is_wanted(self, conflict: knowledge_pb2.Conflict) -> bool:
        if conflict.type == knowledge_pb2.CONFLICT_TYPE_POSSIBLE_CONTRADICTION:
            return False
        # "The rent" of two documents is seldom one rent. Where it is, the reading has found that too.
        is_imported = any(not each.end for fact in conflict.facts for each in fact.evidence)
        if not is_imported and all(fact.triplet.subject.islower() for fact in conflict.facts):
            return False
        said = (f"{each.triplet.subject} {each.triplet.predicate} {each.triplet.object}" for each in conflict.facts)
        quoted = (f"{each.title} {each.quote}" for fact in conflict.facts for each in fact.evidence)
        return not self.request.topic or is_about(self.request.topic, " ".join((*said, *quoted)))

    def _stored(self) -> Iterator[knowledge_pb2.Conflict]:
        listing, count = knowledge_pb2.ListConflictsRequest(collection=self.request.collection), 0
        while count < _MOST_STORED:
            try:
                page = self.peers.knowledge.ListConflicts(listing)
            except UnknownCollection:  # Its first document has yet to be read.
                return
            yield from (conflict for conflict in page.conflicts if len(conflict.facts) > 1)
            if not page.next_page_token:
                return
            listing.page_token, count = page.next_page_token, count + len(page.conflicts)
        reason = f"there are more than {_MOST_STORED:,}; `cocite conflicts` lists them all"
        self.degraded.append(synthesis_pb2.Degradation(missing="some stored conflicts", reason=reason))


def weigh(
    peers: Peers, request: pb.ListDisputesRequest | pb.ListTimelineRequest, matter: pb.Matter
) -> knowledge_pb2.WeighResponse:
    asked = knowledge_pb2.WeighRequest(
        collection=request.collection,
        question=matter.question,
        candidates=matter.candidates[:_MOST_CANDIDATES],
        asked=_asked(matter),
        filter=request.filter,
    )
    weighed: knowledge_pb2.WeighResponse = peers.knowledge.Weigh(asked)
    read = (each.evidence for each in matter.candidates if each.HasField("evidence"))
    places = {(each.document_id, each.start): text for each, text in zip(read, matter.anchor_texts, strict=True)}
    for witness in (witness for side in weighed.sides for witness in side.witnesses):
        witness.anchor_text = places.get((witness.document_id, witness.start), "")
    return weighed


def _asked(matter: pb.Matter) -> common_pb2.Asked:
    """Reports of the same few days tell of one moment, whatever sort of value it is."""
    dates = [read_date(each.evidence.date) for each in matter.candidates if each.HasField("evidence")]
    days = [each.first for each in dates if each and each.day]
    if days and len(days) == len(dates) and max(days) - min(days) <= _SAME_DAYS:
        return common_pb2.Asked(sort=common_pb2.VALUE_SORT_LASTING)
    return common_pb2.Asked(present=asks_about_the_present(matter.question))


def id_of(matter: pb.Matter) -> str:
    said = sorted((each.evidence.document_id, each.evidence.start, each.value) for each in matter.candidates)
    return hashlib.blake2b(repr(said).encode(), digest_size=8).hexdigest()


def _says(read: common_pb2.Candidate, stored: common_pb2.Candidate, evidence: common_pb2.Evidence) -> bool:
    is_there = read.evidence.start < evidence.end and evidence.start < read.evidence.end
    return is_there and same_value(read.value, stored.value)


def _as_a_matter(conflict: knowledge_pb2.Conflict) -> pb.Matter:
    """Its facts' values are whichever part of them differs."""
    triplets = [fact.triplet for fact in conflict.facts]
    parts = {part: getattr(triplets[0], part) for part in ("subject", "predicate", "object")}
    if len({each.negated for each in triplets}) > 1:
        values, kind = ["no" if each.negated else "yes" for each in triplets], pb.DISPUTE_KIND_YES_OR_NO
    else:
        differing = (p for p in ("object", "subject", "predicate") if len({getattr(each, p) for each in triplets}) > 1)
        part = next(differing, "time")
        values, parts[part] = [getattr(each, part) or "unknown" for each in triplets], _BLANK
        kind = _KINDS.get(kind_of(values[0]).kind, pb.DISPUTE_KIND_FIGURE)
    about = " ".join(filter(None, parts.values()))
    candidates = [common_pb2.Candidate(value=v, fact_id=f.fact_id) for v, f in zip(values, conflict.facts, strict=True)]
    return pb.Matter(about=about, question=about, kind=kind, confidence=conflict.severity, candidates=candidates)
