from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_text.values.dates import AmbiguousDateError, DateError, Grain, Period, find_dates, parse_date, read_date

seeded = settings(derandomize=True, max_examples=150, deadline=None)
periods = st.builds(
    lambda day, grain: Period(day.year, day.month, day.day).at(grain),
    st.dates(date(1000, 1, 1), date(2199, 12, 31)),
    st.sampled_from(Grain),
)


@pytest.mark.parametrize(
    "text",
    [
        "2006-03-19",
        "2006/3/19",
        "19 March 2006",
        "the 19th of March, 2006",
        "March 19th, 2006",
        "Mar. 19 , 2006",
        "19-MAR-2006",
        "19Mar2006",
        "Sunday, 19 March 2006",
        "19/03/2006",
        "3/19/2006",
        "19.03.2006",
        "20060319",
        "2006年3月19日",
        "٢٠٠٦-٠٣-١٩",
        "2006-03-19T23:10:00+01:00",
        "3/19/2006 5:50 p.m.",
        " 2006-03-19 00:00:00 ",
    ],
)
def test_one_day_has_many_spellings(text):
    assert parse_date(text) == Period(2006, 3, 19)


@pytest.mark.parametrize(("text", "iso"), [("2006", "2006"), ("Sept 2006", "2006-09"), ("3/2006", "2006-03")])
def test_a_date_keeps_its_grain(text, iso):
    assert parse_date(text).iso == iso


def test_an_ambiguous_date_is_an_error_that_shows_both_readings():
    with pytest.raises(AmbiguousDateError, match="3 April 2020 or 4 March 2020"):
        parse_date("03/04/2020")
    assert [parse_date("03/04/2020", order).iso for order in ("dmy", "mdy")] == ["2020-04-03", "2020-03-04"]
    assert parse_date("25/04/2020", "mdy").iso == "2020-04-25"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2021-02-29", "February 2021 has no day 29"),
        ("2021-13", "no month 13"),
        ("31/31/2021", "no month 31"),
        ("0000", "no year 0"),
        ("03/04/20", "two-digit year"),
        ("11-Dec", "not a date"),
        ("", "not a date"),
    ],
)
def test_what_is_not_a_date_says_why(text, cause):
    with pytest.raises(DateError, match=cause):
        parse_date(text)
    assert read_date(text) is None


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Before 9 March 2006, who called?", {"9 March 2006": "2006-03-09"}),
        ("In Dec, 2008 and on May 5 2001.", {"Dec, 2008": "2008-12", "May 5 2001": "2001-05-05"}),
        ("It ran 1914-1918.", {"1914": "1914", "1918": "1918"}),
        ("In 1990 prices rose; 1850 workers left.", {"1990": "1990"}),
        ("Logged 2006-03-09T10:00Z.", {"2006-03-09": "2006-03-09"}),
        ("他于2006年3月到达", {"2006年3月": "2006-03"}),
        ("It cost $1999, or 1500.50, in the 1990s; call 5551234 about A1984.", {}),
        ("Due 03/04/2020 or 30 February 2021.", {}),
    ],
)
def test_dates_are_found_in_running_text(text, found):
    assert {text[mention.start : mention.end]: mention.period.iso for mention in find_dates(text)} == found


def test_a_period_knows_its_bounds():
    february = Period(2024, 2)
    assert (february.first, february.last) == (date(2024, 2, 1), date(2024, 2, 29))
    assert Period(2024).contains(february)
    assert not february.contains(Period(2024))
    assert february.at(Grain.DAY) == february


@seeded
@given(periods)
def test_a_period_survives_being_written_down(period):
    assert Period.from_iso(period.iso) == parse_date(period.spelled) == period
    assert [mention.period for mention in find_dates(f"It was in {period.spelled}.")] == [period]


@seeded
@given(periods, periods)
def test_periods_sort_as_their_iso_forms_and_relate_in_one_way(one, other):
    assert (one < other) == (one.iso < other.iso)
    assert [one.precedes(other), one.overlaps(other), other.precedes(one)].count(True) == 1


@seeded
@given(st.lists(st.sampled_from([*"0123-/.,: T年月²ſ", "2006", "31", "May", "Sept", "ſep", "th", " of "])).map("".join))
def test_any_text_gives_a_date_or_none(text):
    assert read_date(text) is None or "2006" in text or sum(map(str.isdecimal, text)) >= 4
    assert all(parse_date(text[mention.start : mention.end]) == mention.period for mention in find_dates(text))


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("The rent is 1200 per month", []),
        ("It costs 1850, or 1100 a week in room 1204.", []),
        ("Fiscal 2019 results", [2019]),
        ("Q3 2021 shipments beat its 2020 targets and the 2018 figures.", [2021, 2020, 2018]),
        ("In 1990 each ferry was sold.", [1990]),
    ],
)
def test_a_year_is_told_from_an_amount(text, years):
    assert [date.period.year for date in find_dates(text)] == years
