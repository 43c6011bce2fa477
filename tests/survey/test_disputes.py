import uuid

import pytest

import cocite
from cocite import errors
from cocite.v1 import common_pb2, survey_pb2, synthesis_pb2


def paper(name, date="2021-06-04"):
    return {"organization": name, "date": date}


FIRE = {
    "courier": (
        "A fire broke out at the Orlen Mill on Thursday. The blaze injured 14 workers and destroyed 3 warehouses. "
        "The mill's manager, Katrin Holm, said that it would reopen. The sprinklers were working during the fire.",
        paper("Courier"),
    ),
    "gazette": (
        "Firefighters spent the night at the Orlen Mill. Three warehouses were destroyed, and 16 workers were injured "
        "in the blaze. Mill manager Katryn Holm said it would reopen soon. "
        "The sprinklers were not working during the fire.",
        paper("Gazette"),
    ),
    "herald": ("The blaze at the Orlen Mill injured 14 workers, a hospital said.", paper("Herald")),
    "guide": "The Vessa Bridge was opened to traffic in 1932. The engineer Tor Lunde designed the Vessa Bridge.",
    "atlas": "Traffic crossed the Vessa Bridge when it opened in 1934. The engineer Piet Aarts designed the bridge.",
}


@pytest.fixture(scope="module")
def reports(stack, add_to):
    with cocite.Client(stack.target, collection=f"reports-{uuid.uuid4().hex}") as client:
        add_to(client, FIRE)
        yield client


def values(disputes):
    return [sorted(side.value for side in each.sides) for each in disputes]


def test_each_kind_of_disagreement_is_found_unasked_and_no_other(reports):
    disputes = list(reports.disputes())
    kinds = {
        survey_pb2.DisputeKind.Name(each.kind)[13:]: own for each, own in zip(disputes, values(disputes), strict=True)
    }
    assert kinds == {
        "FIGURE": ["14", "16"],
        "DATE": ["1932", "1934"],
        "SPELLING": ["Katrin Holm", "Katryn Holm"],
        "NAME": ["Piet Aarts", "Tor Lunde"],
        "YES_OR_NO": ["no", "yes"],
    }
    assert len(disputes) == len(kinds)
    assert [each.confidence for each in disputes] == sorted((each.confidence for each in disputes), reverse=True)
    for witness in (witness for each in disputes for side in each.sides for witness in side.witnesses):
        assert reports.chunk_at(witness.document_id, 0).text[witness.start : witness.end] == witness.quote


def test_a_side_has_the_witnesses_that_agree_with_it(reports):
    (injured,) = (each for each in reports.disputes() if each.kind == survey_pb2.DISPUTE_KIND_FIGURE)
    assert [(side.value, side.origin_count) for side in injured.sides] == [("14", 2), ("16", 1)]


def test_a_topic_or_a_filter_narrows_them(reports):
    assert sorted(values(reports.disputes("Vessa Bridge"))) == [["1932", "1934"], ["Piet Aarts", "Tor Lunde"]]
    assert values(reports.disputes(filter="NOT id:gazette AND NOT id:atlas")) == []
    with pytest.raises(errors.InvalidArgument, match="topic: is empty"):
        list(reports.disputes(" "))


def test_pages_report_progress_and_give_each_dispute_once(reports, http_pages):
    pages = http_pages("/disputes", collection=reports.collection, page_size=2, page_seconds=1e-6)
    assert [page["progress"]["done"] for page in pages[:2]] == [1, 2]
    assert [each["id"] for page in pages for each in page["disputes"]] == [each.id for each in reports.disputes()]


def test_ask_leads_to_them(reports):
    reply = reports.ask("Are there any contradictions in my documents?")
    assert reply.outcome == synthesis_pb2.OUTCOME_DISPUTED
    assert {"1932", "1934", "Katryn"} <= set(reply.answer.split())
    assert all(f"[{each.label}]" in reply.answer for each in reply.citations)


