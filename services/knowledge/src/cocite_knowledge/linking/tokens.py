"""The words of a question, and which of them only shape it."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"['\u2019]s\b|(?<=s)['\u2019](?= )|[^\W_](?:[^\W_]|[\u0300-\u036f])*(?:[+#%]+(?!\w))?", re.IGNORECASE
)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = word_set(
    "about against as at by for from in into of on over regarding to toward towards under upon with"
)
DETERMINERS = word_set("a an the his her its their some any")
FORMS_OF_BE = word_set("be is are was were been being")
FUNCTION_WORDS = (
    PREPOSITIONS
    | DETERMINERS
    | FORMS_OF_BE
    | word_set("who whom whose what which when where why how do does did have has had can could would will")
    | word_set("and or that this those these it he she they 's you me i before after during since until between")
)
FRAME_WORDS = FUNCTION_WORDS | word_set(
    "first last earliest latest most recent recently time times often many much same also so together co share shares "
    "shared common prior than earlier later year years month months day days date dates exact exactly specific tell "
    "name names list give please know listed credited person persons people individual individuals one ones company "
    "companies firm firms business businesses organization organizations organisation organisations group groups "
    "place places city cities town towns country countries nation nations state states happen happened occur occurred "
    "took followed preceded event events benefit benefited benefitted gained profited reason responsible behind hand "
    "hands few else other all current currently now next final"
)
"""What a planner can account for without help, so that no time is spent looking for a name or relation in it."""


class Token(NamedTuple):
    word: str
    """In lower case."""
    start: int
    end: int
    is_capital: bool


def tokenize(question: str) -> list[Token]:
    return [
        Token("'s" if found[0][0] in "'\u2019" else found[0].casefold(), *found.span(), found[0][0].isupper())
        for found in _TOKEN.finditer(question)
    ]


def case_tells(tokens: list[Token]) -> bool:
    """Whether the writer marks names with capitals."""
    return any(token.is_capital for token in tokens[1:]) and not all(token.is_capital for token in tokens)
