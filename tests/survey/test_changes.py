import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cocite import errors
from cocite.v1 import survey_pb2
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.surveying.changes import changes_between
from tests.support.tables import sources_of


def changes(old, new, suffix="md"):
    found = changes_between(*([each.chunk for each in sources_of({f"a.{suffix}": text})] for text in (old, new)))
    return [
        [(each.column, each.before, each.after)[not each.column :] for each in change.differences]
        or ("+" + change.after.text if change.after else "-" + change.before.text)
        for change in found
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Notice is 30 days in writing.", "Notice is 6 weeks in writing.", [[("30 days", "6 weeks")]]),
        ("The fee is $5 a day.", "The fee is £5 a day.", [[("$5", "£5")]]),
        ("It ends on 3 May 2020 at noon.", "It ends on 9 May 2021 at noon.", [[("3 May 2020", "9 May 2021")]]),
        ("Dogs are allowed on deck.", "Dogs are not allowed on deck.", [[("", "not")]]),
        ("Staff who cycle are paid.", "Staff, who cycle, are paid.", [[("", ","), ("", ",")]]),
        ("Taxis are paid.", "No Taxis are paid.", [[("", "No")]]),
        ("Boats sail. Oars are kept dry.", "Oars are kept dry. Boats sail.", []),
        ("It’s the “Tern”.", 'It\'s  the "Tern".', []),
        ("1. Lock the gate.\n2. Ring the bell.", "1. Sign in.\n2. Lock the gate.\n3. Ring the bell.", ["+Sign in."]),
        ("Ring twice. Wait. Ring twice.", "Ring twice. Wait.", ["-Ring twice."]),
        ("Boats sail. Nets dry. Gulls cry.", "Kites fly. Boats sail. Gulls cry.", ["+Kites fly.", "-Nets dry."]),
    ],
)
def test_sentences_are_compared_wherever_they_stand(old, new, expected):
    assert changes(old, new) == expected


def test_sections_that_exchange_their_figures_have_both_changed():
    text = "# Crew\n\nLeave is {} days.\n\n# Officers\n\nLeave is {} days.\n"
    assert changes(text.format(18, 25), text.format(25, 18)) == [[("18 days", "25 days")], [("25 days", "18 days")]]


def test_a_removal_goes_with_its_section_when_that_moves():
    old = "# Deck\n\nNo running. Hats stay on.\n\n# Galley\n\nTea is at 4. Knives are counted.\n"
    new = "# Galley\n\nTea is at 5. Knives are counted.\n\n# Deck\n\nHats stay on.\n"
    assert changes(old, new) == [[("4", "5")], "-No running."]


def test_tables_are_compared_by_cell_whatever_the_order_of_rows_and_columns():
    old = "Berth,Fee,Depth\nNorth,40,3\nSouth,55,4\nEast,20,2\n"
    new = "Berth,Depth,Fee\nSouth,4,60\nNorth,3,40\nWest,9,71\n"
    assert changes(old, new, "csv") == [[("Fee", "55", "60")], "-East | 20 | 2", "+West | 9 | 71"]


@given(st.integers(12, 90), st.integers(12, 90))
def test_no_way_of_breaking_lines_is_a_change(one, other):
    text = (
        "The Harbour Master of Port Selwyn opens the North Gate at 6. Boats over 12 m wait for Pilot Ek. Fees are due."
    )
    old, new = ([Chunk("a", line) for line in textwrap.wrap(text, width)] for width in (one, other))
    assert changes_between(old, new) == []


def test_changes_cite_exact_spans_and_come_in_pages(client, add):
    add({"old.md": "The café opens at 8. It seats 40.", "new.md": "Mind the step. The café opens at 9. It seats 40."})
    added, changed = client.changes("old.md", "new.md")
    assert (added.kind, added.HasField("before")) == (survey_pb2.CHANGE_KIND_ADDED, False)
    (difference,) = changed.differences
    assert client.chunk_at("new.md", 0).text[changed.after.start + difference.after_start] == difference.after == "9"

    reply = client.ask("Compare old.md and new.md")
    assert "“The café opens at 8.” [C2] is now “The café opens at 9.” [C3]" in reply.answer
    with pytest.raises(errors.NotFound, match=r"no document 'older\.md'"):
        list(client.changes("older.md", "new.md"))
    with pytest.raises(errors.NotFound, match="within the filter"):
        list(client.changes("old.md", "new.md", filter="id:new.md"))
