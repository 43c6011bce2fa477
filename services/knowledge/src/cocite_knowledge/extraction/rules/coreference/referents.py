"""Whom a noun phrase or a pronoun stands for."""

from dataclasses import replace

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.coreference.full_names import FullNames, gender_of
from cocite_knowledge.extraction.rules.coreference.nouns import (
    SUBJECTS,
    antecedent_noun,
    is_bare_subject,
    is_excluded,
    is_participant,
    is_personal,
    is_speaker,
    listed,
    name_after,
    name_before,
    only_describes,
    spelled_out,
)
from cocite_knowledge.extraction.rules.coreference.speakers import Speech
from cocite_knowledge.extraction.rules.coreference.theme import Theme, is_thing
from cocite_knowledge.extraction.rules.literary import is_praised
from cocite_knowledge.extraction.rules.prepare.sentences import Sentence
from cocite_knowledge.extraction.rules.words import Kind, Word
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.lexicon import BE, FIRMS, PEOPLE, RELATIVE_PRONOUNS, RULERS, SETTLEMENTS, word_set

_GENDERS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she", "it": "it", "its": "it"}
_ORGANS = word_set("board government parliament shareholders")
_NARROWING = ("prep", "relcl", "acl", "amod", "compound", "nmod", "nummod", "appos")
_WELL_KNOWN = 20
_NOT_PERSONS = (EntityType.ORGANIZATION, EntityType.PLACE, EntityType.GROUP)


