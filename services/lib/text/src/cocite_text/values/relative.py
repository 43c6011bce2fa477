"""Times that are told from the day of writing: "yesterday", "last year", "three months ago"."""

import re
from datetime import timedelta

from cocite_text.values.dates import DateError, DateMention, Grain, Period
from cocite_text.values.quantities import parse_quantity

_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_GRAINS = {"day": Grain.DAY, "month": Grain.MONTH, "year": Grain.YEAR}
# "The last year of the lease" is counted from something else.
_RELATIVE = re.compile(
    rf"(?i)(?<!the )(?<!its )(?<!his )(?<!her )(?<!their )\b(?:(?P<day>{'|'.join(_DAYS)})"
    r"|(?P<step>last|this|next) (?P<unit>month|year)(?! of\b)|(?P<count>\w+) (?P<units>day|month|year)s? ago)\b"
)


def relative_dates(text: str, written: Period | None) -> list[DateMention]:
    """Those that the day of writing is exact enough to place."""
    mentions = []
    for match in _RELATIVE.finditer(text) if written else ():
        if match["day"]:
            grain, steps = Grain.DAY, _DAYS[match["day"].lower()]
        elif match["step"]:
            grain, steps = _GRAINS[match["unit"].lower()], _STEPS[match["step"].lower()]
        elif count := parse_quantity("one" if match["count"].lower() == "a" else match["count"]):
            grain, steps = _GRAINS[match["units"].lower()], -int(count.amount)
        else:
            continue
        if written and written.grain >= grain and (period := _moved(written, grain, steps)):
            mentions.append(DateMention(*match.span(), period))
    return mentions


def _moved(period: Period, grain: Grain, steps: int) -> Period | None:
    try:
        if grain is Grain.DAY:
            day = period.first + timedelta(days=steps)
            return Period(day.year, day.month, day.day)
        year, month = divmod(period.year * 12 + period.first.month - 1 + steps, 12)
        return Period(year, month + 1) if grain is Grain.MONTH else Period(period.year + steps)
    except (DateError, OverflowError):  # "10000 years ago" is no date of the calendar.
        return None
