"""The deciding code, without a database."""

import random

import pytest

from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import ConflictState, ConflictType, Source, Statement, Strategy, Tier
from cocite_knowledge.store.claims import imported_claim
from cocite_knowledge.weighing.cardinality import Usage, is_single_valued
from cocite_knowledge.weighing.derivation import Context, derive
from cocite_knowledge.weighing.policy import Policy, Shape

RULES = Rules(
    """
    relations:
      BACKS: {wordings: [back], opposite: SHUNS, single_object: false}
      SHUNS: {wordings: [shun], single_object: false}
      LAUNCH: {wordings: [christen], once: true, single_object: false}
      KEEL: {attributes: [keel], single_object: true}
      PAIRED: {wordings: [be twinned with], symmetric: true, single_object: true}
    """
)


def say(predicate, value, time="", *, subject="Barge", times=1, denied=False, confidence=0.8, date=""):
    """Each saying comes from a source of its own."""
    return [(Statement(subject, predicate, value, time, denied), confidence, date)] * times


def weigh(*sayings, **policy):
    rows = [row for saying in sayings for row in saying]
    claims = [imported_claim(n, said, confidence, 0, RULES, 0) for n, (said, confidence, _) in enumerate(rows)]
    sources = {n: Source(n, 0.8, date) for n, (_, _, date) in enumerate(rows)}
    shapes = {claim.relation: Shape.of(RULES.vocabulary.relation(claim.relation), None) for claim in claims}
    context = Context(Policy(**policy), sources, shapes, has_axioms=True)
    derived = derive(claims, context)
    random.Random(1).shuffle(claims)
    assert derive(claims, context).facts == derived.facts
    by_claim = {claim.source_id: derived.facts[fact] for fact, own in derived.claims.items() for claim in own}
    firsts = [sum(map(len, sayings[:index])) for index in range(len(sayings))]
    return [by_claim[first] for first in firsts], derived.conflicts


def statuses(facts):
    return " ".join(fact.status.name.lower() for fact in facts)


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        (say("is", "afloat"), say("is not", "afloat"), ConflictType.NEGATION),
        (say("backs", "Keld", "2019-04"), say("backs", "Keld", "2019", denied=True), ConflictType.NEGATION),
        (say("draught", "high"), say("draught", "low"), ConflictType.SEMANTIC_OPPOSITE),
        (say("keel", "safe"), say("keel", "unsafe"), ConflictType.SEMANTIC_OPPOSITE),
        (say("backs", "Keld"), say("shuns", "Keld"), ConflictType.SEMANTIC_OPPOSITE),
        (say("keel", "oak"), say("keel", "elm"), ConflictType.CONTRADICTION),
        (say("keel", "oak", "2019"), say("keel", "elm"), ConflictType.CONTRADICTION),
        (say("born in", "Tarsk", "1970"), say("born in", "Milbrook", "1971"), ConflictType.CONTRADICTION),
        (say("christened", "Gull", "1970"), say("christened", "Gull", "1971"), ConflictType.CONTRADICTION),
        (say("killed", "Aldo"), say("slew", "Aldo", subject="Piet"), ConflictType.CONTRADICTION),
        (say("is twinned with", "Gull"), say("is twinned with", "Barge", subject="Tern"), ConflictType.CONTRADICTION),
        (say("berth", "north quay"), say("berth", "east quay"), ConflictType.POSSIBLE_CONTRADICTION),
    ],
)
def test_each_type_of_conflict_is_told(one, other, kind):
    facts, conflicts = weigh(one, other)
    assert [(conflict.type, conflict.state) for conflict in conflicts] == [(kind, ConflictState.UNRESOLVED)]
    is_possible = kind is ConflictType.POSSIBLE_CONTRADICTION
    assert statuses(facts) == ("accepted accepted" if is_possible else "disputed disputed")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (say("acquired", "Gull", "2018"), say("acquired", "Tern", "2018")),
        (say("backs", "Keld", "2018"), say("backs", "Keld", "2019", denied=True)),
        (say("keel", "oak", "2018"), say("keel", "elm", "2019")),
        (say("keel", "oak"), say("keel", "elm", denied=True)),
        (say("christened", "Gull", "1970"), say("christened", "Gull", "1970-05-02")),
        (say("date of birth", "1970"), say("date of birth", "2 May 1970")),
    ],
)
def test_what_can_all_be_true_is_no_conflict(one, other):
    facts, conflicts = weigh(one, other)
    assert (statuses(facts), conflicts) == ("accepted accepted", [])


