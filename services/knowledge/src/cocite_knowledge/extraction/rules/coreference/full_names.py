"""Who is who in one document: which full name a short one stands for, and whose son is who."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cocite_knowledge.extraction.rules.prepare.alias_index import AliasIndex
from cocite_knowledge.extraction.rules.prepare.sentences import Sentence
from cocite_knowledge.extraction.rules.words import Kind, Tie, Word, kind_at, lower_at
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.lexicon import KIN, MEN, PLACE_OPENINGS, RULERS, WOMEN
from cocite_text.english.names import is_acronym_of, legal_form, name_key, surname

_INTRODUCTION_REACH = 3000
"""A full name introduces its short form if it comes at most this many characters before the first one."""
_NEAR = 1500
_SAME_STORY = 50_000


@dataclass(slots=True)
class _Member:
    positions: list[int] = field(default_factory=list)
    type: EntityType = EntityType.UNKNOWN
    after_article: int = 0
    genders: set[str] = field(default_factory=set)
    places: dict[int, str] = field(default_factory=dict)
    """The X of each "NAME of X", by position."""


def gender_of(noun: str) -> str:
    return "he" if noun in MEN else "she" if noun in WOMEN else ""


class FullNames:
    def __init__(self, sentences: Iterable[Sentence], aliases: AliasIndex) -> None:
        self._aliases = aliases
        self._members: defaultdict[str, _Member] = defaultdict(_Member)
        self._relatives: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._acronyms: defaultdict[str, set[str]] = defaultdict(set)
        """Those that the text defines. `_initials` has those that its names would give."""
        self._initials: defaultdict[str, set[str]] = defaultdict(set)
        for sentence in sentences:
            for index, word in enumerate(sentence.words):
                self._enrol(sentence, index, word)
        self._full_names: defaultdict[str, list[str]] = defaultdict(list)
        for name, member in self._members.items():
            for short in _short_forms(name, member):
                self._full_names[short].append(name)
            if member.type is EntityType.ORGANIZATION and len(member.positions) > 1:
                self._initials["".join(word[0] for word in name.split() if word[0].isupper())].add(name)

    def name(self, word: Word, position: int) -> str:
        """The fullest name for this mention."""
        written = self.as_written(word)
        member = self._members.get(written)
        if member is None or self._aliases.name_of(written) or legal_form(written):
            return written
        if len(spelled := self._acronyms.get(written) or self._initials.get(written, set())) == 1:
            return next(iter(spelled))
        if len(set(member.places.values())) > 1 and 2 * len(member.places) >= len(member.positions):
            latest = max((at for at in member.places if at <= position), default=None)
            return written if latest is None else f"{written} of {member.places[latest]}"
        fits = [name for name in self._full_names.get(name_key(written), ()) if self._fits(name, word, member)]
        return fits[0] if len({name_key(name) for name in fits}) == 1 else written

    def as_written(self, word: Word) -> str:
        return self._aliases.name_of(word.value) or word.value

    def type(self, name: str) -> EntityType:
        return self._members[name].type if name in self._members else EntityType.UNKNOWN

    def gender(self, name: str) -> str:
        genders = self._members[name].genders if name in self._members else set()
        return next(iter(genders)) if len(genders) == 1 else ""

    def relative(self, tie: Tie, position: int) -> str | None:
        """Of those whom the document calls "Hakon's son", the only one who is named near here, or else at all."""
        named = self._relatives.get(self._key(tie), Counter())
        near = [name for name in named if self.mentions(name, position - _NEAR, position + _NEAR)]
        if not near and len(named) == 1 and named.total() > 1:
            return next(iter(named))
        return near[0] if len(near) == 1 else None

    def is_shared(self, tie: Tie) -> bool:
        """Whether the document gives this description to more than two people."""
        return len(self._relatives.get(self._key(tie), ())) > 2

    def has_others(self, tie: Tie) -> bool:
        """Whether the document names someone whom this description fits, or speaks of several ("Hakon's sons")."""
        return self._key(tie) in self._relatives

    def _key(self, tie: Tie) -> tuple[str, str]:
        owner = self.as_written(tie.owner)
        return ("ruler", owner.removesuffix("s")) if tie.role in RULERS else (tie.role, owner)

    def mentions(self, name: str, start: int, end: int) -> int:
        positions = self._members[name].positions if name in self._members else []
        return bisect_left(positions, end) - bisect_left(positions, start)

    def _enrol(self, sentence: Sentence, index: int, word: Word) -> None:
        if word.kind is Kind.RELATIVE and word.tie and word.gloss:
            self._relatives[self._key(word.tie)][self.as_written(word.gloss)] += 1
        if word.kind is not Kind.NAME:
            return
        name, position = self.as_written(word), sentence.passage.offset + word.start
        member = self._members[name]
        member.positions.append(position)
        if word.gloss and is_acronym_of(word.gloss.value, name):
            self._acronyms[word.gloss.value].add(name)
        if member.type is EntityType.UNKNOWN:
            member.type = word.type
        if gender := gender_of(word.tie.role if word.tie else word.title):
            member.genders.add(gender)
            member.type = EntityType.PERSON
        if word.tie and word.type is not EntityType.GROUP:
            self._relatives[self._key(word.tie)][name] += 1
            if word.tie.owner.kind is Kind.NAME and self.as_written(word.tie.owner) not in self._members:
                self._members[self.as_written(word.tie.owner)].positions.append(position)
        words = sentence.words
        for plural in _kin_beside(words, index):
            self._relatives.setdefault((plural.removesuffix("s"), name), Counter())
        member.after_article += lower_at(words, index - 1) == "the"
        if lower_at(words, index + 1) == "of" and kind_at(words, index + 2) is Kind.NAME:
            member.places[position] = words[index + 2].value

    def _fits(self, full_name: str, word: Word, short: _Member) -> bool:
        full = self._members[full_name]
        gender = gender_of(word.title)
        if (gender and full.genders - {gender}) or (word.title and full.type is EntityType.ORGANIZATION):
            return False
        if full_name.isupper() and not word.value.isupper():  # a heading
            return False
        # "Mr Maes" and "Mrs Maes" cannot both be the one Maes whose full name is given.
        if gender and len(short.genders) > 1 and not full.genders:
            return False
        # "The British" are not "the British Army", nor is "the UK" its Labour Party.
        if 2 * short.after_article >= len(short.positions) and full_name.startswith(word.value):
            return False
        if full.type is not EntityType.ORGANIZATION and 3 * short.after_article > len(short.positions):
            return False  # No surname takes an article.
        first = short.positions[0]
        is_introduced = self.mentions(full_name, first - _INTRODUCTION_REACH, first) > 0
        is_near = self.mentions(full_name, first - _SAME_STORY, first + _SAME_STORY) > 0
        return is_introduced or (is_near and 2 * len(full.positions) >= len(short.positions))


def _kin_beside(words: Sequence[Word], index: int) -> list[str]:
    """The "sons" of "Hakon's sons" and "the sons of Hakon"."""
    before = lower_at(words, index - 2) if lower_at(words, index - 1) == "of" else ""
    after = lower_at(words, index + 2) if lower_at(words, index + 1) == "'s" else ""
    return [noun for noun in (before, after) if noun.endswith("s") and noun[:-1] in KIN]


def _short_forms(name: str, member: _Member) -> set[str]:
    words = name_key(name).split()
    if len(words) == 1 and legal_form(name):
        return set(words)
    if len(words) < 2 or words[0] in PLACE_OPENINGS or "of" in words:
        return set()
    if member.type is EntityType.ORGANIZATION:
        return {" ".join(words[:length]) for length in range(1, len(words))}
    return {words[0], last} if (last := surname(name)) else set()
