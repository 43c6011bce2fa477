"""Claims that a noun states: a role ("Acme's founder, Ines Roy") or an event ("the slaying of Osmund by Ragna")."""

from collections.abc import Iterator

from cocite_knowledge.extraction.circumstances import time_of
from cocite_knowledge.extraction.english import BE, OFFICES, stems
from cocite_knowledge.extraction.findings import NOBODY, Finding, Scene, in_the_past
from cocite_knowledge.extraction.mood import Mood, clause_of, is_past, mood_of
from cocite_knowledge.extraction.readings import is_passive
from cocite_knowledge.extraction.referents import Referent
from cocite_knowledge.extraction.subjects import subjects_of
from cocite_knowledge.extraction.words import Kind, Word
from cocite_knowledge.names import word_set
from cocite_knowledge.vocabulary import EntityType, Relation, ValueType

_UNREAL = word_set(
    "planned proposed possible potential attempted failed alleged rumoured rumored pending expected intended "
    "prospective future would-be supposed aborted abandoned impending imminent next likely no"
)
_FORMER = word_set("former ex previous late outgoing then onetime one-time")
_MERE_PRAISE = word_set("new current present own longtime long-time veteran total overall estimated")
_TAKING_OFFICE = stems(
    "become remain serve act work take join name appoint elect make choose hire promote succeed replace"
)
_LEADING = stems("lead head run")
_OF_BODIES = word_set("president chairman chairwoman director")
_INSTALLING = stems("become make name choose appoint elect crown proclaim")
_ONCE = word_set("formerly previously once")
_CHOOSING = stems("name appoint elect make choose hire promote")
_MEANS = word_set("by through under from of to")
_AFTERMATH = word_set("after following since upon")
_COMPLETING = stems("complete close finalise finalize")
_OUTCOMES = _COMPLETING | stems("mourn lament avenge witness hear learn describe follow celebrate")
_PREVENTING = stems(
    "plan propose consider seek desire wish want block prevent abandon cancel drop deny announce approve discuss "
    "explore weigh reject oppose fear predict foretell order plot contrive vow threaten fail collapse agree"
)


def read_role(noun: Word, scene: Scene) -> Iterator[Finding]:
    """ "X, the N of Y", "X is the N of Y", "Y's N is X", "Y named X its N"."""
    role = noun_phrase(noun)
    relation = scene.relation(f"is the {role} of")
    if relation is None and not noun.has(_UNREAL | _FORMER) and (bare := scene.relation(f"is the {noun.lower} of")):
        # An adjective leaves a founder a founder, but a "deputy" or "regional" one does not hold the office.
        role, relation = (noun.lower, bare) if not bare.changes and not noun.first("compound") else (role, None)
    if relation is None or (role in map(str.lower, relation.attributes) and noun.dep == "nsubj"):
        return
    holders, verb = _holders(noun, scene)
    mood = mood_of(verb) if verb else Mood.AFFIRMED
    if mood is Mood.ENTERTAINED or not holders:
        return
    time = time_of(noun) or (time_of(verb) if verb else "")
    is_over = verb is not None and verb.lower in BE and is_past(verb) and relation.changes and not time
    if verb and relation.changes and not time and (verb.after("until") or noun.after("until") or verb.has(_ONCE)):
        return
    for owner in _owners(noun, verb, scene):
        for holder in holders:
            yield Finding(holder, f"is the {role} of", owner, verb or noun, mood is Mood.DENIED, int(is_over), time)


def read_office(noun: Word, scene: Scene) -> Iterator[Finding]:
    """ "Eirik became king", "they made Eirik commander of the army"."""
    verb = noun.head
    if noun.lower not in OFFICES or verb is None or verb.stem not in _INSTALLING or noun.has(_UNREAL):
        return
    chosen = noun.first("nsubj") or next((each for each in noun.each("compound") if _names_one(each)), None)
    holders = scene.referents.all(chosen) if chosen and not is_passive(verb) else _holders(noun, scene)[0]
    if holders and mood_of(verb) is Mood.AFFIRMED:
        body = noun.after("of")
        office = scene.sentence.passage.text[noun.start : (body or noun).end]
        for holder in holders:
            yield Finding(holder, "took office as", Referent(office, EntityType.LITERAL), verb, time=time_of(verb))


