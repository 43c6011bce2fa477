"""Claims that a verb states: active or passive, in a main, relative or participial clause."""

from collections.abc import Iterable, Iterator

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.coreference.subjects import is_nobody, subjects_of
from cocite_knowledge.extraction.rules.patterns.circumstances import date_in, own_date, period_of, time_of, value_of
from cocite_knowledge.extraction.rules.patterns.findings import NOBODY, Finding, Scene, Statement, in_the_past
from cocite_knowledge.extraction.rules.patterns.mood import (
    Mood,
    auxiliaries,
    is_comparison,
    is_declaration,
    is_finite,
    mood_of,
)
from cocite_knowledge.extraction.rules.patterns.predicate_forms import (
    PredicateForm,
    active_forms,
    direct_object,
    is_passive,
    passive_forms,
    turned_forms,
)
from cocite_knowledge.extraction.rules.words import Kind, Word
from cocite_knowledge.model.vocabulary import EntityType, Part, Relation, ValueType
from cocite_text.english.archaic import is_archaic_present
from cocite_text.english.inflection import looks_past, past_tense, stems
from cocite_text.english.lexicon import BE, DO, FORMERLY, OBJECT_PRONOUNS, word_set

# Between two names these say too little to be a fact, unless the vocabulary lists them.
_EMPTY = stems(
    "say tell ask answer reply address speak call name see behold hear look find know think regard consider become "
    "have do make get give take go come continue include resemble remain seem use let bring put keep mean follow "
    "serve turn sit"
)
_PRONOUNS = OBJECT_PRONOUNS | word_set("which that this what")
_LONGEST_TEXT = 300


def read_verb(verb: Word, scene: Scene) -> Iterator[Finding]:
    if verb.lower in BE or verb.dep in ("aux", "auxpass", "amod", "prep", "compound") or _is_a_wish(verb):
        return
    subjects = subjects_of(verb, scene)
    statements = [*_of_subjects(verb, subjects, scene), *_of_object(verb, scene, has_agent=bool(subjects))]
    if not statements:
        return
    if (mood := mood_of(verb)) is Mood.ENTERTAINED:
        yield from _declared(verb, statements, scene)
        return
    for subject, predicate, target in statements:
        relation = scene.relation(predicate, target.type)
        if not (relation and _is_not_so_now(verb, relation)):
            time = own_date(verb, target) or time_of(verb)
            time = time or (period_of(verb) if relation and relation.value is ValueType.MONEY else "")
            guesses = int(relation is None or is_comparison(verb))
            yield Finding(subject, predicate, target, verb, mood is Mood.DENIED, guesses, time)


def _is_a_wish(verb: Word) -> bool:
    """One name before a bare verb, as in "Heaven help Orla"."""
    subject = verb.first("nsubj")
    is_one = (
        subject is not None and subject.kind is Kind.NAME and not (subject.lower.endswith("s") or subject.first("conj"))
    )
    is_bare = (
        verb.tag in ("VB", "VBP") and not auxiliaries(verb) and past_tense(verb.lower, infinitive=True) != verb.lower
    )
    return is_one and is_bare and not (looks_past(verb.lower) or is_archaic_present(verb.lower) or verb.first("mark"))


def _declared(verb: Word, statements: Iterable[Statement], scene: Scene) -> Iterator[Finding]:
    """To say "I will back Hakon" is to back him, whereas to say "I will pay Hakon" is not to pay."""
    if is_declaration(verb):
        for subject, predicate, target in statements:
            if (relation := scene.relation(predicate)) and relation.declared:
                yield Finding(subject, in_the_past(relation), target, verb)


def _of_subjects(verb: Word, subjects: list[Referent], scene: Scene) -> Iterator[Statement]:
    if not subjects:
        return
    objects = list(_objects_by_wording(verb, passive_forms(verb) if is_passive(verb) else active_forms(verb), scene))
    if len(subjects) > 1 and any(word.lower == "respectively" for word in verb.subtree()):
        pairs = zip(subjects, objects, strict=True) if len(subjects) == len(objects) else ()
        yield from ((subject, predicate, target) for subject, (predicate, target) in pairs)
        return
    yield from ((subject, predicate, target) for predicate, target in objects for subject in subjects)
    if verb.lower.startswith("co-") and (partner := verb.after("with")):  # "co-founded Pellin with Tom Ek"
        yield from ((each, predicate, target) for predicate, target in objects for each in scene.referents.all(partner))
    if len(subjects) == 2 and not verb.first("dobj", "agent") and not verb.after("with", "against", "to"):
        together = f"{verb.lower} with" if scene.relation(f"{verb.lower} with") else verb.lower
        if (relation := scene.relation(together)) and relation.symmetric:  # "Acme and Beta merged"
            yield subjects[0], together, subjects[1]


def _of_object(verb: Word, scene: Scene, *, has_agent: bool) -> Iterator[Statement]:
    """What an active verb says of its object: "sold Beta to Acme", or "they slew Wulfric" with the slayers unnamed."""
    direct = direct_object(verb)
    if (
        direct is None
        or direct.tag == "PRP"
        or is_passive(verb)
        or ((subject := verb.first("nsubj")) and is_nobody(subject))
    ):
        return
    # Where the agent is missing and the object is in doubt, the parser has likely taken the one for the other.
    is_sure = direct.kind is not Kind.PLAIN and len(verb.each("dobj")) == 1
    is_sure = is_sure and direct.type is not EntityType.GROUP  # "Killed Danes" is of some, not of the people.
    forms = [form for form in turned_forms(verb) if form.target or (is_sure and not has_agent)]
    for predicate, target in _objects_by_wording(verb, forms, scene):
        yield from ((patient, predicate, target) for patient in scene.referents.all(direct))


