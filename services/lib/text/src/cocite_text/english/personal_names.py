"""The parts of a person's name, and which forms may be one name's."""

from functools import lru_cache
from typing import NamedTuple

from cocite_text.english.first_names import formal_names_of, is_first_name
from cocite_text.english.lexicon import FIRM_ENDINGS, FUNCTION_WORDS, GENERATIONS, INSTITUTIONS, PLACE_ENDINGS, SITES
from cocite_text.english.names import legal_form, name_key

_NO_PERSON = (FIRM_ENDINGS | FUNCTION_WORDS | INSTITUTIONS | PLACE_ENDINGS | SITES) - {"a", "i", "will", "may"}
_MOST_WORDS = 4


class PersonalName(NamedTuple):
    """In the words of its key."""

    given: str
    middle: tuple[str, ...]
    surname: str
    generation: str

    @property
    def formal_given_names(self) -> set[str]:
        """Its own, and those that it may be the familiar form of."""
        return {self.given, *formal_names_of(self.given)}

    @property
    def has_a_known_given_name(self) -> bool:
        return is_first_name(self.given)

    @property
    def fullness(self) -> tuple[int, int, "PersonalName"]:
        return sum(map(len, self.middle)), len(self.given), self

    def may_be(self, other: "PersonalName") -> bool:
        """Whether they differ only by a familiar form, or by middle names that one leaves out or shortens."""
        if (self.surname, self.generation) != (other.surname, other.generation):
            return False
        is_given = self.given in other.formal_given_names or other.given in self.formal_given_names
        return is_given and (not (self.middle and other.middle) or _are_alike(self.middle, other.middle))


def _are_alike(middle: tuple[str, ...], other: tuple[str, ...]) -> bool:
    pairs = (sorted(pair, key=len) for pair in zip(middle, other, strict=False))
    return len(middle) == len(other) and all(short in (full, full[0]) for short, full in pairs)


@lru_cache(maxsize=1 << 14)
def personal_name(text: str) -> PersonalName | None:
    """None for a text of another shape than "Paul R. Vane Jr."."""
    written = text.split()
    if not (1 < len(written) <= _MOST_WORDS + 1 and all(word[0].isupper() for word in written)) or legal_form(text):
        return None
    words = name_key(text).split()
    generation = words.pop() if words[-1] in GENERATIONS else ""
    is_shaped = 1 < len(words) <= _MOST_WORDS and "".join(words).isalpha() and min(len(words[0]), len(words[-1])) > 1
    return (
        PersonalName(words[0], tuple(words[1:-1]), words[-1], generation)
        if is_shaped and _NO_PERSON.isdisjoint(words)
        else None
    )