@pytest.mark.parametrize(
    ("oak", "elm", "strategy", "expected"),
    [
        ({"times": 2}, {}, Strategy.CONFIDENCE, "accepted overruled"),
        ({"times": 10}, {"times": 9}, Strategy.CONFIDENCE, "disputed disputed"),
        ({"times": 10}, {"times": 8}, Strategy.CONFIDENCE, "accepted overruled"),
        ({"confidence": 0.99}, {"times": 2, "confidence": 0.5}, Strategy.CONFIDENCE, "accepted overruled"),
        ({"confidence": 0.99}, {"times": 3, "confidence": 0.5}, Strategy.CONFIDENCE, "disputed disputed"),
        ({"confidence": 0.99}, {"times": 2, "confidence": 0.5}, Strategy.SOURCES, "overruled accepted"),
        ({"confidence": 0.99}, {"confidence": 0.5}, Strategy.SOURCES, "disputed disputed"),
        ({"times": 3, "date": "2019"}, {"date": "2020"}, Strategy.RECENCY, "overruled accepted"),
        ({"times": 3}, {"date": "2020"}, Strategy.RECENCY, "disputed disputed"),
        ({"times": 3}, {}, Strategy.MANUAL, "disputed disputed"),
        ({"confidence": 0}, {"confidence": 0}, Strategy.CONFIDENCE, "disputed disputed"),
    ],
)
def test_strategies(oak, elm, strategy, expected):
    facts, _ = weigh(say("keel", "oak", **oak), say("keel", "elm", **elm), strategy=strategy)
    assert statuses(facts) == expected


def test_many_rivals_make_one_conflict_and_stay_distinguishable():
    woods = [say("keel", "oak", times=60), say("keel", "elm", times=58), say("keel", "ash", times=40)]
    facts, conflicts = weigh(*woods)
    assert (statuses(facts), len(conflicts)) == ("disputed disputed overruled", 1)
    assert [round(fact.confidence, 2) for fact in facts] == [0.42, 0.39, 0.19]


def test_confidence_is_noisy_or_and_tiers_follow():
    (one, two, three, weak), _ = weigh(
        *(say("backs", f"Yard {n}", times=n) for n in (1, 2, 3)), say("backs", "Gull", times=3, confidence=0.3)
    )
    assert [fact.confidence for fact in (one, two, three, weak)] == [0.8, 0.96, 0.992, 0.657]
    assert [fact.tier for fact in (one, two, three, weak)] == [Tier.BRONZE, Tier.SILVER, Tier.SILVER, Tier.BRONZE]
    assert [fact.verdict.name for fact in (two, three)] == ["NOT_ASKED", "AWAITED"]


def test_a_possible_contradiction_blocks_gold_and_overrules_nothing():
    (north, east), _ = weigh(say("berth", "north quay", times=5), say("berth", "east quay"))
    assert (north.tier, north.verdict.name, east.confidence) == (Tier.SILVER, "NOT_ASKED", 0.8)


def test_an_undated_claim_joins_the_dated_fact_only_if_there_is_one():
    (dated, undated), _ = weigh(say("backs", "Keld", "2019"), say("backs", "Keld"))
    assert (dated, dated.time, dated.origin_count) == (undated, "2019", 2)
    facts, _ = weigh(say("backs", "Keld", "2019"), say("backs", "Keld", "2020"), say("backs", "Keld"))
    assert [fact.origin_count for fact in facts] == [1, 1, 1]


