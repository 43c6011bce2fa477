"""Lists of people, as bylines write them: "Rask, Irene; Vidal, P." or "Peter Vidal and Ida Vane (eds.)"."""

import html
import re
from dataclasses import dataclass

from cocite_text.english.lexicon import GENERATIONS, NAME_PARTICLES, TITLES, word_set
from cocite_text.english.names import name_words

_CREDITS = word_set(
    "by edited editor editors eds edt author authors foreword contributor illustrator illustrated translator translated"
)
_NOT_NAMES = TITLES | GENERATIONS | _CREDITS | {"phd"}
_ROLE = re.compile(r"\bby\s+\([^()]*\)", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]?|\bet\.? al\b\.?|\band others\b|\bph\.\s?d\b\.?|\bed\.", re.IGNORECASE)
_SEPARATOR = re.compile(r"[;/|~&:\n]|\s-+\s|\b(?:and|with)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True, order=True)
class Person:
    family: str
    given: str
    """The first given name, or its initial, or nothing."""

    def may_be(self, other: "Person") -> bool:
        return self.family == other.family and (
            self.given.startswith(other.given) or other.given.startswith(self.given)
        )


def list_key(people: tuple[Person, ...]) -> str:
    """Initials are enough in a list, whose other names tell it apart. One person alone keeps their given name."""
    letters = 1 if len(people) > 1 else None
    return "; ".join(f"{person.given[:letters]} {person.family}".lstrip() for person in people)


def read_people(text: str) -> tuple[Person, ...]:
    """The people listed, sorted, each once under the fullest name given."""
    text = _ASIDE.sub(" ", _ROLE.sub(";", html.unescape(text)))
    listed = [person for part in _SEPARATOR.split(text) for person in _people_between_commas(part)]
    people: list[Person] = []
    for person in sorted(listed, key=lambda person: (-len(person.given), person)):
        if not any(person.may_be(other) for other in people):
            people.append(person)
    return tuple(sorted(people))


def _people_between_commas(text: str) -> list[Person]:
    """A comma either turns one name round or separates two, and only the shape of its neighbours says which."""
    pieces = [words for piece in text.split(",") if (words := _words(piece))]
    people = []
    while pieces:
        words = pieces.pop(0)
        if pieces and _is_turned_round(words, pieces[0]):
            people.append(Person(words[-1], pieces.pop(0)[0]))
        elif len(words) > 1 and _are_initials(words[-1:]) and not _are_initials(words[:1]):
            people.append(Person(words[0], words[1]))
        else:
            people.append(Person(words[-1], words[0] if len(words) > 1 else ""))
    return people


def _is_turned_round(words: list[str], following: list[str]) -> bool:
    return NAME_PARTICLES.issuperset(words[:-1]) or _are_initials(following)


def _are_initials(words: list[str]) -> bool:
    return all(len(word) == 1 for word in words)


def _words(piece: str) -> list[str]:
    # A double-barrelled name is one word, with or without its hyphen.
    words = name_words(re.sub(r"(?<=\w\w)-(?=\w\w)", "", piece))
    return [word for word in words if word not in _NOT_NAMES and not word.isdigit()]
