"""Settling conflicts, disputes and names, alone and beside someone else."""

import pytest
from playwright.sync_api import expect

from tests.support.console import ask, press, visit


def born(source, who, town):
    return {"source": source, "subject": who, "predicate": "born in", "object": town}


def keep(within, value):
    press(within.locator(".side", has_text=value), "Keep this")


@pytest.fixture
def conflict(client):
    client.add_triplets([born("almanac", "Orla Venn", "Tarsk"), born("diary", "Orla Venn", "Milbrook")])
    return next(client.conflicts())


def fact_id(conflict, town):
    return next(fact.fact_id for fact in conflict.facts if fact.triplet.object == town)


def test_the_second_to_decide_is_told_keeps_their_words_and_may_insist(client, console, conflict, fits):
    visit(console, "Review")
    console.get_by_label("Your reason").fill("Her own diary.")
    client.resolve_conflict(conflict.id, keep=fact_id(conflict, "Tarsk"), reasoning="The <b>parish</b> book.")
    keep(console, "Milbrook")
    expect(console.get_by_role("alert")).to_contain_text("Someone else has decided this")
    expect(console.locator(".decision blockquote")).to_have_text("The <b>parish</b> book.")
    assert next(client.conflicts()).decision.reasoning == "The <b>parish</b> book."
    fits("review-second")

    press(console, "Replace theirs with mine")
    expect(console.locator(".decision")).to_contain_text("born in Milbrook")
    mine = next(client.conflicts()).decision
    assert mine.reasoning == "Her own diary."

    client.resolve_conflict(conflict.id, keep_all=True, reasoning="Twins.", replaces=mine.id)
    press(console, "Undo")
    expect(console.locator(".decision blockquote")).to_have_text("Twins.")
    press(console, "Change")
    keep(console, "Tarsk")
    expect(console.locator(".decision")).to_contain_text("born in Tarsk")

    client.resolve_conflict(conflict.id, undo=True)
    press(console, "Undo")
    expect(console.get_by_role("button", name="Keep both")).to_be_visible()


def test_settling_one_of_twelve_says_what_else_it_settled_and_shows_the_trust(client, console, fits):
    towns = {"register": "Ashby", "gossip": "Corle"}
    client.add_triplets([born(source, f"Porter {n}", town) for n in range(12) for source, town in towns.items()])
    client.wait()
    before = {source.id: source.trust for source in client.sources()}
    visit(console, "Review")
    cards = console.locator("article")
    expect(console.locator(".tabs")).to_contain_text("12 open")
    keep(cards.first, "Ashby")
    told = cards.first.get_by_role("status")
    expect(told.locator("h3")).to_have_text("That also settled 11 other conflicts")
    expect(console.get_by_text("Settled by the evidence")).to_have_count(11)
    expect(console.locator(".tabs")).to_contain_text("0 open")
    for source in client.sources():
        expect(told).to_contain_text(f"{source.id}: {before[source.id]:.0%} → {source.trust:.0%}")
        expect(cards.last.locator(".quote", has_text=source.id)).to_contain_text(f"trust {source.trust:.0%}")
    told.get_by_text("Which ones").click()
    expect(told.get_by_role("link")).to_have_count(11)
    fits("review-effects")

    press(cards.first, "Undo")
    expect(told.locator("h3")).to_have_text("That also reopened 11 other conflicts")
    expect(console.get_by_text("Too close to call").locator("visible=true")).to_have_count(12)

    visit(console, "Disputes")
    expect(console.locator(".blank")).to_have_count(12)
    keep(cards.first, "Ashby")
    expect(told.locator("h3")).to_have_text("That also settled 11 other conflicts")
    expect(console.get_by_text("Settled by the evidence")).to_have_count(11)
    visit(cards.last, "See why")
    expect(cards).to_have_count(1)
    expect(cards.locator(".quote", has_text="gossip")).to_contain_text("trust")


