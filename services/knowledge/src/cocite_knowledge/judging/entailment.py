"""Judging with the local entailment model.

The model finds contradictions between statements that have nothing to do with each other, so it is asked only about
the axioms that concern a fact, and code decides which those are.
"""

import re
from collections.abc import Sequence

from cocite_knowledge.comparing.wording import in_words, sentence
from cocite_knowledge.judging.axioms import Axiom, JudgeError, Score, Scores
from cocite_knowledge.judging.limits import limits_in
from cocite_knowledge.names import name_words, word_set
from cocite_knowledge.records import Statement
from cocite_knowledge.values import read_value
from cocite_knowledge.vocabulary import Vocabulary
from cocite_knowledge.vocabulary.inflection import verb_stem
from cocite_models import LocalModels, ModelUnavailable

_QUANTIFIERS = word_set("all any each every no none nothing nobody never always only must cannot should")
_FUNCTION_WORDS = _QUANTIFIERS | word_set(
    "a an the and or but not of in on at to by for from with as than that this it its is are was were be been has have "
    "had do does did can may will more less most least"
)
_SAME_TOPIC = 0.45
_NAME = re.compile(r"(?<![.!?] )(?<!^)\b[A-Z]\w+")


class EntailmentJudge:
    def __init__(self, models: LocalModels) -> None:
        self._models = models
        self.name = models.entailment.name

    def judge(
        self, statements: Sequence[Statement], axioms: Sequence[Axiom], vocabulary: Vocabulary
    ) -> list[Scores | JudgeError]:
        return [self._scores(statement, axioms, vocabulary) for statement in statements]

    def _scores(self, statement: Statement, axioms: Sequence[Axiom], vocabulary: Vocabulary) -> Scores | JudgeError:
        try:
            scores = {axiom.id: self._score(statement, axiom.statement, vocabulary) for axiom in axioms}
        except ModelUnavailable as error:
            return JudgeError(str(error))
        return {axiom_id: score for axiom_id, score in scores.items() if score}

    def _score(self, statement: Statement, axiom: str, vocabulary: Vocabulary) -> Score | None:
        words = _stems(axiom)
        names_subject = _shares_most(_stems(statement.subject), words)
        names_object = _shares_most(_stems(statement.object), words)
        is_general = not _NAME.search(axiom) or not _QUANTIFIERS.isdisjoint(name_words(axiom))
        names_relation = _names_relation(axiom, statement, vocabulary)
        if not (is_general or names_subject or names_object):
            return None
        if limits := limits_in(axiom):
            quantity = read_value(statement.object).quantity
            if quantity is None or statement.denied:
                return None
            # A limit in dollars is about a fact in dollars only if they also share a subject or a relation.
            shares_unit = bool(quantity.unit) and any(limit.bound.unit == quantity.unit for limit in limits)
            if not (names_relation or (shares_unit and not words.isdisjoint(_stems(statement.subject)))):
                return None
            return _within([limit.admits(quantity) for limit in limits], statement.object)
        fact = sentence(statement)
        if names_relation or names_subject or names_object or self._share_a_topic(axiom, fact):
            (inference,) = self._models.entailment.judge([(axiom, fact)])
            verdict = "contradicts" if inference.contradiction >= 0.5 else "does not clearly contradict"
            return Score(round(1 - inference.contradiction, 4), f"the fact {verdict} the axiom")
        return None

    def _share_a_topic(self, axiom: str, fact: str) -> bool:
        one, other = self._models.embedder.embed([axiom, fact])
        return bool(one @ other >= _SAME_TOPIC)


def _within(admitted: list[bool | None], value: str) -> Score:
    if False in admitted:
        return Score(0.0, f"{value} is outside the limit that the axiom states")
    if True not in admitted:
        return Score(0.0, f"{value} cannot be compared with the limit that the axiom states")
    return Score(1.0, f"{value} is within the limit that the axiom states")


def _stems(text: str) -> set[str]:
    return {verb_stem(word) for word in name_words(text) if word not in _FUNCTION_WORDS}


def _shares_most(name: set[str], words: set[str]) -> bool:
    return 2 * len(name & words) > len(name)


def _names_relation(axiom: str, statement: Statement, vocabulary: Vocabulary) -> bool:
    relation = vocabulary.relation(vocabulary.fold(statement.predicate).relation)
    wordings = (
        in_words(statement.predicate),
        *relation.wordings,
        *relation.roles,
        *relation.attributes,
        *relation.nouns,
    )
    words = _stems(axiom)
    return any(stems and stems <= words for stems in map(_stems, wordings))
