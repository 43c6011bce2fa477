import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_text.values.clock import find_clock_times, parse_clock
from cocite_text.values.dates import find_dates
from cocite_text.values.quantities import find_quantities, parse_quantity

seeded = settings(derandomize=True, max_examples=200, deadline=None)


@pytest.mark.parametrize(
    ("key", "spellings"),
    [
        ("2500000 USD", ["$2.5 million", "USD 2,500,000", "US$2.5m", "2.5 million dollars", "2.5M USD", "$2,500k"]),
        ("1234.5 EUR", ["€1,234.50", "1.234,5 €", "EUR 1 234,50", "1'234.5 euros"]),
        ("19.95 USD", ["$19.95", "$19⁹⁵"]),
        ("5 CAD", ["C$5", "$5 CAD"]),
        ("-5 USD", ["-$5", "$-5", "minus five dollars"]),
        ("5 %", ["5%", "5.0 percent", "five per cent"]),
        ("205", ["205", "two hundred and five", "Two Hundred Five", "2.05e2", "٢٠٥"]),
        ("1200000", ["12,00,000", "12 lakh", "one million two hundred thousand", "1.200.000"]),
        ("500000", ["half a million", "500k"]),
        ("1.5", ["1 1/2", "1½", "1,5", "1.50"]),
        ("1609.344 m", ["1 mile", "1.609344 km", "5,280 feet", "1609.344m"]),
        ("0.5 kg", ["500 g", "0.5 kilograms", ".5kg"]),
        ("100 °C", ["100°C", "212 °F", "373.15 kelvin"]),
        ("1209600 s", ["two weeks", "14 days", "14-day"]),
        ("18 month", ["1.5 years", "eighteen months"]),
    ],
)
def test_spellings_of_one_amount_share_a_key(key, spellings):
    assert {text: parse_quantity(text).key for text in spellings} == dict.fromkeys(spellings, key)


def test_a_footnote_mark_is_no_part_of_a_number():
    found = find_quantities("Under 10³ it is $10³, or $1,200,¹² or £5,000,000¹⁴ for 210¹² people.")
    assert [each.quantity.key for each in found] == ["10", "10 USD", "1200 USD", "5000000 GBP", "210"]


@pytest.mark.parametrize("text", ["", "five apples", "1.2.3", "9/11", "10-20", "A4", "someone", "1e999", "9" * 5000])
def test_other_text_is_no_quantity(text):
    assert parse_quantity(text) is None


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("$2.5 million", "$2,512,000", True),
        ("10 km", "6.2 miles", True),
        ("180", "180 days", True),
        ("5 pounds", "£5", True),
        ("$2.5 million", "$2.6 million", False),
        ("5%", "15%", False),
        ("1,000", "1,001", False),
        ("$5", "€5", False),
        ("5 MW", "5 kW", False),
    ],
)
def test_agreement_allows_for_rounding_and_nothing_else(one, other, agree):
    one, other = parse_quantity(one), parse_quantity(other)
    assert one.agrees_with(other) == other.agrees_with(one) == agree


def test_quantities_are_found_beside_dates_and_times():
    text = "On 9 May 2006 at 7:45 p.m. twenty-one crews paid $5 day rates, up 3.5%, for 10-20 km. Version 1.2.3."
    found = {text[m.start : m.end]: m.quantity.key for m in find_quantities(text, skip=find_dates(text))}
    assert found == {"twenty-one": "21", "$5": "5 USD", "3.5%": "3.5 %", "10": "10", "20 km": "20000 m"}


@seeded
@given(st.decimals(-(10**15), 10**15, places=2))
def test_a_formatted_number_reads_back(number):
    english = f"{number:,}"
    german = english.translate(str.maketrans(",.", ".,"))
    assert parse_quantity(english).amount == parse_quantity(german).amount == number


@seeded
@given(st.lists(st.sampled_from([*"019.,-/ $%e½²'°:", "000", "one", "a ", "hundred", "million", "km"])).map("".join))
def test_any_text_gives_mentions_in_order(text):
    bounds = [bound for mention in find_quantities(text) for bound in (mention.start, mention.end)]
    assert bounds == sorted(bounds)
    assert all(0 <= bound <= len(text) for bound in bounds)


@pytest.mark.parametrize(
    ("time", "spellings"),
    [
        ("19:45", ["19:45", "7:45 p.m.", "7:45PM", "7.45 pm", "7:45p", "19:45:00"]),
        ("00:15", ["12:15 a.m.", "0:15"]),
        ("12:00", ["noon", "12:00noon", "12 pm"]),
        ("08:00:30", ["8:00:30 AM"]),
        (None, ["25:00", "7:60", "19 pm", "7.45", "7"]),
    ],
)
def test_times_of_day(time, spellings):
    assert {parse_clock(text) for text in spellings} == {time}


def test_a_word_after_a_time_is_not_taken_for_its_half_of_the_day():
    found = find_clock_times("At 12:19 a bell rang, and at 3 pm 4 amps and 5 AMX cells failed (UTC+2:00).")
    assert [mention.time for mention in found] == ["12:19", "15:00"]
