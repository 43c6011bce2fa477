"""Telling a person's name from a firm's by its first word."""

from functools import cache

from nicknames import NickNamer


def is_first_name(word: str) -> bool:
    """Of the usual English ones, so that no says little."""
    return bool(_names().nicknames_of(word) or _names().canonicals_of(word))


def formal_names_of(word: str) -> set[str]:
    """Those that it may be the familiar form of, in lower case."""
    return _names().canonicals_of(word)


@cache
def _names() -> NickNamer:
    return NickNamer()
