"""Finds the entities that a question names: by key and alias, in other words, in part, and misspelt."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Protocol

from cocite_knowledge.linking.mentions import Entity, NameMention
from cocite_knowledge.linking.resemblance import respellings, shortening_score
from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.ids import entity_id
from cocite_knowledge.model.name_words import JOINERS, MAX_NAME_WORDS, signature, standard_words
from cocite_text.english.names import name_key, without_titles
from cocite_text.english.questions import FRAME_WORDS, GRAMMAR_WORDS
from cocite_text.english.tokens import Token, case_tells
from cocite_text.values.value import read_value

SURE = 0.85
"""A mention with this score needs no further search."""
_REWORDED = 0.9
_ORDINARY_WORDS = 0.8
_PER_SLIP = 0.1
_MAX_SLIPS = 2


class Directory(Protocol):
    """The entities of one collection."""

    def with_ids(self, ids: Collection[int]) -> list[Entity]: ...

    def with_entries(self, entries: Collection[str]) -> list[tuple[str, Entity]]:
        """The entities that are indexed under each of `entries`."""

    def known_words(self, words: Collection[str]) -> set[str]: ...

    def sharing_most(self, words: Collection[str]) -> list[Entity]:
        """A few of the entities whose names have the most of `words`."""


class Namer:
    def __init__(self, question: str, tokens: list[Token], directory: Directory, aliases: Aliases) -> None:
        self._question = question
        self._tokens = tokens
        self._directory = directory
        self._aliases = aliases
        self._case_tells = case_tells(tokens)

    def whole_names(self) -> list[NameMention]:
        """Two index look-ups, however large the collection is."""
        spans = list(self._spans(range(len(self._tokens))))
        by_id: dict[int, list[range]] = {}
        for span in spans:
            for key in set(self._keys(span)):
                by_id.setdefault(entity_id(key), []).append(span)
        found = [
            NameMention(span, entity, self._exact_score(span, entity))
            for entity in self._directory.with_ids(by_id)
            for span in by_id[entity.id]
        ]
        named = {mention.span for mention in found}
        return found + list(self._reworded(span for span in spans if span not in named))

    def partial_names(self, unexplained: Collection[int], named: Iterable[NameMention]) -> list[NameMention]:
        """The names that would account for the tokens at `unexplained`."""
        sure = [mention.span for mention in named if mention.score >= SURE]
        found: list[NameMention] = []
        for run in self._runs(unexplained, {index for span in sure for index in span}):
            spans = [
                span
                for span in self._spans(run)
                if span not in sure and any(index in unexplained for index in span) and self._may_be_name(span)
            ]
            if spans:
                found += self._resembling(spans, self._corrections(index for index in run if index in unexplained))
        return found

    def _spans(self, within: range) -> Iterator[range]:
        """Where capitals mark names, none starts or ends with a function word in lower case."""
        edges = [index for index in within if self._may_be_edge(index)]
        for place, first in enumerate(edges):
            yield from (range(first, last + 1) for last in edges[place:] if last - first < MAX_NAME_WORDS)

    def _may_be_edge(self, index: int) -> bool:
        token = self._tokens[index]
        if token.word not in GRAMMAR_WORDS or not self._case_tells:
            return True
        if token.word == "'s":
            return self._tokens[index - 1].is_capital
        return token.is_capital and (
            index > 0 or any(other.is_capital or other.word in JOINERS for other in self._tokens[1:2])
        )

    def _text(self, span: range) -> str:
        return self._question[self._tokens[span.start].start : self._tokens[span.stop - 1].end]

    def _keys(self, span: range) -> Iterator[str]:
        texts = [self._text(span)]
        if span.start and self._tokens[span.start - 1].word == "the" and not self._may_be_edge(span.start - 1):
            texts.append(f"the {texts[0]}")
        for index in span[1:-1]:
            if self._tokens[index].word == "'s":  # "Radha's son" for the alias "son of Radha"
                texts.append(f"{self._text(range(index + 1, span.stop))} of {self._text(range(span.start, index))}")
        for key in {*map(self._aliases.written_key, texts), name_key(texts[0])}:
            yield from self._aliases.candidates(key)
        start = self._tokens[span.start].start
        if self._question[start].isdigit():  # A value is stored under its amount, whatever its spelling.
            sign = self._question[start - 1 : start].strip()
            yield read_value(sign + texts[0]).key

    def _exact_score(self, span: range, entity: Entity) -> float:
        tokens = [self._tokens[index] for index in span]
        is_marked = any(token.is_capital for token in tokens[span.start == 0 :])
        is_ordinary = all(token.word in FRAME_WORDS for token in tokens) or (
            self._case_tells and not entity.name.islower() and entity.name[0].isalpha() and not tokens[0].is_capital
        )
        return _ORDINARY_WORDS if is_ordinary and not is_marked else 1.0

    def _reworded(self, spans: Iterable[range]) -> Iterator[NameMention]:
        """The same words in another order or form: "the Peruvian police" for "Police (Peru)"."""
        words = [standard_words(self._text(range(index, index + 1))) for index in range(len(self._tokens))]
        by_signature: dict[str, list[range]] = {}
        for span in spans:
            said = frozenset().union(*words[span.start : span.stop])
            if len(said) > 1 and words[span.start] and words[span.stop - 1]:
                by_signature.setdefault(signature(said), []).append(span)
        for entry, entity in self._directory.with_entries(by_signature):
            yield from (NameMention(span, entity, _REWORDED) for span in by_signature[entry])

    def _runs(self, unexplained: Collection[int], named: set[int]) -> Iterator[range]:
        """The stretches around unexplained tokens that could be one name."""
        start = 0
        for index, token in enumerate([*self._tokens, None]):
            if token and (index in unexplained or index in named or token.word in JOINERS or token.word == "'s"):
                continue
            if token and index > 0 and token.is_capital:
                continue
            if any(inside in unexplained for inside in range(start, index)):
                yield range(start, index)
            start = index + 1

    def _may_be_name(self, span: range) -> bool:
        edges = (self._tokens[span.start].word, self._tokens[span.stop - 1].word)
        is_marked = not self._case_tells or any(self._tokens[index].is_capital for index in span)
        return is_marked and GRAMMAR_WORDS.isdisjoint(edges)

    def _corrections(self, indexes: Iterable[int]) -> dict[str, set[str]]:
        """For each word that no name has, the words of names that it may be a slip for."""
        tokens = [self._tokens[index] for index in indexes]
        words = {word for t in tokens if t.is_capital or not self._case_tells for word in standard_words(t.word)}
        unknown = sorted(words - self._directory.known_words(words))
        if len(unknown) > _MAX_SLIPS:
            return {}
        return {word: self._directory.known_words(respellings(word)) for word in unknown}

    def _resembling(self, spans: list[range], corrections: Mapping[str, set[str]]) -> Iterator[NameMention]:
        said = {span: standard_words(without_titles(self._text(span))) for span in spans}
        words = set[str]().union(*said.values(), *corrections.values())
        for entity in self._directory.sharing_most(words):
            own = standard_words(entity.name)
            meant = {word: min(fits) for word, others in corrections.items() if (fits := others & own)}
            for span, written in said.items():
                if score := shortening_score(frozenset(meant.get(word, word) for word in written), entity.name):
                    yield NameMention(span, entity, score - _PER_SLIP * len(written & meant.keys()))
        # A slip in an alias, which is in no entity's name.
        for span in spans:
            if len(span) == 1 and (word := self._tokens[span.start].word) in corrections:
                keys = {self._aliases.keys[slip] for slip in respellings(word) if slip in self._aliases.keys}
                entities = self._directory.with_ids([entity_id(key) for key in keys])
                yield from (NameMention(span, entity, SURE - _PER_SLIP) for entity in entities)
