"""Having KnowledgeTier weigh the answers to a question, and Synthesis look for more witnesses of the graph's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from cocite.v1 import common_pb2, knowledge_pb2, resolver_pb2, synthesis_pb2
from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.asking.graph import Findings, is_outage
from cocite_gateway.asking.unworded import items_of
from cocite_gateway.peers import Peers
from cocite_runtime import calls
from cocite_runtime.errors import ServiceError
from cocite_text.english.personal_names import personal_name

_MOST_SIDES = 20
_MOST_CORROBORATED = 3  # A longer list is weighed as it is.
_LEAST_FOR_AN_ITEM = 0.7
_JOINT = re.compile(r",? and |, ")
_SHARE_FOR_CORROBORATING = 0.5
_LONGEST_SECONDS = 120.0


@dataclass
class Weighing:
    """One question's. An outage leaves the sides empty, and Synthesis then groups by the origins that sources state."""

    peers: Peers
    request: pb.AskRequest
    findings: Findings
    seconds: float
    sides: Sequence[common_pb2.Side] = field(default_factory=list)

    def of_graph(self, result: resolver_pb2.AnswerResult) -> None:
        items = items_of(result)[:_MOST_SIDES]
        is_count = result.wanted in (resolver_pb2.WANTED_COUNT, resolver_pb2.WANTED_OCCURRENCES)
        if not items or is_count or result.beneficiaries or not self._may_change(items):
            return
        plan = self.findings.plan or resolver_pb2.QueryPlan()
        # A cell holds its row's one value, though the vocabulary may not know its column.
        is_cell = any(evidence.anchor.column for item in items for fact in item.facts for evidence in fact.evidence)
        asked = common_pb2.Asked(many=plan.all_answers and not result.values and not (is_cell and len(items) == 1))
        candidates = [
            common_pb2.Candidate(value=item.canonical_name, fact_id=fact.fact_id, entity_id=item.entity_id)
            for item in items
            for fact in item.facts
        ]
        is_plain = len(items) <= _MOST_CORROBORATED and len(plan.path) <= 1 and not plan.constraints.pick
        if is_plain and self.findings.has_documents and not self.request.quick and (found := self._corroborate(items)):
            asked.time, asked.present = found.asked.time, found.asked.present
            candidates += _as_items(found.candidates, items) if asked.many else found.candidates
        self.weigh(candidates, asked)

    def tell_origins(self, found: synthesis_pb2.FindAnswersResponse) -> None:
        """Gives each quoted chunk its origin, so that the sentences of an open answer can have their counts."""
        if len({each.document_id for each in found.sentences}) < 2:
            return
        apart = replace(self, findings=replace(self.findings, notes=[], trace=[]))
        quotes = [common_pb2.Candidate(value="quoted", evidence=each) for each in found.sentences]
        apart.weigh(quotes, common_pb2.Asked(many=True))
        origins = {witness.document_id: witness.origin for side in apart.sides for witness in side.witnesses}
        for chunk in found.chunks:
            chunk.metadata.origin = origins.get(chunk.document_id, chunk.metadata.origin)

    def weigh(
        self,
        candidates: Sequence[common_pb2.Candidate],
        asked: common_pb2.Asked,
        read_by_model: Sequence[common_pb2.Evidence] = (),
    ) -> None:
        if not candidates:
            return
        request = self.request
        weigh = knowledge_pb2.WeighRequest(
            collection=request.collection,
            question=request.question,
            candidates=candidates,
            asked=asked,
            filter=request.filter,
            as_of=request.as_of,
            read_by_model=read_by_model,
        )
        if any(each.missing == "knowledge" for each in self.findings.degraded):
            return  # It has had its share of the deadline.
        try:
            weighed = self.peers.knowledge.Weigh(weigh, timeout=calls.seconds_left(2 * self.seconds) / 2)
        except ServiceError as error:
            self._do_without("knowledge", error)
            return
        self.sides = weighed.sides
        self.findings.trace.append(f"WEIGH: {len(candidates)} candidates, {len(weighed.sides)} sides")
        if count := weighed.sources_left_out:
            sources = (
                "1 more source speaks of this, but lies"
                if count == 1
                else f"{count} more sources speak of this, but lie"
            )
            self.findings.notes.append(f"{sources} outside {_limits_of(request)}.")

    def _may_change(self, items: Sequence[resolver_pb2.AnswerItem]) -> bool:
        """Imported claims that the result lists in full have been weighed already."""
        if self.findings.has_documents or self.request.filter or self.request.as_of:
            return True
        return any(item.rivals or any(fact.source_count > len(fact.evidence) for fact in item.facts) for item in items)

    def _corroborate(self, items: Sequence[resolver_pb2.AnswerItem]) -> synthesis_pb2.FindAnswersResponse | None:
        request = finding_request(self.request, self.findings)
        request.known.extend(_as_sides(items))
        try:
            seconds = calls.seconds_left(_LONGEST_SECONDS) * _SHARE_FOR_CORROBORATING
            return self.peers.synthesis.FindAnswers(request, timeout=seconds)
        except ServiceError as error:
            self._do_without("corroboration", error)
            return None

    def _do_without(self, missing: str, error: ServiceError) -> None:
        if not is_outage(error):
            raise error
        self.findings.degraded.append(synthesis_pb2.Degradation(missing=missing, reason=str(error)))


