"""What a sentence itself says of when its value held."""

import re

from cocite_text.english.inflection import looks_past
from cocite_text.folding import words
from cocite_text.values.dates import find_dates

_FROM = re.compile(r"\b(?:since|from|effective|starting(?: in| on)?) \Z", re.IGNORECASE)
_AS_OF = re.compile(r"\bas (?:of|at) \Z", re.IGNORECASE)
_AT = re.compile(r"\b(?:in|on|during|for|until|ended|ending) \Z", re.IGNORECASE)
_CHANGE = re.compile(
    r"\b(?:now|no longer|instead|correction|corrected|amended|revised|rescheduled|postponed|superseded"
    r"|change of plans?|with effect from)\b",
    re.IGNORECASE,
)


def time_in(quote: str, value: str) -> str:
    """The one time that the quote gives for its value, or "". In "Holt, born in 1970, is mayor" it gives none."""
    rest = quote.replace(value, "_")
    if len(dates := find_dates(rest)) != 1:
        return ""
    before = rest[: dates[0].start]
    is_of_it = _FROM.search(before) or _AS_OF.search(before) or (_AT.search(before) and _is_past(rest))
    return dates[0].period.iso if is_of_it else ""


def still_holds(quote: str) -> bool:
    """Whether the quote's time is when the value began, so that it also speaks for the day on which it was written."""
    return not (_is_past(quote) or any(_AS_OF.search(quote, 0, each.start) for each in find_dates(quote)))


def _is_past(quote: str) -> bool:
    said = words(quote)
    is_past = any(word in ("was", "were") or looks_past(word) for word in said)
    return is_past and {"is", "are", "has", "have", "will"}.isdisjoint(said)


def tells_of_a_change(quote: str) -> bool:
    return _CHANGE.search(quote) is not None


def calls_former(quote: str, value: str) -> bool:
    """As in "former mayor Jon Aske" and "Jon Aske, the former mayor"."""
    name = re.escape(value)
    before, after = rf"\b(?:[Ff]ormer |[Ee]x-)(?:[\w-]+ ){{1,3}}{name}", rf"{name},? (?:is )?(?:the|a) former\b"
    return re.search(f"{before}|{after}", quote) is not None
