"""Whether two predicates say the same of one subject and object, so that one's fact may confirm the other's."""

from collections.abc import Sequence

from cocite_knowledge.comparing.verbalising import ALIKE, cannot_agree
from cocite_models import LocalModels
from cocite_text.english.tokens import in_words

# Embedding costs once for each predicate and entailment twice for each pair, so it screens the pairs first.
_WORTH_ASKING = 0.3


def likeness(models: LocalModels, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """For each pair of predicates, how surely each entails the other; 0 if that is below `ALIKE`.

    Both must read from the same subject to the same object. A score depends on its pair alone, in either order, so it
    can be stored.
    """
    worded = [(min(words), max(words)) for words in (tuple(map(in_words, pair)) for pair in pairs)]
    candidates = [pair for pair in sorted(set(worded)) if not cannot_agree(*pair)]
    predicates = sorted({predicate for pair in candidates for predicate in pair})
    vectors = dict(zip(predicates, models.embedder.embed(predicates), strict=True)) if predicates else {}
    candidates = [(one, other) for one, other in candidates if vectors[one] @ vectors[other] >= _WORTH_ASKING]

    forth = dict(zip(candidates, _entailments(models, candidates), strict=True))
    survivors = [pair for pair in candidates if forth[pair] >= ALIKE]
    back = _entailments(models, [(other, one) for one, other in survivors])
    scores = {pair: min(forth[pair], score) for pair, score in zip(survivors, back, strict=True)}
    return [score if (score := scores.get(pair, 0.0)) >= ALIKE else 0.0 for pair in worded]


def _entailments(models: LocalModels, pairs: list[tuple[str, str]]) -> list[float]:
    inferences = models.entailment.judge([(f"X {one} Y.", f"X {other} Y.") for one, other in pairs])
    return [inference.entailment for inference in inferences]
