"""How much a mention is the telling of an event, rather than a summary or a recollection of it."""

from cocite_knowledge.extraction.rules.coreference.full_names import FullNames
from cocite_knowledge.extraction.rules.patterns.mood import auxiliaries, is_finite, is_past
from cocite_knowledge.extraction.rules.prepare.sentences import Sentence
from cocite_knowledge.extraction.rules.words import Word
from cocite_text.english.lexicon import HAVE, word_set

_SPEAKING = word_set("i me my we us our you")
_LONG_AGO = word_set("formerly ago yore old previously earlier")
# An event is told after its participants have been in the story for a while. These count characters.
_BEFORE, _AFTER = 15_000, 3_000
_HALF_DENSE = 15
_DOUBT = 0.1


def narration_score(word: Word, name: str, sentence: Sentence, full_names: FullNames, guesses: int) -> float:
    """Above 0 and below 1. `word` states the event, and `name` undergoes it."""
    position = sentence.passage.offset + word.start
    mentions = 1 + full_names.mentions(name, position - _BEFORE, position + _AFTER)
    density = mentions / (mentions + _HALF_DENSE)
    lowers = {each.lower for each in sentence.words if each.quoted == word.quoted}
    is_spoken = word.quoted or not lowers.isdisjoint(_SPEAKING)
    # A product, because a plain main clause in a roll of the dead is still not the telling of that death.
    manner = 0.35 + 0.4 * _directness(word, lowers) + 0.25 * (not is_spoken)
    return round(density * manner * (1 - _DOUBT * guesses), 3)


def _directness(word: Word, lowers: set[str]) -> float:
    if not lowers.isdisjoint(_LONG_AGO) or word.has(word_set("as"), "mark"):
        return 0.0
    if not word.is_verb:  # "After the death of Wulfric, ..." stands at the event; other nouns only refer to it.
        return 0.5 if word.head and word.head.lower in ("after", "upon") else 0.0
    if is_finite(word) and (not is_past(word) or any(helper.lower in HAVE for helper in auxiliaries(word))):
        return 0.2
    while word.dep == "conj" and word.head:
        word = word.head
    return {"ROOT": 1.0, "advcl": 0.5, "pcomp": 0.5, "ccomp": 0.5}.get(word.dep, 0.2)
