import pytest

from cocite_text.folding import fold, words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Crème BRÛLÉE", "creme brulee"),
        ("Straße", "STRASSE"),
        ("İzmir ıslak", "izmir islak"),
        ("Søren Łęk", "soren lek"),
        ("ﬁnal ＡＢＣ ㎒", "final abc mhz"),
        ("co\u00adoperate O’Dell", "cooperate o'dell"),
        ("أَحْمَد إلى مكتبة", "احمد الي مكتبه"),
        ("كتـــاب ٢٠٢٤", "کتاب 2024"),
        ("ΟΔΌΣ", "οδος"),
    ],
)
def test_spellings_of_one_word_fold_together(one, other):
    assert fold(one) == fold(other) == fold(fold(one))


@pytest.mark.parametrize(("one", "other"), [("कल", "काल"), ("かき", "かぎ"), ("가", "각")])
def test_marks_that_make_another_word_are_kept(one, other):
    assert fold(one) != fold(other)


def test_words_hold_their_vowel_signs_and_no_punctuation():
    assert words("हिन्दी भाषा। Café_noir, x-2") == ["हिन्दी", "भाषा", "cafe", "noir", "x", "2"]
    assert words("Snake_case, x-2") == ["snake", "case", "x", "2"]
