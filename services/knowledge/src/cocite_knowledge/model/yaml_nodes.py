"""Reading a user's YAML or JSON as nodes, so that every error can name its line.

Every scalar stays text, so "no" and "1.10" are what the user wrote, whatever YAML would make of them.
"""

import difflib
import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

MAX_NESTING = 32
_MAX_TEXT = 2000
_LOADER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# How JSON escapes a character beyond U+FFFF, which is the one thing in JSON that YAML refuses.
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
_TAB_IN_INDENT = re.compile(r"[ -]*\t")


class FormatError(ValueError):
    """The message gives the line and the cause."""


def error_at(place: Any, message: str) -> FormatError:
    return FormatError(f"line {place.start_mark.line + 1}: {message}")


def compose(text: str, max_nesting: int = MAX_NESTING) -> yaml.Node | None:
    """The root node, or None if the text is blank."""
    text = _SURROGATE_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"'), text.removeprefix("\ufeff"))
    try:
        depth = 0
        for event in yaml.parse(text, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > max_nesting:
                raise error_at(event, f"nesting is deeper than the limit of {max_nesting}")
            if isinstance(event, yaml.AliasEvent):
                raise error_at(event, "YAML aliases are not supported; write the value out")
        root: yaml.Node | None = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(text, error) from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise FormatError(f"not valid YAML: {str(error).splitlines()[0]}") from error
    return root


def _syntax_error(text: str, error: yaml.MarkedYAMLError) -> FormatError:
    """The parser speaks of tokens and contexts, so the commonest slips are put in plain words."""
    line = error.problem_mark.line if error.problem_mark else 0
    problem = error.problem or ""
    if any(_TAB_IN_INDENT.match(written) for written in text.splitlines()[line : line + 1]):
        problem = "it is indented with a tab; use spaces"
    elif problem.startswith("mapping values are not allowed"):
        problem = "a colon is out of place; check the indentation, and put quotes around text that holds a colon"
    elif error.context and error.context_mark and error.context_mark.line != line:
        problem += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    return FormatError(f"line {line + 1}: not valid YAML: {problem}")


def items(node: yaml.Node, what: str, keys: tuple[str, ...] = ()) -> Iterator[tuple[yaml.Node, yaml.Node]]:
    """The entries of a mapping. No key may repeat, or be outside `keys` if those are given."""
    if node.value == "":
        return
    if not isinstance(node, yaml.MappingNode):
        raise error_at(node, f"{what} must be a mapping of names to values")
    seen = set()
    for key, value in node.value:
        name = text_of(key)
        if keys and key.value not in keys:
            close = difflib.get_close_matches(name, keys, n=1)
            hint = f"did you mean {close[0]!r}?" if close else f"expected one of {', '.join(keys)}"
            raise error_at(key, f"{what} has no field {name!r}; {hint}")
        if name.casefold() in seen:
            raise error_at(key, f"{name!r} is given twice")
        seen.add(name.casefold())
        yield key, value


def is_null(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in ("", "~", "null")


def list_of(node: yaml.Node) -> list[yaml.Node]:
    """A lone value is a list of one."""
    return node.value if isinstance(node, yaml.SequenceNode) else [node]


def text_of(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
        raise error_at(node, "expected a word or phrase")
    if len(node.value) > _MAX_TEXT:
        raise error_at(node, f"a text is longer than the limit of {_MAX_TEXT} characters")
    return " ".join(node.value.split())


def word_of(node: yaml.Node, choices: tuple[str, ...]) -> str:
    word = text_of(node).casefold()
    if word not in choices:
        raise error_at(node, f"{node.value!r} is not one of {', '.join(choices)}")
    return word


def flag_of(node: yaml.Node) -> bool:
    return word_of(node, ("true", "false", "yes", "no")) in ("true", "yes")
