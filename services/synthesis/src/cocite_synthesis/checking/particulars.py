"""Numbers, dates and names: what an entailment model cannot compare, and code can."""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from decimal import Decimal

from cocite_text.english.lexicon import RANKS, TITLES
from cocite_text.english.names import names_in
from cocite_text.folding import fold, words
from cocite_text.tables import scale_in
from cocite_text.values.clock import find_clock_times
from cocite_text.values.dates import MONTHS, DateMention, Period, find_dates
from cocite_text.values.quantities import Bound, Quantity, QuantityMention, Span, bound_before, find_quantities

_WORD = re.compile(r"[^\W\d_][^\W_]*")
# An abbreviation in brackets, the code of a currency, or a quarter.
_NOT_A_NAME = re.compile(r"\([A-Z]\w*[A-Z]s?\)|\b[A-Z]{3}(?= ?\d)|(?<=\d) ?[A-Z]{2,3}\b|\b(?:Q[1-4]|FY\d*)\b")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_NAMES_A_LIMIT = re.compile(
    r"\b(?:limit\w*|cap(?:s|ped)?|ceiling|threshold|m(?:ax|in)imum|within|(?:sur)?pass\w+|topp\w+"
    r"|or (?:more|less|fewer|over|under|above|below|higher|lower|older|younger))\b|\d\+",
    re.IGNORECASE,
)
_ROUGHLY = Decimal("0.1")
_STEM_LETTERS = 5
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_A_YEAR = timedelta(days=365)


def missing_values(claim: str, evidence: str) -> tuple[str, ...]:
    """The claim's numbers, dates and times that the evidence does not give, in any spelling or unit."""
    dates, times = find_dates(claim), find_clock_times(claim)
    # "One" is more often a pronoun or an article than a count.
    quantities = [q for q in find_quantities(claim, skip=dates) if claim[q.start : q.end].lower() != "one"]
    if not (dates or times or quantities):
        return ()
    given_dates = find_dates(evidence)
    periods = [mention.period for mention in given_dates]
    amounts = [mention.quantity for mention in find_quantities(evidence, skip=given_dates)]
    clock = {mention.time for mention in find_clock_times(evidence)}
    folded = fold(evidence)
    figures, scales = set(_FIGURE.findall(folded)), _scales_in(evidence)

    absent = [
        *(
            (d.start, d.end)
            for d in dates
            if not _date_given(d.period, bound_before(claim, d.start)[0], periods, figures)
            and not _is_given_without_its_year(d.period, evidence, given_dates)
        ),
        *((t.start, t.end) for t in times if t.time not in clock),
        *(
            (q.start, q.end)
            for q in quantities
            if not _amount_given(q.quantity, bound_before(claim, q.start)[0], amounts, figures)
            and not any(_is(q.quantity, amount, scale) for amount in amounts for scale in scales)
        ),
    ]
    spelled = (claim[start:end] for start, end in sorted(absent))
    return tuple(text for text in spelled if not re.search(rf"(?<![\w.,]){re.escape(fold(text))}(?![.,]?\w)", folded))


def places_of_values(text: str) -> list[tuple[int, int]]:
    dates = find_dates(text)
    mentions: list[Span] = [*dates, *find_clock_times(text), *find_quantities(text, skip=dates)]
    return [(each.start, each.end) for each in mentions]


def dropped_bounds(claim: str, evidence: str) -> tuple[str, ...]:
    """The evidence's bounds, such as "up to $500", that the claim gives as the amount itself or turns round."""
    if _NAMES_A_LIMIT.search(claim):
        return ()
    given = [(each, *_bound_on(evidence, each)) for each in find_quantities(evidence, skip=find_dates(evidence))]
    dropped = []
    for claimed in find_quantities(claim, skip=find_dates(claim)):
        same = [(each, bound, start) for each, bound, start in given if each.quantity.agrees_with(claimed.quantity)]
        own = bound_before(claim, claimed.start)[0]
        if same and own is not Bound.ROUGH and all(bound not in (own, None, Bound.ROUGH) for _, bound, _ in same):
            dropped.append(evidence[same[0][2] : same[0][0].end])
    return tuple(dropped)


def _bound_on(text: str, mention: QuantityMention) -> tuple[Bound | None, int]:
    """In "after ten days" and "over five years" the word says when, and sets no bound."""
    bound, start = bound_before(text, mention.start)
    word = text[start : mention.start].strip().lower()
    is_when = word in ("after", "before", "since") or (word == "over" and mention.quantity.unit in ("s", "month"))
    return None if is_when else bound, start


def respelled(evidence: str, claim: str) -> str:
    """The evidence with its amounts spelled as the claim has them: to a model, "six hundred" contradicts "600"."""
    claimed = {each.quantity: claim[each.start : each.end] for each in find_quantities(claim, skip=find_dates(claim))}
    scales = _scales_in(evidence)
    for given in reversed(find_quantities(evidence, skip=find_dates(evidence)) if claimed else ()):
        same = (text for ours, text in claimed.items() if any(_is(ours, given.quantity, scale) for scale in scales))
        if spelling := next(same, ""):
            evidence = evidence[: given.start] + spelling + evidence[given.end :]
    return evidence


