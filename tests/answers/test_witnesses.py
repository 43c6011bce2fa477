"""Sides and their witnesses, through all four services, with the real models."""

import random
from itertools import count

import pytest

import cocite_local
from cocite.errors import InvalidArgument, LimitExceeded
from cocite.v1 import common_pb2 as common
from cocite.v1 import gateway_pb2 as gateway
from cocite.v1 import synthesis_pb2 as pb

SEATS = "How many seats does the Varde concert hall have?"
STORY = (
    "With its 640 seats, the Varde concert hall opened on Friday to a full house, after four years of building and a "
    "long quarrel in the town council over who should pay for the organ. The mayor gave a speech, and a choir sang."
)
HALL = {
    "herald": (STORY, {"organization": "The Herald", "date": "2024-05-03"}),
    "digest": (f"From our partners. {STORY}", {"organization": "Weekly Digest", "date": "2024-05-06"}),
    "review": ("Sound carries well to all six hundred and forty seats of the Varde concert hall.", {"tags": ["arts"]}),
    "gazette": ("The 620-seat Varde concert hall has sold out its first season.", {"organization": "Gazette"}),
    "elsewhere": ("With its 900 seats, the Holmby concert hall is the largest in the north.", {}),
}
_NUMBERS = count()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with cocite_local.open(tmp_path_factory.mktemp("witnesses")) as opened:
        yield opened


def filled(client, documents):
    own = client.using(collection=f"c{next(_NUMBERS)}")
    for name, given in documents.items():
        text, metadata = (given, {}) if isinstance(given, str) else given
        own.add_text(name, text, metadata=metadata)
    return own


@pytest.fixture(scope="module")
def hall(client):
    return filled(client, HALL)


def standings(reply):
    return [
        (side.value, common.SideStatus.Name(side.status)[12:], side.origin_count, side.source_count)
        for side in reply.sides
    ]


def test_a_passage_answer_counts_origins_names_reprints_and_shows_the_loser(hall):
    reply = hall.ask(SEATS)
    assert (reply.route, reply.outcome, reply.tier) == (gateway.ROUTE_PASSAGES, pb.OUTCOME_ANSWERED, common.TIER_SILVER)
    assert standings(reply) == [("640", "ACCEPTED", 2, 3), ("620", "OVERRULED", 1, 1)]
    assert reply.values == ["640"]
    witnesses = [(each.document_id, each.reprint) for each in reply.sides[0].witnesses]
    assert witnesses.index(("herald", False)) + 1 == witnesses.index(("digest", True))
    assert "The Herald, 3 May 2024 [C" in reply.answer
    assert "Weekly Digest reprints The Herald." in reply.answer
    cited = {citation.label: citation.document_id for citation in reply.citations}
    assert cited == {each.label: each.document_id for side in reply.sides for each in side.witnesses if each.label}


def test_counts_and_outcome_are_of_the_documents_that_the_filter_allows(hall):
    assert standings(hall.ask(SEATS, filter="tags:arts"))[0][1:] == ("ACCEPTED", 1, 1)
    disputed = hall.ask(SEATS, filter="NOT tags:arts")
    assert (disputed.outcome, sorted(disputed.values)) == (pb.OUTCOME_DISPUTED, ["620", "640"])
    assert hall.ask(SEATS, filter="tags:sport").answer == "No answer: no document is within the filter."


def test_a_tier_that_is_out_of_reach_says_what_there_is(hall):
    assert hall.ask(SEATS, min_tier="silver").values == ["640"]
    refused = hall.ask(SEATS, min_tier="gold")
    assert (refused.outcome, refused.sides) == (pb.OUTCOME_NO_ANSWER, [])
    assert "there is a Silver one" in refused.answer


def test_trust_that_a_person_set_decides_between_read_answers(client):
    own = filled(client, {name: HALL[name] for name in ("herald", "gazette")})
    own.update_source("gazette", trust=0.99)
    assert [side[:2] for side in standings(own.ask(SEATS))] == [("620", "ACCEPTED"), ("640", "OVERRULED")]


