import math

import pytest

from cocite_synthesis.model.anchors import anchor_text, link
from cocite_text.documents import Anchor


@pytest.mark.parametrize(
    ("anchor", "text"),
    [
        (Anchor(753, 788), "[12:33-13:08]"),
        (Anchor(1493.2, 1528.5), "[24:53-25:28]"),
        (Anchor(3723, 3760.9), "[1:02:03-1:02:40]"),
        (Anchor(0), "[0:00]"),
        (Anchor(60, 10), "[1:00]"),
        (Anchor(5, page=2, slide=3), "[0:05]"),
        (Anchor(math.nan, page=5, slide=3), "[Page 5]"),
        (Anchor(slide=12, heading="Costs"), "[Slide 12]"),
        (Anchor(heading="Section LXXXI", first_line=3), "[Section LXXXI]"),
        (Anchor(heading="Costs][C9\n]"), "[Costs)(C9 )]"),
        (Anchor(heading="C2"), "[Section C2]"),
        (Anchor(heading="S1: Methods"), "[Section S1: Methods]"),
        (Anchor(heading="Unchecked"), "[Section Unchecked]"),
        (Anchor(first_line=10, last_line=14), "[Lines 10-14]"),
        (Anchor(first_line=10, last_line=10), "[Line 10]"),
        (Anchor(row=7), "[Row 7]"),
        (Anchor(), ""),
    ],
)
def test_an_anchor_shows_the_most_exact_place(anchor, text):
    assert anchor_text(anchor) == text


@pytest.mark.parametrize(
    ("url", "anchor", "linked"),
    [
        ("https://www.youtube.com/watch?v=abc&t=1s", Anchor(753.9), "https://www.youtube.com/watch?v=abc&t=753s"),
        ("https://youtu.be/abc", Anchor(0), "https://youtu.be/abc?t=0s"),
        ("https://example.org/talk.mp4", Anchor(61), "https://example.org/talk.mp4#t=61"),
        ("https://example.org/report.pdf", Anchor(page=5), "https://example.org/report.pdf#page=5"),
        ("https://example.org/page#top", Anchor(page=5), "https://example.org/page#top"),
        ("gs://bucket/talk.mp4", Anchor(61), "gs://bucket/talk.mp4"),
        ("https://[broken", Anchor(61), "https://[broken"),
    ],
)
def test_a_link_opens_at_the_passage(url, anchor, linked):
    assert link(url, anchor) == linked
