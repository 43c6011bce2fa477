"""The other names of a name: those that a user lists or decides on, and those that the claims show."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cocite_text.english.names import is_acronym_of, legal_form, name_key
from cocite_text.values.value import Value


class Learned(NamedTuple):
    """What a collection's own claims show about its names."""

    groups: tuple[str, ...] = ()
    """The keys that several firms share, and that only their legal forms tell apart."""
    short_names: tuple[tuple[str, str], ...] = ()
    """Acronyms, and shorter forms of people's names, each with the one name that it stands for."""

    def dumped(self) -> str:
        return json.dumps(self) if any(self) else ""

    @classmethod
    def loaded(cls, text: str) -> "Learned":
        groups, short_names = json.loads(text) if text else ((), ())
        return cls(tuple(groups), tuple((short, name) for short, name in short_names))


class NameDecision(NamedTuple):
    """A person's word that `name` is the entity `other`, or is not."""

    name: str
    other: str
    joined: bool
    reasoning: str = ""
    decided_at: float = 0.0

    @property
    def pair(self) -> frozenset[str]:
        return frozenset((self.name.casefold(), self.other.casefold()))


class Aliases:
    """The order of the pairs does not matter.

    An alias of an alias leads to the first name. An alias that is listed for two different names stands for
    neither, and `candidates` gives both. Names that list each other meet under the least of their keys.
    """

    def __init__(
        self,
        pairs: Iterable[tuple[str, str]] = (),
        learned: Learned | None = None,
        decided: Sequence[NameDecision] = (),
    ) -> None:
        self._groups, short_names = learned or Learned()
        self._full_names = dict(short_names)
        self._parted = [each for each in decided if not each.joined]
        self._set_apart: set[str] = set()
        """Spellings that have another's key, but were parted from it."""
        for each in self._parted:
            self._part(each.name, each.other)
        self._names: dict[str, str] = {}
        links = set()
        for name, alias in sorted(pairs):
            self._names.setdefault(self.written_key(name), name)
            links.add((self.written_key(name), self.written_key(alias)))
        self._candidates = _first_names({(name, alias) for name, alias in links if name != alias})
        for each in sorted((each for each in decided if each.joined), key=lambda each: each.decided_at):
            self._join(each.name, each.other)
        self.keys: Mapping[str, str] = {
            key: found[0] for key, found in self._candidates.items() if len(found) == 1 and found[0] != key
        }
        """The canonical key of each alias's key."""

    def key(self, name: str) -> str:
        return self.resolve(self.written_key(name))

    def written_key(self, name: str) -> str:
        """Before any alias is followed."""
        name = self.spelled_out(name)
        key = name_key(name)
        if self._set_apart and name.casefold() in self._set_apart:
            return f"{key} ({name.casefold()})"
        return f"{key} {legal_form(name)}".rstrip() if key in self._groups else key

    def spelled_out(self, name: str) -> str:
        return self._full_names.get(name.removeprefix("the "), name)

    def value_key(self, value: Value) -> str:
        return self.resolve(f"{value.key} {value.legal_form}".rstrip() if value.key in self._groups else value.key)

    def resolve(self, key: str) -> str:
        return self.keys.get(key, key)

    def name_of(self, key: str) -> str | None:
        """The user's spelling of the name with this canonical key."""
        return self._names.get(key)

    def candidates(self, key: str) -> list[str]:
        """The canonical keys that a key may stand for, sorted."""
        return sorted(self._candidates.get(key, [key]))

    def are_parted(self, name: str, other: str) -> bool:
        keys = {self.key(name), self.key(other)} if self._parted else set()
        return len(keys) == 2 and any(keys == {self.key(each.name), self.key(each.other)} for each in self._parted)

    def is_set_apart(self, name: str) -> bool:
        return name.casefold() in self._set_apart

    def _part(self, name: str, other: str) -> None:
        """Takes back what was learned of the first that needs it. If they still have one key, gives it another."""
        for each in (name, other):
            if self._learned_key(name) == self._learned_key(other):
                self._full_names = {a: b for a, b in self._full_names.items() if name_key(a) != name_key(each)}
        if self.written_key(name) == self.written_key(other):
            self._set_apart.add(name.casefold())

    def _learned_key(self, name: str) -> str:
        key = name_key(name)
        return next((name_key(full) for short, full in self._full_names.items() if name_key(short) == key), key)

    def _join(self, name: str, other: str) -> None:
        """The whole of one entity, with its aliases, goes to the other."""
        old, new = (self._candidates.get(key, [key]) for key in map(self.written_key, (name, other)))
        old = old if len(old) == 1 else [self.written_key(name)]
        new = new if len(new) == 1 else [self.written_key(other)]
        self._names.setdefault(new[0], other)
        self._candidates |= {key: new for key, heads in self._candidates.items() if heads == old} | {old[0]: new}


def groups_among(names: Iterable[str]) -> tuple[str, ...]:
    """The keys that these names give with more than one legal form."""
    forms = defaultdict(set)
    for name in names:
        if form := legal_form(name):
            forms[name_key(name)].add(form)
    return tuple(sorted(key for key, found in forms.items() if len(found) > 1))


def acronyms_among(definitions: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Of these (acronym, name) pairs, those that surely mean one thing. Two letters stand for too many."""
    names = defaultdict(set)
    for short, name in definitions:
        if len(short) > 2 and is_acronym_of(short, name):
            names[short].add(name)
    return tuple(sorted((short, min(own)) for short, own in names.items() if len(set(map(name_key, own))) == 1))


def _first_names(links: set[tuple[str, str]]) -> dict[str, list[str]]:
    """For each key in these (name, alias) links, the names at the head of the chains that lead to it."""
    aliases_of = defaultdict(list)
    least_owner: dict[str, str] = {}
    for name, alias in sorted(links):
        aliases_of[name].append(alias)
        least_owner.setdefault(alias, name)
    heads: dict[str, list[str]] = {}
    # True heads go first. Whatever they do not reach hangs from a circle.
    for name in sorted(aliases_of, key=lambda name: (name in least_owner, name)):
        if name in heads:
            continue
        head = _least_of_circle(name, least_owner) if name in least_owner else name
        frontier = [head]
        while frontier:
            found = heads.setdefault(key := frontier.pop(), [])
            if found[-1:] != [head]:
                found.append(head)
                frontier += aliases_of.get(key, ())
    return heads


def _least_of_circle(key: str, owner: Mapping[str, str]) -> str:
    path: dict[str, int] = {}
    while key not in path:
        path[key] = len(path)
        key = owner[key]
    return min(list(path)[path[key] :])