@pytest.mark.parametrize("seed", range(3))
def test_neither_the_order_of_adding_nor_a_copy_nor_a_removed_document_changes_the_sides(client, hall, seed):
    chance = random.Random(seed)
    extra = {"again": HALL["herald"], "stray": "The Varde concert hall has room for 700 in its seats."}
    own = filled(client, dict(chance.sample(sorted((HALL | extra).items()), len(HALL | extra))))
    own.remove("stray")
    assert standings(own.ask(SEATS))[0] == ("640", "ACCEPTED", 2, 4)
    own.remove("again")
    ours, theirs = own.ask(SEATS), hall.ask(SEATS)
    assert (ours.answer, ours.sides) == (theirs.answer, theirs.sides)


def test_a_later_edition_supersedes_and_a_named_time_gets_its_own_value(client):
    editions = {
        f"rules-{year}": (f"Members may borrow {books} books at a time.", {"title": "Lending", "date": f"{year}-01-01"})
        for year, books in ((2019, 6), (2024, 10))
    }
    own = filled(client, editions)
    now = own.ask("How many books may members borrow?")
    assert [side[:2] for side in standings(now)] == [("10", "ACCEPTED"), ("6", "SUPERSEDED")]
    assert own.ask("How many books could members borrow in 2019?").values == ["6"]
    assert [side[0] for side in standings(own.ask("How many books may members borrow?", as_of="2020"))] == ["6"]


def test_the_old_value_is_found_in_an_edition_that_words_it_otherwise(client):
    old = ("Forward both of these papers to desk@orla.example.", {"title": "Claims", "date": "2018-01-01"})
    new = ("Send your claim papers by email to claims@orla.example.", {"title": "Claims", "date": "2023-01-01"})
    reply = filled(client, {"old": old, "new": new}).ask("Where do I email my claim papers?")
    assert [side[:2] for side in standings(reply)] == [
        ("claims@orla.example", "ACCEPTED"),
        ("desk@orla.example", "SUPERSEDED"),
    ]


def test_a_later_edition_wins_though_it_has_the_old_figure_for_something_else(client):
    old = "A tenant must give 60 days' notice before moving out."
    new = "Give us notice of 30 days if you wish to move out. Deposits are repaid to the tenant within 60 days."
    own = filled(
        client, {year: (text, {"title": "Tenancy", "date": year}) for year, text in (("2017", old), ("2024", new))}
    )
    reply = own.ask("How much notice must a tenant give before moving out?")
    assert [(side[0][:2], *side[1:3]) for side in standings(reply)] == [("30", "ACCEPTED", 1), ("60", "SUPERSEDED", 1)]


def test_a_first_name_and_the_full_name_are_one_side_of_a_fact(client):
    own = filled(client, {"a": "Nils Ek came with his sister, Maja.", "b": "Maja Ek is the sister of Nils Ek."})
    assert [side[1:] for side in standings(own.ask("Who is Nils Ek's sister?"))] == [("ACCEPTED", 2, 2)]


def test_answers_about_namesakes_are_no_dispute(client):
    own = filled(client, {"a": "Irene Rask was born in Lucca.", "b": "Paul Rask was born in Namur."})
    reply = own.ask("Where was Rask born?")
    assert (reply.outcome, {side[1] for side in standings(reply)}) == (pb.OUTCOME_ANSWERED, {"ACCEPTED", "OTHER"})
    assert "Irene Rask or Paul Rask" in reply.notes[0]


FOUNDED = "When was Tarn Works founded?"
WORKS = {"history": "Tarn Works was founded in 1902.", "plaque": "1905 was the year of the founding of Tarn Works."}


def test_a_passage_that_no_rule_read_disputes_a_fact_unless_the_answer_is_to_be_quick(client):
    own = filled(client, WORKS)
    reply = own.ask(FOUNDED)
    assert (reply.route, reply.outcome, reply.values) == (gateway.ROUTE_GRAPH, pb.OUTCOME_DISPUTED, ["1902", "1905"])
    assert own.ask(FOUNDED, quick=True).values == ["1902"]


