"""Whom a noun phrase or a pronoun stands for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cocite_knowledge.extraction.cast import Cast, gender_of
from cocite_knowledge.extraction.english import BE, FIRMS, FUNCTION_WORDS, PEOPLE, RULERS, SETTLEMENTS
from cocite_knowledge.extraction.mood import clause_of
from cocite_knowledge.extraction.sentences import Sentence
from cocite_knowledge.extraction.words import Kind, Word
from cocite_knowledge.names import word_set
from cocite_knowledge.vocabulary import EntityType

_GENDERS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she", "it": "it", "its": "it"}
_RELATIVE_PRONOUNS = word_set("who whom which that")
_SUBJECTS = ("nsubj", "nsubjpass")
_PLACE_PREPOSITIONS = word_set("in at near from")
_NOT_PERSONS = (EntityType.ORGANIZATION, EntityType.PLACE, EntityType.GROUP)


@dataclass(frozen=True, slots=True)
class Referent:
    name: str
    type: EntityType = EntityType.UNKNOWN
    guesses: int = 0
    """How many steps were inferred rather than read."""
    short_name: str = ""
    """The name before it was taken as short for another: the town, if "Bergen" is not "Bergen Energy" after all."""
    start: int = 0
    """Where the sentence names it."""

    def guessed(self, steps: int = 1) -> "Referent":
        return replace(self, guesses=self.guesses + steps)


class Referents:
    """Reads a document's sentences in order, remembering whom the last one was about."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._sentence: Sentence | None = None
        self._topic: Referent | None = None
        self._last: Referent | None = None
        self._others: list[Referent] = []
        self._genders: dict[str, str] = {}
        self._types: dict[str, EntityType] = {}

    def enter(self, sentence: Sentence) -> None:
        """Move on to the next sentence, parsed or not."""
        words = self._sentence.words if self._sentence else []
        root = next((word for word in reversed(words) if word.dep == "ROOT"), None)
        subject = root.first(*_SUBJECTS) if root else None
        words = sorted(root.subtree(), key=lambda word: word.start) if root else []
        topics = self.all(subject) if subject else []
        named = [(word, found) for word in words if _is_participant(word) and (found := self._named(word))]
        # In "a novelist from the school of Bergen", Bergen is no rival for the next "she".
        others = [found for word, found in named if found.type is EntityType.PERSON or not _only_describes(word)]
        self._last = others[-1] if others else None
        self._topic = topics[0] if len(topics) == 1 else None
        self._others = [other for other in others if not self._topic or other.name != self._topic.name]
        self._sentence = sentence

    def learn(self, name: str, kind: EntityType) -> None:
        """A claim has shown what kind of thing a name is."""
        if kind is not EntityType.UNKNOWN:
            self._types.setdefault(name, kind)

    def learn_thing(self, name: str) -> None:
        self._genders.setdefault(name, "it")

    def all(self, word: Word) -> list[Referent]:
        """Everyone in a list such as "Hakon, Wulfric and Brenna". Alternatives ("or") assert nothing of either."""
        if word.lower in _RELATIVE_PRONOUNS and (noun := _antecedent_noun(word)):
            return [found] if (found := self.one(noun)) else []
        members = list(_listed(word))
        if any(member.has(word_set("or"), "cc") for member in members):
            return []
        if not any(member.first("cc") for member in members):
            # Without an "and" it is no list, but a name that the parser has joined to its neighbour.
            members = members[-1:] if word.dep in _SUBJECTS and members[-1].kind is Kind.NAME else members[:1]
        kept = (member for member in members if not _is_excluded(member))
        return [found for member in kept if (found := self.one(member))]

    def one(self, word: Word) -> Referent | None:
        if word.gloss and (word.kind is Kind.RELATIVE or word.kind is Kind.CLASS or _is_personal(word)):
            return self._named(word.gloss)
        if found := self._named(word):
            return found
        if word.lower in _GENDERS:
            return self._antecedent(word, _GENDERS[word.lower])
        if word.lower == "latter":
            earlier = [each for each in self._before(word) if _is_participant(each)]
            found = self._named(earlier[-1]) if earlier else self._last
            return found and found.guessed()
        if not word.tag.startswith("NN") and word.kind is not Kind.CLASS:
            return None
        return self._described(word)

    def _named(self, word: Word) -> Referent | None:
        if word.kind is Kind.NAME:
            name = self._cast.name(word, self._position(word))
            is_fragment = any(each.kind is Kind.NAME for each in word.each("compound"))
            return Referent(
                name, self._type(name), int(is_fragment), short_name=self._cast.as_written(word), start=word.start
            )
        if word.kind is Kind.RELATIVE and word.tie:
            if relative := self._cast.relative(word.tie, self._position(word)):
                return Referent(relative, EntityType.PERSON, guesses=1 + self._cast.is_shared(word.tie))
            owner = self._named(word.tie.owner)
            if owner and word.tie.role in RULERS:  # Many have held that title, so it hardly names anyone.
                return Referent(f"ruler of {owner.name}", EntityType.PERSON, guesses=2)
            return owner and Referent(f"{owner.name}'s {word.tie.role}", EntityType.PERSON, guesses=1)
        return None

    def _position(self, word: Word) -> int:
        return word.start + (self._sentence.passage.offset if self._sentence else 0)

    def _before(self, word: Word) -> list[Word]:
        """The earlier words of the sentence, but not the speaker's name before a quotation."""
        words = self._sentence.words if self._sentence else []
        return [
            each for each in words if each.start < word.start and each.quoted == word.quoted and not _is_speaker(each)
        ]

    def _introduced(self, noun: Word, name: Word) -> Referent | None:
        """The horse in "a horse named Hakon" is not the Hakon whom the text has already met."""
        found = self._named(name)
        is_new = noun.has(word_set("a an another"), "det") and noun.lower not in PEOPLE | FIRMS | SETTLEMENTS
        if found and is_new and self._cast.mentions(found.short_name, 0, self._position(name)) > 1:
            return Referent(f"{name.value} ({noun.lower})")
        return found

    def _apposed(self, word: Word) -> Referent | None:
        """A name, or a title that leads to one: "the mighty king, Hakon"."""
        inner = word.first("appos") if word.kind is not Kind.NAME else word
        return self._named(inner) if inner and inner.kind is Kind.NAME else None

    def _described(self, noun: Word) -> Referent | None:
        """As in "the chemist, Lotte Maes", "the city of Ghent", "the company", or a dictionary word used as a name."""
        if noun.tag in ("NN", "NNP"):
            for other in noun.each("appos"):
                if not any(each.kind is Kind.NAME for each in other.each("conj")) and (found := self._apposed(other)):
                    return found
            for called in noun.each("acl"):
                if called.lower in ("named", "called") and (name := called.first("oprd", "dobj")):
                    return self._introduced(noun, name)
        if noun.lower in SETTLEMENTS and (place := noun.after("of")):
            return self._named(place)
        if noun.lower in FIRMS and noun.has(word_set("the"), "det") and not noun.first("prep", "relcl"):
            return self._antecedent(noun, "it")
        if noun.has(word_set("that"), "det") and _is_personal(noun) and not noun.first("relcl"):
            return self._antecedent(noun, gender_of(noun.lower) or "he")
        return Referent(noun.text) if _is_bare_subject(noun) else None

    def _antecedent(self, pronoun: Word, gender: str) -> Referent | None:
        """The one fitting name before a pronoun or, among several, the subject, which is then a further guess."""
        is_subject = pronoun.dep in _SUBJECTS or pronoun.dep == "poss"
        own_subjects = set() if is_subject else {each.name for each in self._subjects_above(pronoun)}
        places = [self._earlier_in_sentence(pronoun)]
        # In "When my father fell, he ...", the one meant is in this sentence and has no name.
        if not any(
            word.dep in _SUBJECTS and word.lower in PEOPLE and word.first("poss") for word in self._before(pronoun)
        ):
            places.append((self._topic, self._others))
        for topic, others in places:
            fitting = {
                each.name: each
                for each in (*others, topic)
                if each and self._agrees(each, gender) and each.name not in own_subjects
            }
            if gender != "it" and any(self._type(name) is EntityType.PERSON for name in fitting):
                # Beside a known person, a name of several words and no known kind is more likely a thing.
                fitting = {n: each for n, each in fitting.items() if self._type(n) is EntityType.PERSON or " " not in n}
            if not fitting:
                continue
            if topic and topic.name in fitting and (is_subject or len(fitting) == 1):
                chosen = replace(topic, guesses=max(topic.guesses, 1 + (len(fitting) > 1 and gender != "it")))
            elif len(fitting) == 1:
                chosen = next(iter(fitting.values())).guessed(1 + is_subject)
            else:
                return None
            if chosen.guesses == 1 and gender != "it":
                self._genders.setdefault(chosen.name, gender)
            return chosen
        return None

    def _earlier_in_sentence(self, pronoun: Word) -> tuple[Referent | None, list[Referent]]:
        words = self._before(pronoun)
        subject = next((word for word in reversed(words) if word.dep in _SUBJECTS and word.kind is Kind.NAME), None)
        # In "Having beaten Wulfric, he left", the one who left is not Wulfric.
        is_main_subject = pronoun.dep in _SUBJECTS and subject is None
        others = [] if is_main_subject else [self._named(word) for word in words if _is_participant(word)]
        return self._named(subject) if subject else None, [other for other in others if other]

    def _subjects_above(self, word: Word) -> list[Referent]:
        above = word.head
        while above and not above.first(*_SUBJECTS):
            above = above.head
        subject = above.first(*_SUBJECTS) if above else None
        is_elsewhere = subject is not None and all(each is not word for each in subject.subtree())
        return self.all(subject) if subject and is_elsewhere else []

    def _agrees(self, referent: Referent, gender: str) -> bool:
        known = self._cast.gender(referent.name) or self._genders.get(referent.name, "")
        kind = referent.type if referent.type is not EntityType.UNKNOWN else self._type(referent.name)
        if gender == "it":
            return known in ("", "it") and kind not in (EntityType.PERSON, EntityType.GROUP)
        return known in ("", gender) and kind not in _NOT_PERSONS

    def _type(self, name: str) -> EntityType:
        stated = self._cast.type(name)
        return self._types.get(name, stated) if stated is EntityType.UNKNOWN else stated


