"""Finding names in a text, and the keys under which the spellings of one name meet.

A wrong merge invents agreement, and a missed one only splits it, which an alias repairs. So a key drops only what never
tells two things apart: it keeps digits, middle initials, "Jr.", a title's "The" and whatever is in brackets.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from cocite_text.english.lexicon import (
    DEGREES,
    FUNCTION_WORDS,
    GENERATIONS,
    INSTITUTIONS,
    LEGAL_FORMS,
    NAME_PARTICLES,
    RANKS,
    TITLES,
    word_set,
)
from cocite_text.folding import decomposed

LONGEST_NAME = 16
_CAPITALS = "".join(letter for letter in map(chr, [*range(0x530), *range(0x1E00, 0x1F00)]) if letter.isupper())
_CAPITALISED = rf"[{_CAPITALS}](?:\.(?= ?[{_CAPITALS}])|[\w-]*(?:['\u2019](?!s\b)\w+)?)"
_JOINER = f"(?:of the|of|{'|'.join(sorted(NAME_PARTICLES))})"
WHOLE_NAME = rf"\b(?>{_CAPITALISED}(?:(?: {_JOINER})? ?{_CAPITALISED}){{0,{LONGEST_NAME}}})"
"""A pattern for the longest name at a place: "J. R. O'Hara", "Bank of Norland". The search index depends on it."""

_SMALL_WORDS = word_set("of the and in for to at on a an is with")
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "&": " and "}
_DROPPED = "'\u2018\u2019\u02bc\u02bb`\u00ad\u0640\u200c\u200d"
_ACCENTS = (range(0x0300, 0x0370), range(0x0591, 0x05C8), range(0x064B, 0x0660))


class _Folding(dict[int, str]):
    """A table for `str.translate` that fills itself, since most of Unicode is never met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _DROPPED or any(code in accents for accents in _ACCENTS):
            folded = ""
        elif character in "+#%.-" or unicodedata.category(character) == "Sc":
            folded = character  # These may mean something; `_WORD` decides.
        else:
            folded = _PLAIN_LETTERS.get(character, character if unicodedata.category(character)[0] in "LMN" else " ")
        self[code] = folded
        return folded


_FOLDING = _Folding()
_LETTERS = re.compile(r"[^\W\d_][^\W_]*")
_WITHIN_A_NAME = {" ", "-", " & ", *(f" {particle} " for particle in NAME_PARTICLES)}
_SENTENCE_OPENING = re.compile(r"(?:^|[:.!?])\W*")
# Writers use these for one another. "Co." may stand for any form.
_SAME_FORM = {
    "incorporated": "inc",
    "corp": "inc",
    "corporation": "inc",
    "limited": "ltd",
    "pty": "ltd",
    "pvt": "ltd",
    "co": "",
}
_DOCTORATE = re.compile(r"\bph\.\s?d\b", re.IGNORECASE)
# C++, C#, 5%, -3, 2.5 and the grade A- keep their marks; elsewhere a mark only separates words.
_WORD = re.compile(r"(?:(?<!\S)-(?=\d))?(?:[^\s+#%.-]|(?<=\d)\.(?=\d))+(?:[+#%]+(?!\w)|(?<=\b\w)-$)?")


def name_spans(text: str) -> list[tuple[int, int]]:
    """The runs of capitalised words, which "of" divides: "Hakon of Kent" names two things. It needs no parse."""
    spans: list[tuple[int, int]] = []
    for word in _LETTERS.finditer(text):
        if word[0][0].isupper() and len(word[0]) > 1 and word[0].lower() not in FUNCTION_WORDS:
            continues = bool(spans) and text[spans[-1][1] : word.start()] in _WITHIN_A_NAME
            spans.append((spans.pop()[0] if continues else word.start(), word.end()))
    return spans


def names_in(text: str, is_common: Callable[[str], bool] = lambda _: True) -> list[str]:
    """The runs of capitalised words, but for a common word that has its capital from opening a sentence."""
    openings = {gap.end() for gap in _SENTENCE_OPENING.finditer(text)}
    return [
        text[start:end]
        for start, end in name_spans(text)
        if not (start in openings and _is_one_common_word(text[start:end], is_common))
    ]


def _is_one_common_word(run: str, is_common: Callable[[str], bool]) -> bool:
    return " " not in run and all(map(is_common, run.split("-")))


def name_words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    if not text.isascii():
        text = decomposed(text.replace("™", ""))
    words: list[str] = _WORD.findall(text.casefold().translate(_FOLDING))
    return words


