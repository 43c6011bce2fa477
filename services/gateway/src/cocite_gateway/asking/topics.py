"""What a conversation has spoken of, and which of that a pronoun stands for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile

from cocite_text.english.cues import any_of
from cocite_text.english.first_names import is_first_name
from cocite_text.english.inflection import looks_past
from cocite_text.english.lexicon import (
    AUXILIARIES,
    CALENDAR,
    COPULAS,
    DO,
    FIRM_ENDINGS,
    FUNCTION_WORDS,
    INSTITUTIONS,
    MEN,
    OBJECT_PREPOSITIONS,
    PLACE_ENDINGS,
    POSSESSIVES,
    RANKS,
    SITES,
    THIRD_PERSONS,
    TITLES,
    WOMEN,
)
from cocite_text.english.names import WHOLE_NAME, name_words

# With what a firm's or a product's name may go on: "Orla & Senna", "Orla 2.5".
_NAME = rf"{WHOLE_NAME}(?:(?: ?& ?|\.? ){WHOLE_NAME}|(?:\.(?=\w)| (?=\d(?!\d{{3}}\b)))[\w.-]+)*"
_NAME_WITHIN = re.compile(rf"(?<=[\s\"“]){_NAME}")
_ONLY_A_NAME = re.compile(rf"(?:(?:in|at|to|from|by) )?((?:the )?{_NAME})\W*")
_LAST_PHRASE = re.compile(r"\bthe ([\w-]++(?: [\w-]++){0,3})\W*+$", re.IGNORECASE)
_ASKS_WHO = re.compile(r"\bwhom?\b|\bwhich (?:person|people)\b", re.IGNORECASE)
_WHO_IS_THE_OBJECT = re.compile(
    r"\bwhom\b|\bwho (?:did|does|do|has|have)\b|\bwho\b.* (?:to|with|by|for)$", re.IGNORECASE
)
_ASKS_WHAT = re.compile(r"\b(?:what|which)\b(?! (?:year|month|day|date|time)\b)", re.IGNORECASE)
# The subject of the question, what it asks for a property of, or what was done something to.
_BEFORE_A_TOPIC = rf"(?:\b(?i:{any_of(AUXILIARIES)}|about|of)|^(?i:who) \w+) (?:the )?"
_THING_WORDS = INSTITUTIONS | SITES | FIRM_ENDINGS | PLACE_ENDINGS | {"the", "of"}
_HE, _SHE = frozenset({"he", "him", "his"}), frozenset({"she", "her"})
_LONGEST_NAME = 100
_MOST_NAMES = 4


class Kind(Enum):
    PERSON = auto()
    THING = auto()
    """A body, a place or a work."""


@dataclass(frozen=True, eq=False)
class Turn:
    question: str
    """In full, and without its question mark."""
    values: Sequence[str]

    @cached_property
    def names(self) -> list[str]:
        return [] if self.question.isupper() else names_within(self.question)

    @cached_property
    def answer(self) -> str:
        """The name that answered it. Other words of an answer are never taken up."""
        is_one = len(self.values) == 1 and len(self.values[0]) <= _LONGEST_NAME
        found = _ONLY_A_NAME.fullmatch(self.values[0]) if is_one else None
        return found[1].rstrip(".") if found and _is_a_name(found[1]) else ""


def names_within(question: str) -> list[str]:
    found = (name.rstrip(".") for name in _NAME_WITHIN.findall(question))
    return [name for name in found if _is_a_name(name) and len(name) <= _LONGEST_NAME]


def _is_a_name(text: str) -> bool:
    return not (FUNCTION_WORDS | CALENDAR | {"yes"}).issuperset(name_words(text))


def _described_in(question: str, *, may_be_a_name: bool) -> str:
    """Its closing "the ..."; or, as typed without capitals, the words after its verb, its "of" or its auxiliary."""
    words = question.split()
    lowered = [word.lower() for word in words]
    if not (THIRD_PERSONS | POSSESSIVES).isdisjoint(lowered):
        return ""
    if "of" not in lowered and (phrase := _LAST_PHRASE.search(question)):
        return f"the {phrase[1]}" if _is_a_noun_phrase(phrase[1].lower().split()) else ""
    opening = max((at for at, word in enumerate(lowered[:-1]) if word == "of" or word in AUXILIARIES), default=1) + 1
    ends = (
        at for at in range(opening + 1, len(words)) if looks_past(lowered[at]) or lowered[at] in OBJECT_PREPOSITIONS
    )
    is_before_a_verb = not DO.isdisjoint(lowered[opening - 1 : opening])
    end = next(ends, len(words) - is_before_a_verb)
    is_described = lowered[opening : opening + 1] == ["the"]
    is_uncased = may_be_a_name and (question.islower() or question.isupper())
    is_usable = (is_described or is_uncased) and _is_a_noun_phrase(lowered[opening + is_described : end])
    return " ".join(words[opening:end]) if is_usable else ""


def _is_a_noun_phrase(words: Sequence[str]) -> bool:
    is_short = 0 < len(words) <= _MOST_NAMES and sum(map(len, words)) <= _LONGEST_NAME
    return is_short and FUNCTION_WORDS.isdisjoint(words) and not looks_past(words[-1])


class Conversation:
    def __init__(self, kinds: Mapping[str, Kind | None]) -> None:
        """`kinds` has the names in it that the collection knows, as they were typed."""
        self._kinds = kinds
        self.turns: list[Turn] = []

    @property
    def names(self) -> list[str]:
        """The latest first."""
        named = (name for turn in reversed(self.turns) for name in (*self._named_in(turn), turn.answer) if name)
        return list(dict.fromkeys(named))[:_MOST_NAMES]

    @property
    def _is_uncased(self) -> bool:
        return not any(map(self._as_typed, self.turns))

    def referent(self, pronoun: str, *, is_a_body: bool = False) -> str:
        """Empty if it is unclear. `is_a_body`: the question shows that it has members, as "its chief" does."""
        return next(self._people(pronoun) if pronoun in _HE | _SHE else self._things(pronoun, is_a_body), "")

    def subject_of(self, turn: Turn) -> str:
        """As it was typed."""
        return next(iter(self._as_typed(turn)), "") or _described_in(turn.question, may_be_a_name=self._is_uncased)

    def kind_of(self, name: str) -> Kind | None:
        name = self._fullest(name)
        words = name_words(name) or [""]
        if kind := self._kinds.get(name):
            return kind
        if words[0] in TITLES | RANKS and len(words) > 1:
            return Kind.PERSON
        if not _THING_WORDS.isdisjoint(words) or (name.isupper() and len(words) == 1) or words[-1].isdigit():
            return Kind.THING
        has_answered_who = any(turn.answer == name and _ASKS_WHO.search(turn.question) for turn in self.turns)
        return Kind.PERSON if len(words) > 1 and (has_answered_who or is_first_name(words[0])) else None

    def _people(self, pronoun: str) -> Iterator[str]:
        """The likeliest first. An empty one means that it is unclear from there on."""
        fitting, unfit = (MEN, WOMEN) if pronoun in _HE else (WOMEN, MEN)
        for turn in reversed(self.turns):
            named = [name for name in self._about(turn, Kind.PERSON) if unfit.isdisjoint(name_words(name))]
            said = set(name_words(f"{turn.question} {turn.answer}"))
            if _ASKS_WHO.search(turn.question) and (said & fitting or not said & unfit):
                if turn.answer and self.kind_of(turn.answer) is not Kind.THING:
                    is_one_of_two = named and _WHO_IS_THE_OBJECT.search(turn.question) and not said & fitting
                    yield "" if is_one_of_two else turn.answer
                elif turn.values and not turn.answer and not (named and _WHO_IS_THE_OBJECT.search(turn.question)):
                    yield ""
            yield from named

    def _things(self, pronoun: str, is_a_body: bool) -> Iterator[str]:
        is_plural = pronoun not in ("it", "its")
        for turn in reversed(self.turns):
            answer = turn.answer if turn.answer and self.kind_of(turn.answer) is not Kind.PERSON else ""
            asks_what, asks_who = _ASKS_WHAT.search(turn.question), _ASKS_WHO.search(turn.question)
            named = self._about(turn, Kind.THING)
            if is_plural and not is_a_body and Kind.PERSON in map(self.kind_of, self._named_in(turn)):
                yield ""  # That person may be one of them.
            if answer and (asks_who if is_plural else asks_what):
                yield answer
            is_unnamed = bool(turn.values) and not (turn.answer or turn.values[0][:1].isdigit() or is_a_body)
            if is_unnamed and (len(turn.values) > 1 if is_plural else asks_what and not self._only_describes(turn)):
                yield ""  # The answer may be meant.
            yield from named
            if not named and not is_plural and (described := self.subject_of(turn)).startswith("the "):
                yield described
            if answer and (not asks_who or self.kind_of(answer)):
                yield answer
            if is_unnamed and not is_plural:
                yield ""

    def _only_describes(self, turn: Turn) -> bool:
        """Whether the answer only describes what the question names, as to "What is the price of Orla Gin?"."""
        words = turn.question.lower().split()
        return len(words) > 1 and words[1] in COPULAS and turn.question.endswith(self.subject_of(turn) or "?")

    def _about(self, turn: Turn, kind: Kind) -> list[str]:
        """What the question names that may be of this kind. One only mentioned is "", if another came before."""
        typed = self._as_typed(turn)
        if self._is_uncased and not (subject := self.subject_of(turn)).startswith("the "):
            return [subject] if subject else []
        earlier = [
            name for each in takewhile(lambda each: each is not turn, self.turns) for name in self._named_in(each)
        ]
        found = []
        for name in typed:
            full = self._fullest(name)
            if self.kind_of(full) not in (kind, None):
                continue
            has_a_rival = any(other != full and self.kind_of(other) in (kind, None) for other in earlier)
            is_established = (
                full in (*earlier[:1], *(each.answer for each in self.turns))
                or self.kind_of(full) is kind
                or " " in full
            )
            if not has_a_rival or (is_established and re.search(f"{_BEFORE_A_TOPIC}{re.escape(name)}", turn.question)):
                found.append(full)
            elif full not in earlier[:1]:
                found.append("")
        return sorted(found, key=lambda name: (not name, self.kind_of(name) is None))

    def _as_typed(self, turn: Turn) -> list[str]:
        known = [name for name in self._kinds if re.search(rf"\b{re.escape(name)}\b", turn.question)]
        uncased = [name for name in known if not any(name in other for other in (*turn.names, *set(known) - {name}))]
        return sorted([*turn.names, *uncased], key=turn.question.index)

    def _named_in(self, turn: Turn) -> list[str]:
        return list(map(self._fullest, self._as_typed(turn)))

    def _fullest(self, name: str) -> str:
        """The whole of a name that is given in part, if the conversation has only one such."""
        words = set(name_words(name))
        named = {other for turn in self.turns for other in (*turn.names, turn.answer)}
        fuller = [other for other in named if words < set(name_words(other))]
        return fuller[0] if len(fuller) == 1 else name
