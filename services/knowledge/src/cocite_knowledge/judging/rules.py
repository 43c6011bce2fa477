"""Rules, which are checked in code."""

from collections.abc import Callable
from functools import lru_cache

from cocite_knowledge.judging.axioms import Rule, Score
from cocite_knowledge.names import Aliases
from cocite_knowledge.records import Statement
from cocite_knowledge.values import Value, ValueKind, read_value
from cocite_knowledge.vocabulary import Vocabulary
from cocite_text.dates import read_date


def check(rule: Rule, statement: Statement, vocabulary: Vocabulary, aliases: Aliases) -> Score | None:
    """None if the rule is about another relation. A denial states no value, so no rule concerns it."""
    said = vocabulary.fold(statement.predicate, object_is_date=read_date(statement.object) is not None)
    senses = vocabulary.senses(rule.predicate) or (vocabulary.fold(rule.predicate),)
    # Where a wording has two senses, as "born in" has, the rule's own values say which it means.
    if samples := [text for text in (rule.min, rule.max, *rule.values) if text]:
        senses = (vocabulary.fold(rule.predicate, object_is_date=read_date(samples[0]) is not None),)
    meant = next((sense for sense in senses if sense.relation == said.relation), None)
    if meant is None or (said.negated != statement.denied) != meant.negated:
        return None
    text = statement.object if said.inverted == meant.inverted else statement.subject
    value_type = "" if meant.inverted else vocabulary.relation(said.relation).value_type
    breaches = breaches_of(rule, text, value_type, aliases)
    return Score(0.0, f"{text} {' and '.join(breaches)}") if breaches else Score(1.0, f"{text} meets the rule")


def breaches_of(rule: Rule, text: str, value_type: str, aliases: Aliases) -> list[str]:
    """How a value breaks a rule, each as the rest of a sentence that begins with the value."""
    value = read_value(text, value_type)
    breaches = []
    for bound, side, beyond in ((rule.min, -1, "below the minimum"), (rule.max, 1, "above the maximum")):
        if bound is None:
            continue
        order = _order(value, read_value(bound))
        if order is None:
            breaches.append(f"cannot be compared with {bound}")
            break
        if order == side:
            breaches.append(f"is {beyond} of {bound}")
    allowed = {aliases.resolve(read_value(option, value_type).key) for option in rule.values}
    if allowed and aliases.resolve(value.key) not in allowed:
        breaches.append("is not one of the allowed values")
    if rule.pattern is not None and not compile_pattern(rule.pattern)(text.strip()):
        breaches.append(f"does not match the pattern {rule.pattern}")
    return breaches


def read_bound(text: str) -> Value | None:
    value = read_value(text)
    return value if value.kind in (ValueKind.NUMBER, ValueKind.DATE, ValueKind.CLOCK) else None


def bounds_problem(least: str, most: str) -> str | None:
    low, high = read_value(least), read_value(most)
    orders = _order(low, high), _order(high, low)
    if orders == (None, None):
        return f"min ({least}) and max ({most}) are not of one kind"
    return f"min ({least}) is above max ({most})" if orders[0] == 1 or orders[1] == -1 else None


@lru_cache(maxsize=256)
def compile_pattern(pattern: str) -> Callable[[str], object]:
    """A test of the whole text. RE2 runs in linear time, so no pattern and no value can make it hang."""
    import re2  # type: ignore[import-untyped]

    options = re2.Options()
    options.log_errors = False
    try:
        matches: Callable[[str], object] = re2.compile(pattern, options).fullmatch
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        raise ValueError(f"the pattern is not valid RE2, which has no look-around or backreferences: {cause}") from None
    return matches


def _order(value: Value, bound: Value) -> int | None:
    """-1, 0 or 1 as the value is below, at or above the bound. A bound without a unit is in the value's own."""
    if value.quantity and bound.quantity:
        if not bound.quantity.unit:
            return int(value.quantity.figure.compare(bound.quantity.figure))
        if value.quantity.unit == bound.quantity.unit:
            return int(value.quantity.amount.compare(bound.quantity.amount))
    elif value.period and bound.period:
        return bound.period.precedes(value.period) - value.period.precedes(bound.period)
    elif value.clock and bound.kind is ValueKind.CLOCK:
        return (value.clock > bound.clock) - (value.clock < bound.clock)
    return None
