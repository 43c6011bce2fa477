"""The last resort for a relation that the question words in its own way.

Embeddings find "buy" as close to "sell" as to "purchase", so they only make a short list. Entailment decides.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cocite_knowledge.linking.mentions import Form, RelationMention, Sense
from cocite_knowledge.model.opposites import are_opposite
from cocite_text.english.lexicon import OBJECT_PREPOSITIONS
from cocite_text.english.tokens import Token

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from cocite_models import LocalModels

_SHORT_LIST = 8
_LEAST_SIMILARITY = 0.75
_LEAST_ENTAILMENT = 0.8
_LEAST_CONVERSE = 0.5  # The model takes to kill for to defeat, but not the other way round.
_SCORE = 0.7
_SCORE_RANGE = 0.15


class Known(NamedTuple):
    """A relation, with a wording that runs from its subject to its object."""

    relation: str
    wording: str


def paraphrased(
    models: "LocalModels", tokens: list[Token], span: range, known: Sequence[Known]
) -> Iterator[RelationMention]:
    """The relation among `known` that means what the words at `span` do, if there is one."""
    following = tokens[span.stop].word if span.stop < len(tokens) else ""
    fronted = tokens[0].word if len(tokens) > 1 and tokens[1].word in ("whom", "which", "what") else ""
    preposition = next((word for word in (following, fronted) if word in OBJECT_PREPOSITIONS - {"by"}), "")
    verb = " ".join(tokens[index].word for index in span)
    # A preposition after the verb may be its own, or open a date.
    for marker in dict.fromkeys((preposition, "")):
        if found := _closest(models, f"{verb} {marker}".strip(), known):
            relation, similarity = found
            score = _SCORE + _SCORE_RANGE * similarity
            yield RelationMention(span, Sense(relation, Form.VERB, prepositions=frozenset({marker}), score=score))


def _closest(models: "LocalModels", asked: str, known: Sequence[Known]) -> tuple[str, float] | None:
    vector = _embedded(models, asked)
    ranked = sorted(((float(vector @ _embedded(models, k.wording)), k) for k in known), reverse=True)
    for similarity, candidate in ranked[:_SHORT_LIST]:
        if similarity < _LEAST_SIMILARITY:
            break
        if are_opposite(asked, candidate.wording):
            continue
        stated, wanted = _sentence(candidate.wording), _sentence(asked)
        if (
            _entails(models, stated, wanted) >= _LEAST_ENTAILMENT
            and _entails(models, wanted, stated) >= _LEAST_CONVERSE
        ):
            return candidate.relation, similarity
    return None


def _entails(models: "LocalModels", premise: str, hypothesis: str) -> float:
    return models.entailment.judge([(premise, hypothesis)])[0].entailment


def _sentence(verb: str) -> str:
    return f"Anna {verb} Boris."


@lru_cache(maxsize=8192)
def _embedded(models: "LocalModels", wording: str) -> "NDArray[np.float32]":
    vector: NDArray[np.float32] = models.embedder.embed([_sentence(wording)])[0]
    return vector
