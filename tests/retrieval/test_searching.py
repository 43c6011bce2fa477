from dataclasses import replace

import pytest

from cocite_runtime.errors import InvalidArgument
from cocite_text.documents import Anchor
from tests.support.retrieval import WORDS_ONLY, document, found, opened, replica, settle

DISTRACTORS = [
    document(f"other-{n}", f"The {trade} was born in a village, and became the founder of a guild.")
    for n, trade in enumerate(["miller", "baker", "weaver", "cooper", "mason", "tanner", "smith", "potter"])
]
FIRM = "Ilse Marrowby set up Norvane in 1998, and it makes turbines."
PERSON = "She grew up in Tessaly, where her parents kept bees."


def test_each_tier_has_its_own_quota(start):
    retrieval = start(search_summaries=2, **WORDS_ONLY)
    retrieval.put("c", DISTRACTORS)
    results = retrieval.search("c", "guild", k=5)
    assert (len(results.summaries), len(results.chunks), results.total) == (2, 5, 7)


def test_a_chunk_comes_back_as_it_was_given(by_words):
    anchor = Anchor(start_sec=0.0, end_sec=31.5, heading="Tides")
    given = document("talk", "Hello.", ("The weir holds.", anchor), tags=("a", "b"), extra={"desk": "north"})
    by_words.put("c", [given])
    (chunk,) = by_words.search("c", "weirs").chunks
    assert (chunk.text, chunk.start, chunk.anchor, chunk.version) == ("The weir holds.", 7, anchor, "v1")
    assert chunk.metadata == given.metadata
    assert by_words.chunk_at("c", "talk", 12) == replace(chunk, score=0.0)


def test_a_summary_is_found_by_its_speaker(by_words):
    by_words.put("c", [document("talk", "The weir holds.", speaker="Ilse Marrowby"), *DISTRACTORS])
    assert [summary.document_id for summary in by_words.search("c", "Marrowby").summaries] == ["talk"]


def test_words_match_across_inflection_and_spelling_in_one_mixed_collection(by_words):
    cases = {
        "bridging": "The bridges of the town were built by the guild.",
        "Haus": "Die Häuser der Stadt wurden von der Zunft gebaut.",
        "cancion": "Las canciones de la ciudad son muy antiguas y se cantan en el puerto.",
        "مكتبه": "زار الطلاب المدرسة والمَكْتَبَة في الصباح.",
        "किताब": "उसने बाजार से किताबें खरीदीं।",
        "图书馆": "学生们早上参观了市图书馆和博物馆。",
        "книга": "Он купил новые книги на рынке.",
    }
    by_words.put("c", [document(question, text) for question, text in cases.items()])
    assert {question: found(by_words, question) for question in cases} == {question: [question] for question in cases}


@pytest.mark.parametrize("question", ['guild" OR * NEAR(', "guild'; DROP TABLE passages; --", "guild\0%_\\"])
def test_a_question_is_never_syntax(by_words, question):
    by_words.put("c", DISTRACTORS[:1])
    assert found(by_words, question) == ["other-0"]


def test_no_match_gives_no_results(start):
    retrieval = start()
    retrieval.put("c", DISTRACTORS)
    retrieval.put("empty", [document("blank")])
    settle(retrieval)
    assert [retrieval.search("c", question).total for question in ("quantum chromodynamics", "?!")] == [0, 0]
    assert retrieval.search("empty", "guild").total == retrieval.search("never-written", "guild").total == 0


def test_ties_break_by_id_and_position(by_words):
    for name in "bca":
        by_words.put("c", [document(name, "The weir holds.", "The weir holds.")])
    chunks = by_words.search("c", "weir", k=5).chunks
    assert [(chunk.document_id, chunk.start) for chunk in chunks] == [
        ("a", 0),
        ("a", 16),
        ("b", 0),
        ("b", 16),
        ("c", 0),
    ]


