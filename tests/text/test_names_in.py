import pytest

from cocite_text.english.names import names_in


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Boats left Orla. Storms came.", ["Orla"]),
        ('  "Boats left," said Ida: (Storms came!) … Gales too?\n\nRain fell on Tarn.', ["Ida", "Tarn"]),
        ("It sank. Orla Works raised it, with Cranes.", ["Orla Works", "Cranes"]),
        ("It sank. 4 Cranes came.", ["Cranes"]),
    ],
)
def test_a_common_word_is_no_name_where_it_opens_a_sentence(text, names):
    assert names_in(text) == names
