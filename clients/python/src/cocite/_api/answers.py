"""Asking, searching and checking, and the stages of an answer one by one."""

from collections.abc import Iterable
from typing import Any, TypedDict, Unpack

from cocite._api import values
from cocite._api.values import Choice, Fields
from cocite._operations import Items, Listing, Operation, Steps, exchange
from cocite.errors import InvalidArgument
from cocite.v1 import gateway_pb2 as gateway
from cocite.v1 import knowledge_pb2 as knowledge
from cocite.v1 import resolver_pb2 as resolver
from cocite.v1 import synthesis_pb2 as synthesis
from cocite.v1.common_pb2 import Asked, Candidate, KnownFact, Side, Tier


class WritingOptions(TypedDict, total=False):
    """Each is documented as a field of AskRequest."""

    k: int
    language: str
    filter: str
    history: Iterable[gateway.AskResponse | synthesis.Turn | Fields]
    include_prompt: bool
    instructions: str


class AskOptions(WritingOptions, total=False):
    min_tier: Choice
    as_of: str
    include_trace: bool
    quick: bool


class SynthesisOptions(WritingOptions, total=False):
    """Each is documented as a field of SynthesizeRequest."""

    search_results: Iterable[synthesis.SearchResult | Fields]
    answer_result: resolver.AnswerResult
    known_facts: Iterable[KnownFact]
    plan: resolver.QueryPlan
    seeds: Iterable[resolver.Entity]
    wordings: Iterable[str]
    found: synthesis.FindAnswersResponse
    sides: Iterable[Side]


