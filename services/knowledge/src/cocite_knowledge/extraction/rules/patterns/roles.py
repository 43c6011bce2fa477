"""Claims that someone holds a role: "Acme's founder, Lotte Maes"."""

from collections.abc import Iterator

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.coreference.nouns import name_after
from cocite_knowledge.extraction.rules.coreference.subjects import subjects_of
from cocite_knowledge.extraction.rules.patterns.circumstances import time_of
from cocite_knowledge.extraction.rules.patterns.findings import Finding, Scene
from cocite_knowledge.extraction.rules.patterns.mood import Mood, clause_of, mood_of
from cocite_knowledge.extraction.rules.patterns.predicate_forms import is_acted, is_passive
from cocite_knowledge.extraction.rules.words import Kind, Word, lower_at
from cocite_knowledge.model.name_words import is_demonym
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.cues import UNREAL
from cocite_text.english.inflection import stems
from cocite_text.english.lexicon import ARTICLES, BE, FORMER, FORMERLY, OFFICES, POSTS, word_set

_FORMER = FORMER | {"late"}
_MERE_PRAISE = word_set(
    "new current present own longtime long-time veteran total overall estimated wholly owned wholly-owned"
)
_TAKING_OFFICE = stems(
    "become remain serve act work take join name appoint elect make choose hire promote succeed replace"
)
_LEAVING_OFFICE = stems("resign retire quit step")
_PARTS = word_set("role performance appearance portrayal")
_LEADING = stems("lead head run")
_OF_BODIES = word_set("president chairman chairwoman director")
_INSTALLING = stems("become make name choose appoint elect crown proclaim")
_CHOOSING = stems("name appoint elect make choose hire promote")


def read_role(noun: Word, scene: Scene) -> Iterator[Finding]:
    """Who holds a role, and in what: "X, the N of Y", "X is the N of Y", "Y's N is X", "Y named X its N"."""
    role = noun_phrase(noun)
    relation = scene.relation(f"is the {role} of")
    if relation is None and not noun.has(UNREAL) and (bare := scene.relation(f"is the {noun.lower} of")):
        # An adjective leaves a founder a founder, but a "deputy" or "regional" one does not hold the office.
        role, relation = (noun.lower, bare) if not bare.changes and not noun.first("compound") else (role, None)
    if relation is None or (role in map(str.lower, relation.attributes) and noun.dep == "nsubj"):
        return
    holders, verb = holders_of(noun, scene)
    mood = mood_of(verb) if verb else Mood.AFFIRMED
    if mood is Mood.ENTERTAINED or not holders:
        return
    time = time_of(noun) or (time_of(verb) if verb else "")
    has_ended = not time and (_has_ended(noun, verb) if relation.changes else noun.has(FORMER))
    role = role.removesuffix("s") if noun.tag == "NNS" else role
    if len(holders) == 1 and role in POSTS and mood is Mood.AFFIRMED and not has_ended:
        scene.referents.learn_post(holders[0], role)
    for owner in _owners(noun, verb, scene):
        for holder in holders:
            yield Finding(
                holder, role_predicate(role, has_ended=has_ended), owner, verb or noun, mood is Mood.DENIED, 0, time
            )


def role_predicate(role: str, *, has_ended: bool) -> str:
    return f"{'was formerly' if has_ended else 'is'} the {role} of"


def _has_ended(noun: Word, verb: Word | None) -> bool:
    if noun.has(_FORMER) or noun.after("until") or (noun.dep == "compound" and noun.head and noun.head.has(_FORMER)):
        return True
    if verb is None:
        return False
    is_past_state = verb.lower in ("was", "were") or (verb.lower == "served" and not verb.first("aux"))
    return is_past_state or verb.stem in _LEAVING_OFFICE or bool(verb.after("until")) or verb.has(FORMERLY)


