"""Look a predicate up among a vocabulary's wordings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from types import MappingProxyType

from cocite_knowledge.model.vocabulary.phrases import Phrase, read_phrase, read_wording
from cocite_knowledge.model.vocabulary.relations import Part, Relation, ValueType


@dataclass(frozen=True, slots=True)
class Folded:
    """`relation` is a name in the vocabulary or, if none fits, the predicate's own lower-case key."""

    relation: str
    inverted: bool = False
    """The predicate's subject is the relation's object."""
    negated: bool = False


_Senses = dict[str, list[Folded]]
_read = lru_cache(maxsize=16384)(read_phrase)


class Vocabulary:
    """Relations with their wordings. It never changes, and can be pickled.

    `layers` come weakest first: a wording in a later layer hides the same wording in an earlier one.
    """

    def __init__(self, relations: Iterable[Relation], layers: Iterable[Iterable[Relation]], digest: str) -> None:
        self.digest = digest
        """Differs whenever the content does."""
        self._relations = {relation.name: relation for relation in relations}
        self._senses: _Senses = {}
        self._headings: _Senses = {}
        self._nouns: _Senses = {}
        self._hints: _Senses = {}
        for layer in map(tuple, layers):
            stated = _index(layer, _attributes) | _index(layer, _roles) | _index(layer, _verbs)
            self._senses |= stated
            # Where a noun and a verb share a stem, only the noun as listed is the noun: "coach", but not "coaches".
            self._headings = {word: senses for word, senses in self._headings.items() if _read(word).key not in stated}
            self._headings |= {
                noun.casefold(): [Folded(relation.name, inverted and not relation.symmetric)]
                for relation in layer
                for noun, inverted in (*_event_nouns(relation), *_attributes(relation), *_roles(relation))
                if " " not in noun
            }
            self._nouns |= _index(layer, _event_nouns)
            for key, senses in _index(layer, _hints).items():
                self._hints[key] = senses + self._hints.get(key, [])

    @property
    def relations(self) -> Mapping[str, Relation]:
        return MappingProxyType(self._relations)

    def relation(self, name: str) -> Relation:
        """The relation of that name; for an unknown one, a relation about which nothing is stated."""
        return self._relations.get(name) or Relation(name)

    def playing(self, part: Part) -> tuple[str, ...]:
        return tuple(name for name, relation in self._relations.items() if part in relation.parts)

    @cached_property
    def deaths(self) -> tuple[str, ...]:
        return tuple(sorted(name for name, relation in self._relations.items() if relation.fatal))

    @cached_property
    def entailments(self) -> Mapping[str, str]:
        return {name: relation.entails for name, relation in self._relations.items() if relation.entails}

    def fold(self, predicate: str, *, object_is_date: bool = False, infinitive: bool = False) -> Folded:
        """The one relation that a predicate states.

        `object_is_date` picks between senses such as "born in" a year and "born in" a town. `infinitive` says that
        the verb followed "did" or "to", so that "found" is not the past of "find".
        """
        senses = self.senses(predicate, infinitive=infinitive)
        if object_is_date and predicate.strip().isalpha():
            # As the heading of a date, "founded" is short for "was founded in", and "died" for "died in".
            longer = (*self.senses(f"was {predicate} in"), *self.senses(f"{predicate} in"))
            senses += tuple(sense for sense in longer if self._relations[sense.relation].value is ValueType.DATE)
        if senses:
            return min(senses, key=lambda s: (self._relations[s.relation].value is ValueType.DATE) != object_is_date)
        phrase = _read(predicate, infinitive=infinitive)
        return Folded(phrase.key, phrase.inverted, phrase.negated)

    def senses(self, predicate: str, *, infinitive: bool = False) -> tuple[Folded, ...]:
        """Every relation of the vocabulary that lists this wording."""
        if predicate in self._relations:
            return (Folded(predicate),)
        phrase = _read(predicate, infinitive=infinitive)
        noun = phrase.noun or ("" if infinitive else predicate.strip().casefold())
        if noun in self._headings:
            return self._look_up(self._headings, replace(phrase, key=noun))
        return self._look_up(self._senses, phrase)

    def asked(self, words: str, *, infinitive: bool = False) -> tuple[Folded, ...]:
        """What a question may mean by these words, best first: their senses, then the looser `asked_as`."""
        hints = self._look_up(self._hints, _read(words, infinitive=infinitive))
        return tuple(dict.fromkeys(self.senses(words, infinitive=infinitive) + hints))

    def event_noun(self, noun: str) -> Relation | None:
        """The relation whose events this noun names: "purchase", "death"."""
        senses = self._nouns.get(_read(noun, infinitive=True).key)
        return self._relations[senses[0].relation] if senses else None

    def _look_up(self, table: _Senses, phrase: Phrase) -> tuple[Folded, ...]:
        senses = table.get(phrase.key) or (table.get(f"be {phrase.key}", []) if phrase.maybe_passive else [])
        return tuple(
            Folded(
                sense.relation,
                inverted=sense.inverted != phrase.inverted and not self._relations[sense.relation].symmetric,
                negated=sense.negated != phrase.negated,
            )
            for sense in senses
        )


_Forms = Iterator[tuple[str, bool]]  # a wording, and whether it is inverted


def _verbs(relation: Relation) -> _Forms:
    yield from ((wording, False) for wording in relation.wordings)
    yield from ((wording, True) for wording in relation.inverse)


def _roles(relation: Relation) -> _Forms:
    # Alone, a noun reads as a table's heading: (Acme, founder, Lotte Maes).
    for role in relation.roles:
        yield role, True
        yield from ((f"{role} {preposition}", False) for preposition in ("of", "at", "for", "to"))


def _attributes(relation: Relation) -> _Forms:
    for attribute in relation.attributes:
        yield attribute, False
        yield f"{attribute} of", True


def _event_nouns(relation: Relation) -> _Forms:
    return ((noun, False) for noun in relation.nouns)


def _hints(relation: Relation) -> _Forms:
    return ((wording, False) for wording in relation.asked_as)


def _index(layer: Iterable[Relation], forms: Callable[[Relation], _Forms]) -> _Senses:
    table: _Senses = {}
    for relation in layer:
        for wording, inverted in forms(relation):
            phrase = read_wording(wording)
            sense = Folded(relation.name, inverted != phrase.inverted, phrase.negated)
            if all(known.relation != relation.name for known in table.setdefault(phrase.key, [])):
                table[phrase.key].append(sense)
    return table
