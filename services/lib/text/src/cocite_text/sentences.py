"""Find the sentences of a text, in any script, by rule."""

import re
from collections.abc import Iterator
from itertools import pairwise

from cocite_text.english.lexicon import (
    ABBREVIATED_TITLES,
    ARTICLES,
    COMPASS,
    FUNCTION_WORDS,
    MODALS,
    NOT_THE_HOLDER,
    OFFICES,
    PREPOSITIONS,
    word_set,
)

_CLOSERS = r"""["'\u201c\u201d\u2019\u00ab\u00bb)\]\u300d\u300f\uff09]"""
_FOOTNOTE = r"\[\d{1,4}\]"
# Stops of CJK, Indic, Arabic, Armenian, Ethiopic, Myanmar and Khmer text, which never mark an abbreviation.
_SURE_STOPS = "\u3002\uff01\uff1f\u0964\u0965\u061f\u06d4\u0589\u1362\u104b\u17d4"
_STOPS = ".!?\u2026" + _SURE_STOPS
_CANDIDATE = re.compile(rf"\n|[{_STOPS}]+(?:{_CLOSERS}|{_FOOTNOTE})*")
_NEXT_WORD = re.compile(r"\s+[\W_]{0,4}(\w*)(\.?)")
_LAST_WORDS = re.compile(r"(?:(\w+) )?([\w.]*)$")
_LOOK_BACK = 24

# These stand before what they qualify, so they never end a sentence.
_LEADING = {title.capitalize() for title in ABBREVIATED_TITLES} | frozenset(
    "Mr Mrs Ms Mx Dr Fr Hon St Ste Mt Ft Messrs Mme Mlle "
    "Sra Srta Dra Hr Smt Shri vs v cf viz e.g i.e E.g I.e z.B bzw vgl sog ca approx".split()
)
# These lead a number, and are ordinary words elsewhere.
_BEFORE_NUMBERS = frozenset(
    "no nos nr vol fig figs eq ch sec art p pp op ref tab est c b d r fl rs "
    "jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
# These may close a sentence, and are taken to do so when a common opening word follows.
_TRAILING = frozenset("co bros jr sr etc al dept univ ave blvd rd esq ph.d usw chr".split())
_OPENERS = {word.capitalize() for word in FUNCTION_WORDS - MODALS - {"no", "under"}} | word_set(
    "Der Die Das Er Sie Es El La Los Las Le Les Il"
)
# After the stop that ends a firm's name, one of its offices or branches carries the sentence on.
_OF_A_FIRM = OFFICES | NOT_THE_HOLDER | COMPASS | word_set(
    "ceo cfo coo cto chair executive founder international europe asia africa america americas pacific uk us emea"
)  # fmt: skip
_NO_VERBS = PREPOSITIONS | ARTICLES | {"and"}
# German writes an ordinal with a stop: "am 7. Januar". English has "am" and "die" too, so the text must look German.
_BEFORE_ORDINALS = word_set("am im vom zum zur beim der des dem den das die seinem ihrem und bis")
_GERMAN = re.compile(
    r"[äöüß]|\b(?:[Ee]r|[Ss]ie|[Dd]er|[Dd]as|und|ist|wurde|im|Januar|Februar|Mai|Ju[nl]i|Oktober|Dezember)\b"
)
_ITEM_MARK = re.compile(r"(?<=\s)\((?:[A-Za-z]|[ivx]{2,4}|\d)\)\s")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence in code points, without the space around it.

    A line break always ends a sentence, so join hard-wrapped lines first. Every other character is in one sentence.
    """
    spans = []
    start = 0
    for end in _ends(text):
        piece = text[start:end]
        if trimmed := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(trimmed)))
        start = end
    return spans


def sentences(text: str) -> list[str]:
    """The sentences of `text`, as `sentence_spans` finds them."""
    return [text[start:end] for start, end in sentence_spans(text)]


def item_spans(sentence: str) -> list[tuple[int, int]]:
    """The parts of a sentence that lists "(a) ...; (b) ...", its opening first. Any other sentence is one part."""
    starts = [mark.start() for mark in _ITEM_MARK.finditer(sentence)]
    edges = [0, *starts, len(sentence)] if len(starts) > 1 else [0, len(sentence)]
    return [(start, start + len(sentence[start:end].rstrip())) for start, end in pairwise(edges)]


def _ends(text: str) -> Iterator[int]:
    has_capitals = not text.islower()
    start = 0
    for stop in _CANDIDATE.finditer(text):
        if stop[0] == "\n" or stop[0][0] in _SURE_STOPS or _closes_sentence(text, start, stop, has_capitals):
            start = stop.end()
            yield start
    yield len(text)


def _closes_sentence(text: str, start: int, stop: re.Match[str], has_capitals: bool) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    if following is None:
        return False
    next_word, next_stop = following.groups()
    if has_capitals and next_word.isalpha() and next_word.islower():
        return False
    if stop[0] != ".":
        return True
    before = text[max(start, stop.start() - _LOOK_BACK) : stop.start()]
    last_words = _LAST_WORDS.search(before)
    assert last_words is not None  # The pattern matches the empty string.
    previous, word = last_words.groups("")
    if word in _LEADING or (not has_capitals and word.capitalize() in _LEADING):
        return False
    if word.isdigit():
        is_list_marker = before.strip() == word
        is_ordinal = previous.lower() in _BEFORE_ORDINALS and (
            previous.lower() not in ("am", "die", "den") or _GERMAN.search(text, max(0, start - 200), stop.end() + 200)
        )
        return len(word) > 2 or not (is_list_marker or is_ordinal)
    if next_word[:1].isdigit() and word.lower() in _BEFORE_NUMBERS:
        return False
    if word.lower() in ("inc", "ltd", "corp"):
        has_verb = any(each.islower() and each not in _NO_VERBS for each in text[start : stop.start()].split())
        goes_on = next_word.lower() in _OF_A_FIRM or not (has_verb or next_word in _OPENERS)
        return next_word.isalpha() and not goes_on and "(" not in following[0]
    if _is_initials(word) or word.lower() in _TRAILING:
        return next_word in _OPENERS and not (len(next_word) == 1 and next_stop)
    return True


def _is_initials(word: str) -> bool:
    return all(len(letter) == 1 and letter.isalpha() for letter in word.split("."))