def read_office(noun: Word, scene: Scene) -> Iterator[Finding]:
    """The taking of an office: "Cedric became king", "they made Cedric commander of the army"."""
    verb = noun.head
    if noun.lower not in OFFICES or verb is None or verb.stem not in _INSTALLING or noun.has(UNREAL):
        return
    chosen = noun.first("nsubj") or next((each for each in noun.each("compound") if _names_one(each)), None)
    holders = scene.referents.all(chosen) if chosen and not is_passive(verb) else holders_of(noun, scene)[0]
    if holders and mood_of(verb) is Mood.AFFIRMED:
        body = noun.after("of")
        office = scene.sentence.passage.text[noun.start : (body or noun).end]
        for holder in holders:
            yield Finding(holder, "took office as", Referent(office, EntityType.LITERAL), verb, time=time_of(verb))


def read_part(noun: Word, scene: Scene) -> Iterator[Finding]:
    """An actor's part: "her role as Runa in the film Tides"."""
    if noun.lower.removesuffix("s") not in _PARTS or (owner := noun.first("poss")) is None or noun.has(UNREAL):
        return
    works = (word.first("pobj") for word in noun.subtree() if word.lower == "in")
    work = next((each for each in works if each and is_acted(each)), None)
    if work and (actor := scene.referents.one(owner)):
        yield from (Finding(actor, "acted in", each, noun) for each in scene.referents.all(work))


def read_tie(word: Word, scene: Scene) -> Iterator[Finding]:
    """A role that was joined to its name before parsing, or a relative after a copula: "Wulfric is Hakon's son"."""
    tie = word.tie
    if tie is None or scene.relation(f"{tie.role} of") is None or not (owner := scene.referents.one(tie.owner)):
        return
    holders, verb = holders_of(word, scene) if word.kind is Kind.RELATIVE else (scene.referents.all(word)[:1], None)
    mood = mood_of(verb) if verb else Mood.AFFIRMED
    is_epithet = word.start <= tie.owner.start < word.end and word.kind is Kind.NAME
    if mood is not Mood.ENTERTAINED and not is_epithet:
        for holder in holders:
            yield Finding(holder, f"is the {tie.role} of", owner, verb or word, negated=mood is Mood.DENIED)


def noun_phrase(noun: Word) -> str:
    """A noun with the words before it that narrow its meaning."""
    before = [each for child in noun.each("compound", "amod", "nmod") for each in child.subtree()]
    if noun.dep == "compound" and noun.head:  # the adjective in "chief executive Lotte Maes" may hang on the name
        before += [each for each in noun.head.each("amod") if each.end + 1 == noun.start]
    before = [each for each in before if each.dep != "cc" or each.head is None or each.head.kind is Kind.PLAIN]
    kept = sorted((each for each in before if each.kind is Kind.PLAIN), key=lambda each: each.start)
    return " ".join(each.lower for each in (*kept, noun) if each.lower not in _MERE_PRAISE | _FORMER)


def holders_of(noun: Word, scene: Scene) -> tuple[list[Referent], Word | None]:
    """Who a noun is said to be, and the verb that says so, if any."""
    if name := name_after(noun) or _subject_after(noun, scene):
        return scene.referents.all(name)[:1], None
    for name in noun.each("appos"):
        if name.kind is Kind.NAME and not _is_a_style(name, noun):
            return scene.referents.all(name) if noun.tag == "NNS" else scene.referents.all(name)[:1], None
    head, words = noun.head, scene.sentence.words
    if head is None:
        return [], None
    at = words.index(noun)
    follows_its_name = lower_at(words, at - 1) == lower_at(words, at - 3) == "," and noun.dep in (
        "conj",
        "appos",
    )
    if follows_its_name and head.lower == noun.lower and words[at - 2].kind is Kind.NAME:
        return scene.referents.all(words[at - 2])[:1], None  # "Ek, founder of Orla, Berg, founder of Pellin"
    if noun.dep == "conj" and head.kind is Kind.PLAIN and not head.is_verb and not noun.first("det"):
        return holders_of(head, scene)  # "founder and chief executive"
    if noun.dep == "conj" and (first := _first_complement(noun)) and first.head:
        subjects = subjects_of(first.head, scene)  # "is a doctor and the founder of Acme"
        return subjects if len(subjects) == 1 else [], first.head
    if noun.dep in ("appos", "compound", "nmod") and head.kind is Kind.NAME:
        # In "the mayor of Tarnby, a supporter of Hakon", the supporter is hardly Tarnby.
        is_nested = noun.dep == "appos" and head.head is not None and head.head.lower == "of"
        return [each.guessed(int(is_nested)) for each in scene.referents.all(head)[:1]], None
    if noun.dep == "nsubj" and head.lower in BE:
        return [found for name in head.each("attr") for found in scene.referents.all(name)], head
    if noun.dep == "attr" and head.lower in BE:
        return subjects_of(head, scene), head
    verb = clause_of(noun) if head.lower in ("as", "to") else head
    if (
        verb
        and (verb.stem in _TAKING_OFFICE or (verb.stem in _LEAVING_OFFICE and head.lower == "as"))
        and noun.dep in ("attr", "oprd", "pobj", "dobj", "ccomp")
    ):
        chosen = noun.first("nsubj") or next((each for each in verb.each("dobj", "dative") if each is not noun), None)
        if verb.stem in _CHOOSING and not is_passive(verb):
            return scene.referents.all(chosen) if chosen else [], verb
        return subjects_of(verb, scene) if noun.dep != "dobj" or is_passive(verb) else [], verb
    return [], None


