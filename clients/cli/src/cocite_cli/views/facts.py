"""Facts, conflicts and judgments."""

from collections.abc import Sequence

from cocite.v1 import knowledge_pb2 as knowledge
from cocite.v1.common_pb2 import Evidence, KnownFact
from cocite_cli.output import count
from cocite_cli.views.screen import Screen, Span
from cocite_cli.views.words import badge, dotted, label, moment, place, quote, statement

_QUOTES_FOR_A_RIVAL = 3


def fact(screen: Screen, fact: knowledge.Fact, *lead: Span) -> None:
    screen.line(*lead, *statement(fact))
    screen.line(*_standing(fact, fact.id), indent=2)


def similar_fact(screen: Screen, match: knowledge.SimilarFact) -> None:
    fact(screen, match.fact, (f"{match.similarity:.2f} ", "dim"))


def explanation(screen: Screen, response: knowledge.ExplainFactResponse) -> None:
    fact(screen, response.fact)
    _points(screen, "Why", response.reasons)
    _points(screen, "The next tier needs", response.missing)
    for number, origin in enumerate(response.origins, 1):
        sources = len({evidence.document_id for evidence in origin.evidence})
        screen.heading(f"Origin {number}" + (f": {sources} sources that count as one" if sources > 1 else ""))
        for evidence in origin.evidence:
            _evidence(screen, evidence, indent=2)
    for rivalry in response.conflicts:
        screen.gap()
        conflict(screen, rivalry)
    if response.HasField("judgment"):
        screen.heading("Axioms")
        judgment(screen, response.judgment, indent=2)
    if response.history:
        screen.heading("History")
    for change in response.history:
        states = (badge(change, "tier"), badge(change, "status"))
        screen.line(*dotted((moment(change.time), "dim"), *states, change.reason), indent=2)


def conflict(screen: Screen, conflict: knowledge.Conflict) -> None:
    title = (label(conflict, "type").capitalize(), "bold")
    screen.line(*dotted(title, badge(conflict, "state"), (conflict.id and f"conflict {conflict.id}", "dim")))
    for rival in conflict.facts:
        screen.line(*statement(rival.triplet), indent=2)
        screen.line(*_standing(rival, rival.fact_id), indent=4)
        for evidence in rival.evidence[:_QUOTES_FOR_A_RIVAL]:
            _evidence(screen, evidence, indent=4)
    resolution, made = conflict.resolution, (conflict.decision.id and f"decision {conflict.decision.id}", "dim")
    if conflict.state == knowledge.CONFLICT_STATE_RESOLVED:
        decider = "a person" if resolution.by_person else label(resolution, "strategy")
        screen.line(*dotted((f"Decided by {decider}", "bold"), resolution.reasoning, made), indent=2)
    elif resolution.reasoning:
        screen.line(*dotted(resolution.reasoning, made), indent=2)
    if conflict.trust:
        trusts = (f"{source} {trust:.2f}" for source, trust in sorted(conflict.trust.items()))
        screen.line((f"Trust: {', '.join(trusts)}", "dim"), indent=2)
    effects(screen, conflict.effects)


def effects(screen: Screen, effects: knowledge.Effects) -> None:
    if effects.HasField("replaced"):
        earlier = effects.replaced
        screen.heading("No longer in force")
        screen.line(*dotted(f"A person {earlier.choice}", earlier.reasoning, (moment(earlier.time), "dim")), indent=2)
    trusts = [f"{each.source} {each.before:.2f} → {each.after:.2f}" for each in effects.trust]
    _points(screen, "Trust was learned again", trusts)
    if effects.conflicts:
        screen.heading(f"That changed the outcome of {count(effects.conflict_count, 'other conflict')}")
    for other in effects.conflicts:
        screen.line(*statement(other.leader), indent=2)
        screen.line(*dotted(badge(other, "state"), other.resolution.reasoning, (other.id, "dim")), indent=4)
    if effects.more_to_come:
        screen.line("More conflicts are being weighed again.")


def judgment(screen: Screen, judgment: knowledge.Judgment, indent: int = 0) -> None:
    verdict = ("Passes", "green") if judgment.passes else ("Fails", "red")
    screen.line(*dotted(verdict, judgment.reasoning, (judgment.judge and f"by {judgment.judge}", "dim")), indent=indent)
    for axiom, score in sorted(judgment.axiom_scores.items()):
        screen.line((f"{score:.2f} ", "dim"), axiom, indent=indent + 2)


def comparison(screen: Screen, response: knowledge.CompareTripletsResponse) -> None:
    screen.line(*dotted(badge(response, "relation"), (label(response, "conflict_type"), "dim"), response.reason))


def verification(screen: Screen, response: knowledge.VerifyTripletResponse) -> None:
    screen.line(
        *dotted(
            ("Verified", "green") if response.verified else ("Not yet verified", "yellow"),
            f"{count(response.source_count, 'source')} from {count(response.origin_count, 'origin')}",
            f"confidence {response.confidence_change:+.2f}",
        )
    )
    for witness in response.verification_sources:
        screen.line(*dotted(witness.source, (moment(witness.time), "dim")), indent=2)


def promotion(screen: Screen, response: knowledge.PromoteIfEligibleResponse) -> None:
    before: list[Span] = (
        ["Still "] if response.previous_tier == response.tier else [badge(response, "previous_tier"), " → "]
    )
    screen.line(*before, *dotted(badge(response, "tier"), response.reason))
    _points(screen, "The next tier needs", response.missing)


def promotions(screen: Screen, response: knowledge.PromoteBatchResponse) -> None:
    screen.line(f"{response.promoted:,} promoted, {response.demoted:,} demoted, {response.unchanged:,} unchanged.")


def statistics(screen: Screen, stats: knowledge.GetVerificationStatsResponse) -> None:
    screen.line((count(stats.sources, "source"), "bold"), f" from {count(stats.origins, 'independent origin')}")
    screen.line((count(stats.facts, "fact"), "bold"), f" from {count(stats.claims, 'claim')}")
    screen.line(f"{stats.gold:,} Gold, {stats.silver:,} Silver, {stats.bronze:,} Bronze", indent=2)
    screen.line(f"{stats.verified:,} verified by two origins or more", indent=2)
    screen.line((count(stats.open_conflicts, "open conflict"), "bold"))
    for note in stats.notes:
        screen.line((note, "dim"))


def _standing(fact: knowledge.Fact | KnownFact, fact_id: str) -> list[Span]:
    return dotted(
        badge(fact, "tier"),
        badge(fact, "status"),
        count(fact.origin_count, "origin"),
        f"confidence {fact.confidence:.2f}",
        (fact_id and f"fact {fact_id}", "dim"),
    )


def _evidence(screen: Screen, evidence: Evidence, indent: int) -> None:
    where = dotted((evidence.document_id, "cyan"), (place(evidence.anchor), "green"), (evidence.date, "dim"))
    screen.line(*where, indent=indent)
    quote(screen, evidence.quote, indent + 2)


def _points(screen: Screen, title: str, points: Sequence[str]) -> None:
    if points:
        screen.heading(title)
    for point in points:
        screen.line(point, indent=2)