@pytest.mark.parametrize(
    ("plainly", "before_the_pronoun"),
    [
        ("Holm Dairy's exports were £2.1 million in 2022.", "Holm Dairy runs two creameries."),
        ("In 2022 Holm Dairy had exports of £2.1 million.", "Holm Dairy is a cheese maker."),
    ],
)
def test_a_figure_given_with_a_pronoun_disputes_a_fact(client, plainly, before_the_pronoun):
    own = filled(client, {"a": plainly, "b": f"{before_the_pronoun} Its exports were £3.4 million in 2022."})
    reply = own.ask("What were Holm Dairy's exports in 2022?")
    assert sorted(standings(reply)) == [("£2.1 million", "DISPUTED", 1, 1), ("£3.4 million", "DISPUTED", 1, 1)]
    assert "Holm Dairy exports" not in reply.answer


def test_a_dispute_about_a_firm_with_a_similar_name_is_left_out(client):
    own = filled(
        client, {"a": "Tarn Works and Orla Works were founded in 1902.", "b": "Orla Works was founded in 1905."}
    )
    assert standings(own.ask(FOUNDED)) == [("1902", "ACCEPTED", 1, 1)]
    read = own.find_answers(FOUNDED, filter="id:a").candidates
    assert [side.value for side in own.weigh(FOUNDED, read)] == ["1902"]


def test_a_passage_raises_a_fact_to_silver(client):
    own = filled(client, WORKS | {"plaque": WORKS["plaque"].replace("1905", "1902")})
    assert standings(own.ask(FOUNDED, min_tier="silver")) == [("1902", "ACCEPTED", 2, 2)]


def test_a_rival_outside_the_filter_is_no_side_but_is_mentioned(client):
    own = filled(client, {"a": "Tarn Works was founded in 1902.", "b": "Tarn Works was founded in 1905."})
    reply = own.ask(FOUNDED, filter="id:a")
    assert (reply.outcome, standings(reply)) == (pb.OUTCOME_ANSWERED, [("1902", "ACCEPTED", 1, 1)])
    assert reply.notes == ["1 more source speaks of this, but lies outside the filter."]


def test_a_persons_decision_holds_for_a_read_answer(client):
    own = filled(client, {"a": "Tarn Works was founded in 1902.", "b": "Tarn Works was founded in 1905."})
    [conflict] = own.conflicts()
    own.resolve_conflict(conflict.id, keep=next(f.fact_id for f in conflict.facts if f.triplet.object == "1905"))
    reply = own.ask("When was the firm founded?")
    assert (reply.route, reply.values) == (gateway.ROUTE_PASSAGES, ["1905"])


def test_as_of_never_cites_a_later_document(client):
    own = filled(client, {"report": ("Veldt acquired Tarn Works in 2023.", {"date": "2024-03-01"})})
    assert own.ask("Who acquired Tarn Works?", as_of="2023").outcome == pb.OUTCOME_NO_ANSWER
    assert own.ask("Who acquired Tarn Works?", as_of="2024-03").values == ["Veldt"]


def test_every_source_of_an_imported_claim_is_listed(client):
    own = client.using(collection="imported")
    own.add_triplets(
        {"triplet": {"subject": "Ada Lind", "predicate": "founded", "object": "Orla"}, "source": f"s{n}"}
        for n in range(8)
    )
    reply = own.ask("Who founded Orla?")
    assert len(reply.sides[0].witnesses) == reply.sides[0].origin_count == 8
    assert "and 3 more among the witnesses" in reply.answer


def test_a_callers_own_results_are_weighed_by_the_origins_that_they_state(client):
    results = [
        {"id": name, "text": HALL[name][0], "metadata": {"source_id": name, "origin": "wire"}}
        for name in ("herald", "review")
    ]
    own = client.using(collection="nothing-here")
    found = own.find_answers(SEATS, search_results=results)
    sides = own.weigh(SEATS, found.candidates, asked=found.asked)
    assert standings(own.synthesize(SEATS, found=found, sides=sides))[0][1:] == ("ACCEPTED", 1, 2)
    assert standings(own.synthesize(SEATS, search_results=results))[0][1:] == ("ACCEPTED", 1, 2)


