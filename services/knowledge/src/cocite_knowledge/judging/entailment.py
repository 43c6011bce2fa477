"""Judging with the local entailment model.

The model finds contradictions between statements that have nothing to do with each other, so it is asked only about
the axioms that concern a fact, and code decides which those are.
"""

from collections.abc import Sequence

from cocite_knowledge.comparing.verbalising import have_opposite_words, sentence
from cocite_knowledge.judging.limits import Limit, limits_in
from cocite_knowledge.judging.prohibitions import forbidden_by, is_reflexive
from cocite_knowledge.model.axioms import Axiom, JudgeError, Score, Scores
from cocite_knowledge.model.records import Statement
from cocite_knowledge.model.vocabulary import Relation, Vocabulary
from cocite_models import LocalModels, ModelUnavailable
from cocite_text.english.cues import is_negative
from cocite_text.english.lexicon import NOBODY, word_set
from cocite_text.english.names import is_one_name, name_key, name_words, names_in
from cocite_text.english.tokens import content_stems, in_words
from cocite_text.values.quantities import parse_quantity
from cocite_text.values.value import ValueKind, read_value

_QUANTIFIERS = NOBODY | word_set("all any each every never always only must cannot should")
_SAME_TOPIC = 0.45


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
        folded = vocabulary.fold(statement.predicate)
        relation, words = vocabulary.relation(folded.relation), content_stems(axiom)
        names_subject, names_object = (_is_named(end, words) for end in (statement.subject, statement.object))
        names_relation = any(stems and stems <= words for stems in map(content_stems, _wordings(statement, relation)))
        if _is_about_particulars(axiom):
            # "Tidewell is based in Lisbon" says nothing of other firms in Lisbon, but a firm has only one chief.
            has_one_subject = relation.single_object if folded.inverted else relation.single_subject
            if not (names_subject or (names_object and has_one_subject)):
                return None
        if limits := limits_in(axiom):
            return _against_limits(
                statement, limits, names_relation, shares_a_word=bool(words & content_stems(statement.subject))
            )
        forbidden = forbidden_by(axiom)
        if forbidden and names_relation and is_reflexive(forbidden):
            return _against_reflexive(statement, is_denial=statement.denied != folded.negated)
        fact = sentence(statement)
        # A word inside the subject's name, as in "Tidewell Ferries", is not what the fact is about.
        said = f"{in_words(statement.predicate)} {statement.object}" if names_in(statement.subject) else fact
        if not (names_relation or names_subject or names_object or (forbidden and self._share_a_topic(axiom, said))):
            return None
        if forbidden:
            if is_negative(fact) and not is_negative(forbidden):
                return Score(1.0, "the fact is a denial, and asserts nothing that the axiom forbids")
            (inference,) = self._models.entailment.judge([(fact, forbidden)])
            verdict = "implies" if inference.entailment >= 0.5 else "does not clearly imply"
            return Score(round(1 - inference.entailment, 4), f"the fact {verdict} what the axiom forbids")
        if not _may_contradict(statement, axiom, relation, inverted=folded.inverted, names_relation=names_relation):
            return Score(1.0, "the fact and the axiom can both hold")
        (inference,) = self._models.entailment.judge([(axiom, fact)])
        verdict = "contradicts" if inference.contradiction >= 0.5 else "does not clearly contradict"
        return Score(round(1 - inference.contradiction, 4), f"the fact {verdict} the axiom")

    def _share_a_topic(self, axiom: str, fact: str) -> bool:
        one, other = self._models.embedder.embed([axiom, fact])
        return bool(one @ other >= _SAME_TOPIC)


def _may_contradict(
    statement: Statement, axiom: str, relation: Relation, *, inverted: bool, names_relation: bool
) -> bool:
    """The model takes a different statement for a contrary one: "makes valves" for a denial of "makes pumps".

    So it is asked only if the axiom names both ends of the fact, or one end and a relation that leaves no room at the
    other.
    """
    words, axiom_words = content_stems(axiom), name_words(axiom)
    names_subject, names_object = (
        _is_named(end, words) or _is_kind_of(end, words) for end in (statement.subject, statement.object)
    )
    if names_subject and names_object:
        return True
    if not (names_relation or (relation.is_copula and not {"is", "are"}.isdisjoint(axiom_words))):
        return False
    single = (relation.single_subject, relation.single_object)
    has_one_subject, has_one_object = single[::-1] if inverted else single
    if names_subject:
        is_whole = not statement.object or read_value(statement.object).kind is not ValueKind.TEXT
        is_contrary = have_opposite_words(axiom, sentence(statement))
        return bool(has_one_object) or relation.is_copula or is_whole or is_contrary or "only" in axiom_words
    return names_object and (bool(has_one_subject) or "only" in axiom_words)


def _is_kind_of(phrase: str, words: frozenset[str]) -> bool:
    """Whether its last word is a common noun among `words`, as "night staff" are staff."""
    head = phrase.rpartition(" ")[2]
    return head.islower() and _is_named(head, words)


def _against_limits(
    statement: Statement, limits: list[Limit], names_relation: bool, *, shares_a_word: bool
) -> Score | None:
    value = read_value(statement.object)
    quantity = value.quantity or (parse_quantity(str(value.period.year)) if value.period else None)
    if quantity is None or statement.denied or is_negative(statement.predicate):
        return None
    # Without its relation, a limit in kilograms is about a fact in kilograms only if it mentions the subject too.
    shares_unit = bool(quantity.unit) and any(limit.bound.unit == quantity.unit for limit in limits)
    if not (names_relation or (shares_unit and shares_a_word)):
        return None
    admitted = [limit.admits(quantity) for limit in limits]
    if False in admitted:
        return Score(0.0, f"{statement.object} is outside the limit that the axiom states")
    if True not in admitted:
        return Score(0.0, f"{statement.object} cannot be compared with the limit that the axiom states")
    return Score(1.0, f"{statement.object} is within the limit that the axiom states")


def _against_reflexive(statement: Statement, *, is_denial: bool) -> Score:
    if not is_denial and (is_one_name(statement.subject, statement.object) or is_reflexive(statement.object)):
        return Score(0.0, "its subject and object are one and the same")
    return Score(1.0, "it does not say this of one thing and itself")


def _is_named(name: str, words: frozenset[str]) -> bool:
    stems = content_stems(name_key(name))
    return 2 * len(stems & words) > len(stems)


def _is_about_particulars(axiom: str) -> bool:
    return bool(names_in(axiom)) and _QUANTIFIERS.isdisjoint(name_words(axiom))


def _wordings(statement: Statement, relation: Relation) -> tuple[str, ...]:
    return in_words(statement.predicate), *relation.wordings, *relation.roles, *relation.attributes, *relation.nouns