def test_an_overruled_fact_shows_the_persons_reason_and_leads_to_the_conflict(client, console, conflict, fits):
    client.add_triplets([born("almanac", "Ivo Rask", "Lund"), born("diary", "Ivo Rask", "Namur")])
    client.resolve_conflict(conflict.id, keep=fact_id(conflict, "Tarsk"), reasoning="The parish book.")
    console.goto(f"{console.url}#facts/{fact_id(conflict, 'Milbrook')}")
    expect(console.locator(".decision blockquote")).to_have_text("The parish book.")
    fits("fact-overruled")
    visit(console, "See the conflict")
    expect(console.locator(".side h3")).to_have_text(["Orla Venn born in Tarsk", "Orla Venn born in Milbrook"])
    press(console, "Undo")
    expect(console.get_by_role("button", name="Keep both")).to_be_visible()


def test_a_dispute_is_found_unasked_and_settled_beside_someone_else(client, console, fits):
    client.add_text("guide", "The Sella Tunnel is 4,100 metres long.")
    client.add_text("almanac", "At 4,300 metres long, the Sella Tunnel is a record.")
    visit(console, "Disputes")
    expect(console.locator(".side mark")).to_have_count(2)
    fits("disputes")
    (dispute,) = client.disputes()
    client.resolve_dispute(dispute.id, keep="4,100 metres", reasoning="The guide measured it.")
    keep(console, "4,300")
    expect(console.locator(".decision blockquote")).to_have_text("The guide measured it.")
    press(console, "Replace theirs with mine")
    expect(console.locator(".side", has_text="4,100")).to_contain_text("overruled")
    expect(ask(console, "How long is the Sella Tunnel?").locator(".side h3").first).to_contain_text("4,300")

    visit(console, "Disputes")
    expect(console.get_by_text("No disputes found")).to_be_visible()
    console.get_by_label("Settled ones too").check()
    press(console, "Undo")
    expect(console.get_by_role("button", name="Keep both")).to_be_visible()
    assert [each.id for each in client.disputes()] == [dispute.id]


def test_the_disputes_of_a_topic_are_listed_alone(demo, fits):
    visit(demo, "Disputes")
    expect(demo.locator("article", has_text="1913")).to_have_count(1)
    fits("disputes-examples")
    demo.get_by_label("Topic").fill("lighthouse")
    press(demo, "Find disputes")
    expect(demo.get_by_text("No disputes found")).to_be_visible()
    demo.get_by_label("Topic").fill("Brackenholt")
    press(demo, "Find disputes")
    expect(demo.locator("article", has_text="1913")).to_have_count(1)


def test_two_names_are_joined_parted_and_left_alone_again(client, console, fits):
    client.add_triplets([born("almanac", "Red Keld", "Tarsk"), born("diary", "Ruth Keld", "Tarsk")])

    def subjects():
        client.wait()
        return sorted(fact.subject for fact in client.facts())

    def enter(other):
        console.get_by_label("Name", exact=True).fill("Red Keld")
        console.get_by_label("Other name").fill(other)

    visit(console, "Names")
    enter("Nobody")
    press(console, "Join them")
    expect(console.get_by_role("alert")).to_contain_text('no fact mentions "Nobody"')
    enter("Ruth Keld")
    expect(console.locator(".side li")).to_have_text(["Red Keld born in Tarsk", "Ruth Keld born in Tarsk"])
    console.get_by_label("Your reason").press("Enter")  # It decides nothing.
    console.get_by_label("Your reason").fill("A nickname.")
    press(console, "Join them")
    expect(console.locator(".names")).to_contain_text("Red Keld is Ruth Keld")
    assert len(subjects()) == 1

    enter("Ruth Keld")
    expect(console.locator(".side li")).to_contain_text(["Keld born in Tarsk"] * 2)
    fits("names")
    press(console, "Keep them apart")
    expect(console.get_by_role("dialog")).to_contain_text("A nickname.")
    press(console, "Replace it with mine")
    expect(console.locator(".names")).to_contain_text("Red Keld is not Ruth Keld")
    assert subjects() == ["Red Keld", "Ruth Keld"]
    press(console, "Undo")
    expect(console.get_by_text("No names have been joined or parted")).to_be_visible()