def find_answers(
    peers: Peers, request: pb.AskRequest, findings: Findings, *, is_statement: bool = False
) -> synthesis_pb2.FindAnswersResponse:
    asked = finding_request(request, findings)
    asked.is_statement = is_statement
    asked.known_facts.extend(findings.known_facts)
    found: synthesis_pb2.FindAnswersResponse = peers.synthesis.FindAnswers(asked)
    findings.usage.append(found.usage)
    findings.trace.extend(found.trace)
    # Synthesis knows the date only as a part of the filter.
    found.reason = found.reason.replace("the filter", _limits_of(request)) if not found.chunks else found.reason
    return found


def finding_request(request: pb.AskRequest, findings: Findings) -> synthesis_pb2.FindAnswersRequest:
    return synthesis_pb2.FindAnswersRequest(
        collection=request.collection,
        question=request.question,
        k=request.k,
        filter=passage_filter(request),
        plan=findings.plan,
        seeds=findings.seeds,
        wordings=findings.wordings,
        context=findings.context,
        include_trace=request.include_trace,
    )


def _limits_of(request: pb.AskRequest) -> str:
    return " and ".join(filter(None, [request.filter.strip() and "the filter", request.as_of and "the date"]))


def passage_filter(request: pb.AskRequest) -> str:
    """As of a time, documents dated later do not exist yet."""
    if not request.as_of:
        return request.filter
    not_later = f"NOT date>{request.as_of}"
    return f"({request.filter}) AND {not_later}" if request.filter.strip() else not_later


def _as_sides(items: Sequence[resolver_pb2.AnswerItem]) -> Iterator[common_pb2.Side]:
    for item in items:
        # Weigh leaves out a rival that is only a possible contradiction, so its passage has yet to be heard.
        is_contested = any(fact.status != common_pb2.FACT_STATUS_ACCEPTED for fact in (*item.facts, *item.rivals))
        facts = [*item.facts, *(item.rivals if is_contested else ())]
        side = common_pb2.Side(value=item.canonical_name)
        for evidence in (evidence for fact in facts for evidence in fact.evidence):
            side.witnesses.add(**{key.name: value for key, value in evidence.ListFields()})
        yield side


def _as_items(
    candidates: Sequence[common_pb2.Candidate], items: Sequence[resolver_pb2.AnswerItem]
) -> Iterator[common_pb2.Candidate]:
    """Where a relation may have many values, one that was clearly read is a further item, and no rival."""
    names = {item.canonical_name for item in items}
    for candidate in candidates:
        parts = [candidate.value] if candidate.value in names else _JOINT.split(candidate.value)
        if candidate.value not in names and candidate.probability < _LEAST_FOR_AN_ITEM:
            candidate.distinction = candidate.distinction or "it may be a further one"
        for value in parts if all(map(personal_name, parts)) else [candidate.value]:
            item = common_pb2.Candidate()
            item.CopyFrom(candidate)
            item.value = value
            yield item