@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """Equal for "Dr. Irène Rask" and "RASK, Irene", or "The Bramblewick Co., Ltd." and "Bramblewick"."""
    name = _DOCTORATE.sub("phd", name)
    words = _join_initials(name_words(_given_name_first(name) if "," in name else name))
    if words[:1] == ["the"] and not INSTITUTIONS.isdisjoint(words):
        del words[0]
    words = _without_suffixes(words)
    titles = _count_leading(words, TITLES)
    # Before a bare surname a title is all that tells Mr. Rask from Mrs. Rask.
    if titles and len(words) - titles >= 2 and "(" not in name and _SMALL_WORDS.isdisjoint(words[titles:]):
        words = words[titles:]
    return " ".join(words) or name.strip().casefold()


@lru_cache(maxsize=1 << 14)
def legal_form(name: str) -> str:
    """What `name_key` drops from the end of a firm's name, in one spelling: "ltd" for "Orla Co., Limited"."""
    words = _join_initials(name_words(name))
    form = words[-1] if len(words) > 1 and words[-1] in LEGAL_FORMS and _without_suffixes(words) != words else ""
    return _SAME_FORM.get(form, form)


def is_one_name(name: str, other: str) -> bool:
    """Whether they have one key, and are not two firms of one group, as "Orla AG" and "Orla Ltd" are."""
    return name_key(name) == name_key(other) and not are_sister_firms(name, other)


def are_sister_firms(name: str, other: str) -> bool:
    return len({legal_form(name), legal_form(other)} - {""}) == 2 and name_key(name) == name_key(other)


def is_acronym_of(short: str, name: str) -> bool:
    """Whether its letters are initials of the name, in order, with none left out but those of small words."""
    if not (short.isupper() and short.isalpha() and len(short) > 1):
        return False
    words = name_words(name.removeprefix("the ").removeprefix("The ").replace("'s", ""))
    optional = _SMALL_WORDS | LEGAL_FORMS
    initials = "".join(re.escape(word[0]) + "?" * (word in optional) for word in words)
    return 1 < len(words) <= 12 and re.fullmatch(initials, short.lower()) is not None


def without_titles(name: str) -> str:
    """A person's name as written, less the titles and ranks before it."""
    words = name.split()
    titles = _count_leading([word.rstrip(".").casefold() for word in words], TITLES | RANKS | {"general", "minister"})
    is_office = titles == len(words) or words[titles].casefold() in _SMALL_WORDS
    return name if is_office else " ".join(words[titles:])


def surname(name: str) -> str | None:
    """The key of the word by which a full name may later be shortened, if it has the shape of a person's name."""
    words = [word for word in name_key(name).split() if word not in GENERATIONS]
    is_personal = 2 <= len(words) <= 5 and _SMALL_WORDS.isdisjoint(words[:1] + words[2:]) and words[1] != "of"
    return words[-1] if is_personal and len(words[-1]) > 1 and words[-1].isalpha() else None


def _given_name_first(name: str) -> str:
    parts = [(part, words) for part in name.split(",") if (words := _join_initials(name_words(part)))]
    endings: list[str] = []
    while len(parts) > 1 and _is_ending(parts[-1][0]):
        endings.insert(0, parts.pop()[0])
    if len(parts) != 2:
        return name
    (family, family_words), (given, given_words) = parts
    is_surname = NAME_PARTICLES.issuperset(family_words[:-1]) and family_words[-1].isalpha()
    is_given = len(given_words) <= 3 and all(word.isalpha() for word in given_words)
    is_inverted = given_words == ["the"] or (is_surname and is_given and given_words[0] not in _SMALL_WORDS - {"a"})
    return " ".join((given, family, *endings)) if is_inverted else name


def _is_ending(part: str) -> bool:
    """Whether the text after a comma is a suffix. "S.A." is one, but "J.R." is initials."""
    words = name_words(part)
    return GENERATIONS.issuperset(words) or (LEGAL_FORMS | DEGREES).issuperset(_join_initials(words))


def _join_initials(words: list[str]) -> list[str]:
    """So that "U.S." meets "US", and "J. R. Vale" meets "JR Vale"."""
    joined: list[str] = []
    for are_initials, run in groupby(words, key=lambda word: len(word) == 1 and word.isalpha()):
        alike = list(run)
        joined += ["".join(alike)] if are_initials else alike
    return joined


def _without_suffixes(words: list[str]) -> list[str]:
    end = len(words)
    while end > 1:
        last, before = words[end - 1], words[end - 2]
        is_suffix = last in LEGAL_FORMS or (end > 2 and (last == "company" or last in DEGREES))
        if is_suffix and before == "and" and end > 2:
            end -= 2
        elif is_suffix and before not in _SMALL_WORDS:
            end -= 1
        else:
            break
    return words[:end]


def _count_leading(words: list[str], among: frozenset[str]) -> int:
    return next((index for index, word in enumerate(words) if word not in among), len(words))
