"""Whether two predicates say the same of one subject and object, so that one's fact may confirm the other's."""

from collections.abc import Sequence
from typing import NamedTuple

from cocite_knowledge.comparing.wording import ALIKE, cannot_agree, in_words
from cocite_knowledge.vocabulary import Vocabulary
from cocite_models import LocalModels

# Embedding costs once for each predicate and entailment twice for each pair, so it screens the pairs first.
_WORTH_ASKING = 0.3


class _Wording(NamedTuple):
    words: str
    inverted: bool

    @property
    def sentence(self) -> str:
        return f"Y {self.words} X." if self.inverted else f"X {self.words} Y."


def likeness(
    models: LocalModels, pairs: Sequence[tuple[str, str]], vocabulary: Vocabulary | None = None
) -> list[float]:
    """For each pair of predicates, how surely each entails the other; 0 if that is below `ALIKE`.

    With a vocabulary, each predicate is read in the direction of its relation, as facts are keyed: "was followed by"
    then runs from the follower. A score depends on its pair alone, in either order, so it can be stored.
    """

    def wording(predicate: str) -> _Wording:
        return _Wording(in_words(predicate), vocabulary is not None and vocabulary.fold(predicate).inverted)

    worded = [(min(both), max(both)) for both in (tuple(map(wording, pair)) for pair in pairs)]
    candidates = [(one, other) for one, other in sorted(set(worded)) if not cannot_agree(one.words, other.words)]
    texts = sorted({each.words for pair in candidates for each in pair})
    vectors = dict(zip(texts, models.embedder.embed(texts), strict=True)) if texts else {}
    candidates = [pair for pair in candidates if vectors[pair[0].words] @ vectors[pair[1].words] >= _WORTH_ASKING]

    forth = dict(zip(candidates, _entailments(models, candidates), strict=True))
    survivors = [pair for pair in candidates if forth[pair] >= ALIKE]
    back = _entailments(models, [(other, one) for one, other in survivors])
    scores = {pair: min(forth[pair], score) for pair, score in zip(survivors, back, strict=True) if score >= ALIKE}
    return [scores.get(pair, 0.0) for pair in worded]


def _entailments(models: LocalModels, pairs: list[tuple[_Wording, _Wording]]) -> list[float]:
    inferences = models.entailment.judge([(one.sentence, other.sentence) for one, other in pairs])
    return [inference.entailment for inference in inferences]
