import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_synthesis.model.labels import SentenceBuffer, defused, labels_in, read_sentences


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("It burned [S1].", ("S1",)),
        ("It burned [C1][C2].", ("C1", "C2")),
        ("It burned [C1, C2].", ("C1", "C2")),
        ("It burned [C2-C4].", ("C2", "C3", "C4")),
        ("It burned [C1][Page 5].", ("C1",)),
        ("It burned [C1][24:53-25:28][C2][Costs].", ("C1", "C2")),
        ("It burned [C1, page 5].", ("C1",)),
        ("It burned. [c1]", ("C1",)),
        ("It [C1] burned [Page 9].", ("C1",)),
        ("It burned.", ()),
    ],
)
def test_labels_are_read_and_a_models_own_anchors_are_discarded(text, labels):
    assert [(each.text, each.labels) for each in read_sentences(text)] == [("It burned.", labels)]


def test_a_label_after_the_full_stop_belongs_to_the_sentence_before():
    found = read_sentences("Dr. Okoro paid 2.5 million. [C1] She left [C2].\n\n- It rained [C3]\n- It snowed.[C4].")
    assert [(each.lead, each.text.rstrip("."), each.labels) for each in found] == [
        (" ", "Dr. Okoro paid 2.5 million", ("C1",)),
        (" ", "She left", ("C2",)),
        ("\n\n- ", "It rained", ("C3",)),
        ("\n- ", "It snowed", ("C4",)),
    ]


PARTS = ["The mill burned", "Dr. Okoro left", "It cost 2.5 m", "J. Rask won", "磨坊烧毁了。", "احترقت", "A"]
PARTS += [". ", ".", " ", "\n", "\n- ", "[C1]", " [C2, S1]", "[Page 5]", "[", "]", "? "]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=12).map("".join), st.integers(1, 7))
def test_how_a_stream_is_cut_changes_nothing(text, size):
    buffer = SentenceBuffer()
    found = [each for start in range(0, len(text), size) for each in buffer.feed(text[start : start + size])]
    assert [*found, *buffer.finish()] == read_sentences(text)


def test_a_sentence_is_given_as_soon_as_the_next_has_begun():
    buffer = SentenceBuffer()
    assert not list(buffer.feed("It burned. [C"))
    assert [each.labels for each in buffer.feed("1] Then it ")] == [("C1",)]


def test_a_documents_brackets_cannot_pose_as_labels():
    text = defused("See [C7], [S1, C2] and [unchecked], but not [sic] or [3].")
    assert text == "See (C7), (S1, C2) and (unchecked), but not [sic] or [3]."
    assert labels_in(text) == ()
