import pytest

CLAIMS = """source,subject,predicate,object
almanac,Olaf Brandt,was born in,Lucca
diary,Olaf Brandt,was born in,Oslo
almanac,Irene Rask,founded,Tarn Works
"""


@pytest.fixture(autouse=True)
def claims(run, write):
    assert run("import", write("claims.csv", CLAIMS)).status == 0


def facts(run, *options):
    return {fact["object"]: fact for fact in run("--json", "facts", *options).rows}


def test_facts_can_be_narrowed_and_piped(run):
    assert facts(run, "--status", "disputed").keys() == {"Lucca", "Oslo"}
    assert facts(run, "--query", "tarn").keys() == {"Tarn Works"}
    assert facts(run, "--query", "born").keys() == facts(run, "--query", "olaf birthplace").keys() == {"Lucca", "Oslo"}
    assert facts(run, "--query", "irene born") == {}
    assert len(facts(run, "--limit", 2)) == 2
    assert run("facts", "--subject", "Irene Rask").out.split("\t")[1:7] == [
        *("Irene Rask", "founded", "Tarn Works", "", "Bronze", "Accepted")
    ]
    empty = run("facts", "--tier", "gold")
    assert (empty.status, empty.out, empty.err) == (0, "", "No facts.\n")
    assert "Tarn Works" in run("similar", "Irene Rask", "founded", "Tarn Works").out
    assert "3 facts" in run("stats").out


def test_a_decision_changes_the_answer_until_it_is_undone(run):
    def outcome():
        return run("--json", "ask", "Where was Olaf Brandt born?").rows[0]["outcome"]

    (conflict,) = run("--json", "conflicts", "--open").rows
    oslo = facts(run)["Oslo"]["id"]
    assert all(part in run("conflicts").out for part in (conflict["id"], oslo, "almanac", "diary"))
    assert "Lucca" in run("conflicts", "Olaf Brandt", "was born in", "Bern").out

    assert "Decided by a person" in run("resolve", conflict["id"], "--keep", oslo, "--reason", "his own diary").out
    assert (outcome(), facts(run)["Lucca"]["status"]) == ("OUTCOME_ANSWERED", "FACT_STATUS_OVERRULED")
    refusal = run("resolve", conflict["id"], "--keep-all").complaint
    assert "his own diary" in refusal
    changed = run("resolve", conflict["id"], "--keep-all", "--reason", "twins", "--replaces", refusal.split()[-1])
    assert "his own diary" in changed.out
    assert "A person kept them all · twins" in run("resolve", conflict["id"], "--undo").out
    assert outcome() == "OUTCOME_DISPUTED"
    assert "Give either --keep, --keep-all, --strategy or --undo" in run("resolve", conflict["id"]).complaint


def test_a_second_witness_makes_silver_until_it_turns_out_to_be_the_first(run):
    fact = facts(run)["Tarn Works"]["id"]
    assert run("promote", fact).out.startswith("Still Bronze")
    assert run("verify", fact, "registry").out.startswith("Verified · 2 sources from 2 origins")
    assert all(part in run("explain", fact).out for part in ("Silver", "Origin 2", "registry", "The next tier needs"))

    assert 'No other source has the id or origin "ministry"' in run("sources", "almanac", "--origin", "ministry").err
    assert "No other" not in run("sources", "almanac", "registry", "--origin", "ministry").err
    assert "Origin 1: 2 sources that count as one" in run("explain", fact).out
    assert run("promote").out == "0 promoted, 0 demoted, 3 unchanged.\n"


def test_trust_is_set_for_all_the_sources_named_or_for_none(run):
    assert 'no source "diery"' in run("sources", "almanac", "diery", "--trust", 0.2).complaint
    assert "(set)" not in run("sources").out
    assert run("sources", "diary", "--trust", 0.2).out.endswith("0.20 (set)\n")
    (diary,) = run("--json", "sources", "diary", "--learn-trust", "--date", "2020-03").rows
    assert (diary["trust_set_by_user"], diary["date"]) == (False, "2020-03")


def test_two_names_are_joined_listed_and_taken_back(run):
    assert "joined to" in run("join", "Lucca", "Oslo", "--reason", "one town").out
    assert [row["reasoning"] for row in run("--json", "names").rows] == ["one town"]
    assert not facts(run, "--status", "disputed")
    assert "circle" in run("join", "Oslo", "Lucca").err
    assert run("join", "Lucca", "Oslo", "--undo").status == 0
    assert facts(run, "--status", "disputed").keys() == {"Lucca", "Oslo"}
