"""What the shape of a noun phrase shows, before anything is known of whom it stands for."""

from collections.abc import Iterator

from cocite_knowledge.extraction.rules.patterns.mood import clause_of
from cocite_knowledge.extraction.rules.words import Kind, Word
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.inflection import stems
from cocite_text.english.lexicon import BE, PEOPLE, SENTENCE_OPENERS, word_set

SUBJECTS = ("nsubj", "nsubjpass")
_PLACE_PREPOSITIONS = word_set("in at near from")
_NAMED_BY_A_MODIFIER = word_set(
    "label imprint brand franchise series network channel newspaper magazine party river district region province"
)
_AIMING = stems("rush dash run charge shoot aim hurl throw fire discharge speed strike look smile shout")


def listed(word: Word) -> Iterator[Word]:
    """A noun and the nouns that are joined to it."""
    yield word
    for child in word.children:
        # The parser often takes the second name of a list for an apposition.
        is_member = child.dep == "conj" or (child.dep == "appos" and word.kind is Kind.NAME and child.first("conj"))
        if is_member and not child.is_verb:
            yield from listed(child)


def spelled_out(noun: Word) -> Word | None:
    """The first name in "two firms, Pellin and Senna," and in "its brands, including Pellin"."""
    is_plural = noun.tag in ("NNS", "NNPS") and (noun.kind is Kind.PLAIN or noun.type is EntityType.GROUP)
    if not is_plural and not noun.has(word_set("namely")):
        return None
    names = (name for name in noun.each("appos") if name.first("conj"))
    first = noun.after("including") or next(names, None)
    return first if first and first.kind is Kind.NAME else None


def name_after(noun: Word) -> Word | None:
    """The name in "the writer Ida Vane". The parser may have put it below a later name."""
    later = (word for other in noun.each("appos") for word in other.subtree() if word.kind is Kind.NAME)
    return next((word for word in later if word.start == noun.end + 1 and word.dep not in ("poss", "appos")), None)


def name_before(noun: Word) -> Word | None:
    """The name in "the Orla label" or "the Tarn river". That in "the Orla factory" is of something else."""
    name = next((each for each in noun.each("compound", "nmod") if each.end + 1 == noun.start), None)
    is_named = name is not None and name.kind is Kind.NAME and noun.lower in _NAMED_BY_A_MODIFIER
    return name if is_named and noun.has(word_set("the"), "det") and not noun.first("appos") else None


def antecedent_noun(pronoun: Word) -> Word | None:
    verb = pronoun.head
    if verb and verb.dep == "ccomp" and verb.head and verb.head.has(word_set("it"), "nsubj"):
        return verb.head.first("attr")  # "It was Brenna who ..."
    while verb and verb.dep != "relcl":
        verb = verb.head if verb.dep in ("conj", "agent", "prep") else None
    noun = verb.head if verb else None
    if noun and noun.kind is Kind.NAME and pronoun.start == noun.end + 1 and _follows_a_plural(noun):
        return None  # "aides to Hakon who resigned"
    if noun and noun.kind in (Kind.PLAIN, Kind.CLASS) and noun.dep == "appos":
        return noun.head
    if noun and noun.kind is Kind.PLAIN and noun.dep == "attr" and noun.head:
        return noun.head.first("nsubj")  # "Wulfric was the knight who ..."
    return noun


def _follows_a_plural(name: Word) -> bool:
    preposition = name.head if name.dep == "pobj" else None
    if preposition is None or preposition.head is None:
        return False
    return any(word.tag == "NNS" and word.end + 1 == preposition.start for word in preposition.head.subtree())


def is_bare_subject(noun: Word) -> bool:
    """A singular noun that opens its sentence with no article, as only a name or a substance can."""
    is_pronoun = noun.lower.partition("'")[0] in SENTENCE_OPENERS or noun.lower.endswith(("one", "body", "ing", "ily"))
    is_bare = not noun.first("det", "poss", "amod", "compound", "prep", "nummod", "conj")
    is_opening_subject = noun.dep in SUBJECTS and noun.is_capitalised and noun.kind is Kind.PLAIN
    return is_opening_subject and is_bare and noun.tag in ("NN", "NNP") and not is_pronoun


def is_personal(word: Word) -> bool:
    return (
        word.lower in PEOPLE or word.lower in ("he", "him", "she", "her", "you", "i", "me") or _is_compound_title(word)
    )


def _is_compound_title(word: Word) -> bool:
    """A hyphenated word that names a person: "sword-bearer", "master-bowman"."""
    _, hyphen, last = word.lower.rpartition("-")
    return bool(hyphen) and (last in PEOPLE or last.endswith(("er", "or", "ed")))


def only_describes(name: Word) -> bool:
    verb = clause_of(name)
    is_qualifier = name.dep == "pobj" and name.head is not None and name.head.lower in ("of", "for", "on", "as")
    return is_qualifier or verb is None or verb.lower in BE | {"born"}


def is_excluded(noun: Word) -> bool:
    return any(each.lower in ("not", "no") and each.start < noun.start for each in noun.each("neg", "det"))


def is_speaker(word: Word) -> bool:
    verb = word.head
    return verb is not None and verb.lower in ("said", "continued") and verb.dep == "ROOT" and len(verb.children) <= 2


def is_participant(word: Word) -> bool:
    above = word.head if word.dep == "pobj" else None
    is_target = above and above.lower == "at" and (verb := clause_of(above)) and verb.stem in _AIMING
    is_place = above is not None and above.lower in _PLACE_PREPOSITIONS and not is_target
    return word.kind in (Kind.NAME, Kind.RELATIVE) and word.dep not in ("poss", "compound") and not is_place
