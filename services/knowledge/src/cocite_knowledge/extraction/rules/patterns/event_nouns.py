"""Claims that a noun states of an event: "the slaying of Wulfric by Brenna"."""

from collections.abc import Iterator

from cocite_knowledge.extraction.rules.coreference.subjects import subjects_of
from cocite_knowledge.extraction.rules.patterns.circumstances import date_of, time_of
from cocite_knowledge.extraction.rules.patterns.findings import NOBODY, Finding, Scene, in_the_past
from cocite_knowledge.extraction.rules.patterns.mood import Mood, clause_of, is_past, mood_of
from cocite_knowledge.extraction.rules.words import Kind, Word
from cocite_knowledge.model.vocabulary import Relation, ValueType
from cocite_text.english.cues import UNREAL
from cocite_text.english.inflection import stems
from cocite_text.english.lexicon import word_set

_MEANS = word_set("by through under from of to")
_AFTERMATH = word_set("after following since upon")
_COMPLETING = stems("complete close finalise finalize sign form")
_OCCURRING = stems("take occur happen come go")
_OUTCOMES = _COMPLETING | stems("mourn lament avenge witness hear learn describe follow celebrate")
_PREVENTING = stems(
    "plan propose consider seek desire wish want block prevent abandon cancel drop deny announce approve discuss "
    "explore weigh reject oppose fear predict foretell order plot contrive vow threaten fail collapse agree "
    "expect await stall scrap call suspend delay postpone veto"
)


def read_event(noun: Word, scene: Scene) -> Iterator[Finding]:
    relation = scene.vocabulary.event_noun(noun.lower)
    if relation is None or not relation.wordings or noun.has(UNREAL):
        return
    owner, of, by = noun.first("poss"), noun.after("of"), noun.after("by") or _at_the_hands_of(noun)
    of = of or (by.after("of") if by and by.kind is Kind.NAME else None)  # "the slaying by Brenna of Wulfric"
    towards = noun.after(*{wording.split()[-1] for wording in relation.wordings} - {"of"})
    if relation.value is ValueType.NONE:
        yield from _lone_event(noun, relation, of or owner, by, scene)
        return
    verb = noun.head
    parties = scene.referents.all(both) if relation.symmetric and (both := noun.after("between") or of) else []
    if len(parties) == 2 and not owner:  # "the merger of Veltra and Pellin"
        if _has_happened(noun, is_detailed=False):
            yield Finding(parties[0], in_the_past(relation), parties[1], noun, time=time_of(noun) or _dated(noun))
        return
    if (of or towards) and verb and verb.stem in _COMPLETING and noun.dep == "dobj":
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


def _suffered(noun: Word, relation: Relation, agent: Word | None, scene: Scene) -> Iterator[Finding]:
    """An event as a means: "Wulfric fell through Brenna's curse", if the vocabulary says that its owner did it."""
    verb = clause_of(noun)
    is_owned_by_agent = any(wording.endswith(f" {noun.lower} of") for wording in relation.inverse)
    is_means = noun.dep == "pobj" and noun.head is not None and noun.head.lower in _MEANS
    if agent and verb and is_owned_by_agent and is_means and mood_of(verb) is Mood.AFFIRMED and not verb.first("dobj"):
        for subject in scene.referents.all(agent):
            for target in subjects_of(verb, scene):
                yield Finding(subject, in_the_past(relation), target, noun, guesses=1)


def _lone_event(noun: Word, relation: Relation, who: Word | None, by: Word | None, scene: Scene) -> Iterator[Finding]:
    if who is None or not _has_happened(noun, is_detailed=by is not None or date_of(noun) is not None):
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
    """An event's date, from the verb that completes it: "Acme completed its purchase of Beta in 2018"."""
    verb = noun.head
    is_its_time = verb and (verb.stem in _COMPLETING or (noun.dep == "nsubj" and verb.stem in _OCCURRING))
    return time_of(verb) if verb and is_its_time else ""


def _fell_through(verb: Word) -> bool:
    return verb.stem == "fall" and verb.has(word_set("through apart"), "prt", "advmod")


def _has_happened(noun: Word, *, is_detailed: bool) -> bool:
    """An event noun asserts nothing by itself. With both parties named it is a fact unless something says not."""
    while noun.dep == "conj" and noun.head and not noun.head.is_verb:
        noun = noun.head
    verb, above = clause_of(noun), noun.head
    if verb and mood_of(verb) is not Mood.AFFIRMED:
        return False
    if verb and verb.stem == "announc" and above and above.head and above.head.lower == "completion":
        return True
    if verb and (verb.stem in _PREVENTING or _fell_through(verb)):
        return False
    preposition = above.lower if above and noun.dep == "pobj" else ""
    if preposition in _AFTERMATH or (verb and verb.stem in _OUTCOMES):
        return True
    governor = above.head if above and preposition else None
    is_aim = preposition in ("for", "like", "before", "without") or (governor and governor.tag.startswith("JJ"))
    is_aim = is_aim or (governor is not None and governor.stem in _PREVENTING | {"rumour", "rumor", "talk"})
    return not is_aim and (is_detailed or (noun.dep == "nsubj" and verb is not None and is_past(verb)))
