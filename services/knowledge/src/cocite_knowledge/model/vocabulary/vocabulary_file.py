"""The vocabulary file: YAML, checked field by field so that every error names its line."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from typing import Any

import yaml

from cocite_knowledge.model.vocabulary.lexicon import Vocabulary
from cocite_knowledge.model.vocabulary.phrases import read_wording
from cocite_knowledge.model.vocabulary.relations import EntityType, Part, Relation, ValueType
from cocite_knowledge.model.yaml_nodes import (
    MAX_NESTING,
    FormatError,
    compose,
    flag_of,
    items,
    list_of,
    text_of,
    word_of,
)

VocabularyError = FormatError

_REFERENCES = ("opposite", "entails", "when", "where")


@dataclass(frozen=True, slots=True)
class _Entry:
    name: str
    fields: Mapping[str, Any]
    line: int


def general_vocabulary() -> Vocabulary:
    """The vocabulary of a collection that has none of its own."""
    return _general()[0]


def parse_vocabulary(text: str, *, max_nesting: int = MAX_NESTING) -> Vocabulary:
    """A user's vocabulary, laid over the general one unless it says `extends: none`. Blank text adds nothing."""
    extends, entries = _read(text, max_nesting)
    if extends and not entries:
        return general_vocabulary()
    general, general_text = _general() if extends else (Vocabulary((), (), ""), "")
    known = {name.casefold(): relation for name, relation in general.relations.items()}
    own = []
    for entry in entries:
        base = known.get(entry.name.casefold())
        stated = Relation(base.name if base else entry.name, **entry.fields)
        if base is None:  # a new relation's name is one of its wordings
            stated = replace(stated, wordings=(*stated.wordings, entry.name))
        known[entry.name.casefold()] = _extended(base, entry.fields) if base else stated
        own.append(stated)
    _reject_shared_wordings(entries, own, known)
    return Vocabulary(_linked(known, entries), (general.relations.values(), own), _digest(general_text + text))


@cache
def _general() -> tuple[Vocabulary, str]:
    texts = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("general").glob("*.yaml"))]
    entries = [entry for text in texts for entry in _read(text, MAX_NESTING)[1]]
    relations = _linked({entry.name.casefold(): Relation(entry.name, **entry.fields) for entry in entries}, entries)
    return Vocabulary(relations, (relations,), _digest("".join(texts))), "".join(texts)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _extended(base: Relation, fields: Mapping[str, Any]) -> Relation:
    """Lists of wordings grow; every other field is replaced."""
    grown = {name: (*getattr(base, name), *fields[name]) for name in fields if _FIELDS[name] is _wordings}
    return replace(base, **{**fields, **grown})


def _linked(known: dict[str, Relation], entries: list[_Entry]) -> list[Relation]:
    """Resolve the names by which relations refer to each other. Being opposite is mutual."""
    linked = dict(known)
    for entry in entries:
        key = entry.name.casefold()
        for field in _REFERENCES:
            if (name := entry.fields.get(field)) is None:
                continue
            other = linked.get(name.casefold())
            if other is None or name.casefold() == key:
                raise VocabularyError(
                    f"line {entry.line}: {entry.name!r}: {field} must name another relation: {name!r}"
                )
            reference: dict[str, Any] = {field: other.name}
            linked[key] = replace(linked[key], **reference)
            if field == "opposite" and other.opposite is None:
                linked[name.casefold()] = replace(other, opposite=linked[key].name)
    return list(linked.values())


def _reject_shared_wordings(entries: list[_Entry], own: list[Relation], known: Mapping[str, Relation]) -> None:
    """One wording may have two senses only if the object tells them apart, as a date does."""
    owners: dict[tuple[str, bool], str] = {}
    for entry, relation in zip(entries, own, strict=True):
        dated = known[relation.name.casefold()].value is ValueType.DATE
        for wording in (*relation.wordings, *relation.inverse):
            owner = owners.setdefault((read_wording(wording).key, dated), relation.name)
            if owner != relation.name:
                raise VocabularyError(
                    f"line {entry.line}: {wording!r} is a wording of both {owner!r} and {relation.name!r}; "
                    "keep it in one, or list it under asked_as"
                )


def _read(text: str, max_nesting: int) -> tuple[bool, list[_Entry]]:
    root = compose(text, max_nesting)
    extends, entries = True, []
    for key, node in items(root, "a vocabulary", ("extends", "relations")) if root else ():
        if key.value == "extends":
            extends = word_of(node, ("general", "none")) == "general"
        else:
            entries = [_entry(name, body) for name, body in items(node, "relations")]
    return extends, entries


def _entry(name: yaml.Node, body: yaml.Node) -> _Entry:
    fields = {key.value: _FIELDS[key.value](node) for key, node in items(body, repr(name.value), tuple(_FIELDS))}
    return _Entry(text_of(name), fields, name.start_mark.line + 1)


def _wordings(node: yaml.Node) -> tuple[str, ...]:
    return tuple(map(text_of, list_of(node)))


def _member(kind: type[StrEnum], node: yaml.Node) -> StrEnum:
    return kind[word_of(node, tuple(member.name.lower() for member in kind)).upper()]


_FIELDS: dict[str, Callable[[yaml.Node], object]] = {
    **dict.fromkeys(("wordings", "inverse", "nouns", "roles", "attributes", "asked_as"), _wordings),
    **dict.fromkeys(("subject_kinds", "object_kinds"), _wordings),
    **dict.fromkeys(
        ("single_object", "single_subject", "once", "changes", "symmetric", "declared", "fatal", "subject_is_patient"),
        flag_of,
    ),
    **dict.fromkeys(_REFERENCES, text_of),
    **dict.fromkeys(("subject_type", "object_type"), partial(_member, EntityType)),
    "value": partial(_member, ValueType),
    "parts": lambda node: tuple(_member(Part, item) for item in list_of(node)),
}