def test_like_words_about_other_things_or_times_are_no_dispute(client, add):
    policy = "Crew may bring a guest on Sundays. The mess closes at night. Crew get {} days of shore leave a year."
    add(
        {
            "lease-1": "The tenant of Alder Yard is Ida Moen. The monthly rent is £900, paid to Quay Estates.",
            "lease-2": "The tenant of Birch Wharf is Tom Ek. The monthly rent is £950, paid to Quay Estates.",
            "bill-1": "Invoice 1041 from Norn Ropes. The total amount due is £310.",
            "bill-2": "Invoice 1187 from Norn Ropes. The total amount due is £325.",
            "sales-1": "Norn Ropes sold 410 coils of rope in 2019.",
            "sales-2": "In 2020 Norn Ropes sold 430 coils of rope.",
            "fine-1": "The harbour court fined Kestrel Freight £9,000 for the spill.",
            "fine-2": "The harbour court fined Osprey Lines £9,500 for the spill.",
            "week-1": ("The pilots' guild met at the Customs House on 4 March 2019.", {"date": "2019-03-05"}),
            "week-2": ("The pilots' guild met at the Customs House on 11 March 2019.", {"date": "2019-03-12"}),
            "head-1": ("Tomas Rye is the chief executive of Skua Tugs.", paper("Courier", "2016-01-01")),
            "head-2": ("Nadia Lund is the chief executive of Skua Tugs.", paper("Gazette", "2024-01-01")),
            "loss-1": "Gannet Cargo reported a loss for the winter season.",
            "loss-2": "Petrel Marine reported a loss for the winter season.",
            "crane-1": "The Skarn crane was bought for $27,150.",
            "crane-2": "They bought the Skarn crane for $27,000.",
            "talk-1": "We build wooden kayaks in the old shed.",
            "talk-2": "We do not build wooden kayaks in the old shed.",
            "rules-1": (policy.format(21), {"date": "2019-01-01"}),
            "rules-2": (policy.format(22), {"date": "2023-01-01"}),
            "round-1": "The new pier cost $4,980,000 to build, said Dave Orrin of the council.",
            "round-2": "Building the new pier cost about $5 million, said David Orrin of the council.",
        }
    )
    assert values(client.disputes()) == []
    assert client.ask("Where do my sources disagree?").answer == "No disagreement between the sources was found."


LEASE = """Residential lease

This lease is made between Quay Estates and {} for {}. The monthly rent is £{}. Rent is due on the first."""


def test_leases_of_other_flats_or_tenants_are_no_conflict_but_two_texts_of_one_lease_are(client, add):
    leases = {"a": ("Ida Moen", "Flat 2", 900), "b": ("Tom Ek", "Flat 2", 950), "c": ("Ida Moen", "Flat 21", 925)}
    add({name: LEASE.format(*terms) for name, terms in leases.items()})
    assert (list(client.conflicts()), values(client.disputes())) == ([], [])

    add({"d": LEASE.format("Tom Ek", "Flat 2", 990)})
    [conflict] = client.conflicts()
    assert {fact.triplet.subject for fact in conflict.facts} == {"monthly rent (Flat 2, Quay Estates, Tom Ek)"}
    assert [{side.value for side in each.sides} for each in client.disputes()] == [{"£950", "£990"}]


def test_reports_of_the_same_days_are_no_series_and_a_surname_may_be_misspelled_anywhere(client, add):
    add(
        {
            "a": (
                "The port received 5,500 pages of ferry logs. The clerk Anna Bergstrom filed them.",
                paper("Courier"),
            ),
            "b": (
                "Boxes with 5,000 pages of ferry logs reached the port. Nobody could reach Anna Bergstrum today.",
                paper("Gazette", "2021-06-06"),
            ),
        }
    )
    assert sorted(values(client.disputes())) == [["5,000", "5,500"], ["Anna Bergstrom", "Anna Bergstrum"]]


