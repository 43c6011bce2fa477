import pytest

from cocite_synthesis.model.speech import reported_speaker


@pytest.mark.parametrize(
    ("quote", "speaker"),
    [
        ("Mayor Anna Berg said on Friday that the hall has 640 seats.", "Anna Berg"),
        ("On Friday Anna Berg, who runs the hall, told reporters that it has 640 seats.", "Anna Berg"),
        ("“The hall has 640 seats,” said Irène Rask, the architect.", "Irène Rask"),
        ("The hall has 640 seats, spokeswoman Ida O'Hara said on Friday.", "Ida O'Hara"),
        ("According to the Bank of Norland, prices rose by 3%.", "Bank of Norland"),
        ("Prices rose by 3%, according to Veltra.", "Veltra"),
        ("Twelve boats were seized, police said on Friday.", "police"),
        ("Twelve boats were seized, according to the Tarsk harbour police.", "the Tarsk harbour police"),
        ("A ministry spokesman said that twelve boats were seized.", "a ministry spokesman"),
        ("Twelve boats were seized, they said.", ""),
        ("The hall has 640 seats, and Anna Berg said that she liked it.", ""),
        ("She said that the hall has 640 seats.", ""),
        ("Anna Berg wrote Tides in 1975.", ""),
        ("Veltra added 300 jobs in May.", ""),
        ("Veltra announced the purchase of Pellin.", ""),
        ("The hall has 640 seats.", ""),
        ("", ""),
    ],
)
def test_a_report_names_its_speaker(quote, speaker):
    assert reported_speaker(quote) == speaker