def _listed(word: Word) -> Iterator[Word]:
    """A noun and the nouns that are joined to it."""
    yield word
    for child in word.children:
        # The parser often takes the second name of a list for an apposition.
        is_member = child.dep == "conj" or (child.dep == "appos" and word.kind is Kind.NAME and child.first("conj"))
        if is_member and not child.is_verb:
            yield from _listed(child)


def _antecedent_noun(pronoun: Word) -> Word | None:
    verb = pronoun.head
    if verb and verb.dep == "ccomp" and verb.head and verb.head.has(word_set("it"), "nsubj"):
        return verb.head.first("attr")  # "It was Brenna who ..."
    while verb and verb.dep != "relcl":
        verb = verb.head if verb.dep in ("conj", "agent", "prep") else None
    noun = verb.head if verb else None
    if noun and noun.kind is Kind.PLAIN and noun.dep == "appos":
        return noun.head
    if noun and noun.kind is Kind.PLAIN and noun.dep == "attr" and noun.head:
        return noun.head.first("nsubj")  # "Wulfric was the knight who ..."
    return noun


def _is_bare_subject(noun: Word) -> bool:
    """A singular noun that opens its sentence with no article, as only a name or a substance can."""
    is_pronoun = noun.lower in FUNCTION_WORDS or noun.lower.endswith(("one", "body", "thing"))
    is_bare = not noun.first("det", "poss", "amod", "compound", "prep", "nummod", "conj")
    is_opening_subject = noun.dep in _SUBJECTS and noun.is_capitalised and noun.kind is Kind.PLAIN
    return is_opening_subject and is_bare and noun.tag in ("NN", "NNP") and not is_pronoun


def _is_personal(word: Word) -> bool:
    return word.lower in PEOPLE or word.lower in ("he", "him", "she", "her", "you", "i", "me") or "-" in word.lower


def _only_describes(name: Word) -> bool:
    verb = clause_of(name)
    is_qualifier = name.dep == "pobj" and name.head is not None and name.head.lower in ("of", "for", "on", "as")
    return is_qualifier or verb is None or verb.lower in BE | {"born"}


def _is_excluded(noun: Word) -> bool:
    return any(each.lower in ("not", "no") and each.start < noun.start for each in noun.each("neg", "det"))


def _is_speaker(word: Word) -> bool:
    verb = word.head
    return verb is not None and verb.lower in ("said", "continued") and verb.dep == "ROOT" and len(verb.children) <= 2


def _is_participant(word: Word) -> bool:
    is_place = word.dep == "pobj" and word.head is not None and word.head.lower in _PLACE_PREPOSITIONS
    return word.kind in (Kind.NAME, Kind.RELATIVE) and word.dep not in ("poss", "compound") and not is_place
