"""Every date of a sentence, with those that only the day of writing can place: "on Monday", "on 3 May", "in March"."""

import re
from collections.abc import Iterator
from datetime import timedelta

from cocite_text.english.inflection import looks_past
from cocite_text.values.dates import MONTHS, DateError, DateMention, Grain, Period, find_dates
from cocite_text.values.relative import relative_dates

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SHORT_MONTHS = [name[:3] for name in MONTHS]
_MONTH = "|".join((*MONTHS, *(rf"{name}\.?" for name in ("Sept", *_SHORT_MONTHS))))
_TH = "(?:st|nd|rd|th)?"
_WITHOUT_A_YEAR = re.compile(
    rf"""\b(?:(?P<step>[Ll]ast|[Nn]ext)\ )?(?:
        (?:(?:{"|".join(_WEEKDAYS)}),?\ )?
        (?:(?P<day_first>\d\d?){_TH}\ (?:of\ )?(?P<month_last>{_MONTH})|(?P<month_first>{_MONTH})\ (?P<day>\d\d?){_TH})
      | (?P<weekday>{"|".join(_WEEKDAYS)})
      | (?:(?<=[Ii]n\ )|(?<=[Ll]ast\ )|(?<=[Nn]ext\ ))(?P<month>{"|".join(MONTHS)})
    )(?![\w-]|[,.:]\d|\ (?!I\b)[A-Z])""",
    re.VERBOSE,
)
_RECURRING = re.compile(r"\b(?:every|each|except|any|an?|that|following|previous|first|second|third)\b", re.IGNORECASE)
_WEEKDAY_RANGE = re.compile(rf"(?:{'|'.join(_WEEKDAYS)})(?: to | through | ?[-–] ?)(?:{'|'.join(_WEEKDAYS)})")
_STILL_TO_COME = re.compile(
    r"\b(?:will|shall|should|(?:is|are) (?:\w+ )?(?:to|\w+ing)"
    r"|(?:slated|scheduled|planned|plans?|set|due) (?:for|to))\b(?: be \w+)?"
)


def dates_in(sentence: str, written: Period | None) -> list[DateMention]:
    """In order. One without a year is the latest such date up to the day of writing, or the next if it is to come."""
    found = find_dates(sentence)
    for mention in (*relative_dates(sentence, written), *_without_a_year(sentence, written, found)):
        # A weekday just before a full date is part of it.
        if not any(mention.start < each.end and each.start <= mention.end + len(", ") for each in found):
            found.append(mention)
    return sorted(found, key=lambda mention: mention.start)


def _without_a_year(sentence: str, written: Period | None, stated: list[DateMention]) -> list[DateMention]:
    return list(_placed(sentence, written, stated)) if written and written.grain > Grain.YEAR else []


def _placed(sentence: str, written: Period, stated: list[DateMention]) -> Iterator[DateMention]:
    for match in _WITHOUT_A_YEAR.finditer(sentence):
        # After a date of another year, "in May" may well be counted from that.
        if not match["weekday"] and any(
            each.start < match.start() and each.period.year != written.year for each in stated
        ):
            continue
        before, step = sentence[: match.start()], (match["step"] or "").lower()
        if _RECURRING.fullmatch("".join(before.split()[-1:])) or (step and before.endswith("the ")):
            continue
        is_to_come = step == "next" or (not step and _is_to_come(before))
        direction, least = (1 if is_to_come else -1), int(bool(step))
        try:
            if not match["weekday"]:
                yield DateMention(*match.span(), _in_its_year(match, written, direction, least))
            elif written.grain is Grain.DAY and not _WEEKDAY_RANGE.search(sentence):
                days = direction * (_WEEKDAYS.index(match["weekday"]) - written.first.weekday()) % 7 or 7 * least
                day = written.first + timedelta(direction * days)
                yield DateMention(*match.span(), Period(day.year, day.month, day.day))
        except (DateError, OverflowError):
            continue  # "30 February" is no date.


def _is_to_come(before: str) -> bool:
    """By the last verb that shows a tense: "it will close, the union said on Monday" is not."""
    *earlier, since = _STILL_TO_COME.split(before)
    return bool(earlier) and not any(word.islower() and looks_past(word) for word in since.split())


def _in_its_year(match: re.Match[str], written: Period, direction: int, least: int) -> Period:
    month = _SHORT_MONTHS.index((match["month"] or match["month_first"] or match["month_last"])[:3]) + 1
    day = int(match["day"] or match["day_first"] or 0) or None
    this_year = Period(written.year, month, day)
    is_now, is_past = this_year.overlaps(written), this_year.precedes(written)
    is_another_year = least if is_now else is_past == (direction > 0)
    return Period(written.year + direction * is_another_year, month, day)