def _is_a_style(name: Word, noun: Word) -> bool:
    """What follows "the son of Hakon" in ", 3rd Baronet" or " the Dane" is not the son's name."""
    return noun.kind is Kind.RELATIVE and any(each.lower == "the" or each.lower[0].isdigit() for each in name.children)


def _first_complement(noun: Word) -> Word | None:
    """What a copula calls its subject first, if `noun` is a further description in the same list."""
    first = noun
    while first.head and first.dep in ("conj", "appos"):
        first = first.head
    is_complement = first.dep == "attr" and first.kind is not Kind.NAME and first.head is not None
    return first if is_complement and first.head and first.head.lower in ("is", "was") else None


def _subject_after(noun: Word, scene: Scene) -> Word | None:
    """The subject that an opening phrase describes: "A native of Lund, Ek studied law"."""
    words = scene.sentence.words
    verb = noun.head
    if verb is None or not verb.is_verb or not noun.is_above(words[0]) or not (noun.tie or noun.first("prep")):
        return None
    subject = next(reversed(verb.each("nsubj", "nsubjpass")), noun)
    is_set_off = subject is not noun and words[words.index(subject) - 1].lower == ","
    return subject if is_set_off and (words[0].lower in ARTICLES or noun.kind is Kind.RELATIVE) else None


def _names_one(word: Word) -> bool:
    return word.kind is Kind.NAME and word.type is not EntityType.GROUP and not is_demonym(word.value)


def _owners(noun: Word, verb: Word | None, scene: Scene) -> list[Referent]:
    owner = noun.after("of") or noun.first("poss") or noun.after("at", "for")
    owner = owner or next((each for each in noun.each("compound", "nmod") if _names_one(each)), None)
    if owner:  # "a member of the board and of the council"
        again = (link.first("pobj") for link in (owner.head.each("conj") if owner.head and owner.dep == "pobj" else ()))
        return [found for each in (owner, *filter(None, again)) for found in scene.referents.all(each)]
    for joined in noun.each("conj"):  # "founder and chief executive of Acme"
        if joined.kind is Kind.PLAIN and not joined.first("det", "poss") and (owner := joined.after("of")):
            return scene.referents.all(owner)
    if noun.dep == "conj" and noun.head and (owner := noun.head.first("poss") or noun.head.after("of")):
        return scene.referents.all(owner)
    if verb and verb.stem in _CHOOSING and not is_passive(verb):  # "Acme named Lotte Maes chief executive"
        return [
            each
            for each in subjects_of(verb, scene)
            if each.type is not EntityType.PERSON and noun.lower not in OFFICES - _OF_BODIES
        ]
    body = verb.first("dobj") if verb and verb.stem == "join" else None
    leading = clause_of(noun)  # "Acme is led by chief executive Lotte Maes"
    if leading and leading.stem in _LEADING and noun.dep == "compound" and is_passive(leading):
        return subjects_of(leading, scene)
    return scene.referents.all(body) if body else []
