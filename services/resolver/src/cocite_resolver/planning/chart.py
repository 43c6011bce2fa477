"""A bottom-up chart parser over a lattice, which knows nothing of English.

Modifiers ("first", "in 2006") can stand almost anywhere in a question. Rather than have every rule allow for them, a
modifier is carried by the word that follows it, and handed up to the whole parse.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

MODIFIER = "MODIFIER"
MAX_PHRASES = 4_000

Action = TypeVar("Action", bound=Callable[..., Hashable])


class TooIntricate(Exception):
    """The words can be read in more ways than are worth trying."""


class Phrase(NamedTuple):
    """A reading of the words from some position up to `end`."""

    category: str
    end: int
    meaning: Any = None
    cost: float = 0.0
    modifiers: tuple[Any, ...] = ()


class _Symbol(NamedTuple):
    categories: tuple[str, ...]
    optional: bool
    has_meaning: bool


class _Rule(NamedTuple):
    category: str
    symbols: tuple[_Symbol, ...]
    action: Callable[..., Hashable]
    cost: float


class _Opening(NamedTuple):
    """A rule, entered at one of its symbols."""

    rule: _Rule
    place: int
    followers: frozenset[str]
    """One of these categories must come next. Empty if the rule can end here."""


_Chart = list[dict[str, list[Phrase]]]
_Match = tuple[int, tuple[Any, ...], float, tuple[Any, ...]]


class Grammar:
    """Rules, each with a function that composes the meanings of its parts."""

    def __init__(self) -> None:
        self._by_opening: dict[str, list[_Opening]] = defaultdict(list)
        self._categories = {MODIFIER}

    def rule(self, category: str, *patterns: str, cost: float = 0.0) -> Callable[[Action], Action]:
        """Make `category` from any of `patterns`, such as "the? NOUN of|for NP".

        The function gets the meaning of each upper-case symbol, or None for an optional one that is absent. It
        rejects the reading by returning None.
        """

        def register(action: Action) -> Action:
            for pattern in patterns:
                rule = _Rule(category, tuple(map(_symbol, pattern.split())), action, cost)
                self._categories.update(used for symbol in rule.symbols for used in symbol.categories)
                for index, symbol in enumerate(rule.symbols):
                    for opening in symbol.categories:
                        self._by_opening[opening].append(_Opening(rule, index, _followers(rule.symbols[index + 1 :])))
                    if not symbol.optional:
                        break
            return action

        return register

    def include(self, *others: "Grammar") -> "Grammar":
        for other in others:
            self._categories |= other._categories
            for opening, rules in other._by_opening.items():
                self._by_opening[opening] += rules
        return self

    def knows(self, category: str) -> bool:
        return category in self._categories

    def parse(self, lattice: Sequence[Iterable[Phrase]], goal: str) -> list[Phrase]:
        """Every `goal` that starts at the first position. `lattice` holds the words that start at each."""
        chart: _Chart = [{} for _ in range(len(lattice) + 1)]
        words: list[list[Phrase]] = [[] for _ in chart]
        allowance = MAX_PHRASES
        # From right to left, so that all but the first part of any rule is already in the chart.
        for position in reversed(range(len(lattice))):
            words[position] = list(lattice[position])
            agenda = [(word, False) for word in words[position]]
            cheapest: dict[Hashable, float] = {}
            while agenda:
                phrase, carries = agenda.pop()
                key = (phrase.category, phrase.end, phrase.meaning, phrase.modifiers)
                if cheapest.get(key, float("inf")) <= phrase.cost:
                    continue
                cheapest[key] = phrase.cost
                if (allowance := allowance - 1) < 0:
                    raise TooIntricate
                if phrase.category == MODIFIER:
                    carriers = [_carrying(phrase, word) for word in words[phrase.end] if word.category != MODIFIER]
                    words[position] += carriers
                    agenda += [(carrier, True) for carrier in carriers]
                else:
                    chart[position].setdefault(phrase.category, []).append(phrase)
                    agenda += [(grown, carries) for grown in self._grown(phrase, carries, chart)]
        return chart[0].get(goal, [])

    def _grown(self, first: Phrase, carries: bool, chart: _Chart) -> Iterator[Phrase]:
        for rule, index, followers in self._by_opening.get(first.category, ()):
            if followers and followers.isdisjoint(chart[first.end]):
                continue
            if carries and rule.category == MODIFIER:
                continue  # The same modifiers are also found one after the other.
            meanings: tuple[Any, ...] = tuple(None for symbol in rule.symbols[:index] if symbol.has_meaning)
            if rule.symbols[index].has_meaning:
                meanings += (first.meaning,)
            opening = (first.end, meanings, first.cost + rule.cost, first.modifiers)
            for end, parts, cost, modifiers in _completed(opening, rule.symbols[index + 1 :], chart):
                if (meaning := rule.action(*parts)) is not None:
                    yield Phrase(rule.category, end, meaning, cost, modifiers)


def _symbol(text: str) -> _Symbol:
    return _Symbol(tuple(text.removesuffix("?").split("|")), text.endswith("?"), text.isupper())


def _followers(symbols: Iterable[_Symbol]) -> frozenset[str]:
    categories: set[str] = set()
    for symbol in symbols:
        categories.update(symbol.categories)
        if not symbol.optional:
            return frozenset(categories)
    return frozenset()


def _carrying(modifier: Phrase, word: Phrase) -> Phrase:
    modifiers = (modifier.meaning, *modifier.modifiers, *word.modifiers)
    return Phrase(word.category, word.end, word.meaning, modifier.cost + word.cost, modifiers)


def _completed(opening: _Match, symbols: Iterable[_Symbol], chart: _Chart) -> list[_Match]:
    matches = [opening]
    for categories, optional, has_meaning in symbols:
        longer: list[_Match] = []
        for end, meanings, cost, modifiers in matches:
            if optional:
                longer.append((end, (*meanings, None) if has_meaning else meanings, cost, modifiers))
            for category in categories:
                for part in chart[end].get(category, ()):
                    parts = (*meanings, part.meaning) if has_meaning else meanings
                    longer.append((part.end, parts, cost + part.cost, modifiers + part.modifiers))
        if len(longer) > MAX_PHRASES:
            raise TooIntricate
        if not (matches := longer):
            break
    return matches
