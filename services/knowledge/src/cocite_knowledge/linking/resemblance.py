"""Whether some words can be short for a name, or a slip of the pen for one of its words."""

import re
from string import ascii_lowercase

from cocite_knowledge.model.name_words import standard_words, well_known_words
from cocite_text.english.lexicon import COMPASS, KIN, NOT_THE_HOLDER, word_set

MIN_MISSPELT_LENGTH = 5
_MAX_MISSPELT_LENGTH = 24
_LEAST_SCORE = 0.65
_SCORE_RANGE = 0.2

# Leave one of these out, and the name is another's.
_DISTINCTIVE = COMPASS | KIN | NOT_THE_HOLDER | word_set("new old great anti non jr junior")
# A question may add one of these to a name that lacks it.
_IMPLIED = word_set("ministry office national")
_BRACKETED = re.compile(r"(?P<head>[^(]+)\((?P<owner>.+)\)")
_POSSESSED = re.compile(r"(?P<owner>.+?)(?:['\u2019]s|(?<=s)['\u2019]) (?P<head>.+)")
_OF = re.compile(r"(?P<head>.+?) of (?P<owner>.+)")


def shortening_score(said: frozenset[str], name: str) -> float:
    """How well `said`, which are standard words, stand for `name`. 0 if they do not."""
    words = standard_words(name)
    if len(said - _IMPLIED) >= 2:
        said -= _IMPLIED - words
    if not said or not said <= words:
        return 0.0
    if said != words and not _may_shorten(said, name):
        return 0.0
    # One word fits all the names that have it equally, so that the question is known to be ambiguous.
    return _LEAST_SCORE + _SCORE_RANGE * (len(said) / len(words) if len(said) > 1 else said == words)


def _may_shorten(said: frozenset[str], name: str) -> bool:
    words = standard_words(name)
    if name.islower() or (words - said) & _DISTINCTIVE:
        return False
    if parts := _BRACKETED.fullmatch(name):
        head, owner = standard_words(parts["head"]), standard_words(parts["owner"])
        return said == head or (owner <= said and bool(head & said - owner))
    if parts := _POSSESSED.fullmatch(name) or _OF.fullmatch(name):
        # "Eldric's son" is not Eldric.
        head, owner = standard_words(parts["head"]), standard_words(parts["owner"])
        return owner <= said and bool(head & said - owner)
    if said <= well_known_words() or not all(word[0].isupper() for word in (name.split()[0], name.split()[-1])):
        return False
    first, last = standard_words(name.split()[0]), standard_words(name.split()[-1])
    return 3 * len(said) >= len(words) and (last <= said or (first <= said and 2 * len(said) >= len(words)))


def respellings(word: str) -> frozenset[str]:
    """The words that are one slip away. The first letter is trusted, as it tells "Gambia" from "Zambia"."""
    if not MIN_MISSPELT_LENGTH <= len(word) <= _MAX_MISSPELT_LENGTH or not word.isalpha() or word in well_known_words():
        return frozenset()
    slips = set()
    for cut in range(1, len(word) + 1):
        before, after = word[:cut], word[cut:]
        slips.add(before + after[1:])
        slips.add(before + after[1:2] + after[:1] + after[2:])
        slips.update(before + letter + rest for letter in ascii_lowercase for rest in (after, after[1:]))
    return frozenset(slips - {word})
