"""A language model's arithmetic, done again by code from the figures of its sources."""

import ast
import operator
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal, DecimalException
from itertools import pairwise

from cocite_synthesis.checking.inventions import is_among, numbers_in
from cocite_synthesis.model.sources import Source
from cocite_text.folding import words
from cocite_text.values.quantities import find_quantities

_LONGEST = 1000
_CONSTANTS = {1, 100}
_ARITHMETIC: Mapping[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_COMPARISONS: Mapping[type, Callable[[Decimal, Decimal], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def checked_working(expression: str, value: str, sources: Sequence[Source]) -> str:
    """The working as it is shown, or "" if it does not give the value or has a figure that the sources lack.

    It is arithmetic, a comparison, or `count("a", "b")`. It is parsed, and never run.
    """
    expression = " ".join(expression.split())
    try:
        tree = ast.parse(expression[:_LONGEST], mode="eval").body
        evaluate = _Evaluation(sources, tree).of
        if isinstance(tree, ast.Compare):
            pairs = pairwise(map(evaluate, [tree.left, *tree.comparators]))
            holds = all(_COMPARISONS[type(test)](*pair) for test, pair in zip(tree.ops, pairs, strict=True))
            return expression if holds else ""
        result = abs(evaluate(tree))
    except (SyntaxError, ValueError, KeyError, DecimalException, RecursionError, MemoryError):
        return ""
    figures = [f"{abs(each.quantity.figure):f}" for each in find_quantities(value)]
    return f"{expression} = {value}" if any(is_among(figure, {result}) for figure in figures) else ""


class _Evaluation:
    def __init__(self, sources: Sequence[Source], tree: ast.expr) -> None:
        terms = 1 + sum(isinstance(node, ast.Add) for node in ast.walk(tree))  # A mean divides by it.
        self._numbers = numbers_in(sources) | set(map(Decimal, {*_CONSTANTS, terms}))
        self._words = {word for source in sources for word in words(source.chunk.text)}

    def of(self, node: ast.expr) -> Decimal:
        match node:
            case ast.Constant(int() | float() as figure) if is_among(str(figure), self._numbers):
                return Decimal(str(figure))
            case ast.UnaryOp(ast.USub(), operand):
                return -self.of(operand)
            case ast.BinOp(left, sign, right):
                return _ARITHMETIC[type(sign)](self.of(left), self.of(right))
            case ast.Call(ast.Name("count"), items, []):
                return Decimal(len(set(map(self._item, items))))
        raise ValueError("not arithmetic on the sources' figures")

    def _item(self, node: ast.expr) -> tuple[str, ...]:
        match node:
            case ast.Constant(str() as name) if (own := tuple(words(name))) and self._words.issuperset(own):
                return own
        raise ValueError("not an item that the sources name")
