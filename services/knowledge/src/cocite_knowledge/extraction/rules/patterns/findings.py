"""What the rules of each construction share: the sentence in its context, and the form of what they find."""

from dataclasses import dataclass

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.coreference.referents import Referents
from cocite_knowledge.extraction.rules.prepare.sentences import Sentence
from cocite_knowledge.extraction.rules.words import Word
from cocite_knowledge.model.vocabulary import EntityType, Relation, Vocabulary
from cocite_text.english.inflection import past_tense

NOBODY = Referent("")
Statement = tuple[Referent, str, Referent]


@dataclass(frozen=True, slots=True)
class Finding:
    subject: Referent
    predicate: str
    object: Referent
    word: Word
    """The verb or noun that states it."""
    negated: bool = False
    guesses: int = 0
    time: str = ""


@dataclass(frozen=True, slots=True)
class Scene:
    sentence: Sentence
    referents: Referents
    vocabulary: Vocabulary

    def relation(self, predicate: str, kind: EntityType = EntityType.UNKNOWN) -> Relation | None:
        """The vocabulary's relation for a predicate whose object is of this kind."""
        folded = self.vocabulary.fold(predicate, object_is_date=kind is EntityType.TIME)
        return self.vocabulary.relations.get(folded.relation)


def in_the_past(relation: Relation) -> str:
    """A predicate for a claim that the sentence states with no verb of its own."""
    if not relation.wordings:
        return relation.name
    verb, *rest = relation.wordings[0].split()
    return " ".join(["was" if verb == "be" else past_tense(verb, infinitive=True), *rest])


def dated(date: Word) -> Referent:
    return Referent(date.text, EntityType.TIME)
