"""Keep the events that happen around an anchor, and drop flashbacks, unrelated stories and repeats."""

from cocite_knowledge.matching.finding import Event, Finder, Pattern, by_narration, mentions_of
from cocite_knowledge.model.records import Claim
from cocite_knowledge.model.vocabulary import EntityType, Part, ValueType
from cocite_text.english.lexicon import FUNCTION_WORDS
from cocite_text.folding import words

# In characters: what is told further than this from an event no longer follows on it, and who is in its scene.
REACH = 6_000
_SCENE = 100_000
# Shares of another mention's narration score.
_NEARLY = 0.85
_IN_PASSING = 0.25


def main_story(finder: Finder, anchor: Event, events: list[Event], *, later: bool) -> list[Event]:
    """Those of the events on one side of `anchor` that happened there, each told once."""
    dead = anchor.link.patient if later and anchor.link.fact.relation in finder.vocabulary.deaths else None
    events = [event for event in events if not _needs_alive(finder, event, dead)]
    if not all(_is_near(event.claim, anchor.claim) for event in events):
        scene = _scene(finder, anchor)
        events = [e for e in events if _is_near(e.claim, anchor.claim) or _carries_on(e, anchor, scene, dead)]
    return _without_repeats(finder, _one_for_each_sentence(_without_recalled_deaths(finder, events)))


def _is_near(claim: Claim, other: Claim) -> bool:
    return claim.source_id == other.source_id and abs(claim.position - other.position) <= REACH


def _needs_alive(finder: Finder, event: Event, person: int | None) -> bool:
    """An event in which a dead person acts or gains is a flashback. Being mourned or buried is not."""
    relation = finder.vocabulary.relation(event.link.fact.relation)
    patient_is_alive = Part.BENEFIT in relation.parts or relation.subject_is_patient
    return bool(person) and (event.link.agent == person or (patient_is_alive and event.link.patient == person))


def _carries_on(event: Event, anchor: Event, scene: set[int], dead: int | None) -> bool:
    """Whether an event continues the story of a scene. One in which the dead take part is a recollection."""
    participants = {entity for entity in (event.link.agent, event.link.patient) if entity}
    is_in_passing = event.claim.narration < _IN_PASSING * anchor.claim.narration
    return not is_in_passing and dead not in participants and not scene.isdisjoint(participants)


def _scene(finder: Finder, anchor: Event) -> set[int]:
    """The entities that are named in the lead-up to the anchor, or earlier together with its patient.

    Groups appear everywhere, so they do not link events.
    """
    claims = finder.leading_up_to(anchor.claim, _SCENE, anchor.link.patient or anchor.link.agent)
    return {end.id for claim in claims for end in claim.ends if end.id and end.type != EntityType.GROUP}


def _without_recalled_deaths(finder: Finder, events: list[Event]) -> list[Event]:
    """A death happens once, where it is narrated. Elsewhere it is only recalled, feared or foretold."""
    victims = {event.link.patient for event in events if event.link.fact.relation in finder.vocabulary.deaths}
    if not victims:
        return events
    deaths = mentions_of(finder, finder.facts(Pattern(finder.vocabulary.deaths, victims, from_agent=False)).links)
    narrations = {death.link.patient: death.claim for death in sorted(deaths, key=by_narration, reverse=True)}
    kept = []
    for event in events:
        if event.link.fact.relation not in finder.vocabulary.deaths:
            kept.append(event)
        elif (narration := narrations.get(event.link.patient)) and _is_as_well_narrated(event.claim, narration):
            kept.append(event)
            del narrations[event.link.patient]
    return kept


def _is_as_well_narrated(claim: Claim, best: Claim) -> bool:
    return _is_near(claim, best) or claim.narration >= _NEARLY * best.narration


def _one_for_each_sentence(events: list[Event]) -> list[Event]:
    """A sentence in which many do one thing to many would otherwise fill the list."""
    first: dict[tuple[int, str], Event] = {}
    for event in events:
        first.setdefault((event.claim.quote_start, event.link.fact.relation), event)
    return list(first.values())


def _without_repeats(finder: Finder, events: list[Event]) -> list[Event]:
    """Each wording of one statement, such as a vow, is its own fact. Only the first that has an object is kept."""
    kept: list[Event] = []
    for event in sorted(events, key=lambda event: not event.claim.object_id):
        is_worded = finder.vocabulary.relation(event.link.fact.relation).value is ValueType.TEXT
        if not (is_worded and any(_repeats(event.claim, other.claim) for other in kept)):
            kept.append(event)
    return [event for event in events if event in kept]


def _repeats(claim: Claim, other: Claim) -> bool:
    if (claim.subject_id, claim.relation, claim.negated) != (other.subject_id, other.relation, other.negated):
        return False
    said, said_before = (set(words(each.ends[1].text)) - FUNCTION_WORDS for each in (claim, other))
    return 2 * len(said & said_before) > len(said) or not said
