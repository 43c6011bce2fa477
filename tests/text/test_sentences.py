import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_text.sentences import sentence_spans, sentences


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. A. B. Vane met Mr. Orr.| They talked.",
        "She moved to the U.S.| He stayed.",
        "The U.S. Navy bought it from Norvane Inc. in May.",
        "Rhea founded Alder Ltd.| Tom Reed left Birch Inc. (Oslo) when Birch Inc. Chairman Bo Orr did.",
        "It cost 3.5 million, e.g. in Fig. 2 of No. 7.| Nobody paid.",
        '"Why?" she asked.| "Because!"| He left.',
        "It fell.[12]| It rose (twice).| It ended in 1990.| 45 people came.",
        "A heading|\n1. The first item.| The rest.",
        "Er kam am 7. Januar an.| Sie war 12.| Dann ging sie.",
        "he went home. |mr. orr stayed.",
        "See example.org/a.b for more.| Then wait… and see.",
        "他来了。|她说：“走吧！”|然后呢？",
        "वह आया।| वह गई।",
        "هل جاء؟| نعم.| ثم ذهب.",
        "Vino ayer.| ¿Cuándo se fue?",
    ],
)
def test_sentences_end_where_a_reader_would_end_them(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_offsets_count_code_points():
    assert sentence_spans(" 😀 Hi. Bye.\n") == [(1, 6), (7, 11)]


@settings(derandomize=True, max_examples=300)
@given(st.text('aB1 .!?"\n)[]。।…é'))
def test_every_visible_character_is_in_exactly_one_sentence(text):
    found = sentences(text)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() and "\n" not in sentence for sentence in found)


@pytest.mark.parametrize(
    "expected",
    [
        ["I am 42.", "She is 40."],
        ["I am 42.", "Tom is 40."],
        ["Er kam am 7. Januar an."],
        ["Orla Corp. Europe signed the lease."],
        ["In May, Orla Ltd. Tarnby signed the lease."],
        ["It was signed by Orla Inc. International in May."],
        ["He sold it to Orla Corp.", "Profits rose."],
    ],
)
def test_a_stop_after_a_number_or_a_firm(expected):
    assert sentences(" ".join(expected)) == expected
