"""Everything that a question may mention, found by the cheapest means that accounts for its words."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Protocol

from cocite_knowledge.linking.entities import SURE, Directory, Namer
from cocite_knowledge.linking.mentions import Form, KindMention, NameMention, RelationMention, Sense
from cocite_knowledge.linking.paraphrases import Known
from cocite_knowledge.linking.phrasebook import Phrasebook
from cocite_knowledge.linking.wordings import stems_of, wordings_of, wordings_of_unlisted
from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.vocabulary import Part, Vocabulary
from cocite_runtime import defaults
from cocite_text.english.inflection import noun_stem
from cocite_text.english.lexicon import MODALS, NEGATIONS, NOUN_OPENERS, word_set
from cocite_text.english.questions import FRAME_WORDS, GRAMMAR_WORDS
from cocite_text.english.tokens import Token, tokenize
from cocite_text.values.dates import find_dates

MAX_TOKENS = 60
"""A longer question gets no plan, so only its opening is searched for names."""
_MAX_UNEXPLAINED = 8
_MAX_PARAPHRASE = 6
_BENEFIT_WORDS = word_set("benefit benefits benefited benefitted beneficiary beneficiaries gain gains gained profited")
_CAUSE_WORDS = word_set("why reason reasons motive motivated prompted come made led caused drove")
# A model may overlook these, and answer about what did happen.
_HEDGES = NEGATIONS | MODALS | word_set("t almost nearly")
_VERBS = (Form.VERB, Form.STATE)

Paraphraser = Callable[[list[Token], range, list[Known]], Iterable[RelationMention]]


class Catalogue(Directory, Protocol):
    """The entities and relations of one collection."""

    def common_relations(self) -> Mapping[str, str]:
        """The spelling of each relation that has facts, but for rare ones that the vocabulary does not list."""

    def rare_relations(self, stems: Collection[str]) -> Mapping[str, str]:
        """Those of the rest that open with one of `stems`."""

    def relations_of(self, entity_ids: Collection[int]) -> Mapping[str, str]:
        """The common relations in which these entities take part."""


@dataclass(frozen=True, slots=True)
class Links:
    tokens: list[Token]
    names: list[NameMention]
    relations: list[RelationMention]
    kinds: list[KindMention]

    def worded_relations(self, vocabulary: Vocabulary) -> set[str]:
        """With those that entail them."""
        worded = {sense.relation for _, sense, _ in self.relations if sense.form not in (Form.BENEFIT, Form.CAUSE)}
        return worded | {name for name, entailed in vocabulary.entailments.items() if entailed in worded}


def link(
    question: str, catalogue: Catalogue, vocabulary: Vocabulary, aliases: Aliases, paraphrase: Paraphraser
) -> Links:
    tokens = tokenize(question)[:MAX_TOKENS]
    namer = Namer(question, tokens, catalogue, aliases)
    names = namer.whole_names()
    relations = _worded(tokens, vocabulary, catalogue)
    kinds = list(_kinds(tokens, vocabulary, {mention.sense.relation for mention in relations}))

    framing = _framing(question, tokens) | _covered(kind.span for kind in kinds)
    worded = _covered(span for mention in relations for span in (mention.span, mention.rest))
    rest = set(range(len(tokens))) - framing - worded
    unexplained = rest - _covered(_standing_alone([name.span for name in names if name.score >= SURE]))
    unexplained |= {index for index in _capitals(tokens) - _covered(name.span for name in names) if index in worded}
    if 0 < len(unexplained) <= _MAX_UNEXPLAINED:
        names += namer.partial_names(unexplained, names)
    names = _best_names(names)

    unexplained = rest - _covered(name.span for name in names)
    if names and (verb := _unknown_verb(tokens, unexplained, worded, relations)):
        spellings = catalogue.relations_of({name.entity.id for name in names})
        relations += paraphrase(tokens, verb, list(_known(spellings, vocabulary)))
    return Links(tokens, names, relations + list(_parts(tokens, vocabulary)), kinds)


def _worded(tokens: list[Token], vocabulary: Vocabulary, catalogue: Catalogue) -> list[RelationMention]:
    common = _common_phrasebook(vocabulary, tuple(catalogue.common_relations().items()))
    stems = {stem for token in tokens if token.word not in GRAMMAR_WORDS for stem in stems_of(token.word)}
    spellings = catalogue.rare_relations(stems)
    rare = _phrasebook(vocabulary, spellings) if spellings else Phrasebook(())
    best: dict[object, RelationMention] = {}
    for mention in sorted([*common.find(tokens), *rare.find(tokens)], key=lambda mention: -mention.sense.score):
        best.setdefault((mention.span, mention.rest, mention.sense._replace(score=0)), mention)
    return list(best.values())


@lru_cache(maxsize=32)
def _common_phrasebook(vocabulary: Vocabulary, spellings: tuple[tuple[str, str], ...]) -> Phrasebook:
    return _phrasebook(vocabulary, dict(spellings))


def _phrasebook(vocabulary: Vocabulary, spellings: Mapping[str, str]) -> Phrasebook:
    """The wordings of the relations in `spellings`, including those that they get from their companions."""
    listed = vocabulary.relations
    # An entailed relation may hold without facts of its own, and a question that presumes it must be noticed.
    usable = spellings.keys() | set(vocabulary.entailments.values())
    related = [known for known in listed.values() if not usable.isdisjoint((known.name, known.when, known.where))]
    wordings = [wording for known in related for wording in wordings_of(known)]
    for name in sorted(spellings.keys() - listed.keys()):
        wordings += wordings_of_unlisted(name, spellings[name])
    return Phrasebook(wording for wording in wordings if wording.sense.relation in usable)


def _kinds(tokens: list[Token], vocabulary: Vocabulary, mentioned: Iterable[str]) -> Iterator[KindMention]:
    relations = [vocabulary.relation(name) for name in mentioned]
    stems = [noun_stem(token.word) for token in tokens]
    for kind in sorted({kind for known in relations for kind in (*known.subject_kinds, *known.object_kinds)}):
        words = [noun_stem(word) for word in kind.casefold().split()]
        for start in range(len(tokens)):
            if stems[start : start + len(words)] == words:
                yield KindMention(range(start, start + len(words)), kind)


def _parts(tokens: list[Token], vocabulary: Vocabulary) -> Iterator[RelationMention]:
    """What the vocabulary counts as a gain or a motive, for a question that may ask for one."""
    for words, part, form in ((_BENEFIT_WORDS, Part.BENEFIT, Form.BENEFIT), (_CAUSE_WORDS, Part.MOTIVE, Form.CAUSE)):
        if (index := next((index for index, token in enumerate(tokens) if token.word in words), None)) is not None:
            for name in vocabulary.playing(part):
                yield RelationMention(
                    range(index, index + 1), Sense(name, form, score=1.0 if name == defaults.MOTIVES[0] else 0.9)
                )


def _framing(question: str, tokens: list[Token]) -> set[int]:
    dates = find_dates(question)
    capitals = _capitals(tokens)
    return {
        index
        for index, token in enumerate(tokens)
        if token.word in (GRAMMAR_WORDS if index in capitals else FRAME_WORDS)
        or any(date.start <= token.start < date.end for date in dates)
    }


def _capitals(tokens: list[Token]) -> set[int]:
    return {index for index, token in enumerate(tokens) if index and token.is_capital}


def _covered(spans: Iterable[range]) -> set[int]:
    return {index for span in spans for index in span}


def _standing_alone(spans: list[range]) -> Iterator[range]:
    """Two names side by side, with none that spans them, may be parts of a third."""
    widest = [span for span in set(spans) if not any(_is_inside(span, other) for other in spans)]
    return (span for span in widest if not any(span.stop == o.start or o.stop == span.start for o in widest))


def _is_inside(span: range, other: range) -> bool:
    return span != other and other.start <= span.start and span.stop <= other.stop


def _best_names(names: list[NameMention]) -> list[NameMention]:
    """Each entity once for a span, and no loose fit beside a good one."""
    kept: list[NameMention] = []
    ordered = sorted(names, key=lambda name: (name.span.start, name.span.stop, -name.score, name.entity))
    for _, group in groupby(ordered, key=lambda name: name.span):
        unique: dict[int, NameMention] = {}
        for name in group:
            unique.setdefault(name.entity.id, name)
        best = max(name.score for name in unique.values())
        kept += [name for name in unique.values() if name.score >= SURE or best < SURE]
    return kept


def _unknown_verb(
    tokens: list[Token], unexplained: set[int], worded: set[int], relations: list[RelationMention]
) -> range | None:
    """The one stretch of unknown words, if it stands where the question's only verb would."""
    if not unexplained or any(tokens[index].is_capital for index in unexplained):
        return None
    start, stop = min(unexplained), max(unexplained) + 1
    while start - 1 in worded or (start - 2 in worded and tokens[start - 1].word in NOUN_OPENERS | {"to"}):
        start -= 1
    while stop in worded:
        stop += 1
    span = range(start, stop)
    if (
        start == 0
        or len(span) > _MAX_PARAPHRASE
        or tokens[start - 1].word in NOUN_OPENERS | {"which", "many", "of", "'s"}
    ):
        return None
    is_plain = not any(tokens[index].is_capital or tokens[index].word in _HEDGES for index in span)
    has_other_verb = any(
        m.sense.form in _VERBS and m.span.start not in span and tokens[m.span.stop - 1].word not in GRAMMAR_WORDS
        for m in relations
    )
    return span if is_plain and not has_other_verb else None


def _known(spellings: Mapping[str, str], vocabulary: Vocabulary) -> Iterator[Known]:
    for name, spelling in spellings.items():
        relation = vocabulary.relation(name)
        wordings = (*relation.wordings[:1], *relation.asked_as[:1])
        if not wordings and name not in vocabulary.relations and not vocabulary.fold(spelling).inverted:
            wordings = (spelling,)
        yield from (Known(name, wording.replace("_", " ").casefold()) for wording in wordings)