@pytest.mark.parametrize(
    ("sayings", "expected"),
    [
        (
            [say("price", "$5", times=4, date="2019-01-01"), say("price", "$6", date="2019-02-01")],
            ["superseded 2019-01-01..2019-02-01", "accepted 2019-02-01.."],
        ),
        (
            [say("price", "$5", date="2019-01-01"), say("price", "$6", date="2019-01-31")],
            ["disputed 2019-01-01..", "disputed 2019-01-01.."],
        ),
        (
            [say("price", "$5", "2019-01-01"), say("price", "$5", "2019-01-02"), say("price", "$6", "2019-01-03")],
            ["superseded 2019-01-01..2019-01-03", "superseded 2019-01-02..2019-01-03", "accepted 2019-01-03.."],
        ),
        (
            [say("price", "$5", date="2019"), say("price", "$6", date="2020"), say("price", "$5", date="2021")],
            ["accepted 2019.. 2020/2021", "superseded 2020..2021", "accepted 2019.. 2020/2021"],
        ),
        (
            [
                say("price", "$5", date="2019"),
                say("price", "$6", date="2020", times=2),
                say("price", "$5", date="2020"),
            ],
            ["superseded 2019..2020", "accepted 2020..", "superseded 2019..2020"],
        ),
        (
            [say("price", "$5", date="2019"), say("price", "$6", date="2020"), say("price", "$7")],
            ["superseded 2019..2020", "disputed 2020..", "disputed 2020.."],
        ),
        (
            [say("price", "$5", date="2019"), say("price", "$5", date="2020", denied=True)],
            ["superseded 2019..2020", "accepted 2020.."],
        ),
    ],
)
def test_a_change_over_time_is_no_disagreement(sayings, expected):
    facts, _ = weigh(*sayings)
    assert [f"{statuses([f])} {f.valid_from}..{f.valid_until} {f.lapses}".strip() for f in facts] == expected


def test_a_partial_list_of_people_speaks_for_the_fuller_one():
    facts, _ = weigh(say("authors", "Orla Venn, Piet Aarn", times=3), say("authors", "Venn, Orla", times=4))
    assert statuses(facts) == "accepted overruled"


@pytest.mark.parametrize(
    ("usage", "expected"),
    [
        (Usage(2, 0, 1, 0), None),
        (Usage(40, 0, 15, 12), True),
        (Usage(400, 0, 60, 6), None),
        (Usage(400, 0), None),
        (Usage(40, 5, 15, 12), None),
        (Usage(6, 3), False),
    ],
)
def test_single_valuedness_needs_evidence(usage, expected):
    assert is_single_valued(usage) is expected


def test_a_passive_leaves_each_participant_its_own_text_and_type():
    passive = imported_claim(1, Statement("Tarsk", "was invaded by", "Hakon"), 0.8, 0, RULES, 0)
    active = imported_claim(1, Statement("Hakon", "invaded", "Tarsk"), 0.8, 0, RULES, 0)
    assert passive.inverted
    assert passive.ends == active.ends
    assert [end[1:] for end in passive.ends] == [("Hakon", "UNKNOWN"), ("Tarsk", "PLACE")]


@pytest.mark.parametrize(
    ("predicate", "value", "other", "expected"),
    [
        ("is", "safe", "not safe", [ConflictType.NEGATION]),
        ("is", "safe", "NO LONGER SAFE", [ConflictType.NEGATION]),
        ("keel", "painted", "Not yet painted", [ConflictType.NEGATION]),
        ("is", "cheap", "not only cheap", [ConflictType.POSSIBLE_CONTRADICTION]),
        ("sells", "hot drinks", "cold drinks", []),
    ],
)
def test_a_value_may_deny_another(predicate, value, other, expected):
    claims = [
        imported_claim(n, Statement("Barge", predicate, v), 0.8, 0, RULES, 0) for n, v in enumerate((value, other))
    ]
    shapes = {claims[0].relation: Shape.of(RULES.vocabulary.relation(claims[0].relation), None)}
    derived = derive(claims, Context(Policy(), {n: Source(n, 0.8) for n in (0, 1)}, shapes))
    assert [conflict.type for conflict in derived.conflicts] == expected


def test_a_denial_is_one_fact_wherever_its_not_stands():
    wordings = [("is not", "safe"), ("is", "not safe"), ("is", "Not safe")]
    claims = [imported_claim(1, Statement("Barge", *wording), 0.8, 0, RULES, 0) for wording in wordings]
    assert {(claim.key, claim.ends[1].text) for claim in claims} == {(claims[0].key, "safe")}
    assert not RULES.key(Statement("Her song", "is", "Not Fade Away")).key.negated