def test_another_collection_changes_neither_results_nor_scores(by_words):
    by_words.put("c", DISTRACTORS)
    before = by_words.search("c", "miller guild")
    by_words.put("d", [document("other-0", "miller miller miller"), document("x", "A miller.")])
    assert by_words.search("c", "miller guild") == before


def test_filters(start):
    retrieval = start(rerank_depth=0)
    text = "The weir holds."
    retrieval.put("d", [document("d", text, document_type="youtube")])
    retrieval.put(
        "c",
        [
            document("a", text, document_type="youtube", date="2023-05-02", speaker="Irène Varga", tags=("x", "y")),
            document("b", text, document_type="pdf", date="2024", extra={"Cost Centre": "50%'; --" * 900}),
            document("B", text),
        ],
    )
    settle(retrieval)
    expected = {
        "document_type:youtube": "a",
        'speaker:"irene varga" tag:y': "a",
        "NOT type:pdf": "Ba",
        "type:pdf OR tags:x": "ab",
        "date:2023-05": "a",
        "date>2023": "b",
        "NOT date:2000..2030": "B",
        "id:B": "B",
        "language:en": "Bab",
        "cost_centre:50%": "",
        'cost_centre:"' + "50%'; --" * 900 + '"': "b",
        "nothing:here": "",
    }
    for written, ids in expected.items():
        results = retrieval.search("c", "weir", filter=written)
        for tier in (results.chunks, results.summaries):
            assert sorted(hit.document_id for hit in tier) == list(ids), written
    with pytest.raises(InvalidArgument, match=r"^filter: .*never closed"):
        retrieval.search("c", "weir", filter="(type:pdf")


@pytest.mark.parametrize(
    "person",
    [
        document("person", PERSON, title="Ilse Marrowby (engineer)"),
        document("person", ("Contents", Anchor()), (PERSON, Anchor(heading="Ilse Marrowby"))),
        document("person", f"Ilse Johanna Marrowby is an engineer. {PERSON}", title="scan_0042"),
        document("person", f"A prize went to Ilse Marrowby. {PERSON}"),
    ],
    ids=["title", "heading", "opening", "mention"],
)
def test_the_link_hop_finds_a_passage_that_shares_no_word_with_the_question(by_words, person):
    by_words.put("c", [document("firm", FIRM, tags=("t",)), person, *DISTRACTORS])
    question = "Where was the person behind Norvane born?"
    assert found(by_words, question)[:2] == ["firm", "person"]
    assert found(by_words, question, filter="tag:t") == ["firm"]


def test_a_document_that_the_question_names_is_lifted(by_words):
    text = "Rain fell on the glass harbour all winter."
    by_words.put("c", [document("a", text, title="Harbour Glass"), document("b", text, title="Glass Harbour")])
    assert found(by_words, "When did rain fall in Glass Harbour?") == ["b", "a"]


def test_the_reranker_decides_a_close_contest(start):
    plain, reranking = start(**WORDS_ONLY), start(search_vectors=False)
    asks = document("asks", "People often ask me the height of the Orlen tower.")
    tells = document("tells", "The Orlen tower has a height of 212 metres above the ground.")
    plain.put("c", [asks, tells])
    question = "What is the height of the Orlen tower?"
    assert found(plain, question) == ["asks", "tells"]
    first, second = reranking.search("c", question).chunks
    assert first.document_id == "tells"
    assert first.score > second.score and first.relevance > second.relevance


def test_every_database_ranks_as_sqlite_does(start, tmp_path):
    documents = [document("firm", FIRM), document("person", PERSON, title="Ilse Marrowby"), *DISTRACTORS]
    with opened(f"sqlite:///{tmp_path}/reference.db") as sqlite, replica(sqlite) as reference:
        both = reference, start()
        for retrieval, order in zip(both, (1, -1), strict=True):
            retrieval.put("c", documents[::order])
            settle(retrieval)
        for question in ("Where did Norvane's founder grow up?", "someone who makes bread", "honey"):
            expected, actual = (retrieval.search("c", question) for retrieval in both)
            assert expected.chunks and actual == expected