@pytest.mark.parametrize(
    ("statement", "terms", "verdict"),
    [
        ("The Varde concert hall has 640 seats.", "", pb.VERDICT_SUPPORTED),
        ("The Varde concert hall has 620 seats.", "", pb.VERDICT_CONTRADICTED),
        ("The Varde concert hall has 640 seats.", "NOT tags:arts", pb.VERDICT_DISPUTED),
        ("The Varde concert hall is haunted.", "", pb.VERDICT_UNSUPPORTED),
    ],
)
def test_a_statement_is_held_against_the_collection(hall, statement, terms, verdict):
    reply = hall.corroborate(statement, filter=terms)
    assert reply.verdict == verdict
    assert "elsewhere" not in [each.document_id for side in reply.sides for each in side.witnesses]


def test_a_yes_or_no_question_and_who_says_so_are_statements(hall):
    assert hall.ask("Did the Varde concert hall open on Friday?").answer.startswith("Yes: ")
    assert standings(hall.ask("Which sources say that the Varde concert hall has 640 seats?"))[0] == (
        "yes",
        "ACCEPTED",
        2,
        3,
    )
    assert hall.ask("Is the Varde concert hall bankrupt?").outcome == pb.OUTCOME_NO_ANSWER


def test_a_draft_is_checked_sentence_by_sentence(hall):
    draft = "# Notes\n\n- The Varde concert hall has **640** seats.\n- Penguins nest on the roof.\n\nWho knew?\n"
    checked = [(draft[each.start : each.end], each.corroboration.verdict) for each in hall.corroborate_draft(draft)]
    assert checked == [
        ("The Varde concert hall has **640** seats.", pb.VERDICT_SUPPORTED),
        ("Penguins nest on the roof.", pb.VERDICT_UNSUPPORTED),
    ]


def test_a_drafts_pronoun_is_not_supported_by_what_another_did(client):
    own = filled(client, {"club": "Alice Roth chairs the rowing club. Peter Graf coaches the juniors."})
    _, second = own.corroborate_draft("Alice Roth chairs the rowing club. She coaches the juniors.")
    assert second.corroboration.verdict != pb.VERDICT_SUPPORTED
    assert second.corroboration.notes[0] == "Read as: Alice Roth coaches the juniors."


def test_a_well_known_name_that_no_source_has_is_not_supported(client):
    own = filled(client, {"tour": "The choir will sing in Leeds, Hull and York this spring."})
    assert own.corroborate("The choir will sing in Leeds, Hull and York.").verdict == pb.VERDICT_SUPPORTED
    assert own.corroborate("The choir will sing in Leeds, Bristol, Hull and York.").verdict == pb.VERDICT_UNSUPPORTED


def test_a_bad_statement_or_draft_is_refused(hall):
    with pytest.raises(InvalidArgument, match="statement: is empty"):
        hall.corroborate(" ")
    with pytest.raises(InvalidArgument, match="filter"):
        hall.corroborate("The hall is new.", filter="tags:")
    with pytest.raises(InvalidArgument, match="draft: has no sentence"):
        list(hall.corroborate_draft("# Only a heading"))
    with pytest.raises(LimitExceeded, match="500"):
        list(hall.corroborate_draft("The hall is new. " * 501))


def test_two_papers_that_quote_one_speaker_are_not_called_independent(client):
    papers = {
        "herald": "Mayor Anna Berg said on Friday that the Varde concert hall has 640 seats.",
        "radio": "There are 640 seats in the new concert hall at Varde, Berg told listeners.",
    }
    own = filled(client, papers)
    reply = own.ask(SEATS)
    assert (reply.sides[0].speaker, reply.sides[0].origin_count) == ("Anna Berg", 2)
    assert "2 sources agree (Silver, on the word of Anna Berg): " in reply.answer
    own.add_text("review", HALL["review"][0])
    reply = own.ask(SEATS)
    assert reply.sides[0].speaker == ""
    assert "3 independent sources agree" in reply.answer and ", quoting Anna Berg [C" in reply.answer


def test_of_a_sentence_that_lists_duties_the_nearest_one_is_shown(client):
    duties = "The tenant shall (a) pay the rent each month; (b) keep no dogs on the premises; and (c) mend the fence."
    reply = filled(client, {"lease": duties}).corroborate("The landlord breeds prize dogs.")
    assert reply.verdict == pb.VERDICT_UNSUPPORTED
    assert [each.quote for each in reply.citations] == ["(b) keep no dogs on the premises; and"]
