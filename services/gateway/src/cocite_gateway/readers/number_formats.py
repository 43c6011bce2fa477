"""A number as a spreadsheet's format shows it, in one spelling whatever the locale."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import lru_cache

BUILT_IN = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%"}
BUILT_IN |= dict.fromkeys((5, 6), "$#,##0") | dict.fromkeys((7, 8), "$#,##0.00")

_LITERAL = re.compile(r'\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|\\(.)|\[[^\]]*\]|[_*].')
_CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥₹]")
_EPOCH = datetime(1899, 12, 30)
_LAST_DAY = 2_958_465


@dataclass(frozen=True, slots=True)
class _Look:
    currency: str
    unit: str
    is_share: bool
    places: int
    padding: int
    date_length: int
    """How much of an ISO date it shows; 0 for a number."""


def shown_number(number: float, code: str = "") -> str:
    """No digit is rounded away: a figure may be compared with another source's."""
    if not code:
        return f"{number:.15g}" if abs(number) < 1e15 else f"{number:.0f}"
    look = _look(code)
    if look.date_length and 0 <= number <= _LAST_DAY:
        return (_EPOCH + timedelta(days=number)).isoformat()[: look.date_length]
    whole, _, decimals = shown_number(abs(number) * (100 if look.is_share else 1)).partition(".")
    decimals = decimals.ljust(look.places, "0")
    digits = whole.zfill(look.padding) + (f".{decimals}" if decimals else "")
    return "-" * (number < 0) + look.currency + digits + "%" * look.is_share + look.unit


def shown_moment(moment: datetime | time) -> str:
    text = moment.isoformat(timespec="seconds").replace("T", " ").removesuffix(":00")
    return text.removesuffix(" 00:00")


@lru_cache(maxsize=1000)
def _look(code: str) -> _Look:
    positive = code.split(";")[0]
    bare = _LITERAL.sub("", positive).replace("General", "")
    words = "".join(match[1] or match[2] or match[3] or "" for match in _LITERAL.finditer(positive)).strip(" ()-")
    currency = _CURRENCY.search(words + bare)
    places = re.search(r"\.(0+)", bare)
    # Commas after the digits divide by thousands, and a unit then speaks of the divided figure.
    unit = "" if currency or not words or re.search(r"[0#],+(?![0#,])", bare) else f" {words}"
    lower = bare.lower()
    date_length = 10 if "d" in lower else 7 if "m" in lower and "y" in lower else 4 if "y" in lower else 0
    padding = len(bare) if set(bare) == {"0"} else 0
    return _Look(
        currency[0] if currency else "", unit, "%" in bare, len(places[1]) if places else 0, padding, date_length
    )
