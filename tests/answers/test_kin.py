import pytest

from cocite_synthesis.checking.places import with_relative

TEXT = "Then Runa, the daughter of Ketil, slew the wolf."


@pytest.mark.parametrize(
    ("question", "value"), [("Who slew the wolf?", "daughter of Ketil"), ("Who was the father of Runa?", "Ketil")]
)
def test_a_name_is_widened_to_its_relative_unless_the_parent_is_asked_for(question, value):
    start, end = with_relative(TEXT, TEXT.index("Ketil"), TEXT.index(", slew"), question)
    assert TEXT[start:end] == value