def read_tie(word: Word, scene: Scene) -> Iterator[Finding]:
    """A role that was joined to its name before parsing, or a relative after a copula: "Osmund is Aldric's son"."""
    tie = word.tie
    if tie is None or scene.relation(f"{tie.role} of") is None or not (owner := scene.referents.one(tie.owner)):
        return
    holders, verb = _holders(word, scene) if word.kind is Kind.RELATIVE else (scene.referents.all(word)[:1], None)
    mood = mood_of(verb) if verb else Mood.AFFIRMED
    is_epithet = word.start <= tie.owner.start < word.end and word.kind is Kind.NAME
    if mood is not Mood.ENTERTAINED and not is_epithet:
        for holder in holders:
            yield Finding(holder, f"is the {tie.role} of", owner, verb or word, negated=mood is Mood.DENIED)


def read_placed(word: Word, scene: Scene) -> Iterator[Finding]:
    """ "Leeds-based Quill Press", "Quill Press, a Leeds-based publisher"."""
    place, participle = word.value, word.lower.rpartition("-")[2]
    words = scene.sentence.words
    before = words[words.index(word) - 1]
    if before.kind is Kind.NAME and before.end + 1 == word.start:  # "New York-based"
        place = f"{before.value} {place}"
    if word.head:
        found = scene.referents.one(word.head) if word.head.kind is Kind.NAME else None
        for holder in [found] if found else _holders(word.head, scene)[0]:
            yield Finding(
                holder, f"{'was' if participle == 'born' else 'is'} {participle} in", Referent(place), word, guesses=1
            )


def read_event(noun: Word, scene: Scene) -> Iterator[Finding]:
    relation = scene.vocabulary.event_noun(noun.lower)
    if relation is None or not relation.wordings or noun.has(_UNREAL):
        return
    owner, of, by = noun.first("poss"), noun.after("of"), noun.after("by") or _at_the_hands_of(noun)
    of = of or (by.after("of") if by and by.kind is Kind.NAME else None)  # "the slaying by Ragna of Osmund"
    towards = noun.after(*{wording.split()[-1] for wording in relation.wordings} - {"of"})
    if relation.value is ValueType.NONE:
        yield from _lone_event(noun, relation, of or owner, by, scene)
        return
    verb = noun.head
    if of and verb and verb.stem in _COMPLETING and noun.dep == "dobj":
        owner = owner or verb.first("nsubj")
    if of and (by or owner):
        agent, patient = by or owner, of
    elif owner and by:
        agent, patient = by, owner
    elif towards:
        agent, patient = by or owner or of, towards
    else:
        yield from _suffered(noun, relation, owner or of, scene)
        return
    if agent and relation.value is None and _has_happened(noun, is_detailed=True):
        for subject in scene.referents.all(agent):
            for target in scene.referents.all(patient):
                yield Finding(subject, in_the_past(relation), target, noun, time=time_of(noun) or _dated(noun))


def noun_phrase(noun: Word) -> str:
    """A noun with the words before it that narrow its meaning."""
    before = [each for child in noun.each("compound", "amod", "nmod") for each in child.subtree()]
    if noun.dep == "compound" and noun.head:  # the adjective in "chief executive Ines Roy" may hang on the name
        before += [each for each in noun.head.each("amod") if each.end + 1 == noun.start]
    kept = sorted((each for each in before if each.kind is Kind.PLAIN), key=lambda each: each.start)
    return " ".join(each.lower for each in (*kept, noun) if each.lower not in _MERE_PRAISE)


def _suffered(noun: Word, relation: Relation, agent: Word | None, scene: Scene) -> Iterator[Finding]:
    """ "Osmund fell through Ragna's curse", where the vocabulary says that the noun's owner is its agent."""
    verb = clause_of(noun)
    is_owned_by_agent = any(wording.endswith(f" {noun.lower} of") for wording in relation.inverse)
    is_means = noun.dep == "pobj" and noun.head is not None and noun.head.lower in _MEANS
    if agent and verb and is_owned_by_agent and is_means and mood_of(verb) is Mood.AFFIRMED and not verb.first("dobj"):
        for subject in scene.referents.all(agent):
            for target in subjects_of(verb, scene):
                yield Finding(subject, in_the_past(relation), target, noun, guesses=1)


def _lone_event(noun: Word, relation: Relation, who: Word | None, by: Word | None, scene: Scene) -> Iterator[Finding]:
    if who is None or not _has_happened(noun, is_detailed=by is not None):
        return
    verb = in_the_past(relation)
    agents = scene.referents.all(by) if by and scene.relation(f"{verb} at the hands of") else []
    for subject in scene.referents.all(who):
        for agent in agents or [NOBODY]:
            yield Finding(subject, f"{verb} at the hands of" if agents else verb, agent, noun, time=time_of(noun))


