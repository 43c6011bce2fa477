"""A question typed in haste, and the latest word on a subject."""

import pytest

from cocite_models import ModelSettings, local_models
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.search.spelling import as_meant

PASSAGE = Chunk(
    "a",
    "Orla Venn founded Keld Works in Tarsk. The Harbour Master licensed the KV-12 for Milbrooke. Moorings cost £4.",
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("who founded keld works", "Who founded Keld Works?"),
        ("WHO IS THE HARBOUR MASTER OF TARSK?", "Who is the Harbour Master of Tarsk?"),
        ("what does a mooring cost in vexholm", "What does a mooring cost in Vexholm?"),
        ("can i hire the kv-12", "Can I hire the KV-12?"),
        ("Who fuonded Keld Wroks?", "Who founded Keld Works?"),
        ("Who licnsed the barge for Milbroke?", "Who licensed the barge for Milbrooke?"),
        ("Who establihsed the firm?", "Who established the firm?"),
        ("Who funded Keld Works?", None),
        ("Where was Orla Vann born?", None),
        ("What does a slipway cost in Torsk?", None),
    ],
)
def test_a_question_is_spelled_as_its_passages_are_but_another_word_or_name_is_kept(typed, meant):
    assert as_meant(typed, [PASSAGE], local_models(ModelSettings()).checker.is_common_word) == (meant or typed)


def test_a_question_about_the_present_also_finds_the_latest_word_on_its_subject(client):
    notices = {str(year): f"The Keld footbridge is closed, says notice {year}." for year in range(2010, 2018)}
    later = {"2024": "Walkers crossed the Keld span again today.", "2025": "The Sable footbridge is closed."}
    for year, text in (notices | later).items():
        client.add_text(year, text, metadata={"date": year}, wait=year == "2025")

    def found(question, **options):
        return [chunk.document_id for chunk in client.find_answers(question, k=5, **options).chunks]

    assert "2024" in found("Why is the Keld footbridge closed?")
    assert "2024" not in found("Why was the Keld footbridge closed?")
    assert "2024" not in found("Why is the Keld footbridge closed?", filter="date:2010..2020")
