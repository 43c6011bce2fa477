"""The one place that speaks to spaCy."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, Protocol

from cocite_knowledge.extraction.rules.prepare.spotting import PLACED
from cocite_knowledge.extraction.rules.words import Kind, Word, lower_at
from cocite_knowledge.model.name_words import is_demonym
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.archaic import stand_in
from cocite_text.english.cues import SAYING
from cocite_text.english.inflection import is_participle, looks_past, past_tense, verb_stem
from cocite_text.english.lexicon import CALENDAR, NOUN_OPENERS, VERB_PARTICLES

if TYPE_CHECKING:
    from spacy.language import Language

_ONE_AT_A_TIME = threading.Lock()  # leaving a memory zone frees the words that another thread may be using
_COMPONENTS = ("tok2vec", "tagger", "parser")
_OPEN_A_NOUN = NOUN_OPENERS | {"'s"}
_LONGEST_LABEL = 3
_ENDINGS = (("ies", "y"), ("es", ""), ("s", ""), ("ied", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


class Arc(NamedTuple):
    tag: str
    dep: str
    head: int


class Parser(Protocol):
    def parse(self, clauses: Sequence[Sequence[str]]) -> list[list[Arc]]:
        """A dependency tree for each list of words."""

    def part_of_speech(self, word: str) -> frozenset[str]:
        """What a dictionary says that this lower-case word can be: noun, verb, adj or adv."""


class SpacyParser:
    def __init__(self, pipeline: "Language") -> None:
        self._pipeline = pipeline
        self._unused = [name for name in pipeline.pipe_names if name not in _COMPONENTS]
        lookups = pipeline.get_pipe("lemmatizer").lookups  # type: ignore[attr-defined]
        index, irregular = lookups.get_table("lemma_index"), lookups.get_table("lemma_exc")
        self._dictionary = {part: {*index[part], *irregular[part]} for part in ("noun", "verb", "adj", "adv")}
        self.part_of_speech = lru_cache(maxsize=8192)(self._look_up)

    def parse(self, clauses: Sequence[Sequence[str]]) -> list[list[Arc]]:
        from spacy.tokens import Doc

        # Without a zone the pipeline would keep every new word for good.
        with _ONE_AT_A_TIME, self._pipeline.memory_zone():
            docs = [
                Doc(self._pipeline.vocab, list(words), sent_starts=[index == 0 for index in range(len(words))])
                for words in clauses
            ]
            parsed = self._pipeline.pipe(docs, disable=self._unused, batch_size=len(docs) or 1)
            return [[Arc(token.tag_, token.dep_, token.head.i) for token in doc] for doc in parsed]

    def _look_up(self, word: str) -> frozenset[str]:
        forms = {word} | {word.removesuffix(ending) + base for ending, base in _ENDINGS if word.endswith(ending)}
        return frozenset(part for part, known in self._dictionary.items() if not forms.isdisjoint(known))


def parse(parser: Parser, sentences: Sequence[Sequence[Word]]) -> None:
    """Give each word its tag and its place in a tree. Colons, semicolons and direct speech start a new tree."""
    clauses = [clause for words in sentences for clause in _clauses(words)]
    shown = [[_shown(clause, index) for index in range(len(clause))] for clause in clauses]
    for clause, arcs in zip(clauses, parser.parse(shown), strict=True):
        for word, arc in zip(clause, arcs, strict=True):
            word.tag, word.dep = arc.tag, "prt" if arc.dep == "advmod" and word.lower in VERB_PARTICLES else arc.dep
            if (head := clause[arc.head]) is not word:
                word.head = head
                head.children.append(word)
        for word in clause:
            _repair_tag(word)


def _repair_tag(word: Word) -> None:
    """A stand-in may hide which past form a verb has, and the parser misreads "Brenna cut" and "to found"."""
    is_own_past = word.tag == "VB" and past_tense(word.lower, infinitive=True) == word.lower
    if is_own_past and word.first("nsubj") and not word.first("aux"):
        word.tag = "VBD"
    elif word.tag == "VBN" and [each.lower for each in word.each("aux", "auxpass")] in (["to"], ["did"]):
        word.tag = "VB"
    elif word.is_verb and stand_in(word.lower) != word.lower and looks_past(word.lower) and word.lower[-2:] != "ed":
        is_past, is_passive = past_tense(word.lower) == word.lower, is_participle(word.lower)
        word.tag = word.tag if is_past == is_passive else "VBD" if is_past else "VBN"


def _clauses(words: Sequence[Word]) -> list[list[Word]]:
    clauses: list[list[Word]] = [[]]
    for index, word in enumerate(words):
        opens_speech = word.lower in (",", ":") and index + 1 < len(words)
        opens_speech = opens_speech and verb_stem(lower_at(words, index - 1), progressive=True) in SAYING
        is_colon = word.lower == ":" and index > _LONGEST_LABEL
        if is_colon or word.lower in (";", "!") or (opens_speech and words[index + 1].quoted):
            clauses[-1].append(Word(".", word.start, word.end, "."))
            clauses.append([])
        else:
            clauses[-1].append(word)
    return [clause for clause in clauses if clause]


def _is_a_record(clause: Sequence[Word], index: int) -> bool:
    """Whether "single" or "hit" is a noun, which the parser seldom sees: 'the hit "Tides"', "a single by"."""
    if clause[index].lower not in ("single", "hit") or index + 1 == len(clause):
        return False
    after = clause[index + 1]
    if after.kind is Kind.NAME:
        return after.quoted and not clause[index].quoted
    ends_phrase = after.lower in (",", "by", "from") or looks_past(after.lower)
    return (
        clause[index].lower == "single"
        and ends_phrase
        and any(each.lower in _OPEN_A_NOUN for each in clause[:index][-4:])
    )


def _shown(clause: Sequence[Word], index: int) -> str:
    """A familiar word of the same kind, since the parser takes strange names for verbs and adjectives."""
    word = clause[index]
    if _is_a_record(clause, index):
        return "song"
    match word.kind:
        case Kind.NAME if word.type is EntityType.GROUP:
            return "Americans"
        case Kind.NAME if word.type is EntityType.ORGANIZATION:
            return "Microsoft"
        case Kind.NAME | Kind.RELATIVE:
            return "Clinton"
        case Kind.CLASS:
            return "Democrat"
        case Kind.DATE:
            return "1990" if len(word.value) < len("1990-01-01") else "Monday"
        case Kind.QUANTITY:
            return "100"
    shown = "local" if word.text.endswith(PLACED) or is_demonym(word.text) else stand_in(word.lower)
    return shown.capitalize() if index == 0 or shown == "i" or (shown in CALENDAR and word.is_capitalised) else shown