def _objects_by_wording(verb: Word, forms: Iterable[PredicateForm], scene: Scene) -> Iterator[tuple[str, Referent]]:
    """The predicates and objects of a verb. Of two wordings of one object, the longer wins."""
    taken: set[Word] = set()
    fallback: list[tuple[str, Referent]] = []
    for form in forms:
        if form.target is None:
            yield from _without_object(verb, form.predicate, scene, is_told=bool(taken))
        elif form.target not in taken:
            is_date = date_in(form.target) is not None
            relation = scene.relation(form.predicate, EntityType.TIME if is_date else EntityType.UNKNOWN)
            targets = _objects(form.target, relation, scene)
            if _runs_into_subject(verb, form.target):
                targets = targets[:1]
            if relation and targets:
                if relation.value is not ValueType.DATE and relation.object_type is not EntityType.PLACE:
                    taken.add(form.target)
                yield from ((form.predicate, target) for target in targets)
            elif relation is None and form.is_plain and _is_telling(verb, form.target) and not fallback:
                fallback = [(form.predicate, target) for target in targets]
    if not taken:
        yield from fallback


def _is_telling(verb: Word, target: Word) -> bool:
    """Whether a verb that the vocabulary does not know is surely a verb, and says all that it says with this object."""
    is_doubtful_form = verb.tag == "VBG" or is_archaic_present(verb.lower) or (verb.tag in ("VBZ", "VBP") and verb.head)
    is_doubtful_form = is_doubtful_form or (verb.tag == "VB" and not verb.has(DO, "aux"))
    is_doubtful_form = is_doubtful_form or (verb.dep == "acl" and not verb.first("agent"))  # "those left in Tarnby"
    if subject := verb.first("nsubj"):  # A question: "does Orla help".
        is_doubtful_form = is_doubtful_form or any(each.start < subject.start for each in verb.each("aux"))
    is_whole = target.start > verb.start and not verb.first("ccomp", "xcomp")
    # To bar Orla from selling is not to bar Orla.
    is_whole = is_whole and not any(each.lower == "from" and each.first("pcomp") for each in verb.each("prep"))
    # In "the advert Orla ran against Hakon", the verb's own object stands before it.
    is_whole = is_whole and not (verb.dep == "relcl" and any(each.kind is Kind.NAME for each in verb.each("nsubj")))
    return verb.stem not in _EMPTY and is_whole and not is_doubtful_form


def _runs_into_subject(verb: Word, target: Word) -> bool:
    """In "Seeing Wulfric slain by Brenna, Hakon and Sigrid fled", the list after the comma did no slaying."""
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
        is_cognate = scene.vocabulary.event_noun(target.lower) is relation  # "swore an oath" says no more than "swore"
        verb = target.head
        is_addressee = (
            target.dep == "dobj" and verb is not None and (verb.first("xcomp", "ccomp") or target.lower in _PRONOUNS)
        )
        return [] if date_in(target) or is_cognate or is_addressee else [_text(target, scene)]
    if (
        relation
        and relation.subject_is_patient
        and target.kind is Kind.PLAIN
        and target.head
        and target.head.lower == "as"
    ):
        return [_text(target, scene)]
    if target.dep == "poss":
        return [owner] if (owner := scene.referents.owner(target)) else []
    return scene.referents.all(target)


def _without_object(verb: Word, predicate: str, scene: Scene, *, is_told: bool) -> Iterator[tuple[str, Referent]]:
    """An event with one participant. `is_told` says that the verb has already given a claim with two."""
    relation = scene.relation(predicate)
    if relation is None or is_told:
        return
    has_object = verb.first("dobj") is not None and " " not in predicate
    if relation.value is ValueType.TEXT:
        if verb.after("with"):  # "crowned with success"
            return
        contents = [*verb.each("xcomp", "ccomp"), *(c for noun in verb.each("dobj") for c in noun.each("acl", "relcl"))]
        # "I swear by my sword, I touch its hilt, that ...": a speaker's next clause need not be what is sworn.
        contents = [each for each in contents if each.first("mark") or not each.has(word_set("i"), "nsubj")]
        if relation.subject_is_patient:  # An office is no clause.
            contents = [each for each in contents if not each.first("nsubj", "nsubjpass")]
        if contents:
            yield predicate, _text(contents[0], scene)
        elif not has_object and verb.dep != "relcl":
            yield predicate, NOBODY
    elif (relation.value is ValueType.NONE or relation.subject_is_patient) and not has_object:
        yield predicate, NOBODY


def _text(word: Word, scene: Scene) -> Referent:
    start, end = word.extent()
    if not word.is_verb:  # an office ends with the name of its body
        owner = word.after("of")
        articles = word.each("det") if word.dep == "dobj" else []
        start = min(each.start for each in (word, *word.each("amod", "compound"), *articles))
        end = owner.end if owner else word.end
    text = scene.sentence.passage.text[start:end]
    text = text if "”" in text else text.replace("“", "")
    return Referent(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT].rpartition(" ")[0], EntityType.LITERAL)


def _is_not_so_now(verb: Word, relation: Relation) -> bool:
    """A deed still under way ("is buying") or only urged, or a state that has ended with no word of when it began."""
    if verb.tag in ("VB", "VBP") and not auxiliaries(verb) and relation.once:
        return True
    if (verb.tag == "VBG" and verb.has(BE, "aux")) or verb.has(word_set("being"), "auxpass"):
        return relation.once or Part.TRIGGER in relation.parts
    has_ended = verb.has(FORMERLY, "advmod") or verb.has(word_set("until before"), "prep")
    return relation.changes and has_ended and not time_of(verb)
