"""What a document's own capitalisation says about its words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from cocite_text.english.inflection import noun_stem, verb_stem
from cocite_text.english.lexicon import DETERMINERS

_WORD_AFTER = re.compile(r"(?:(?<=([a-z,] ))|(?<![\w-]))([^\W\d_][\w-]*)")
_CLASS_SHARE = 0.3


def is_past_form(word: str) -> bool:
    return verb_stem(word) != noun_stem(word)


class Usage:
    """`part_of_speech` gives the parts of speech that a dictionary lists for a lower-case word."""

    def __init__(self, texts: Iterable[str], part_of_speech: Callable[[str], frozenset[str]]) -> None:
        self.part_of_speech = part_of_speech
        self._lower: Counter[str] = Counter()
        self._capitalised: Counter[str] = Counter()  # away from the start of a sentence
        self._determined: Counter[str] = Counter()
        self._pairs: set[tuple[str, str]] = set()
        for text in texts:
            previous = opening = ""
            for inside, word in _WORD_AFTER.findall(text):
                if word.islower():
                    self._lower[word] += 1
                elif inside:
                    self._capitalised[word] += 1
                    self._determined[word] += previous.lower() in DETERMINERS
                    if opening:
                        self._pairs.add((opening, word))
                previous, opening = word, word if inside and not word.islower() else ""

    def opens_with_name(self, word: str, *, before_capital: bool) -> bool:
        """Whether the first word of a sentence is a name or starts one, its capital being no evidence."""
        lower = word.lower()
        if self._capitalised[word] > self._lower[lower]:
            return True
        parts = self.part_of_speech(lower.rpartition("-")[2])
        if not before_capital:
            return not parts and not self._lower[lower]
        is_participle = verb_stem(lower, progressive=True) != noun_stem(lower)
        is_verbal = "verb" in parts and (is_participle or parts == {"verb"})
        return not is_verbal and not lower.endswith("ly") and "-" not in lower and self._lower[lower] < 3

    def is_subject_of(self, word: str, following: str) -> bool:
        """A singular noun with no article, straight before a past tense, is a name; so is a plural before "is"."""
        is_singular = "noun" in self.part_of_speech(word.lower()) and not word.endswith(
            ("s", "ing", "ed", "one", "body")
        )
        is_title = word.endswith("s") and noun_stem(word.lower()) != word.lower() and following in ("is", "was")
        return ((is_singular and is_past_form(following)) or is_title) and not self.is_ordinary(word)

    def is_pair(self, first: str, second: str) -> bool:
        """Whether the two also stand together, capitalised, away from the start of a sentence."""
        return (first, second) in self._pairs

    def is_people(self, word: str) -> bool:
        """Whether a capitalised word names one of a people, as "Viking" does beside "Vikings" and "the Viking"."""
        return self._capitalised[word + "s"] > 1 and self._takes_article(word)

    def is_class(self, word: str) -> bool:
        """Whether a capitalised word is a common noun all the same: "the Viking", "the Judge", "Time"."""
        lower = self._lower[word.lower()]
        is_flourish = lower > 3 * max(self._capitalised[word], 2)
        return is_flourish or self.is_people(word) or (lower > 2 and self._takes_article(word))

    def is_ordinary(self, word: str) -> bool:
        return self._lower[word.lower()] > 0

    def is_group(self, word: str) -> bool:
        return word.endswith("s") and self._takes_article(word)

    def is_nationality(self, word: str) -> bool:
        return word.endswith(("an", "ish", "ese", "ch", "ek", "i", "ss")) and "adj" in self.part_of_speech(word.lower())

    def is_adjective(self, word: str) -> bool:
        return word.endswith(("ic", "ican", "ian", "al", "ive", "ist")) and "adj" in self.part_of_speech(word.lower())

    def _takes_article(self, word: str) -> bool:
        return self._determined[word] > _CLASS_SHARE * self._capitalised[word]
