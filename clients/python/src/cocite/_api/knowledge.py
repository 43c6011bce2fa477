"""Facts, their sources, their conflicts and their judgments."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal

from cocite._api import values
from cocite._api.values import PAGE_SIZE, Choice, TripletLike
from cocite._operations import Items, Listing, Operation, Steps, exchange
from cocite.errors import InvalidArgument
from cocite.v1 import knowledge_pb2 as knowledge
from cocite.v1.common_pb2 import FactStatus, Tier

Hearer = Callable[[str], object] | None


class KnowledgeCalls:
    collection: str

    @Listing
    def facts(
        self, *, subject: str = "", query: str = "", tier: Choice = None, status: Choice = None, on_note: Hearer = None
    ) -> Items[knowledge.Fact]:
        """The collection's facts. `subject` is a name or alias; `query` holds words of its names or relation.

        `on_note` hears if the collection has not settled.
        """
        request = knowledge.ListFactsRequest(
            collection=self.collection,
            page_size=PAGE_SIZE,
            subject=subject,
            query=query,
            tier=values.choice(Tier, tier, "tier"),
            status=values.choice(FactStatus, status, "status"),
        )
        return Items(request, knowledge.ListFactsResponse, lambda page: page.facts, partial(_pass_on_notes, on_note))

    @Operation
    def explain(self, fact_id: str) -> Steps[knowledge.ExplainFactResponse]:
        """Why a fact has its tier and status, quote by quote."""
        request = knowledge.ExplainFactRequest(collection=self.collection, fact_id=fact_id)
        return exchange(request, knowledge.ExplainFactResponse)

    @Operation
    def similar(
        self, triplet: TripletLike, *, threshold: float | None = None, limit: int = 10
    ) -> Steps[list[knowledge.SimilarFact]]:
        """The facts most like a (subject, predicate, object). The threshold is 0.8 by default."""
        request = knowledge.FindSimilarTripletsRequest(
            collection=self.collection, triplet=values.triplet(triplet), threshold=threshold, limit=limit
        )
        return list((yield from exchange(request, knowledge.FindSimilarTripletsResponse)).matches)

    @Operation
    def compare(self, a: TripletLike, b: TripletLike) -> Steps[knowledge.CompareTripletsResponse]:
        """Whether two statements are the same, conflict, or can both hold. The collection need not exist."""
        request = knowledge.CompareTripletsRequest(collection=self.collection, a=values.triplet(a), b=values.triplet(b))
        return exchange(request, knowledge.CompareTripletsResponse)

    @Operation
    def verify(self, fact_id: str, source: str) -> Steps[knowledge.VerifyTripletResponse]:
        """Records that one more source states a fact."""
        request = knowledge.VerifyTripletRequest(collection=self.collection, triplet_id=fact_id, source=source)
        return exchange(request, knowledge.VerifyTripletResponse)

    @Operation
    def promote(self, fact_id: str) -> Steps[knowledge.PromoteIfEligibleResponse]:
        """Gives a fact the tier that it qualifies for, and says what the next one needs."""
        request = knowledge.PromoteIfEligibleRequest(collection=self.collection, fact_id=fact_id)
        return exchange(request, knowledge.PromoteIfEligibleResponse)

    @Operation
    def promote_all(self, *fact_ids: str) -> Steps[knowledge.PromoteBatchResponse]:
        """`promote` for these facts, or for every fact."""
        request = knowledge.PromoteBatchRequest(collection=self.collection, fact_ids=fact_ids)
        return exchange(request, knowledge.PromoteBatchResponse)

    @Operation
    def judge(self, triplet: TripletLike) -> Steps[knowledge.Judgment]:
        """Whether a statement respects the collection's axioms."""
        request = knowledge.EvaluateTripletRequest(collection=self.collection, triplet=values.triplet(triplet))
        return (yield from exchange(request, knowledge.EvaluateTripletResponse)).judgment

    @Operation
    def judge_all(self, triplets: Iterable[TripletLike]) -> Steps[list[knowledge.Judgment]]:
        """`judge` for many statements, in order."""
        request = knowledge.EvaluateBatchRequest(collection=self.collection, triplets=map(values.triplet, triplets))
        return list((yield from exchange(request, knowledge.EvaluateBatchResponse)).judgments)

    @Operation
    def stats(self) -> Steps[knowledge.GetVerificationStatsResponse]:
        """Counts of sources, origins, claims, facts by tier, and open conflicts."""
        request = knowledge.GetVerificationStatsRequest(collection=self.collection)
        return exchange(request, knowledge.GetVerificationStatsResponse)

    @Listing
    def sources(self, *ids: str) -> Items[knowledge.Source]:
        """These sources, or all, with their origin and trust."""
        request = knowledge.ListSourcesRequest(collection=self.collection, page_size=PAGE_SIZE, ids=ids)
        return Items(request, knowledge.ListSourcesResponse, lambda page: page.sources)

    @Operation
    def update_source(
        self,
        source: str,
        *,
        origin: str | None = None,
        date: str | None = None,
        trust: float | Literal["learned"] | None = None,
    ) -> Steps[knowledge.Source]:
        """Sets a source's origin or date ("" clears either), or its trust, from 0 to 1 ("learned" clears it)."""
        request = knowledge.UpdateSourceRequest(
            collection=self.collection,
            id=source,
            origin=origin,
            date=date,
            trust=None if trust == "learned" else trust,
            clear_trust=trust == "learned",
        )
        return (yield from exchange(request, knowledge.UpdateSourceResponse)).source

    @Listing
    def conflicts(self, *states: str | int, on_note: Hearer = None) -> Items[knowledge.Conflict]:
        """The conflicts that are "unresolved", "flagged" or "resolved", or all of them."""
        request = knowledge.ListConflictsRequest(
            collection=self.collection,
            page_size=PAGE_SIZE // 10,  # Each carries the evidence of all its rivals.
            states=[values.choice(knowledge.ConflictState, state, "state") for state in states],
        )
        return Items(
            request, knowledge.ListConflictsResponse, lambda page: page.conflicts, partial(_pass_on_notes, on_note)
        )

    @Operation
    def detect_conflicts(self, triplet: TripletLike) -> Steps[list[knowledge.Conflict]]:
        """The conflicts that a statement would have with stored facts. It stores nothing."""
        request = knowledge.DetectConflictsRequest(collection=self.collection, triplet=values.triplet(triplet))
        return list((yield from exchange(request, knowledge.DetectConflictsResponse)).conflicts)

    @Operation
    def resolve_conflict(
        self,
        conflict_id: str,
        *,
        keep: str | None = None,
        keep_all: bool = False,
        strategy: Choice = None,
        undo: bool = False,
        reasoning: str = "",
        replaces: str | None = None,
        wait: bool = True,
    ) -> Steps[knowledge.Conflict]:
        """Decides a conflict in one of four ways.

        `keep` one fact, by its id; `keep_all`; apply the `strategy` "confidence", "sources", "recency" or "manual",
        which flags it for review; or `undo` an earlier decision. To change a decision, give its id, which is
        `conflict.decision.id`, as `replaces`: else this raises FailedPrecondition.
        The reply's `effects` say what else it settled, unless `wait` is false.
        """
        if sum(map(bool, (keep, keep_all, strategy, undo))) != 1:
            raise InvalidArgument("decision: give exactly one of keep, keep_all, strategy and undo")
        request = knowledge.ResolveConflictRequest(
            collection=self.collection,
            conflict_id=conflict_id,
            reasoning=reasoning,
            replaces=replaces,
            no_wait=not wait,
        )
        if keep:
            request.keep_fact_id = keep
        elif keep_all:
            request.keep_all = True
        elif undo:
            request.undo = True
        else:
            request.strategy = values.choice(knowledge.Strategy, strategy, "strategy")
        return (yield from exchange(request, knowledge.ResolveConflictResponse)).conflict

    @Operation
    def join_names(
        self, name: str, other: str, *, reasoning: str = "", replaces: str | None = None
    ) -> Steps[knowledge.NameDecision]:
        """Makes two entities one, which goes by the second name. `replaces` is as in `resolve_conflict`."""
        return (
            yield from self._decide_names(name=name, other=other, join=True, reasoning=reasoning, replaces=replaces)
        )

    @Operation
    def part_names(
        self, name: str, other: str, *, reasoning: str = "", replaces: str | None = None
    ) -> Steps[knowledge.NameDecision]:
        """Keeps two names apart that were taken for one."""
        return (
            yield from self._decide_names(name=name, other=other, part=True, reasoning=reasoning, replaces=replaces)
        )

    @Operation
    def undo_names(self, name: str, other: str, *, replaces: str | None = None) -> Steps[knowledge.NameDecision]:
        """Takes back the decision on two names, and returns it."""
        return (yield from self._decide_names(name=name, other=other, undo=True, replaces=replaces))

    @Listing
    def name_decisions(self) -> Items[knowledge.NameDecision]:
        """The names that people have joined or parted."""
        request = knowledge.ListNameDecisionsRequest(collection=self.collection, page_size=PAGE_SIZE)
        return Items(request, knowledge.ListNameDecisionsResponse, lambda page: page.decisions)

    def _decide_names(self, **fields: Any) -> Steps[knowledge.NameDecision]:
        request = knowledge.DecideNamesRequest(collection=self.collection, **fields)
        return (yield from exchange(request, knowledge.DecideNamesResponse)).decision


def _pass_on_notes(on_note: Hearer, page: Any) -> None:
    if on_note:
        for note in page.notes:
            on_note(note)