def _at_the_hands_of(noun: Word) -> Word | None:
    victim = noun.after("of")
    hands = noun.after("at") or (victim.after("at") if victim else None)
    return hands.after("of") if hands and hands.lower in ("hand", "hands") else None


def _dated(noun: Word) -> str:
    """ "Acme completed its purchase of Beta in 2018"."""
    verb = noun.head
    return time_of(verb) if verb and verb.stem in _COMPLETING else ""


def _has_happened(noun: Word, *, is_detailed: bool) -> bool:
    """An event noun asserts nothing by itself. With both parties named it is a fact unless something says not."""
    while noun.dep == "conj" and noun.head and not noun.head.is_verb:
        noun = noun.head
    verb, above = clause_of(noun), noun.head
    if verb and (mood_of(verb) is not Mood.AFFIRMED or verb.stem in _PREVENTING):
        return False
    preposition = above.lower if above and noun.dep == "pobj" else ""
    if preposition in _AFTERMATH or (verb and verb.stem in _OUTCOMES):
        return True
    governor = above.head if above and preposition else None
    is_aim = preposition in ("for", "like", "before", "without") or (governor and governor.tag.startswith("JJ"))
    is_aim = is_aim or (governor is not None and governor.stem in _PREVENTING | {"rumour", "rumor", "talk"})
    return not is_aim and (is_detailed or (noun.dep == "nsubj" and verb is not None and is_past(verb)))


def _holders(noun: Word, scene: Scene) -> tuple[list[Referent], Word | None]:
    """Who a noun is said to be, and the verb that says so, if any."""
    for name in noun.each("appos"):
        if name.kind is Kind.NAME:
            return scene.referents.all(name) if noun.tag == "NNS" else scene.referents.all(name)[:1], None
    head = noun.head
    if head is None:
        return [], None
    if noun.dep == "conj" and head.kind is Kind.PLAIN and not head.is_verb and not noun.first("det"):
        return _holders(head, scene)  # "founder and chief executive"
    if noun.dep in ("appos", "compound", "nmod") and head.kind is Kind.NAME:
        return scene.referents.all(head)[:1], None
    if noun.dep == "nsubj" and head.lower in BE:
        return [found for name in head.each("attr") for found in scene.referents.all(name)], head
    if noun.dep == "attr" and head.lower in BE:
        return subjects_of(head, scene), head
    verb = clause_of(noun) if head.lower in ("as", "to") else head
    if verb and verb.stem in _TAKING_OFFICE and noun.dep in ("attr", "oprd", "pobj", "dobj", "ccomp"):
        chosen = noun.first("nsubj") or next((each for each in verb.each("dobj", "dative") if each is not noun), None)
        if verb.stem in _CHOOSING and not is_passive(verb):
            return scene.referents.all(chosen) if chosen else [], verb
        return subjects_of(verb, scene) if noun.dep != "dobj" or is_passive(verb) else [], verb
    return [], None


def _names_one(word: Word) -> bool:
    return word.kind is Kind.NAME and word.type is not EntityType.GROUP


def _owners(noun: Word, verb: Word | None, scene: Scene) -> list[Referent]:
    owner = noun.after("of") or noun.first("poss") or noun.after("at", "for")
    owner = owner or next((each for each in noun.each("compound", "nmod") if _names_one(each)), None)
    if owner:
        return scene.referents.all(owner)
    for joined in noun.each("conj"):  # "founder and chief executive of Acme"
        if joined.kind is Kind.PLAIN and not joined.first("det", "poss") and (owner := joined.after("of")):
            return scene.referents.all(owner)
    if noun.dep == "conj" and noun.head and (owner := noun.head.first("poss") or noun.head.after("of")):
        return scene.referents.all(owner)
    if verb and verb.stem in _CHOOSING and not is_passive(verb):  # "Acme named Ines Roy chief executive"
        return [
            each
            for each in subjects_of(verb, scene)
            if each.type is not EntityType.PERSON and noun.lower not in OFFICES - _OF_BODIES
        ]
    body = verb.first("dobj") if verb and verb.stem == "join" else None
    leading = clause_of(noun)  # "Acme is led by chief executive Ines Roy"
    if leading and leading.stem in _LEADING and noun.dep == "compound" and is_passive(leading):
        return subjects_of(leading, scene)
    return scene.referents.all(body) if body else []
