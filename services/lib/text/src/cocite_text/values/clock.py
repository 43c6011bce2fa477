"""Times of day, in the canonical form "19:45"."""

import re
from dataclasses import dataclass

_CLOCK = re.compile(
    r"""
    (?<![\w:.+]) (?:
        (?P<hour>\d\d?) (?:[:.](?P<minute>\d\d) (?::(?P<second>\d\d))?)?
        # A lone letter must touch the minutes, as in 8:19a: in "at 8:19 a bell rang" it is a word.
        (?: \s? (?P<half>[ap]\.?\s?m(?:\.|(?![a-z]))|noon|midnight|[AP]\.?M\.?(?(minute)|(?![A-Za-z])))
          | (?<=:\d\d)(?P<letter>[apAP])(?![a-z]) )
      | (?P<hour24>\d\d?) : (?P<minute24>\d\d) (?::(?P<second24>\d\d))? (?![\d:])
      | (?P<word>[Nn]oon|[Mm]idday|[Mm]idnight) \b
    )
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class ClockMention:
    start: int
    end: int
    time: str


def parse_clock(text: str) -> str | None:
    """The time of day that the whole text spells, on the 24-hour clock. Seconds are kept unless they are zero."""
    match = _CLOCK.fullmatch(text.strip())
    return _time(match) if match else None


def find_clock_times(text: str) -> list[ClockMention]:
    return [ClockMention(*match.span(), time) for match in _CLOCK.finditer(text) if (time := _time(match))]


def _time(match: re.Match[str]) -> str | None:
    if match["word"]:
        return "00:00" if match["word"].lower() == "midnight" else "12:00"
    hour, minute, second = (int(match[part] or match[f"{part}24"] or 0) for part in ("hour", "minute", "second"))
    if half := (match["half"] or match["letter"] or "").lower():
        if hour > 12:
            return None
        hour = hour % 12 + (12 if half[0] == "p" or half == "noon" else 0)
    if hour > 23 or minute > 59 or second > 59:
        return None
    return f"{hour:02}:{minute:02}" + (f":{second:02}" if second else "")
