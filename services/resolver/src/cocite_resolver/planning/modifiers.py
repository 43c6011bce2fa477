"""What may stand almost anywhere in a question: dates, "first", "after X", and words that ask for nothing."""

from datetime import date, timedelta

from cocite_resolver.plan import Grain, Pick, TemporalOrder
from cocite_resolver.planning.chart import MODIFIER, Grammar
from cocite_resolver.planning.lattice import Date
from cocite_resolver.planning.meaning import Clause, Limit, Ordinal, Predicate, Relative, Thing
from cocite_text.values.dates import Period

GRAMMAR = Grammar()
rule = GRAMMAR.rule

_COST = 0.3
_DAY = timedelta(days=1)


@rule(
    MODIFIER,
    "also|exactly|actually|currently|current|now|please|ever|specifically",
    "briefly",
    "in short|brief",
    "in a few words",
    "in the world",
    "on earth",
    cost=_COST,
)
@rule(MODIFIER, "can|could|would|will you", "do you know", "i want|need to know", "i would|d like to know", cost=_COST)
def _nothing() -> tuple[()]:
    return ()


@rule(MODIFIER, "ORDINAL", "for the ORDINAL time", "the very ORDINAL", cost=_COST)
def _ordinal(ordinal: Ordinal) -> Ordinal:
    return ordinal


@rule("ORDINAL", "most recent|recently")
def _most_recent() -> Ordinal:
    return Ordinal(Pick.LAST, 0)


@rule("DATE", "the? year|month|day of? DATE", "the DATE")
def _labelled(when: Date) -> Date:
    return when


@rule(MODIFIER, "in|on|during|at|within DATE", "as of DATE", cost=_COST)
def _within(when: Date) -> Limit:
    return Limit(when.period.iso, when.period.iso, when.at)


@rule(MODIFIER, "between DATE and DATE", "from DATE to|until|till|through DATE", cost=_COST)
def _between(start: Date, end: Date) -> Limit | None:
    return None if end.period.precedes(start.period) else Limit(start.period.iso, end.period.iso, start.at)


@rule(MODIFIER, "before DATE", "prior to DATE", "earlier than DATE", cost=_COST)
def _before(when: Date) -> Limit | None:
    return Limit("", _beside(when.period, when.period.first, -_DAY), when.at) if when.period.first > date.min else None


@rule(MODIFIER, "_after DATE", "later than DATE", cost=_COST)
def _after(when: Date) -> Limit | None:
    return Limit(_beside(when.period, when.period.last, _DAY), "", when.at) if when.period.last < date.max else None


@rule(MODIFIER, "on|in or after DATE", "no|not earlier than DATE", cost=_COST)
@rule(MODIFIER, "since DATE", "from DATE on|onward|onwards", cost=_COST)
def _since(when: Date) -> Limit:
    return Limit(when.period.iso, "", when.at)


@rule(MODIFIER, "on|in or before DATE", "no|not later than DATE", cost=_COST)
@rule(MODIFIER, "by|until|till|through DATE", "up to|until DATE", cost=_COST)
def _until(when: Date) -> Limit:
    return Limit("", when.period.iso, when.at)


def _beside(period: Period, edge: date, step: timedelta) -> str:
    """The neighbouring period of the same grain."""
    return (edge + step).isoformat()[: len(period.iso)]


@rule("ORDER", "just|right|immediately? _before", "prior to", "earlier than", "ahead of", "leading up to")
def _order_before() -> TemporalOrder:
    return TemporalOrder.BEFORE


@rule("ORDER", "just|right|immediately? _after", "subsequent to", "later than", "since")
def _order_after() -> TemporalOrder:
    return TemporalOrder.AFTER


@rule("OTHER", "NAMED", "NAMED _do so|it?", "EVENT")
def _other(other: Thing | Clause) -> Thing | Clause:
    return other


@rule(MODIFIER, "ORDER OTHER", cost=_COST + 0.1)
def _relative(order: TemporalOrder, other: Thing | Clause) -> Relative:
    return Relative(order, other)


@rule(MODIFIER, "ORDER being? STATE_PHRASE", cost=_COST + 0.1)
def _relative_to_own_deed(order: TemporalOrder, deed: Predicate) -> Relative | None:
    """A time set by the subject's own deed: "After buying Beta"."""
    return Relative(order, deed) if deed.complement and deed.complement.is_name else None


@rule(MODIFIER, "in|on|during|at? the same GRAIN as|of|that|when|with? OTHER", cost=_COST)
def _same_period(grain: Grain, other: Thing | Clause) -> Relative:
    return Relative(TemporalOrder.DURING, other, grain)


@rule(MODIFIER, "at the same time as OTHER", cost=_COST)
def _same_time(other: Thing | Clause) -> Relative:
    return Relative(TemporalOrder.DURING, other)
