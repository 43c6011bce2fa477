"""Invented prose with the statistics that matter to a search index: Zipf's law, function words and names."""

import random
from itertools import accumulate

ENGLISH = {"language": "en"}
"""Metadata to add it with. Undeclared, it passes for Swahili, and gets neither vectors nor facts."""

_FUNCTION_WORDS = "the of and to in a was that with for on by at from his her".split()
_STATEMENTS = (
    "{0} acquired {1} in {2}",
    "{0} was founded by {1} in {2}",
    "In {2} {0} defeated {1}",
    "{0} married {1}",
    "{0} accused {1}",
    "{0} was rescued by {1}",
)
_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


class Prose:
    def __init__(self, seed: int = 0, words: int = 60_000, names: int = 20_000) -> None:
        self._chance = random.Random(seed)
        self._words = _FUNCTION_WORDS + [self._invented() for _ in range(words)]
        self._names = [f"{self._invented()} {self._invented()}".title() for _ in range(names)]
        self._word_odds = list(accumulate(1 / (rank + 2) for rank in range(len(self._words))))
        self._name_odds = list(accumulate(1 / (rank + 20) for rank in range(names)))

    def name(self) -> str:
        return self._chance.choices(self._names, cum_weights=self._name_odds)[0]

    def paragraph(self, sentences: int = 6) -> str:
        """About 20 words to a sentence, each with a name."""
        return " ".join(f"The {self._run(4, 12)} {self.name()} {self._run(5, 13)}." for _ in range(sentences))

    def report(self) -> str:
        """A paragraph as long, in which half of the sentences state something that extraction finds."""
        stated = (f"{self._statement()}, and the {self._run(8, 16)}." for _ in range(3))
        return " ".join([*stated, self.paragraph(3)])

    def question(self, about: str) -> str:
        words = about.replace(".", "").split()
        start = self._chance.randrange(len(words) - 8)
        return f"What was the {' '.join(words[start : start + 8])}?"

    def _statement(self) -> str:
        form = self._chance.choice(_STATEMENTS)
        return form.format(self.name(), self.name(), self._chance.randint(1950, 2020))

    def _run(self, shortest: int, longest: int) -> str:
        length = self._chance.randint(shortest, longest)
        return " ".join(self._chance.choices(self._words, cum_weights=self._word_odds, k=length))

    def _invented(self) -> str:
        return "".join(self._chance.choices(_SYLLABLES, k=self._chance.randint(2, 4)))