class Referents:
    """Reads a document's sentences in order, remembering whom the last one was about."""

    def __init__(self, full_names: FullNames, theme: Theme) -> None:
        self._theme = theme
        self._sentences_read = 0
        self._full_names = full_names
        self._speech = Speech(self.one)
        self._sentence: Sentence | None = None
        self._topic: Referent | None = None
        self._last: Referent | None = None
        self._others: list[Referent] = []
        self._posts: dict[str, set[str]] = {}
        self._pair: list[Referent] = []
        self._genders: dict[str, str] = {}
        self._types: dict[str, EntityType] = {}

    def enter(self, sentence: Sentence) -> None:
        """Move on to the next sentence, parsed or not."""
        try:
            self._leave()
        finally:  # A fault in the last sentence must not cost every later one.
            self._sentence = sentence
        self._sentences_read += bool(sentence.words and sentence.words[-1].lower == ".")
        self._speech.enter(sentence)

    def _leave(self) -> None:
        words = self._sentence.words if self._sentence else []
        root = next((word for word in reversed(words) if word.dep == "ROOT"), None)
        subject = root.first(*SUBJECTS) if root else None
        words = sorted(root.subtree(), key=lambda word: word.start) if root else []
        topics = self.all(subject) if subject else []
        named = [(word, found) for word in words if is_participant(word) and (found := self._named(word))]
        # In "a novelist from the school of Bergen", Bergen is no rival for the next "she".
        others = [found for word, found in named if found.type is EntityType.PERSON or not only_describes(word)]
        self._last = others[-1] if others else None
        self._topic = topics[0] if len(topics) == 1 else None
        self._others = [other for other in others if not self._topic or other.name != self._topic.name]
        self._pair = topics if len(topics) > 1 and not any(other.type is EntityType.GROUP for other in others) else []

    def learn(self, name: str, kind: EntityType) -> None:
        """A claim has shown what kind of thing a name is."""
        if kind is not EntityType.UNKNOWN:
            self._types.setdefault(name, kind)

    def learn_kind(self, referent: Referent, noun: Word) -> None:
        """The text has said that it is a "village" or an "album"."""
        subject = noun.head.first("nsubj") if noun.dep == "attr" and noun.head and noun.head.dep == "ROOT" else None
        defines = subject is not None and subject.kind is Kind.NAME and self._sentences_read <= 1
        has_life = subject is not None and any(word.kind is Kind.DATE for word in subject.aside)
        self._theme.note(referent, noun.lower, self._position(noun), defines=defines, has_life=has_life)
        theme = self._theme.at(self._position(noun))
        if defines and theme and theme.type is EntityType.PERSON:
            self.learn(referent.name, EntityType.PERSON)
        elif defines or is_thing(noun.lower):
            self.learn_thing(referent.name)

    def learn_post(self, holder: Referent, post: str) -> None:
        self._posts.setdefault(post, set()).add(holder.name)

    def is_theme(self, referent: Referent) -> bool:
        theme = self._theme.at(self._sentence.passage.offset + self._sentence.start) if self._sentence else None
        return theme is not None and theme.name == referent.name

    def is_person(self, referent: Referent) -> bool:
        return EntityType.PERSON in (referent.type, self._type(referent.name))

    def learn_thing(self, name: str) -> None:
        self._genders.setdefault(name, "it")

    def all(self, word: Word) -> list[Referent]:
        """Everyone in a list such as "Hakon, Wulfric and Brenna". Alternatives ("or") assert nothing of either."""
        if word.lower in RELATIVE_PRONOUNS and (noun := antecedent_noun(word)):
            return [found] if (found := self.one(noun)) else []
        if word.lower == "they" and word.dep in SUBJECTS and not self._before(word):
            return [each.guessed() for each in self._pair]
        if first := spelled_out(word):
            return self.all(first)
        members = list(listed(word))
        if any(member.has(word_set("or"), "cc") for member in members):
            return []
        if not any(member.first("cc") for member in members):
            # Without an "and" it is no list, but a name that the parser has joined to its neighbour.
            members = members[-1:] if word.dep in SUBJECTS and members[-1].kind is Kind.NAME else members[:1]
        kept = (member for member in members if not is_excluded(member) and not self._is_modifier(member))
        return [found for member in kept if (found := self.one(member))]

    def _is_modifier(self, name: Word) -> bool:
        """The parser may take the name in "of one Tarnby flood victim" for the whole phrase."""
        words = self._sentence.words if self._sentence else []
        after = next((word for word in words if word.start > name.start), None)
        is_noun = after is not None and after.tag in ("NN", "NNS") and after.text.islower() and after.dep != "npadvmod"
        is_counted = after is not None and after.tag == "VBG" and name.has(word_set("a an one"))
        return name.kind is Kind.NAME and name.dep == "pobj" and (is_noun or is_counted)

    def one(self, word: Word) -> Referent | None:
        if word.gloss and (word.kind is Kind.RELATIVE or word.kind is Kind.CLASS or is_personal(word)):
            return self._named(word.gloss)
        if word.kind is Kind.RELATIVE and (title := word.first("appos")) and title.lower in PEOPLE:
            return self._apposed(title) or self._named(word)  # "the son of Hakon, the great king Cedric"
        if found := self._named(word):
            return found
        if word.lower in _GENDERS:  # "He who slew Wulfric" points to nobody before it.
            return None if word.first("relcl") else self._antecedent(word, _GENDERS[word.lower])
        if word.lower in ("i", "me", "my", "you", "your"):
            voice = self._speech.voice_at(word)
            found = voice.addressee if word.lower.startswith("you") else voice.speaker
            return found and replace(found, guesses=found.guesses + 1, start=word.start, is_conversing=True)
        if word.lower == "latter":
            earlier = [each for each in self._before(word) if is_participant(each)]
            found = self._named(earlier[-1]) if earlier else self._last
            return found and found.guessed()
        if not word.tag.startswith("NN") and word.kind is not Kind.CLASS and not is_praised(word):
            return None
        return self._described(word)

    def owner(self, word: Word) -> Referent | None:
        """The one whose head it is in "Brenna cut off his head", who is not the subject."""
        if word.lower in _GENDERS:
            return self._antecedent(word, _GENDERS[word.lower], is_reflexive=False)
        return self.one(word)

    def _named(self, word: Word) -> Referent | None:
        if word.kind is Kind.NAME:
            name = self._full_names.name(word, self._position(word))
            is_fragment = any(each.kind is Kind.NAME for each in word.each("compound"))
            return Referent(
                name, self._type(name), int(is_fragment), short_name=self._full_names.as_written(word), start=word.start
            )
        if word.kind is Kind.RELATIVE and word.tie:
            if relative := self._full_names.relative(word.tie, self._position(word)):
                return Referent(relative, EntityType.PERSON, guesses=1 + self._full_names.is_shared(word.tie))
            owner = self._named(word.tie.owner)
            if owner and word.tie.role in RULERS:  # Many have held that title, so it hardly names anyone.
                return Referent(f"ruler of {owner.name}", EntityType.PERSON, guesses=2, is_vague=True)
            is_vague = self._full_names.has_others(word.tie)
            return owner and Referent(f"{owner.name}'s {word.tie.role}", EntityType.PERSON, 1, is_vague=is_vague)
        return None

    def _position(self, word: Word) -> int:
        return word.start + (self._sentence.passage.offset if self._sentence else 0)

    def _before(self, word: Word) -> list[Word]:
        """The earlier words of the sentence, but not the speaker's name before a quotation."""
        words = self._sentence.words if self._sentence else []
        return [
            each for each in words if each.start < word.start and each.quoted == word.quoted and not is_speaker(each)
        ]

    def _introduced(self, noun: Word, name: Word) -> Referent | None:
        """The horse in "a horse named Hakon" is not the Hakon whom the text has already met."""
        found = self._named(name)
        if found is None or noun.kind is not Kind.PLAIN or noun.lower in PEOPLE | FIRMS | SETTLEMENTS:
            return found
        met = self._full_names.mentions(found.short_name, 0, self._position(name))
        if met > (1 if noun.has(word_set("a an another"), "det") else _WELL_KNOWN):
            return Referent(f"{name.value} ({noun.lower})")
        return found

    def _apposed(self, word: Word) -> Referent | None:
        """A name, or a title that leads to one: "the mighty king, Hakon"."""
        inner = word.first("appos") if word.kind is not Kind.NAME else word
        return self._named(inner) if inner and inner.kind is Kind.NAME else None

    def _described(self, noun: Word) -> Referent | None:
        """The name behind a common noun: "the chemist, Lotte Maes", "the city of Ghent", "the company"."""
        if is_praised(noun) and (kind := noun.after("of", "among")) and kind.gloss:  # "that best of men (Hakon)"
            return self._named(kind.gloss)
        if noun.tag in ("NN", "NNP", "JJS"):
            if (name := name_after(noun)) and (found := self._named(name)):
                return replace(found, guesses=0)
            for other in noun.each("appos"):
                if not any(each.kind is Kind.NAME for each in other.each("conj")) and (found := self._apposed(other)):
                    return found
            for called in noun.each("acl"):
                if called.lower in ("named", "called") and (name := called.first("oprd", "dobj")):
                    return self._introduced(noun, name)
        if (label := noun.after("of", "by")) and label.lower == "name":
            name = label.after("of") or label.first("appos")
            return self._introduced(noun, name) if name else None
        if noun.lower in SETTLEMENTS and (place := noun.after("of")):
            return self._named(place)
        if (name := name_before(noun)) and (found := self._named(name)):
            return found.guessed()
        is_bare = noun.tag == "NN" and noun.has(word_set("the this"), "det") and not noun.first(*_NARROWING)
        if is_bare and len(holders := self._posts.get(noun.lower, set())) == 1:
            return Referent(min(holders), EntityType.PERSON, guesses=1, start=noun.start)
        if is_bare and (known := self._theme.of_kind(noun.lower, self._position(noun), self._topic)):
            return replace(known, guesses=1, start=noun.start)
        if noun.lower in FIRMS and noun.has(word_set("the"), "det") and not noun.first("prep", "relcl"):
            return self._antecedent(noun, "it")
        if noun.has(word_set("that"), "det") and (is_personal(noun) or is_praised(noun)) and not noun.first("relcl"):
            return self._antecedent(noun, gender_of(noun.lower) or "he", is_reflexive=False)
        if noun.lower in _ORGANS and (body := noun.first("poss")) and body.kind is Kind.NAME:
            found = self._named(body)
            return found and found.guessed()
        return Referent(noun.text) if is_bare_subject(noun) else None

    def _antecedent(self, pronoun: Word, gender: str, *, is_reflexive: bool = True) -> Referent | None:
        """The one fitting name before a pronoun or, among several, the subject, which is then a further guess."""
        is_subject = pronoun.dep in SUBJECTS or (pronoun.dep == "poss" and is_reflexive)
        parties = self._objects_of(pronoun) if is_subject else self._subjects_above(pronoun)
        ruled_out = {each.name for each in parties}
        places = [self._earlier_in_sentence(pronoun)]
        # In "When my father fell, he ...", the one meant is in this sentence and has no name.
        if not any(
            word.dep in SUBJECTS and word.lower in PEOPLE and word.first("poss") for word in self._before(pronoun)
        ):
            places.append((self._topic, self._others))
        theme = self._theme.at(self._position(pronoun))
        theme = theme if theme and self._agrees(theme, gender) and theme.name not in ruled_out else None
        for topic, others in places:
            is_last = others is self._others
            is_rival = topic and theme and topic.name != theme.name and self._agrees(topic, gender)
            if theme and is_subject and is_last and not is_rival:
                if gender != "it":
                    self._genders.setdefault(theme.name, gender)
                return theme.guessed()
            fitting = {
                each.name: each
                for each in (*others, topic)
                if each and self._agrees(each, gender) and each.name not in ruled_out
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
            if gender == "it" and not is_subject and not self._is_thing(chosen.name):
                return chosen.guessed()
            if chosen.guesses == 1 and gender != "it":
                self._genders.setdefault(chosen.name, gender)
            return chosen
        return None

    def _earlier_in_sentence(self, pronoun: Word) -> tuple[Referent | None, list[Referent]]:
        words = self._before(pronoun)
        subject = next((word for word in reversed(words) if word.dep in SUBJECTS and word.kind is Kind.NAME), None)
        # In "Having beaten Wulfric, he left", the one who left is not Wulfric.
        is_main_subject = pronoun.dep in SUBJECTS and pronoun.tag != "PRP$" and subject is None
        others = [] if is_main_subject else [self._named(word) for word in words if is_participant(word)]
        return self._named(subject) if subject else None, [other for other in others if other]

    def _objects_of(self, pronoun: Word) -> list[Referent]:
        """In "he struck Wulfric" and "he broke Wulfric's bow", he is not Wulfric."""
        verb = pronoun.head
        if verb is None or pronoun.dep not in SUBJECTS or verb.lower in BE:
            return []
        objects = (word for each in (verb, *verb.each("advcl")) for word in each.each("dobj", "agent"))
        names = (each for word in objects for each in (word, *word.each("poss", "pobj")))
        return [found for name in names if (found := self._named(name))]

    def _subjects_above(self, word: Word) -> list[Referent]:
        above = word.head
        while above and not above.first(*SUBJECTS):
            above = above.head
        subject = above.first(*SUBJECTS) if above else None
        is_elsewhere = subject is not None and all(each is not word for each in subject.subtree())
        return self.all(subject) if subject and is_elsewhere else []

    def _agrees(self, referent: Referent, gender: str) -> bool:
        if referent.is_conversing:
            return False
        known = self._full_names.gender(referent.name) or self._genders.get(referent.name, "")
        kind = referent.type if referent.type is not EntityType.UNKNOWN else self._type(referent.name)
        if gender == "it":
            return known in ("", "it") and kind not in (EntityType.PERSON, EntityType.GROUP)
        return known in ("", gender) and kind not in _NOT_PERSONS

    def _is_thing(self, name: str) -> bool:
        return self._genders.get(name) == "it" or self._type(name) in _NOT_PERSONS

    def _type(self, name: str) -> EntityType:
        stated = self._full_names.type(name)
        return self._types.get(name, stated) if stated is EntityType.UNKNOWN else stated
