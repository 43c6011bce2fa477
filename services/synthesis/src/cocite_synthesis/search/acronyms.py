"""An acronym that the collection defines stands for its long form, in a question and in the passages."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from cocite_synthesis.model.records import Chunk
from cocite_text.english.names import is_acronym_of

_CAPITALS = r"[A-Z][A-Z&]{1,6}"
_ACRONYM = re.compile(rf"\b{_CAPITALS}\b")
_LONG_NAME = re.compile(r"(?<=\s)[A-Z][a-z]+(?: (?:(?:of|for|and|the|&) )*[A-Z][a-z]+)+")
_SHORT_IN_BRACKETS = re.compile(rf"\((?:the |or )?[\"“]?({_CAPITALS})s?[\"”]?\)")
_LONG_IN_BRACKETS = re.compile(
    rf"\b({_CAPITALS})(?: \(| stands for (?:the )?| means (?:the )?|: | \| )([^().;|\n]{{5,80}})"
)
_MOST_WORDS = 8
_MOST_SOUGHT = 4


def definitions_for(
    question: str, found: Sequence[Chunk], search: Callable[[list[str]], list[Chunk]]
) -> dict[str, str]:
    """The long form of each acronym that the question says in either way, if the collection gives it only one."""
    sought = [*_ACRONYM.findall(question), *(f"{name} {_initials(name)}" for name in _LONG_NAME.findall(question))]
    meanings: dict[str, dict[str, str]] = {}
    for chunk in (*found, *(search(sought[:_MOST_SOUGHT]) if sought else ())):
        for short, name in _defined_in(chunk.text):
            if short in sought or name.casefold() in question.casefold():
                meanings.setdefault(short, {}).setdefault(name.casefold(), name)
    return {short: next(iter(names.values())) for short, names in meanings.items() if len(names) == 1}


def in_the_other_form(question: str, definitions: dict[str, str]) -> str:
    for short, name in definitions.items():
        is_long = name.casefold() in question.casefold()
        said, other = (f"(?i:{re.escape(name)})", short) if is_long else (re.escape(short), name)
        question = other.join(re.split(rf"\b{said}\b", question))
    return question


def glossed(chunks: Iterable[Chunk], definitions: dict[str, str]) -> list[Chunk]:
    """Each with the definitions of those that it says in one form only."""

    def glossary(text: str) -> tuple[tuple[str, str], ...]:
        return tuple(
            (short, name)
            for short, name in definitions.items()
            if (short in _ACRONYM.findall(text)) != (name.casefold() in text.casefold())
        )

    return [replace(chunk, glossary=glossary(chunk.text)) for chunk in chunks]


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split() if word[0].isupper())


def _defined_in(text: str) -> Iterator[tuple[str, str]]:
    for match in _SHORT_IN_BRACKETS.finditer(text):
        before = text[max(0, match.start() - 120) : match.start()].split()
        names = (" ".join(before[-count:]) for count in range(2, _MOST_WORDS + 1))
        yield from [(match[1], name) for name in names if _spells(match[1], name)][:1]
    for short, rest in _LONG_IN_BRACKETS.findall(text):
        names = (" ".join(rest.split()[:count]).rstrip(",") for count in range(2, _MOST_WORDS + 1))
        yield from [(short, name) for name in names if _spells(short, name)][:1]


def _spells(short: str, name: str) -> bool:
    return is_acronym_of(short, name.title())
