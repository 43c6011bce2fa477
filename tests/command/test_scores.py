import pytest

from cocite_cli.evaluation.scores import Expected, Observed, cited_sentences, percentile, score, summarize


def observed(text="Irene Rask founded it [C1][Page 2].", values=("Irene Rask",), **more):
    return Observed(**{"answered": True, "text": text, "values": values, "supported": [], "retrieved": []} | more)


@pytest.mark.parametrize(
    ("answers", "correctness"),
    [(["the IRÈNE RASK"], 1), (["Rask"], 2 / 3), (["Olaf Brandt", "Irene Rask"], 1), (["Olaf Brandt"], 0), ([], None)],
)
def test_correctness_is_the_overlap_with_the_nearest_right_answer(answers, correctness):
    assert score(Expected("Who?", answers), observed())["correctness"] == pytest.approx(correctness)


def test_each_share_counts_what_was_expected():
    expected = Expected("Who?", ["Irene Rask"], points=["founded", "page 2"], documents=["a", "b", "c", "d"])
    scores = score(expected, observed(supported=[True, False, False], retrieved=["d", "z"]))
    assert (scores["completeness"], scores["faithfulness"], scores["retrieval_recall"]) == (1 / 2, 1 / 3, 1 / 4)


def test_a_refusal_earns_nothing_for_the_words_that_it_repeats():
    refusal = observed("Nothing says that Irene Rask did.", (), answered=False)
    rows = [score(Expected("Who?", ["Irene Rask"]), refusal), score(Expected("Who?", []), refusal)]
    assert summarize([*rows, score(Expected("Who?", []), observed())]) == {
        "correctness": (0, 1),
        "completeness": (0, 1),
        "faithfulness": (None, 0),
        "abstention": (0.5, 2),
        "answered": (0, 1),
        "retrieval_recall": (None, 0),
    }


def test_each_sentence_is_paired_with_its_own_quotes():
    text = "Sources differ. Rask did [C1][Part 2. Kilns][C2]. Brandt did. [C2, S1] Nobody did [C9] (Gold)."
    assert cited_sentences(text, {"C1": "one", "C2": "two", "S1": "sum"}) == [
        ("Rask did.", "one two"),
        ("Brandt did.", "two sum"),
        ("Nobody did.", ""),
    ]


def test_a_percentile_is_a_value_that_was_seen():
    assert [percentile([4, 1, 3, 2], share) for share in (0.5, 0.95)] == [2, 4]
