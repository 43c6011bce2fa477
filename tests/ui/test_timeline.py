"""A topic's events, drawn and listed."""

import pytest
from playwright.sync_api import expect

from tests.support.console import press, visit


def draw(page, topic):
    visit(page, "Timeline")
    page.get_by_label("Topic").fill(topic)
    press(page, "Draw")


@pytest.mark.parametrize(
    ("dates", "tick"),
    [
        (["1900", "1925", "2000"], "1950"),
        (["2 March 2021", "4 March 2021", "10 March 2021"], "6 Mar"),
    ],
)
def test_events_are_drawn_to_scale_and_a_dot_leads_to_its_event(client, console, dates, tick):
    deeds = ("opened a foundry", "launched a ferry", "closed its last office")
    said = [
        f"Tarn Works {deed} {'on' if ' ' in date else 'in'} {date}." for deed, date in zip(deeds, dates, strict=True)
    ]
    client.add_text("history", " ".join(reversed(said)))
    draw(console, "Tarn Works")
    expect(console.locator(".events .when")).to_have_text(dates)
    expect(console.locator(".events .words")).to_have_text(said)
    first, second, last = (dot.bounding_box()["x"] for dot in console.locator(".dot").all())
    assert (second - first) / (last - first) == pytest.approx(0.25, abs=0.01)
    assert second < console.locator(".tick", has_text=tick).first.bounding_box()["x"] < last
    console.locator(".dot").last.click()
    expect(console.locator(".events > li").last).to_be_focused()


def test_a_disputed_date_shows_both_with_their_witnesses(demo, fits):
    draw(demo, "Brackenholt Shipyard")
    founding = demo.locator(".events > li", has_text="date disputed")
    expect(founding.locator(".when time")).to_have_count(2)
    expect(demo.locator(".dot[data-kind=disputed]")).to_have_count(2)
    founding.locator("summary").first.click()
    assert sorted(founding.locator(".side h3").all_inner_texts()) == ["1911", "1913"]
    fits("timeline-view")

    draw(demo, "submarines")
    expect(demo.get_by_text("No dated events")).to_be_visible()
    demo.go_back()
    demo.go_back()
    expect(founding).to_be_visible()
