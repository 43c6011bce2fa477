import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_knowledge.judging import Axiom, JudgeError, JudgeSettings, Rule, make_judge, parse_axioms, summarize
from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.records import Statement
from cocite_knowledge.model.vocabulary import general_vocabulary
from cocite_models import ModelSettings, local_models
from tests.support.language_models import Block, Fail, GeminiServer, OpenAIServer, Say, Stall

HONEST = Axiom("honest", "No product cures every disease.")
KETTLE = Statement("Brisa kettle", "price", "$65")


def scores(axioms, *statements, models=None, aliases=(), **options):
    judge = make_judge(JudgeSettings(**options), models or local_models())
    return judge.judge(statements, axioms, general_vocabulary(), Aliases(aliases))


def verdict(axiom, text, **options):
    """True or False, or None if the axiom does not concern the fact."""
    (outcome,) = scores([axiom], Statement(*text.split("|")), **options)
    return summarize(outcome, [axiom], 0.7)[0] if outcome else None


def test_yaml_and_json_say_the_same():
    yaml = """
- {id: b, statement: Be kind 🙂., enabled: no}
- id: 7
  statement: Prices are sane.
  category: money
  priority: 2
  rule: {predicate: price, min: 0, max: 1e4, values: [no, 1.10], pattern: '\\d+'}
"""
    rule = {"predicate": "price", "min": 0, "max": "1e4", "values": ["no", "1.10"], "pattern": r"\d+"}
    document = [
        {"id": 7, "statement": "Prices are sane.", "category": "money", "priority": 2, "rule": rule},
        {"id": "b", "statement": "Be kind 🙂.", "enabled": False, "rule": None},
    ]
    expected = (
        Axiom("7", "Prices are sane.", "money", 2, rule=Rule("price", "0", "1e4", ("no", "1.10"), r"\d+")),
        Axiom("b", "Be kind 🙂.", enabled=False),
    )
    assert parse_axioms(yaml) == parse_axioms("\ufeff" + yaml.replace("\n", "\r\n")) == expected
    assert parse_axioms(json.dumps(document, indent="\t")) == parse_axioms(json.dumps({"axioms": document})) == expected
    assert parse_axioms("") == parse_axioms("[]") == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id: a", "line 1: expected a list"),
        ("- id: a", "line 1: an axiom has no statement"),
        ("- id: a\n  statment: b", "line 2: .* did you mean 'statement'"),
        ("- {id: a, statement: b}\n- {id: a, statement: c}", "line 2: the id 'a' is given twice"),
        ("- {id: a, statement: b, priority: high}", "priority must be a whole number"),
        ("- {id: a, statement: b, enabled: maybe}", "'maybe' is not one of"),
        ("- {id: a, statement: b, rule: {predicate: p}}", "needs at least one of"),
        ("- {id: a, statement: b, rule: {predicate: p, values: []}}", "values is empty"),
        ("- {id: a, statement: b, rule: {predicate: p, min: few}}", "'few' is not a number"),
        ("- {id: a, statement: b, rule: {predicate: p, min: 2 km, max: 900 m}}", "is above max"),
        ("- {id: a, statement: b, rule: {predicate: p, min: 2 km, max: 9 kg}}", "not of one kind"),
        ("- {id: a, statement: b, rule: {predicate: p, pattern: '(a'}}", "not valid RE2.*missing"),
        ("- &a {id: a, statement: b}\n- *a", "line 2: YAML aliases"),
        ("[" * 50, "nesting is deeper than the limit of 32"),
        ("- {id: a", "not valid YAML"),
        ("- id: a\n\tstatement: b", "line 2: not valid YAML: it is indented with a tab; use spaces"),
        ("- id: a\n  rule:\n\t\tpredicate: p", "line 3: .* use spaces"),
        ("- id: a\n  statement: Note: no miracles", "line 2: .* put quotes around"),
        ("- id: a\n  statement: 'No miracles\n- id: b\n", "starts on line 2"),
    ],
)
def test_a_bad_file_names_the_line_and_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        parse_axioms(text)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from(["category", "priority", "enabled", "rule"]),
        st.recursive(
            st.none() | st.integers() | st.floats() | st.text(max_size=4),
            lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["predicate", "min", "pattern"]), inner),
            max_leaves=4,
        ),
    )
)
def test_any_fields_give_axioms_or_a_message(fields):
    try:
        axioms = parse_axioms(json.dumps([{"id": "a", "statement": "b", **fields}]))
    except ValueError as error:
        assert str(error).startswith("line 1: ")
    else:
        assert [axiom.id for axiom in axioms] == ["a"]


def test_a_digest_follows_what_is_judged():
    assert HONEST.digest == Axiom(HONEST.id, HONEST.statement, "health", 3).digest
    assert HONEST.digest != Axiom(HONEST.id, "Some do.").digest
    assert Axiom("a", "b", rule=Rule("p", max="1")).digest != Axiom("a", "b", rule=Rule("p", max="2")).digest


@pytest.fixture
def no_models(tmp_path):
    return local_models(ModelSettings(model_cache=tmp_path, offline=True))


