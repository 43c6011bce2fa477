import pytest

from cocite_synthesis.search.outside import categorise
from cocite_text.documents import Anchor, Metadata


def test_tier_one_is_told_by_id_or_type():
    results = categorise(
        [
            ("summary_a", "One.", {}),
            ("x", "", {"type": "document_summary", "summary": "Two.", "source_id": "b"}),
            ("y", "", {"text": "Three.", "source_uri": "gs://files/c.pdf"}),
            ("z", "Four.", {}),
            ("empty", " ", {}),
        ]
    )
    assert [(hit.document_id, hit.text) for hit in results.summaries] == [("a", "One."), ("b", "Two.")]
    assert [(hit.document_id, hit.text) for hit in results.chunks] == [("gs://files/c.pdf", "Three."), ("z", "Four.")]


@pytest.mark.parametrize(
    ("fields", "anchor"),
    [
        ({"page": 5.0}, Anchor(page=5)),
        ({"slide": "12"}, Anchor(slide=12)),
        ({"start_sec": 0, "end_sec": 28.5}, Anchor(0.0, 28.5)),
        ({"page": "iv", "slide": 1e99, "start_sec": float("nan"), "end_sec": None, "first_line": -1}, Anchor()),
        ({"page": True, "heading": {"not": "text"}}, Anchor()),
    ],
)
def test_anchors_are_read_from_whatever_json_brings(fields, anchor):
    assert categorise([("a", "Text.", fields)]).chunks[0].anchor == anchor


def test_metadata_is_read_from_whatever_json_brings():
    fields = {"date": 2024.0, "author": ["Orr", "Vane"], "tags": "tide, salt", "type": "youtube", "title": None}
    expected = Metadata(date="2024", author="Orr, Vane", tags=("tide", "salt"), document_type="youtube")
    assert categorise([("a", "Text.", fields)]).chunks[0].metadata == expected