class AnswerCalls:
    collection: str

    @Operation
    def ask(self, question: str, **options: Unpack[AskOptions]) -> Steps[gateway.AskResponse]:
        """Answers with citations, gives each side of a dispute, or says why there is no answer.

        Options: `k`, `language`, `filter`, `min_tier`, `as_of`, `instructions`, `include_trace`, `include_prompt`,
        `quick`, and `history`, which takes earlier responses as they are.
        """
        return exchange(self._ask_request(question, options), gateway.AskResponse)

    @Listing
    def ask_stream(self, question: str, **options: Unpack[AskOptions]) -> Items[gateway.AskStreamResponse]:
        """`ask`, a checked sentence at a time. Each update has `text`, but for the last, which has `response`."""
        request = gateway.AskStreamRequest(request=self._ask_request(question, options))
        return Items(request, gateway.AskStreamResponse, lambda update: [update])

    @Operation
    def corroborate(
        self, statement: str, *, k: int = 10, filter: str = "", as_of: str = ""
    ) -> Steps[gateway.CorroborateResponse]:
        """The sources that support a statement and those that contradict it, weighed into a `verdict`."""
        request = gateway.CorroborateRequest(
            collection=self.collection, statement=statement, k=k, filter=filter, as_of=as_of
        )
        return exchange(request, gateway.CorroborateResponse)

    @Listing
    def corroborate_draft(
        self, draft: str, *, k: int = 10, filter: str = "", as_of: str = ""
    ) -> Items[gateway.CorroborateDraftResponse]:
        """`corroborate` for each sentence of a text, with the sentence's span."""
        request = gateway.CorroborateDraftRequest(
            collection=self.collection, draft=draft, k=k, filter=filter, as_of=as_of
        )
        return Items(request, gateway.CorroborateDraftResponse, lambda sentence: [sentence])

    @Operation
    def search(self, query: str, *, k: int = 10, filter: str = "") -> Steps[synthesis.SearchResponse]:
        """The best `k` chunks, and the best summaries."""
        request = synthesis.SearchRequest(collection=self.collection, query=query, k=k, filter=filter)
        return exchange(request, synthesis.SearchResponse)

    @Operation
    def chunk_at(self, document_id: str, offset: int) -> Steps[synthesis.Chunk]:
        """The passage around an offset, such as a citation's `start`."""
        request = synthesis.GetChunkRequest(collection=self.collection, document_id=document_id, offset=offset)
        return (yield from exchange(request, synthesis.GetChunkResponse)).chunk

    @Operation
    def check(self, claim: str, evidence: str) -> Steps[synthesis.CitationCheck]:
        """Whether the evidence supports the claim, contradicts it, or does neither."""
        return (yield from _check([(claim, evidence)]))[0]

    @Operation
    def check_all(self, claims_with_evidence: Iterable[tuple[str, str]]) -> Steps[list[synthesis.CitationCheck]]:
        """`check` for many pairs, in order."""
        return _check(claims_with_evidence)

    @Operation
    def link(self, question: str) -> Steps[list[resolver.Mention]]:
        """The first stage of `ask`: the entities and relations that a question mentions."""
        request = knowledge.LinkRequest(collection=self.collection, question=question)
        return list((yield from exchange(request, knowledge.LinkResponse)).mentions)

    @Operation
    def plan(self, question: str, mentions: Iterable[resolver.Mention | Fields]) -> Steps[resolver.PlanResponse]:
        """The second stage: a plan for the question, or the reason why it has none."""
        request = resolver.PlanRequest(
            question=question, mentions=[values.message(resolver.Mention, mention) for mention in mentions]
        )
        return exchange(request, resolver.PlanResponse)

    @Operation
    def match(
        self,
        plan: resolver.QueryPlan | Fields | None = None,
        *,
        filter: str = "",
        min_tier: Choice = None,
        as_of: str = "",
        known_facts_about: str | Iterable[str] = (),
    ) -> Steps[knowledge.MatchResponse]:
        """The third stage: the events and entities that a plan needs."""
        request = knowledge.MatchRequest(
            collection=self.collection,
            plan=None if plan is None else values.message(resolver.QueryPlan, plan),
            filter=filter,
            min_tier=values.choice(Tier, min_tier, "min_tier"),
            as_of=as_of,
            known_facts_about=values.strings(known_facts_about),
        )
        return exchange(request, knowledge.MatchResponse)

    @Operation
    def resolve(
        self,
        plan: resolver.QueryPlan | Fields,
        events: Iterable[resolver.Event | Fields],
        entities: Iterable[resolver.Entity | Fields],
        *,
        debug: bool = False,
    ) -> Steps[resolver.AnswerResult]:
        """The fourth stage: the answer that a plan finds in these events, which may be your own.

        To decide a conflict, see `resolve_conflict`.
        """
        request = resolver.ResolveRequest(
            plan=values.message(resolver.QueryPlan, plan),
            events=[values.message(resolver.Event, event) for event in events],
            entities=[values.message(resolver.Entity, entity) for entity in entities],
            debug=debug,
        )
        return (yield from exchange(request, resolver.ResolveResponse)).result

    @Operation
    def find_answers(
        self,
        question: str,
        *,
        k: int = 10,
        filter: str = "",
        search_results: Iterable[synthesis.SearchResult | Fields] | None = None,
    ) -> Steps[synthesis.FindAnswersResponse]:
        """Where no fact answers: each checked candidate that the passages, or your own `search_results`, give."""
        request = synthesis.FindAnswersRequest(collection=self.collection, question=question, k=k, filter=filter)
        if search_results is not None:
            request.search_results.CopyFrom(_search_results(search_results))
        return exchange(request, synthesis.FindAnswersResponse)

    @Operation
    def weigh(
        self,
        question: str,
        candidates: Iterable[Candidate | Fields],
        *,
        asked: Asked | Fields | None = None,
        filter: str = "",
        as_of: str = "",
    ) -> Steps[list[Side]]:
        """The candidates as sides, by what is known of their sources. Give them to `synthesize` with `found`."""
        request = knowledge.WeighRequest(
            collection=self.collection,
            question=question,
            candidates=[values.message(Candidate, candidate) for candidate in candidates],
            asked=None if asked is None else values.message(Asked, asked),
            filter=filter,
            as_of=as_of,
        )
        return list((yield from exchange(request, knowledge.WeighResponse)).sides)

    @Operation
    def synthesize(self, question: str, **options: Unpack[SynthesisOptions]) -> Steps[synthesis.SynthesizeResponse]:
        """The last stage: a cited answer from an `answer_result`, your own `search_results`, or retrieval."""
        return exchange(self._synthesize_request(question, options), synthesis.SynthesizeResponse)

    @Listing
    def synthesize_stream(
        self, question: str, **options: Unpack[SynthesisOptions]
    ) -> Items[synthesis.SynthesizeStreamResponse]:
        """`synthesize`, with updates like those of `ask_stream`."""
        request = synthesis.SynthesizeStreamRequest(request=self._synthesize_request(question, options))
        return Items(request, synthesis.SynthesizeStreamResponse, lambda update: [update])

    def _ask_request(self, question: str, options: AskOptions) -> gateway.AskRequest:
        fields = _with_turns(options) | {"min_tier": values.choice(Tier, options.get("min_tier"), "min_tier")}
        return gateway.AskRequest(collection=self.collection, question=question, **fields)

    def _synthesize_request(self, question: str, options: SynthesisOptions) -> synthesis.SynthesizeRequest:
        fields = _with_turns(options)
        if "search_results" in options:
            if "answer_result" in options:
                raise InvalidArgument("give search_results or answer_result, not both")
            fields["search_results"] = _search_results(options["search_results"])
        return synthesis.SynthesizeRequest(collection=self.collection, question=question, **fields)


def _search_results(results: Iterable[synthesis.SearchResult | Fields]) -> synthesis.SearchResults:
    return synthesis.SearchResults(results=[values.message(synthesis.SearchResult, result) for result in results])


def _with_turns(options: WritingOptions) -> dict[str, Any]:
    turns = [
        synthesis.Turn(question=turn.question, answer=turn.answer, values=turn.values)
        if isinstance(turn, gateway.AskResponse)
        else values.message(synthesis.Turn, turn)
        for turn in options.get("history", ())
    ]
    return {**options, "history": turns}


# Each claim costs a model's time, so a long list goes in parts that fit a deadline.
_CLAIMS_IN_A_CALL = 16


def _check(pairs: Iterable[tuple[str, str]]) -> Steps[list[synthesis.CitationCheck]]:
    checks: list[synthesis.CitationCheck] = []
    for batch in values.batches(pairs, _CLAIMS_IN_A_CALL):
        claims = [synthesis.CitedClaim(claim=claim, evidence=evidence) for claim, evidence in batch]
        response = yield from exchange(synthesis.CheckCitationsRequest(claims=claims), synthesis.CheckCitationsResponse)
        checks += response.checks
    return checks
