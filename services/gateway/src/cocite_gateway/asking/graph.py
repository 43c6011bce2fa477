"""The GRAPH route up to its result: link, plan, match, resolve."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from cocite.v1 import common_pb2, gateway_pb2, knowledge_pb2, resolver_pb2, synthesis_pb2
from cocite_gateway.peers import Peers
from cocite_runtime import calls
from cocite_runtime.errors import Cancelled, InvalidArgument, LimitExceeded, Overloaded, ServiceError, UnknownCollection

_MOST_ENTITIES = 8  # Whose contested facts the passage route is told about.


@dataclass
class Findings:
    """What the graph has to say about a question. Without a `result`, passages answer with the help of the rest."""

    result: resolver_pb2.AnswerResult | None = None
    why_no_result: str = "the collection holds no facts"
    ambiguity: str = ""
    """Says which entities a name in the question could mean."""
    has_documents: bool = False
    plan: resolver_pb2.QueryPlan | None = None
    seeds: list[resolver_pb2.Entity] = field(default_factory=list)
    wordings: list[str] = field(default_factory=list)
    context: Sequence[str] = ()
    """See FindAnswersRequest."""
    known_facts: list[common_pb2.KnownFact] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    trace: list[str] = field(default_factory=list)
    degraded: list[synthesis_pb2.Degradation] = field(default_factory=list)
    usage: list[common_pb2.TokenUsage] = field(default_factory=list)

    def usage_with(self, last: common_pb2.TokenUsage) -> common_pb2.TokenUsage | None:
        """The tokens of every step, if a language model took part."""
        total = common_pb2.TokenUsage(
            input_tokens=sum(step.input_tokens for step in (*self.usage, last)),
            output_tokens=sum(step.output_tokens for step in (*self.usage, last)),
        )
        return total if total.input_tokens else None


def no_answer(reason: str) -> resolver_pb2.AnswerResult:
    return resolver_pb2.AnswerResult(
        answer_type=resolver_pb2.ANSWER_TYPE_NO_ANSWER, reason=reason, confidence=resolver_pb2.CONFIDENCE_HIGH
    )


def is_outage(error: ServiceError) -> bool:
    """Whether to answer without the service that failed. Overload is passed on, as the other route costs more."""
    return isinstance(error, LimitExceeded) or not isinstance(error, InvalidArgument | Cancelled | Overloaded)


class GraphRoute:
    """One question's way through the graph. It gives up in time for passages to answer."""

    def __init__(self, peers: Peers, request: gateway_pb2.AskRequest, seconds: float) -> None:
        self._peers = peers
        self._request = request
        self._deadline = time.monotonic() + calls.seconds_left(2 * seconds) / 2
        self._found = Findings()

    def follow(self, min_tier: common_pb2.Tier.ValueType) -> Findings:
        if mentions := self._link():
            self._plan(mentions)
            matched = None if self._found.ambiguity else self._match(mentions, min_tier)
            if matched is not None and self._found.plan is not None:
                self._resolve(matched)
        return self._found

    def _link(self) -> Sequence[resolver_pb2.Mention]:
        request = knowledge_pb2.LinkRequest(collection=self._request.collection, question=self._request.question)
        with self._calling("knowledge") as seconds:
            mentions = self._peers.knowledge.Link(request, timeout=seconds).mentions
            self._found.why_no_result = "the question names nothing that the facts mention"
            self._found.trace.append(f"LINK: {'; '.join(filter(None, map(_describe, mentions))) or 'nothing'}")
            return mentions
        return ()

    def _plan(self, mentions: Sequence[resolver_pb2.Mention]) -> None:
        request = resolver_pb2.PlanRequest(question=self._request.question, mentions=mentions)
        with self._calling("resolver") as seconds:
            planned = self._peers.resolver.Plan(request, timeout=seconds)
            if not planned.HasField("plan"):
                self._found.trace.append(f"PLAN: none, as {planned.reason}")
                self._found.why_no_result = planned.reason
                self._found.ambiguity = f"{planned.reason}; ask again with the full name" * bool(
                    planned.ambiguous_names
                )
                return
            linked = {each.entity.id: each.entity for mention in mentions for each in mention.entities}
            self._found.plan = planned.plan
            self._found.seeds = [linked[seed] for seed in planned.plan.seed_entities if seed in linked]
            self._found.trace.append(f"PLAN: {' '.join(str(planned.plan).split())}")

    def _match(
        self, mentions: Sequence[resolver_pb2.Mention], min_tier: common_pb2.Tier.ValueType
    ) -> knowledge_pb2.MatchResponse | None:
        plan = self._found.plan
        named = list(plan.seed_entities) if plan else _likeliest_entities(mentions)
        if not named:
            return None
        request = knowledge_pb2.MatchRequest(
            collection=self._request.collection,
            plan=plan,
            filter=self._request.filter,
            min_tier=min_tier,
            as_of=self._request.as_of,
            known_facts_about=named,
        )
        with self._calling("knowledge") as seconds:
            matched = self._peers.knowledge.Match(request, timeout=seconds)
            self._found.known_facts = list(matched.known_facts)
            self._found.has_documents = matched.has_documents
            self._found.wordings = list(matched.wordings)
            with_aliases = {entity.id: entity for entity in matched.entities}
            self._found.seeds = [with_aliases.get(seed.id, seed) for seed in self._found.seeds]
            cut = ", truncated" if matched.truncated else ""
            self._found.trace.append(f"MATCH: {len(matched.events)} events{cut}")
            return matched
        return None

    def _resolve(self, matched: knowledge_pb2.MatchResponse) -> None:
        request = resolver_pb2.ResolveRequest(
            plan=self._found.plan, events=matched.events, entities=matched.entities, debug=self._request.include_trace
        )
        with self._calling("resolver") as seconds:
            result = self._peers.resolver.Resolve(request, timeout=seconds).result
            self._found.trace.extend(result.debug_trace)
            if result.answer_type == resolver_pb2.ANSWER_TYPE_NO_ANSWER:
                self._found.why_no_result = result.reason
                return
            if result.weakly_supported:
                self._found.why_no_result = "its only support was doubtfully extracted"
                self._found.trace.append(f"ROUTE: passages, as {self._found.why_no_result}")
                return
            self._found.result = result
            if matched.truncated:
                self._found.notes.append(
                    "More facts match than one answer can weigh, so a list or a count may be short."
                )

    @contextmanager
    def _calling(self, service: str) -> Iterator[float]:
        """Gives the seconds that are left, and turns an outage into a mark on the answer."""
        try:
            yield max(0.0, self._deadline - time.monotonic())
        except UnknownCollection:
            self._found.trace.append("LINK: the collection holds no facts")
        except ServiceError as error:
            if not is_outage(error):
                raise
            self._found.why_no_result = str(error)
            self._found.degraded.append(synthesis_pb2.Degradation(missing=service, reason=str(error)))


def _likeliest_entities(mentions: Sequence[resolver_pb2.Mention]) -> list[str]:
    naming = sorted((each for each in mentions if each.entities), key=lambda m: (-m.entities[0].score, m.start - m.end))
    return list(dict.fromkeys(mention.entities[0].entity.id for mention in naming))[:_MOST_ENTITIES]


def _describe(mention: resolver_pb2.Mention) -> str:
    meanings = [each.entity.canonical_name for each in mention.entities[:1]]
    meanings += [each.event_type for each in mention.relations[:1]]
    return f"{mention.text!r} is {' or '.join(meanings)}" if meanings else ""