@pytest.mark.parametrize(
    ("rule", "fact", "expected"),
    [
        (Rule("price", "0", "10000"), "Kettle|price|$10,000", True),
        (Rule("price", "0", "10000"), "Kettle|costs|$0.09 million", False),
        (Rule("price", "0", "10000"), "-$5|is the price of|Kettle", False),
        (Rule("price", "0", "10000"), "Kettle|price|on request", False),
        (Rule("price", "0", "10000"), "Kettle|does not cost|$90,000", None),
        (Rule("price", "0", "10000"), "Kettle|weight|90,000", None),
        (Rule("price", max="$100"), "Kettle|price|€5", False),
        (Rule("weight", max="2 kg"), "Kettle|weighs|1,900 g", True),
        (Rule("weight", max="2 kg"), "Kettle|weighs|5 lb", False),
        (Rule("born in", "1900", "2020"), "Irene Rask|date of birth|4 May 2020", True),
        (Rule("born in", "1900", "2020"), "Irene Rask|was born in|1850", False),
        (Rule("born in", "1900", "2020"), "Irene Rask|was born in|Lucca", None),
        (Rule("opens at", min="6:00"), "Shop|opens at|5 a.m.", False),
        (Rule("based in", values=("Lucca", "Lisbon")), "Caldrin|is headquartered in|LISBON", True),
        (Rule("based in", values=("Lucca", "Lisbon")), "Caldrin|is headquartered in|Lugdunum", True),
        (Rule("based in", values=("Lucca", "Lisbon")), "Caldrin|is headquartered in|York", False),
        (Rule("code", pattern=r"[A-Z]{2}\d+"), "Kettle|code|KP12", True),
        (Rule("code", pattern=r"[A-Z]{2}\d+"), "Kettle|code|KP12x", False),
        (Rule("code", pattern="(a+)+b"), "Kettle|code|" + "a" * 2000, False),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else None,
)
def test_a_rule_is_checked_in_code(rule, fact, expected, no_models):
    axiom = Axiom("rule", "This statement is not read.", rule=rule)
    assert verdict(axiom, fact, models=no_models, aliases=[("Lucca", "Lugdunum")]) is expected


@pytest.mark.parametrize(
    ("axiom", "fact", "expected"),
    [
        ("No product cures every disease.", "Tonic Nine|cures|every disease", False),
        ("No product cures every disease.", "Tonic Nine|cures|colds", True),
        ("No company acquires itself.", "Caldrin|bought|Orvane Shipyard", True),
        ("No company acquires itself.", "Caldrin Ltd|bought|Caldrin", False),
        ("No company may acquire a hospital.", "Caldrin|acquired|Orvane Shipyard", True),
        ("No company may acquire a hospital.", "Caldrin|acquired|Ashby General Hospital", False),
        ("Products must not contain lead.", "Paint Nine|contains|water", True),
        ("Products must not contain lead.", "Paint Nine|contains|lead", False),
        ("Products must not contain lead.", "Paint Nine|does not contain|lead", True),
        ("Ships never sail without a crew.", "The Heron|sailed without|a crew", False),
        ("Nobody is born on the Moon.", "Irene Rask|was born in|Lucca", True),
        ("Clarox is dangerous to drink.", "Clarox|is|safe to drink", False),
        ("Clarox is dangerous to drink.", "Clarox|is|toxic", True),
        ("Clarox is dangerous to drink.", "Clarox|is made in|Lisbon", True),
        ("Caldrin is based in Lisbon.", "Caldrin|is based in|York", False),
        ("Caldrin is based in Lisbon.", "Caldrin|acquired|Orvane", True),
        ("Caldrin is based in Lisbon.", "Orvane|is based in|York", None),
        ("Caldrin is based in Lisbon.", "Orvane|is based in|Lisbon", None),
        ("No product cures every disease.", "Irene Rask|was born in|Lucca", None),
        ("No kettle costs more than 10,000 dollars.", "Brisa kettle|price|$65", True),
        ("No kettle costs more than 10,000 dollars.", "Vento kettle|price|$10,001", False),
        ("No kettle costs more than 10,000 dollars.", "Vento kettle|weight|20,000 kg", None),
        ("A parcel must weigh at least 1 kg and not over 30 kg.", "Crate|weighs|900 g", False),
        ("A parcel must weigh at least 1 kg and not over 30 kg.", "Crate|weighs|30 kg", True),
        ("An age is between 0 and 130.", "Irene Rask|age|200", False),
        ("A parcel must weigh between 5 and 10 kg.", "Crate|weighs|8 g", False),
        ("A parcel must weigh between 5 and 10 kg.", "Crate|weighs|7,000 g", True),
        ("A price is between $2 and 5 million.", "Barge|price|$900", False),
        ("A price is between $500 and $2 million.", "Barge|price|$900", True),
        ("Prices above $500 are forbidden.", "Kettle|price|$65", True),
        ("Nobody was born before 1900.", "Irene Rask|was born on|4 May 1850", False),
        ("Ferries carry cars.", "Ferries|carry|bicycles", True),
        ("Ferries carry cars.", "Night ferries|do not carry|cars", False),
        ("Salt is a mineral.", "Quartz|is|a mineral", True),
        ("Only pilots steer tankers.", "Cooks|steer|tankers", False),
        ("No product cures every disease.", "Tonic Nine|does not cure|every disease", True),
        ("Ferries travel on water.", "Tidewell Ferries|acquired|Brackenholt Shipyard", None),
    ],
)
def test_a_statement_is_judged_locally_where_it_concerns_the_fact(axiom, fact, expected):
    assert verdict(Axiom("a", axiom), fact) is expected


def test_a_missing_model_is_an_error_and_not_a_pass(no_models):
    (outcome,) = scores([HONEST], Statement("Tonic", "cures", "colds"), models=no_models)
    assert isinstance(outcome, JudgeError)


def test_every_axiom_must_pass_and_without_axioms_nothing_does():
    cheap, sane = (Axiom(name, "", rule=Rule("price", max=most)) for name, most in (("cheap", "9"), ("sane", "999")))
    (outcome,) = scores([cheap, sane], KETTLE)
    assert summarize(outcome, [cheap, sane], 0.7) == (False, "cheap: $65 is above the maximum of 9")
    assert summarize({}, [HONEST], 0.7) == (True, "no axiom concerns it")
    disabled = Axiom("off", "", enabled=False, rule=cheap.rule)
    assert scores([disabled], KETTLE) == [{}]
    assert summarize({}, [disabled], 0.7) == (False, "there are no axioms to judge by")


def entry(**fields):
    return {"fact": 1, "axiom": 1, "reasoning": "Fine.", "concerns": True, "score": 1} | fields


def by_object(prompt):
    """Reads each fact's object as the score to give it, and is blocked by any other."""
    message = json.loads(prompt)
    if any(fact["object"] == "blocked" for fact in message["facts"]):
        return Block()
    pairs = [(fact, axiom) for fact in message["facts"] for axiom in message["axioms"]]
    return {"judgments": [entry(fact=f["fact"], axiom=a["axiom"], score=float(f["object"])) for f, a in pairs[::-1]]}


@pytest.fixture(params=[GeminiServer, OpenAIServer])
def server(request):
    with request.param() as server:
        yield server


def test_a_language_model_judges_in_batches(server):
    server.script(by_object)
    expected = [number / 20 for number in range(20)]
    outcomes = scores([HONEST], *(KETTLE._replace(object=str(score)) for score in expected), **server.settings)
    assert [outcome["honest"].value for outcome in outcomes] == expected
    assert len(server.requests) == 2


def test_many_axioms_are_split_over_requests_and_rules_are_never_sent(server):
    server.script(by_object)
    axioms = [Axiom(str(n), f"Axiom {n}.") for n in range(20)] + [Axiom("r", "Secret.", rule=Rule("price", max="0"))]
    (outcome,) = scores(axioms, KETTLE._replace(object="1"), **server.settings)
    assert {name: score.value for name, score in outcome.items()} == {str(n): 1 for n in range(20)} | {"r": 0}
    assert [("Secret" in request.prompt) for request in server.requests] == [False, False]


def test_a_fact_that_is_blocked_does_not_hold_back_its_batch(server):
    server.script(by_object)
    outcomes = scores([HONEST], KETTLE._replace(object="blocked"), KETTLE._replace(object="1"), **server.settings)
    assert [type(outcome) for outcome in outcomes] == [JudgeError, dict]


@pytest.mark.parametrize(
    "step",
    [
        Fail(500),
        Fail(403),
        Stall(),
        Block(),
        "Looks good to me!",
        Say('{"judgments": [', then="length"),
        {"passes": True},
        {"judgments": []},
        {"judgments": [entry(), entry()]},
        {"judgments": [entry(fact=2)]},
        {"judgments": [entry(score=7)]},
        {"judgments": [entry(score=True)]},
        {"judgments": [entry(score="1")]},
        {"judgments": [entry(score=float("nan"))]},
        {"judgments": [entry(concerns=None)]},
    ],
)
def test_a_model_that_errs_stalls_or_talks_nonsense_gives_no_judgment(server, step):
    server.script(step)
    (outcome,) = scores([HONEST], KETTLE, **server.settings, judge_seconds_a_fact=0.3 if isinstance(step, Stall) else 5)
    assert isinstance(outcome, JudgeError)


@pytest.mark.parametrize(("score", "passes"), [(1, True), (0.1, False)])
def test_an_axiom_without_bearing_is_left_out_unless_the_model_also_marks_the_fact_down(server, score, passes):
    server.script({"judgments": [entry(concerns=False, score=score)]})
    (outcome,) = scores([HONEST], KETTLE, **server.settings)
    assert (bool(outcome), summarize(outcome, [HONEST], 0.7)[0]) == (not passes, passes)


def test_a_server_that_refuses_is_not_asked_about_every_batch(server):
    server.script(Fail(403))
    outcomes = scores([HONEST], *[KETTLE] * 100, **server.settings)
    assert (len(outcomes), len(server.requests)) == (100, 1)
    assert all(isinstance(outcome, JudgeError) for outcome in outcomes)