def test_a_passive_and_a_denial_by_no_hide_no_dispute(client, add):
    add(
        {
            "a": "Varden is to get a library. Ann Pike proposed the motion. No written objections were received.",
            "c": "The county paid Holt Masons £72,000 for the survey.",
            "d": "For the survey, Holt Masons was paid £81,000 in all by the county.",
            "b": "Varden's library is approved. The motion was proposed by Joe Hart. Written objections were received.",
        }
    )
    assert sorted(values(client.disputes())) == [["Ann Pike", "Joe Hart"], ["no", "yes"], ["£72,000", "£81,000"]]


def test_it_says_which_documents_the_local_models_cannot_compare(client, add):
    add({"a": "Der Hafen von Lindau wurde im Jahr 1811 eröffnet, und er ist bei den Gästen sehr beliebt."})
    pages = []
    assert list(client.disputes(progress=pages.append)) == []
    assert [loss.missing for loss in pages[0].degraded] == ["documents in other languages"]


def test_what_was_found_follows_the_documents(client, add):
    add({"a": "The Sella Tunnel is 4,100 metres long.", "b": "At 4,300 metres long, the Sella Tunnel is a record."})
    assert values(client.disputes()) == [["4,100 metres", "4,300 metres"]]
    add({"b": "At 4,200 metres long, the Sella Tunnel is a record."})
    assert values(client.disputes()) == [["4,100 metres", "4,200 metres"]]
    client.remove("b")
    assert values(client.disputes()) == []


def test_a_person_settles_what_was_read_and_answers_follow(client, add):
    add({"a": "The Sella Tunnel is 4,100 metres long.", "b": "At 4,300 metres long, the Sella Tunnel is a record."})
    (dispute,) = client.disputes()
    with pytest.raises(errors.InvalidArgument, match="'4,100 metres'"):
        client.resolve_dispute(dispute.id, keep="9 metres")

    settled = client.resolve_dispute(dispute.id, keep="4300 m", reasoning="Measured.")
    statuses = [("4,300 metres", common_pb2.SIDE_STATUS_ACCEPTED), ("4,100 metres", common_pb2.SIDE_STATUS_OVERRULED)]
    assert [(side.value, side.status) for side in settled.sides] == statuses
    assert list(client.disputes()) == []
    assert [each.settled for each in client.disputes(include_settled=True)] == [True]
    reply = client.ask("How long is the Sella Tunnel?")
    assert (reply.outcome, [each[:5] for each in reply.values]) == (synthesis_pb2.OUTCOME_ANSWERED, ["4,300"])

    assert not client.resolve_dispute(dispute.id, undo=True).settled
    assert [each.id for each in client.disputes()] == [dispute.id]


def test_a_stored_conflict_is_among_them_once_and_is_settled_as_one(client, add):
    add({"a": "Tarn Works was founded in 1911.", "b": "Old hands know it well. Tarn Works was founded in 1913."})
    (conflict,), (dispute,) = client.conflicts(), client.disputes()
    assert (dispute.id, dispute.conflict_id, values([dispute])) == (conflict.id, conflict.id, [["1911", "1913"]])
    client.resolve_dispute(dispute.id, keep="1913")
    assert [each.resolution.by_person for each in client.conflicts()] == [True]
    assert list(client.disputes()) == []


def test_a_dispute_is_settled_within_the_topic_that_it_was_listed_with(client, add):
    add({"a": "The Sella Tunnel is 4,100 metres long.", "b": "At 4,300 metres long, the Sella Tunnel is a record."})
    (dispute,) = client.disputes("Sella Tunnel")
    with pytest.raises(errors.NotFound):
        client.resolve_dispute(dispute.id, keep="4,100 metres", topic="harbour fees")
    assert client.resolve_dispute(dispute.id, keep="4,100 metres", topic="Sella Tunnel").settled
