"""Rules, which are checked in code."""

from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.axioms import Rule, Score, compile_pattern, order_against
from cocite_knowledge.model.records import Statement
from cocite_knowledge.model.vocabulary import Vocabulary
from cocite_text.values.dates import read_date
from cocite_text.values.value import read_value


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
        order = order_against(value, read_value(bound))
        if order is None:
            breaches.append(f"cannot be compared with {bound}")
            break
        if order == side:
            breaches.append(f"is {beyond} of {bound}")
    allowed = {aliases.value_key(read_value(option, value_type)) for option in rule.values}
    if allowed and aliases.value_key(value) not in allowed:
        breaches.append("is not one of the allowed values")
    if rule.pattern is not None and not compile_pattern(rule.pattern)(text.strip()):
        breaches.append(f"does not match the pattern {rule.pattern}")
    return breaches
