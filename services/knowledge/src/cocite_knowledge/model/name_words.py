"""The words by which a name is indexed, so that a question can give it in part or in another order."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

from cocite_text.english.inflection import singular
from cocite_text.english.personal_names import personal_name
from cocite_text.folding import words

JOINERS = frozenset({"a", "an", "and", "for", "from", "in", "of", "or", "s", "the", "to"})
OF_A_PERSON = "=."
MAX_NAME_WORDS = 16
_MAX_WORD_LENGTH = 40
_DOTTED_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,}")


def index_words(name: str) -> frozenset[str]:
    """Each standard word of `name`, and one entry for all of them together. Nothing for a text too long for a name."""
    found = standard_words(name)
    if not found or len(found) > MAX_NAME_WORDS or any(len(word) > _MAX_WORD_LENGTH for word in found):
        return frozenset()
    return found | {signature(found)}


def index_entries(name: str) -> frozenset[str]:
    """Its words, and entries that the forms of one person's name have in common."""
    found, person = index_words(name), personal_name(name)
    given_names = person.formal_given_names if found and person else ()
    return found | {f"{OF_A_PERSON}{given} {person.surname}" for given in given_names if person}


def signature(standard: Iterable[str]) -> str:
    """What "Police (Peru)", "the police of Peru" and "the Peruvian police" have in common."""
    return "=" + " ".join(sorted(standard))


@lru_cache(maxsize=16384)
def standard_words(text: str) -> frozenset[str]:
    """The meaningful words of `text`: folded, singular, and with "Danish" read as "Denmark"."""
    undotted = _DOTTED_INITIALS.sub(lambda initials: initials[0].replace(".", "") + " ", text)
    folded = " ".join(words(undotted)).replace("prime minister", "premier")
    return frozenset(part for word in folded.split() if word not in JOINERS for part in _standard(word))


def _standard(word: str) -> tuple[str, ...]:
    variants = _variants()
    return variants.get(word) or variants.get(singular(word)) or (singular(word),)


@cache
def _variants() -> dict[str, tuple[str, ...]]:
    lines = files(__package__).joinpath("variants.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.split(":") for line in lines if line and not line.startswith("#"))
    return {
        variant: tuple(map(singular, standard.split())) for standard, others in entries for variant in others.split()
    }


@cache
def well_known_words() -> frozenset[str]:
    """Words of places and institutions. They are no misspelling of a name, nor short for one."""
    return frozenset(word for standard in _variants().values() for word in standard)


def is_demonym(word: str) -> bool:
    """Whether it is the adjective of a country: "Danish"."""
    return word.istitle() and word.endswith(("n", "sh", "ese", "ch", "k", "i", "ss")) and word.lower() in _variants()


def is_country(name: str) -> bool:
    return not is_demonym(name) and standard_words(name) in _places()


@cache
def _places() -> frozenset[frozenset[str]]:
    return frozenset(frozenset(standard) for variant, standard in _variants().items() if is_demonym(variant.title()))
