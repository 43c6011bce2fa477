"""The axioms file: a list, in YAML or JSON."""

import re

import yaml

from cocite_knowledge.model.axioms import Axiom, Rule, bounds_problem, compile_pattern, read_bound
from cocite_knowledge.model.yaml_nodes import MAX_NESTING, compose, error_at, flag_of, is_null, items, list_of, text_of

MAX_AXIOMS = 1000

_AXIOM_FIELDS = ("id", "statement", "category", "priority", "enabled", "rule")
_CONDITIONS = ("min", "max", "values", "pattern")


def parse_axioms(text: str, *, max_nesting: int = MAX_NESTING) -> tuple[Axiom, ...]:
    """The axioms, highest priority first and then by id. Raises a ValueError that names the line at fault."""
    root = compose(text, max_nesting)
    if isinstance(root, yaml.MappingNode) and [key.value for key, _ in root.value] == ["axioms"]:
        root = root.value[0][1]
    if root is None or is_null(root):
        return ()
    if not isinstance(root, yaml.SequenceNode):
        raise error_at(root, "expected a list of axioms, each with an id and a statement")
    if len(root.value) > MAX_AXIOMS:
        raise error_at(root.value[MAX_AXIOMS], f"there are more axioms than the limit of {MAX_AXIOMS:,}")
    axioms: dict[str, Axiom] = {}
    for node in root.value:
        axiom = _axiom(node)
        if axioms.setdefault(axiom.id, axiom) is not axiom:
            raise error_at(node, f"the id {axiom.id!r} is given twice")
    return tuple(sorted(axioms.values(), key=lambda axiom: (-axiom.priority, axiom.id)))


def _axiom(node: yaml.Node) -> Axiom:
    fields = _fields(node, "an axiom", _AXIOM_FIELDS, required=("id", "statement"))
    return Axiom(
        id=text_of(fields["id"]),
        statement=text_of(fields["statement"]),
        category=text_of(fields["category"]) if "category" in fields and fields["category"].value else "",
        priority=_priority(fields["priority"]) if "priority" in fields else 0,
        enabled=flag_of(fields["enabled"]) if "enabled" in fields else True,
        rule=_rule(fields["rule"]) if "rule" in fields else None,
    )


def _rule(node: yaml.Node) -> Rule:
    fields = _fields(node, "a rule", ("predicate", *_CONDITIONS), required=("predicate",))
    rule = Rule(
        predicate=text_of(fields["predicate"]),
        min=_bound(fields["min"]) if "min" in fields else None,
        max=_bound(fields["max"]) if "max" in fields else None,
        values=tuple(map(text_of, list_of(fields["values"]))) if "values" in fields else (),
        pattern=_pattern(fields["pattern"]) if "pattern" in fields else None,
    )
    if "values" in fields and not rule.values:
        raise error_at(fields["values"], "values is empty, so no fact could pass")
    if rule == Rule(rule.predicate):
        raise error_at(node, f"a rule needs at least one of {', '.join(_CONDITIONS)}")
    if rule.min and rule.max and (problem := bounds_problem(rule.min, rule.max)):
        raise error_at(fields["max"], problem)
    return rule


def _fields(node: yaml.Node, what: str, names: tuple[str, ...], required: tuple[str, ...]) -> dict[str, yaml.Node]:
    fields = {key.value: value for key, value in items(node, what, names) if not is_null(value)}
    for name in required:
        if name not in fields:
            raise error_at(node, f"{what} has no {name}")
    return fields


def _priority(node: yaml.Node) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text_of(node)):
        raise error_at(node, f"priority must be a whole number, not {node.value!r}")
    return int(node.value)


def _bound(node: yaml.Node) -> str:
    if read_bound(text := text_of(node)) is None:
        raise error_at(node, f"{text!r} is not a number, an amount such as '5 kg', a date or a time of day")
    return text


def _pattern(node: yaml.Node) -> str:
    text_of(node)
    try:
        compile_pattern(node.value)
    except ValueError as error:
        raise error_at(node, str(error)) from error
    return str(node.value)
