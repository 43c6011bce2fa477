import pytest

from cocite import errors
from cocite_text.values.dates import Period
from cocite_text.values.days import dates_in

WEDNESDAY = Period(2022, 1, 5)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It sank on Monday.", ["2022-01-03"]),
        ("It sank Wednesday, the port said.", ["2022-01-05"]),
        ("It sank last Wednesday.", ["2021-12-29"]),
        ("It will sail on Monday.", ["2022-01-10"]),
        ("It sank on 30 December and was raised yesterday.", ["2021-12-30", "2022-01-04"]),
        ("It is due to sail on Feb. 2.", ["2022-02-02"]),
        ("It will be scrapped, the owner said on Monday.", ["2022-01-03"]),
        ("It is due to be raised on Monday.", ["2022-01-10"]),
        ("She is running for mayor in March.", ["2022-03"]),
        ("He said that the vote was slated for June 25.", ["2022-06-25"]),
        ("It was sold in March.", ["2021-03"]),
        ("It sank on Monday, 8 August 2016.", ["2016-08-08"]),
        ("It was sold on 3 May 1990 and sank in June.", ["1990-05-03"]),
        ("It was built in 1990 and sank in June of that year.", ["1990"]),
        ("It sails every Monday, and on Fridays.", []),
        ("It is open Monday to Friday.", []),
        ("The Sunday Times said so on 30 February.", []),
    ],
)
def test_a_date_without_a_year_is_counted_from_the_day_of_writing(sentence, expected):
    assert [each.period.iso for each in dates_in(sentence, WEDNESDAY)] == expected


def test_an_undated_document_places_only_whole_dates():
    assert [each.period.iso for each in dates_in("It sank on Monday, and not in 1990.", None)] == ["1990"]


def test_reports_of_one_event_are_one_item_and_a_disputed_date_shows_both(client, add):
    add(
        {
            "courier": (
                "Norn Ropes dismissed 30 workers on Tuesday. It opened a ropewalk in Vessa in 1987. "
                "Osprey Lines bought a tug in 2015. Norn Ropes held a board meeting on 4 March 2019.",
                {"date": "2020-02-06", "organization": "Courier"},
            ),
            "gazette": (
                "On 4 February 2020, 30 workers were dismissed by Norn Ropes. "
                "The Vessa ropewalk of Norn Ropes opened in 1988. Norn Freight was sold in 2011.",
                {"date": "2020-02-07", "organization": "Gazette"},
            ),
            "minutes": "Norn Ropes held a board meeting on 9 September 2019.",
        }
    )
    events = list(client.timeline("norn ropes"))
    assert [(each.date[:3] if each.sides else each.date, each.origin_count) for each in events] == [
        ("198", 1),
        ("2019-03-04", 1),
        ("2019-09-09", 1),
        ("2020-02-04", 2),
    ]
    assert sorted(side.value for side in events[0].sides) == ["1987", "1988"]
    assert "2020-02-04: " in client.ask("Give me a timeline of Norn Ropes.").answer
    assert list(client.timeline("Zanzibar")) == []
    with pytest.raises(errors.InvalidArgument, match="topic: is empty"):
        list(client.timeline(""))
