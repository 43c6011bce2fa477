"""The steps by which the parser's rules read one document."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from cocite_knowledge.extraction.extracted import ExtractedClaim, Passage
from cocite_knowledge.extraction.rules.coreference.full_names import FullNames
from cocite_knowledge.extraction.rules.coreference.referents import Referents
from cocite_knowledge.extraction.rules.coreference.theme import Theme
from cocite_knowledge.extraction.rules.faults import Faults
from cocite_knowledge.extraction.rules.parsing import Parser, parse
from cocite_knowledge.extraction.rules.patterns.findings import Scene
from cocite_knowledge.extraction.rules.patterns.sentence_claims import claims_of
from cocite_knowledge.extraction.rules.prepare.alias_index import AliasIndex
from cocite_knowledge.extraction.rules.prepare.capitalisation import Usage
from cocite_knowledge.extraction.rules.prepare.repair import repair
from cocite_knowledge.extraction.rules.prepare.sentences import Sentence, SentenceReader
from cocite_knowledge.extraction.rules.words import Kind
from cocite_knowledge.model.vocabulary import Vocabulary
from cocite_text.english.inflection import past_participle, past_tense
from cocite_text.english.instruments import particulars_of
from cocite_text.english.lexicon import word_set
from cocite_text.languages import document_language, primary_language

_BATCH = 128
"""Sentences in memory at once. Batches never span documents, so no document can change the parse of another."""
_HELD_CHARACTERS = 200_000
_POINTERS = word_set("he she it him her his its company firm group band album song film")
_UNITS = word_set("hours days weeks months years dollars euros pounds percent")
_POINTER_REACH = 3
_OPENING = 3000
_OPENING_PASSAGES = 5
_FEW_WORDS = 8
_PLAIN_STATEMENT = 12


class DocumentReader:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._last_aliases: tuple[Mapping[str, str], AliasIndex] = ({}, AliasIndex({}))

    def read(
        self, passages: Sequence[Passage], aliases: Mapping[str, str], vocabulary: Vocabulary
    ) -> Iterator[ExtractedClaim]:
        if primary_language(document_language(passages[0].language, (each.text for each in passages))) != "en":
            return
        index, faults = self._index(aliases), Faults()
        usage = Usage((passage.text for passage in passages), self._parser.part_of_speech)
        theme = Theme(passages, self._parser.part_of_speech)
        reader = SentenceReader(usage, index, vocabulary, theme.title, faults)
        # A long text is read twice, rather than held as words, so that memory does not grow with its length.
        held = list(reader.read(passages)) if sum(len(each.text) for each in passages) <= _HELD_CHARACTERS else []
        full_names = FullNames(held or reader.read(passages), index)
        referents = Referents(full_names, theme)
        particulars = particulars_of(passages[0].title, "\n".join(each.text for each in passages[:_OPENING_PASSAGES]))
        sentences = _with_promise(held or reader.read(passages), vocabulary)
        while batch := list(islice(sentences, _BATCH)):
            parse(self._parser, [sentence.words for sentence, is_promising in batch if is_promising])
            for sentence, is_promising in batch:
                claims = []
                with faults.contained(sentence.passage.offset + sentence.start):
                    if is_promising:
                        repair(sentence.words, vocabulary)
                    referents.enter(sentence)
                    if is_promising:
                        claims = claims_of(Scene(sentence, referents, vocabulary), full_names)
                yield from (_of_its_own(claim, sentence, particulars) for claim in claims)
        faults.report()

    def _index(self, aliases: Mapping[str, str]) -> AliasIndex:
        last, index = self._last_aliases
        if last != aliases:
            index = AliasIndex(aliases)
            self._last_aliases = dict(aliases), index
        return index


def _of_its_own(claim: ExtractedClaim, sentence: Sentence, particulars: Sequence[str]) -> ExtractedClaim:
    """The "monthly rent" and the "Premises" of one lease are not those of another, but are those of its amendment."""
    said = sentence.passage.text[sentence.start : sentence.end].lower()
    is_a_term = claim.subject.islower() or (claim.subject.isalpha() and f"the {claim.subject.lower()}" in said)
    return replace(claim, subject=f"{claim.subject} ({', '.join(particulars)})") if particulars and is_a_term else claim


def _with_promise(sentences: Iterable[Sentence], vocabulary: Vocabulary) -> Iterator[tuple[Sentence, bool]]:
    """Each sentence, and whether it could hold a claim. Parsing is most of the cost, so the rest are spared it."""
    since_name = _POINTER_REACH
    deeds = _deeds(vocabulary)
    for sentence in sentences:
        kinds = {word.kind for word in sentence.words}
        since_name = since_name + 1 if kinds.isdisjoint((Kind.NAME, Kind.RELATIVE)) else 0
        lowers = {word.lower for word in sentence.words}
        points_back = (
            since_name < _POINTER_REACH or sentence.passage.offset + sentence.start < _OPENING
        ) and not lowers.isdisjoint(_POINTERS)
        has_value = not (kinds.isdisjoint((Kind.DATE, Kind.QUANTITY)) and lowers.isdisjoint(_UNITS))
        is_between_speakers = "you" in lowers and not (lowers.isdisjoint(("i", "me")) or lowers.isdisjoint(deeds))
        may_be_quality = (
            len(sentence.words) < _PLAIN_STATEMENT and "the" in lowers and not lowers.isdisjoint(("is", "are"))
        )
        is_short = len(sentence.words) < _FEW_WORDS or may_be_quality
        yield sentence, since_name == 0 or points_back or has_value or is_between_speakers or is_short


@lru_cache(maxsize=4)
def _deeds(vocabulary: Vocabulary) -> frozenset[str]:
    """The verbs by which "I" and "you" alone can make a claim: a deed in the past, or a declaration."""
    deeds = set()
    for relation in vocabulary.relations.values():
        for verb, *rest in map(str.split, relation.wordings):
            if relation.declared and len(rest) < 2:
                deeds.add(verb)
            if relation.value is None and not rest:
                past = past_tense(verb, infinitive=True)
                deeds |= {past, past_participle(past)}
    return frozenset(deeds)
