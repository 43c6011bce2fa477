"""Finds the wordings of relations in a question."""

from collections.abc import Iterable, Iterator

from cocite_knowledge.linking.mentions import Form, RelationMention, Sense
from cocite_knowledge.linking.wordings import (
    ANNOUNCING_VERBS,
    FILLERS,
    GIVING_VERBS,
    INNER_VERBS,
    LIGHT_VERBS,
    WISH,
    Wording,
    stems_of,
)
from cocite_text.english.inflection import noun_stem
from cocite_text.english.lexicon import NOUN_OPENERS, word_set
from cocite_text.english.tokens import Token

# After a phrase, unlike a plain verb, these hardly differ: remarks about, on or regarding someone.
_INTERCHANGEABLE = frozenset({""}) | word_set("about against at in of on regarding to toward towards upon with")
_OTHER_PREPOSITION = 0.05
_OTHER_LIGHT_VERB = 0.02
_MAX_GAP = 10


class Phrasebook:
    """Wordings, indexed by their first meaningful word."""

    def __init__(self, wordings: Iterable[Wording]) -> None:
        self._by_stem: dict[str, list[Wording]] = {}
        for wording in dict.fromkeys(wordings):
            for stem in wording.terms[0] if wording.terms else ():
                self._by_stem.setdefault(stem, []).append(wording)

    def find(self, tokens: list[Token]) -> Iterator[RelationMention]:
        question = _Question(tokens)
        for start, stems in enumerate(question.stems):
            for wording in dict.fromkeys(found for stem in sorted(stems) for found in self._by_stem.get(stem, ())):
                if wording.sense.form is Form.ROLE_NOUN:
                    yield from question.noun_at(start, wording)
                else:
                    yield from question.verb_at(start, wording)


class _Question:
    def __init__(self, tokens: list[Token]) -> None:
        self.words = [token.word for token in tokens]
        self.stems = [stems_of(word) for word in self.words]

    def noun_at(self, start: int, wording: Wording) -> Iterator[RelationMention]:
        matched, end = self._follow(start, wording.terms)
        # A derived word will not do for a noun: "direction" is no director.
        if matched == len(wording.terms) and noun_stem(self.words[end - 1]) in wording.terms[-1]:
            yield RelationMention(range(start, end), wording.sense)

    def verb_at(self, start: int, wording: Wording) -> Iterator[RelationMention]:
        matched, end = self._follow(start, wording.terms)
        sense = wording.sense
        if matched < len(wording.terms):
            if sense.form is Form.VERB and WISH not in wording.terms[matched - 1]:
                yield from self._split(range(start, end), wording.terms[matched:], sense)
        elif sense.form is Form.EVENT_NOUN:
            yield RelationMention(range(start, end), sense)
        else:
            yield from self._whole(range(start, end), wording)

    def _whole(self, span: range, wording: Wording) -> Iterator[RelationMention]:
        is_phrase = len(wording.terms) > 1 or bool(wording.light_verb)
        score = wording.sense.score
        bare = wording.sense._replace(score=score - _OTHER_LIGHT_VERB * bool(wording.light_verb))
        # In "have the support of" the light verb turns the roles round, so it cannot be dropped or exchanged.
        needs_own_verb = bool(wording.light_verb) and wording.sense.of_object
        if not needs_own_verb:
            yield from _with_prepositions(span, bare, loosely=is_phrase)
        if wording.sense.form is not Form.VERB:
            return
        light_verbs = LIGHT_VERBS | ANNOUNCING_VERBS if WISH in wording.terms[0] else LIGHT_VERBS
        opening = self._skip_back(span.start, FILLERS)
        # "Has visited" is no light verb with its noun.
        is_nominal = not self.words[span.start].endswith("ed")
        if opening > 0 and is_nominal and self.stems[opening - 1] & light_verbs:
            is_own = wording.light_verb in self.stems[opening - 1]
            sense = wording.sense._replace(score=score - _OTHER_LIGHT_VERB * (not is_own))
            if is_own or not needs_own_verb:
                yield from _with_prepositions(range(opening - 1, span.stop), sense, loosely=not needs_own_verb)
        elif wording.light_verb and not needs_own_verb:  # "gave the town aid"
            verbs = GIVING_VERBS if wording.light_verb in GIVING_VERBS else {wording.light_verb}
            rest = range(self._skip_back(span.start, NOUN_OPENERS), span.stop)
            for verb in range(max(0, rest.start - _MAX_GAP), rest.start - 1):
                if not verbs.isdisjoint(self.stems[verb]):
                    yield RelationMention(range(verb, verb + 1), _direct(wording.sense), rest)

    def _split(self, head: range, terms: tuple[frozenset[str], ...], sense: Sense) -> Iterator[RelationMention]:
        """A wording that its object splits: "Attacked the town with artillery"."""
        for start in range(head.stop + 1, min(len(self.words), head.stop + _MAX_GAP)):
            matched, end = self._follow(start, terms)
            if matched == len(terms) and (opening := self._skip_back(start, FILLERS)) > head.stop:
                yield RelationMention(head, _direct(sense), range(opening, end))

    def _follow(self, start: int, terms: tuple[frozenset[str], ...]) -> tuple[int, int]:
        """How many of `terms` follow each other from `start`, and where the last of them ends."""
        matched, end = 0, start
        for index in range(start, len(self.words)):
            if self.stems[index] & terms[matched]:
                matched, end = matched + 1, index + 1
                if matched == len(terms):
                    break
            elif not matched or not (self.words[index] in FILLERS or self.stems[index] & INNER_VERBS):
                break
        return matched, end

    def _skip_back(self, index: int, words: frozenset[str]) -> int:
        while index > 0 and self.words[index - 1] in words:
            index -= 1
        return index


def _with_prepositions(span: range, sense: Sense, *, loosely: bool) -> Iterator[RelationMention]:
    yield RelationMention(span, sense)
    if loosely and sense.form is Form.VERB and sense.prepositions <= _INTERCHANGEABLE:
        others = _INTERCHANGEABLE - sense.prepositions
        yield RelationMention(span, sense._replace(prepositions=others, score=sense.score - _OTHER_PREPOSITION))


def _direct(sense: Sense) -> Sense:
    return sense._replace(prepositions=frozenset({""}))
