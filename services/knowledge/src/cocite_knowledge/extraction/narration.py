"""How much a mention is the telling of an event, rather than a summary or a recollection of it."""

from cocite_knowledge.extraction.cast import Cast
from cocite_knowledge.extraction.english import HAVE
from cocite_knowledge.extraction.mood import auxiliaries, is_finite
from cocite_knowledge.extraction.sentences import Sentence
from cocite_knowledge.extraction.words import Word
from cocite_knowledge.names import word_set

_SPEAKING = word_set("i me my we us our you")
_LONG_AGO = word_set("formerly ago yore old once previously earlier")
# An event is told after its participants have been in the story for a while.
_BEFORE, _AFTER = 15_000, 3_000
_HALF_DENSE = 15


def narration_score(word: Word, name: str, sentence: Sentence, cast: Cast) -> float:
    """`word` states the event, and `name` undergoes it."""
    position = sentence.passage.offset + word.start
    mentions = cast.mentions(name, position - _BEFORE, position + _AFTER)
    density = mentions / (mentions + _HALF_DENSE)
    lowers = {each.lower for each in sentence.words}
    is_spoken = word.quoted or not lowers.isdisjoint(_SPEAKING)
    return round(0.5 * density + 0.3 * _directness(word, lowers) + 0.2 * (not is_spoken), 3)


def _directness(word: Word, lowers: set[str]) -> float:
    if not word.is_verb or not lowers.isdisjoint(_LONG_AGO) or word.has(word_set("as"), "mark"):
        return 0.0
    is_perfect = is_finite(word) and any(helper.lower in HAVE for helper in auxiliaries(word))
    while word.dep == "conj" and word.head:
        word = word.head
    if word.dep == "ROOT":
        return 0.2 if is_perfect else 1.0
    return 0.5 if word.dep in ("advcl", "pcomp", "ccomp") else 0.2