def _scales_in(text: str) -> set[int]:
    """What its figures may have to be multiplied by, as under "(in millions)"."""
    return {1, *(_SCALES[scale] for scale in map(scale_in, re.split(r"\n|\band\b", text)) if scale)}


def _is(claimed: Quantity, given: Quantity, scale: int) -> bool:
    """Whether the claim has the given amount, perhaps rounded. A table gives its currency only in some rows."""
    excess = abs(given.amount * scale - claimed.amount)
    return (given.unit == claimed.unit or (scale > 1 and not given.unit)) and (not excess or excess < claimed.rounding)


def missing_figures(claim: str, evidence: str) -> tuple[str, ...]:
    """The claim's digits that the evidence lacks. It knows no language, and so ignores their grouping."""
    given = {re.sub(r"\D", "", figure).lstrip("0") for figure in _FIGURE.findall(fold(evidence))}
    return tuple(
        figure for figure in _FIGURE.findall(fold(claim)) if re.sub(r"\D", "", figure).lstrip("0") not in given
    )


def missing_names(claim: str, evidence: str, is_common: Callable[[str], bool]) -> tuple[str, ...]:
    """The claim's names of which the evidence has no word. A part stands for a name, unless it is another's."""
    dated = {each.period.month for each in find_dates(evidence)}
    months = (
        name for n, name in enumerate(MONTHS, 1) if name in claim and (n in dated or re.search(_month(n), evidence))
    )
    known = {*words(evidence), *map(str.lower, months)}
    stems = {_stem(word) for word in known}
    acronyms = set(re.findall(r"\b[A-Z]{2,}", evidence.replace(".", "")))
    initials = "".join(word[0] for word in _WORD.findall(evidence) if word[0].isupper())

    def only_of_others(parts: Sequence[str]) -> bool:
        """Whether a name's last word stands only in other names, as "Works" does in "Orla Works" for "Tarn Works"."""
        named = ([word for word in words(name) if word not in TITLES | RANKS] for name in names_in(evidence))
        others = sum(len(other) > 1 and other[-1] == parts[-1] for other in named)
        return others >= words(evidence).count(parts[-1])

    def is_given(name: str) -> bool:
        parts = words(name)
        # First, as asking whether a word is common may load a model.
        if known.issuperset(parts) or any(word.isupper() and word in initials for word in name.split()):
            return True
        if len(parts) > 1 and not known.issuperset(parts[:-1]) and is_common(parts[-1]) and only_of_others(parts):
            parts = parts[:-1]
        elif len(parts) > 1 and not is_common(parts[-1]) and _only_opens_others(parts[0], evidence):
            parts = parts[1:]
        return "".join(part[0] for part in parts).upper() in acronyms or any(_stem(part) in stems for part in parts)

    return tuple(name for name in names_in(_NOT_A_NAME.sub("", claim), is_common) if not is_given(name))


def _only_opens_others(word: str, evidence: str) -> bool:
    """Whether a word stands only at the head of longer names, as "Ida" does in "Ida Moen"."""
    opened = sum(word in words(name)[:-1] for name in names_in(evidence))
    return 0 < words(evidence).count(word) <= opened


def _stem(word: str) -> str:
    """Enough of a name to match its plural, its adjective and its other spellings."""
    return word.rstrip("s0123456789")[:_STEM_LETTERS] or word


def _date_given(period: Period, bound: Bound | None, given: list[Period], figures: set[str]) -> bool:
    if any(period.contains(other) for other in given) or period.iso in figures:
        return True
    return any(
        period.precedes(o) if bound is Bound.LOWER else bound is Bound.UPPER and o.precedes(period) for o in given
    )


def _is_given_without_its_year(period: Period, evidence: str, dates: list[DateMention]) -> bool:
    """As "Feb. 5" gives 5 February 2014, in a document of that winter."""
    if not period.month or not any(abs(period.first - each.period.first) < _A_YEAR for each in dates):
        return False
    month, day = _month(period.month), rf"{period.day}(?:st|nd|rd|th)?"
    places = re.finditer(rf"\b(?:{month} {day}|{day} (?:of )?{month})(?!\w)" if period.day else month, evidence)
    return any(not any(each.start <= place.start() < each.end for each in dates) for place in places)


def _month(number: int) -> str:
    name = MONTHS[number - 1]
    return rf"\b{name[:3]}(?:{name[3:]}|t)?\b\.?"


def _amount_given(claimed: Quantity, bound: Bound | None, given: list[Quantity], figures: set[str]) -> bool:
    if not claimed.unit and f"{claimed.amount:f}" in figures:
        return True
    for other in given:
        if not (claimed.unit and other.unit) and claimed.amount in (other.figure, other.amount):
            return True
        if not other.unit and claimed.figure == other.amount and claimed.unit:
            return True  # The evidence names the unit elsewhere, as in "5 to 10 km".
        if claimed.unit == other.unit:
            excess = other.amount - claimed.amount
            slack = abs(claimed.amount) * _ROUGHLY if bound is Bound.ROUGH else claimed.rounding
            if (
                not excess
                or abs(excess) < slack
                or (bound is Bound.LOWER and excess > 0)
                or (bound is Bound.UPPER and excess < 0)
            ):
                return True
    return False
