"""What goes into an extractor, and what comes out."""

from dataclasses import dataclass, field, replace

from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.tables import Table

CLEAR = 0.8
"""The confidence of a claim that a sentence states in so many words."""
LIKELY = 0.65
"""One step was inferred: a pronoun's antecedent, or the subject of a participle."""
DOUBTFUL = 0.45
"""Several steps were inferred, or the sentence is too tangled to trust its parse."""


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    offset: int
    """Where the text starts in its document, in code points."""
    reply: str = ""
    """What a language model said of it, for the extractor that works from that."""
    title: str = field(default="", kw_only=True)
    language: str = field(default="", kw_only=True)
    """This and the title are the document's, and empty if it has none."""
    table: Table | None = field(default=None, kw_only=True)


class PartlyRead(Exception):
    """Raised after a document's last claim, if some of its sentences had to be passed over."""


@dataclass(frozen=True, slots=True)
class Referent:
    """Whom or what a phrase stands for."""

    name: str
    type: EntityType = EntityType.UNKNOWN
    guesses: int = 0
    """How many steps were inferred rather than read."""
    short_name: str = ""
    """The name before it was taken as short for another: the town, if "Bergen" is not "Bergen Energy" after all."""
    start: int = 0
    """Where the sentence names it."""
    is_vague: bool = False
    """A description that fits several people, as "Hakon's son" does if he has two."""
    is_conversing: bool = False
    """Called "I" or "you"."""

    def guessed(self, steps: int = 1) -> "Referent":
        return replace(self, guesses=self.guesses + steps)


@dataclass(frozen=True, slots=True)
class ExtractedClaim:
    """What one sentence says, in the form of an imported claim plus its place in the text.

    `Vocabulary.fold(predicate, object_is_date=object_type is EntityType.TIME)` gives its relation. The predicate
    holds no negation; `negated` does.
    """

    subject: str
    """Never empty. Aliases, bare surnames and pronouns are already replaced by the name that they stand for."""
    predicate: str
    object: str
    """Empty for an event with one participant, such as a death."""
    subject_type: EntityType
    object_type: EntityType
    negated: bool
    time: str
    """ISO 8601 at the grain that the sentence gives, or empty."""
    confidence: float
    passage: int
    """The index of the passage among those given."""
    start: int
    end: int
    """The span to quote, within that passage, in code points of the document."""
    position: int
    """The document offset of the word that states the claim. It orders the claims of one sentence too."""
    narration: float
    """Near 1 for the telling of an event, lower for a recollection, and exactly 0 for a role or a quality."""
    cause: str
    """The reason that the sentence gives, word for word ("because he had sworn it"), or empty."""
