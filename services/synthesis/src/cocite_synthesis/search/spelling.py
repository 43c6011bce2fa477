"""A question typed in haste, put as the passages that it found would spell it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.records import Chunk
from cocite_text.english.lexicon import AUXILIARIES, CALENDAR, FUNCTION_WORDS, QUESTION_WORDS
from cocite_text.english.names import name_spans

IsCommon = Callable[[str], bool]

_WORD = re.compile(r"(?<![\w'’@./-])[^\W\d_]+(?![\w@/-]|\.\w)")
_PASSAGES = 10
_LONGEST_QUESTION = 300
_SHORTEST_SLIP = 4
# One letter tells two names apart, so a name is mended only if it is long.
_SHORTEST_NAME = 6
_SHORTEST_NAME_WITH_A_WRONG_LETTER = 8


def as_meant(question: str, chunks: Sequence[Chunk], is_common: IsCommon) -> str:
    """With its slips mended and, if it has no capitals or nothing else, with those of its names. English only."""
    texts = [chunk.in_context for chunk in chunks[:_PASSAGES] if chunk.language in ("", "en")]
    is_english = not FUNCTION_WORDS.isdisjoint(_WORD.findall(question.lower()))
    if not (texts and is_english and question.isascii()) or len(question) > _LONGEST_QUESTION:
        return question
    spelling = _Spelling(" \n".join(texts), is_common)
    if not (question.islower() or question.isupper()):
        return _WORD.sub(lambda word: spelling.mended(word[0]), question)
    cased = spelling.cased(_WORD.sub(lambda word: spelling.mended(word[0]), question.lower().strip()))
    is_asking = cased.partition(" ")[0] in QUESTION_WORDS | AUXILIARIES and cased[-1].isalnum()
    return f"{cased[:1].upper()}{cased[1:]}{'?' * is_asking}"


class _Spelling:
    def __init__(self, text: str, is_common: IsCommon) -> None:
        self._text = text
        self._is_common = is_common
        self._uses = Counter(re.findall(r"[^\W\d_]+", text))
        self._known = {word.lower() for word in self._uses} | FUNCTION_WORDS | CALENDAR

    def mended(self, typed: str) -> str:
        word = typed.lower()
        if word in self._known or len(word) < _SHORTEST_SLIP or typed.isupper():
            return typed
        near = [other for other in self._known if self._may_be_meant(word, other)]
        if any(content_terms(word) == content_terms(each) for each in near) or self._is_common(word):
            return typed
        if not near and typed.islower():  # The passages may use another word for it.
            near = list(filter(self._is_common, set(_untangled(word))))
        if len(near) != 1:
            return typed
        return near[0].title() if typed.istitle() else near[0]

    def cased(self, question: str) -> str:
        names = {self._text[start:end] for start, end in name_spans(self._text)}
        parts = {" ".join(words[at:]) for words in map(str.split, names) for at in range(len(words) - 1)}
        for name in sorted(name for name in parts if name.lower() in question and name.lower() not in self._text):
            question = re.sub(rf"\b{re.escape(name)}\b", name, question, flags=re.IGNORECASE)
        question = re.sub(
            r"\b[a-z]+-?\d\w*", lambda code: code[0].upper() if code[0].upper() in self._text else code[0], question
        )
        return _WORD.sub(lambda word: self._cased_word(word[0]), question)

    def _cased_word(self, word: str) -> str:
        if word == "i":
            return "I"
        if not word.islower() or word in FUNCTION_WORDS or self._uses[word]:
            return word
        written = max((each for each in self._uses if each.lower() == word), key=self._uses.__getitem__, default="")
        if written and re.search(rf"[a-z,] {written}\b", self._text):
            return written
        # A word that is neither English nor in the passages is a name that they lack, and must not be passed over.
        is_inflected = not written and content_terms(word) <= content_terms(self._text)
        return word if is_inflected or self._is_common(word) else written or word.title()

    def _may_be_meant(self, word: str, other: str) -> bool:
        if abs(len(word) - len(other)) > 1 or not _differ_by_one_slip(word, other):
            return False
        if other in _untangled(word):
            return True
        if self._uses[other] or other in FUNCTION_WORDS:
            return max(len(word), len(other)) > _SHORTEST_SLIP
        return len(other) >= (_SHORTEST_NAME_WITH_A_WRONG_LETTER if len(word) == len(other) else _SHORTEST_NAME)


def _untangled(word: str) -> Iterable[str]:
    """With two neighbouring letters changed round, or a doubled one single."""
    for at in range(len(word) - 1):
        pair = word[at] if word[at] == word[at + 1] else word[at + 1] + word[at]
        yield word[:at] + pair + word[at + 2 :]


def _differ_by_one_slip(word: str, other: str) -> bool:
    at = next(
        (at for at, pair in enumerate(zip(word, other, strict=False)) if pair[0] != pair[1]), min(len(word), len(other))
    )
    ours, theirs = word[at:], other[at:]
    return ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:] or ours[1::-1] + ours[2:] == theirs
