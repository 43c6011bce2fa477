"""Splitting a question, a label or a sentence into words."""

import re
from typing import NamedTuple

from cocite_text.english.inflection import verb_stem
from cocite_text.english.lexicon import FUNCTION_WORDS
from cocite_text.folding import words

_TOKEN = re.compile(
    r"['\u2019]s\b|(?<=s)['\u2019](?= )|[^\W_](?:[^\W_]|[\u0300-\u036f])*(?:[+#%]+(?!\w))?", re.IGNORECASE
)
_LABEL_BREAK = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z])")
NO_CONTENT = FUNCTION_WORDS | {"s", "t"}  # What is left of "it's" and "isn't".


class Token(NamedTuple):
    word: str
    """In lower case. A possessive is "'s", however it is written."""
    start: int
    end: int
    is_capital: bool


def tokenize(text: str) -> list[Token]:
    return [
        Token("'s" if found[0][0] in "'\u2019" else found[0].casefold(), *found.span(), found[0][0].isupper())
        for found in _TOKEN.finditer(text)
    ]


def case_tells(tokens: list[Token]) -> bool:
    """Whether the writer marks names with capitals: the text is neither all lower case, nor shouted or a title."""
    return any(token.is_capital for token in tokens[1:]) and not all(token.is_capital for token in tokens)


def in_words(label: str) -> str:
    """A heading such as "directed_by" or "birthPlace" as plain words in lower case."""
    return " ".join(_LABEL_BREAK.sub(" ", label).casefold().split())


def content_stems(text: str) -> frozenset[str]:
    """The words that carry a text's meaning, without their inflection, so that "bought" meets "buying"."""
    return frozenset(verb_stem(word, progressive=True) for word in words(text) if word not in NO_CONTENT)
