"""Claims that a verb states: active or passive, in a main, relative or participial clause."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cocite_knowledge.extraction.circumstances import date_in, phrases, time_of, value_of
from cocite_knowledge.extraction.english import BE, HAVE, stems
from cocite_knowledge.extraction.findings import NOBODY, Finding, Scene
from cocite_knowledge.extraction.mood import Mood, auxiliaries, clause_of, is_finite, is_past, mood_of
from cocite_knowledge.extraction.referents import Referent
from cocite_knowledge.extraction.words import Kind, Word
from cocite_knowledge.names import word_set
from cocite_knowledge.vocabulary import EntityType, Part, Relation, ValueType
from cocite_knowledge.vocabulary.inflection import past_tense

# Between two names these say too little to be a fact, unless the vocabulary lists them.
_EMPTY = stems(
    "say tell ask answer reply address speak call name see behold hear look find know think regard consider become "
    "have do make get give take go come continue include resemble remain seem use let bring put keep mean follow"
)
_POSTURES = stems("lie lay fall sleep sink drop lieth sleepeth")
_PAST_STATE = word_set("formerly previously once originally")
_LONGEST_TEXT = 300


@dataclass(frozen=True, slots=True)
class _Reading:
    """One way to word a clause, and the phrase that is then its object."""

    predicate: str
    target: Word | None
    is_plain: bool = False
    """Simple enough to stand as a relation that the vocabulary does not list."""


def read_verb(verb: Word, scene: Scene) -> Iterator[Finding]:
    if verb.lower in BE or verb.dep in ("aux", "auxpass", "amod", "prep", "compound"):
        return
    subjects = subjects_of(verb, scene)
    if not subjects or (mood := mood_of(verb)) is Mood.ENTERTAINED:
        return
    for predicate, target in _statements(verb, scene):
        relation = scene.relation(predicate, target.type)
        if relation and _is_not_so_now(verb, relation):
            continue
        for subject in subjects:
            finding = Finding(subject, predicate, target, verb, negated=mood is Mood.DENIED, time=time_of(verb))
            yield finding if relation else replace(finding, guesses=1)


def subjects_of(verb: Word, scene: Scene) -> list[Referent]:
    if stated := verb.each("nsubj", "nsubjpass"):
        # Of two subjects, one is an apposition that the parser misread.
        found = (scene.referents.all(subject) or _product(subject, verb, scene) for subject in reversed(stated))
        return next(filter(None, found), [])
    head = verb.head
    if head is None:
        return _swallowed_subject(verb, scene)
    if verb.dep in ("acl", "relcl"):
        noun = head.head if head.dep == "appos" and head.kind is Kind.PLAIN and head.head else head
        if noun.dep == "attr" and noun.kind is Kind.PLAIN and noun.head:  # "Acme is a firm based in Leeds"
            return subjects_of(noun.head, scene)
        if found := scene.referents.one(noun):
            return [found.guessed(verb.tag == "VBG")]
        above = clause_of(verb)  # "Osmund lay on the field, slain by Ragna"
        is_of_subject = above and above.stem in _POSTURES and noun.dep == "pobj" and verb.first("agent")
        return [each.guessed() for each in subjects_of(above, scene)] if above and is_of_subject else []
    if verb.dep in ("conj", "xcomp") and head.is_verb:
        return subjects_of(head, scene)
    above = clause_of(verb)
    if verb.dep in ("advcl", "pcomp") and above and not is_finite(verb):
        is_opening = verb.start < above.start
        if subjects := subjects_of(above, scene):
            return [subject.guessed(not is_opening) for subject in subjects]
        # The participle dangles: "Having said this, Ragna's voice failed."
        owner = subject.first("poss") if (subject := above.first("nsubj")) and is_opening else None
        return [found.guessed() for found in scene.referents.all(owner)] if owner else []
    return []


def _swallowed_subject(verb: Word, scene: Scene) -> list[Referent]:
    """In "After the death of Osmund, Ragna ruled", the parser may take Ragna for another name of Osmund."""
    names = (word for phrase in verb.each("prep", "advcl") for word in phrase.subtree() if word.kind is Kind.NAME)
    last = max((name for name in names if name.start < verb.start), key=lambda name: name.start, default=None)
    is_subject = last is not None and last.dep == "appos" and verb.tag == "VBD"
    return [found.guessed() for found in scene.referents.all(last)] if last and is_subject else []


def is_passive(verb: Word) -> bool:
    helpers = [helper.lower for helper in auxiliaries(verb)]
    if verb.tag == "VBG" or (helpers and helpers[-1] in HAVE):
        return False
    if verb.first("agent") or (helpers and helpers[-1] in BE | {"got"}):
        return True
    could_be_past = verb.dep in ("ROOT", "conj") and past_tense(verb.lower) == verb.lower
    return verb.tag == "VBN" and not verb.first("dobj") and not could_be_past


def _statements(verb: Word, scene: Scene) -> Iterator[tuple[str, Referent]]:
    """The predicates and objects of a verb. Of two wordings of one object, the longer wins."""
    taken: set[Word] = set()
    fallback: list[tuple[str, Referent]] = []
    for reading in _passive(verb) if is_passive(verb) else _active(verb):
        if reading.target is None:
            yield from _without_object(verb, reading.predicate, scene, is_told=bool(taken))
        elif reading.target not in taken:
            is_date = date_in(reading.target) is not None
            relation = scene.relation(reading.predicate, EntityType.TIME if is_date else EntityType.UNKNOWN)
            targets = _objects(reading.target, relation, scene)
            if _runs_into_subject(verb, reading.target):
                targets = targets[:1]
            if relation and targets:
                if relation.value is not ValueType.DATE and relation.object_type is not EntityType.PLACE:
                    taken.add(reading.target)
                yield from ((reading.predicate, target) for target in targets)
            elif relation is None and reading.is_plain and _is_telling(verb) and not fallback:
                fallback = [(reading.predicate, target) for target in targets]
    if not taken:
        yield from fallback


def _is_telling(verb: Word) -> bool:
    return verb.stem not in _EMPTY and not verb.lower.endswith("eth")


def _active(verb: Word) -> Iterator[_Reading]:
    is_inflected = verb.tag in ("VBD", "VBZ", "VBP")
    is_present = verb.tag in ("VB", "VBG") and is_finite(verb) and not is_past(verb)
    if is_inflected or (is_present and verb.tag == "VB"):
        head = verb.lower
    else:
        head = f"is {verb.lower}" if is_present else past_tense(verb.lower, infinitive=verb.tag == "VB")
    head = " ".join([head, *(particle.lower for particle in verb.each("prt"))])
    direct = next(iter(verb.each("dobj")[-1:]), None)
    if direct and direct.kind is Kind.PLAIN and direct.tag.startswith("NN"):
        yield from _idioms(f"{head} {_with_article(direct)}", verb, direct)
    for preposition, noun in phrases(verb):
        yield from _prepositional(f"{head} {preposition}", noun, direct)
    if direct:
        yield from (_Reading(f"{head} {result.lower}", direct) for result in verb.each("oprd", "acomp", "advmod"))
        yield _Reading(head, direct, is_plain=True)
    else:
        yield from (_Reading(f"{head} {adverb.lower}", None) for adverb in verb.each("advmod") if adverb.lower == "away")
        yield from (_Reading(head, amount) for amount in verb.each("npadvmod") if amount.kind is Kind.QUANTITY)
    yield _Reading(head, None)


def _passive(verb: Word) -> Iterator[_Reading]:
    helper = next((each.lower for each in auxiliaries(verb) if each.lower in ("is", "are", "was", "were")), "was")
    head = " ".join([helper, verb.lower, *(particle.lower for particle in verb.each("prt"))])
    if agent := _agent(verb):
        for preposition, noun in phrases(verb):
            yield _Reading(f"{head} {preposition} {_with_article(noun)} by", agent)  # "put to death by"
        yield from (_Reading(f"{head} {result.lower} by", agent) for result in verb.each("oprd", "acomp", "advmod"))
        yield _Reading(f"{head} by", agent, is_plain=True)
    for preposition, noun in phrases(verb):
        if preposition != "by":
            yield from _prepositional(f"{head} {preposition}", noun, None)
    if complement := verb.first("oprd", "dobj"):
        yield _Reading(head, complement)
    yield _Reading(head, None)


def _agent(verb: Word) -> Word | None:
    """The one after "by", even where the parser hung that on a noun between: "slain in battle by Osmund"."""
    found = [verb.after("by"), *(noun.after("by") for prep, noun in phrases(verb) if prep in ("in", "on", "at", "with"))]
    agents = [agent for agent in found if agent and agent.kind is not Kind.DATE]
    return next((agent for agent in agents if agent.kind is not Kind.PLAIN), agents[0] if agents else None)


def _idioms(head: str, verb: Word, noun: Word) -> Iterator[_Reading]:
    """ "laid a curse on Osmund", "cut off Osmund's head", "granted Osmund a boon", "took a vow"."""
    for preposition, target in (*phrases(noun), *phrases(verb)):
        yield from _prepositional(f"{head} {preposition}", target, None, is_plain=False)
    if owner := noun.first("poss"):
        yield _Reading(f"{head} of", owner)
    if (receiver := verb.first("dative", "dobj")) and receiver is not noun:
        yield _Reading(f"{head} to", receiver)
    yield _Reading(head, None)


def _prepositional(head: str, noun: Word, direct: Word | None, *, is_plain: bool = True) -> Iterator[_Reading]:
    if noun.kind is Kind.PLAIN and noun.tag.startswith("NN"):
        longer = f"{head} {_with_article(noun)}"
        if direct:
            yield _Reading(longer, direct)  # "put Osmund to death"
        elif owner := noun.after("of") or noun.first("poss"):
            yield _Reading(f"{longer} of", owner)  # "died at the hands of Osmund"
    if direct is None:
        yield _Reading(head, noun, is_plain=is_plain and not head.endswith((" like", " as", " of", " than")))


def _with_article(noun: Word) -> str:
    words = [each.lower for each in noun.each("det", "compound") if each.lower not in ("that", "this")]
    is_definite = noun.first("poss") is not None
    return " ".join([*(["the"] if is_definite else []), *words, noun.lower])


def _runs_into_subject(verb: Word, target: Word) -> bool:
    """In "Seeing Osmund slain by Ragna, Aldric and Gudrun fled", the list after the comma did no slaying."""
    return not is_finite(verb) and any(mark.lower == "," for mark in target.each("punct") if mark.start > target.start)


def _objects(target: Word, relation: Relation | None, scene: Scene) -> list[Referent]:
    value = relation.value if relation else None
    if value is ValueType.NONE:
        return []
    if value is ValueType.DATE:
        return [Referent(date.text, EntityType.TIME)] if (date := date_in(target)) else []
    if value in (ValueType.NUMBER, ValueType.MONEY):
        return [amount] if (amount := value_of(target, scene.sentence)) and amount.type is EntityType.LITERAL else []
    if value is ValueType.TEXT:
        return [] if date_in(target) else [_text(target, scene)]
    return scene.referents.all(target)


def _without_object(verb: Word, predicate: str, scene: Scene, *, is_told: bool) -> Iterator[tuple[str, Referent]]:
    """An event with one participant. `is_told` says that the verb has already given a claim with two."""
    relation = scene.relation(predicate)
    if relation is None or is_told:
        return
    has_object = verb.first("dobj") is not None and " " not in predicate
    if relation.value is ValueType.TEXT:
        contents = [*verb.each("xcomp", "ccomp"), *(c for noun in verb.each("dobj") for c in noun.each("acl", "relcl"))]
        if contents:
            yield predicate, _text(contents[0], scene)
        elif not has_object:
            yield predicate, NOBODY
    elif (relation.value is ValueType.NONE or relation.subject_is_patient) and not has_object:
        yield predicate, NOBODY


def _text(word: Word, scene: Scene) -> Referent:
    start, end = word.extent()
    if not word.is_verb:  # an office ends with the name of its body
        owner = word.after("of")
        end = owner.end if owner else word.end
    text = scene.sentence.passage.text[start:end]
    return Referent(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT].rpartition(" ")[0], EntityType.LITERAL)


def _product(noun: Word, verb: Word, scene: Scene) -> list[Referent]:
    """ "The Model K pump", where the verb gives its price or size."""
    name = next((each for each in noun.each("compound", "nmod") if each.kind is Kind.NAME), None)
    has_amount = any(word.kind is Kind.QUANTITY for word in verb.subtree())
    return [Referent(scene.sentence.passage.text[name.start : noun.end])] if name and has_amount else []


def _is_not_so_now(verb: Word, relation: Relation) -> bool:
    """A deed still under way ("is buying"), or a state that has ended with no word of when it began."""
    if verb.tag == "VBG" and verb.has(BE, "aux") or verb.has(word_set("being"), "auxpass"):
        return relation.once or Part.TRIGGER in relation.parts
    has_ended = verb.has(_PAST_STATE, "advmod") or verb.after("until") is not None
    return relation.changes and has_ended and not time_of(verb)
