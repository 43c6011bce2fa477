"""Which facts and mentions each kind of plan needs."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from cocite_knowledge.matching import times
from cocite_knowledge.matching.finding import Event, Finder, Found, Link, Pattern, best_narrated, linked, mentions_of
from cocite_knowledge.matching.nearby import in_section, mention_before_a_gain, nearest_told, soon_after
from cocite_knowledge.matching.query import Intent, Order, Pick, Query, Reference, Wanted
from cocite_knowledge.matching.times import Span
from cocite_knowledge.model.vocabulary import Part


class Matched(NamedTuple):
    events: list[Event]
    truncated: bool = False


def match(finder: Finder, query: Query) -> Matched:
    if query.intent is Intent.FACT:
        return _answers(finder, query)
    step = query.steps[0]
    asked = finder.facts(Pattern(step.relations, [query.seed], step.from_agent, query.other, with_past=True))
    mentions = mentions_of(finder, asked.links)
    if not mentions or not (query.consequences or query.intent is Intent.TEMPORAL):
        return Matched(mentions)  # Without motives or benefits in the vocabulary, only a stated cause can answer.
    if query.intent is Intent.CAUSAL:
        agents = {event.link.agent for event in mentions}
        motives = finder.facts(Pattern(query.consequences, agents, from_agent=True))
        return Matched(mentions + mentions_of(finder, motives.links), asked.truncated or motives.truncated)
    anchor = best_narrated(mentions)
    if query.intent is Intent.TEMPORAL:
        around = _around(finder, anchor, query.order, min(query.limit, finder.max_facts))
    elif retelling := _mention_before_a_gain(finder, anchor, mentions, query):
        # What comes long after a retelling did not therefore come after the event.
        anchor, around = retelling, Matched(soon_after(finder, retelling, min(query.window, finder.max_facts)))
    else:
        around = _gains(finder, anchor, query)
    # Other mentions of the anchor are not what came before or after it.
    told_again = {
        link.fact.id for link in asked.links if anchor.link.patient == link.patient and _is_once(finder, link)
    }
    others = [event for event in around.events if event.link.fact.id not in told_again | {anchor.link.fact.id}]
    return Matched([anchor, *others], around.truncated)


def _is_once(finder: Finder, link: Link) -> bool:
    return finder.vocabulary.relation(link.fact.relation).once


def _answers(finder: Finder, query: Query) -> Matched:
    reference: list[Event] = []
    *leading, last = patterns = list(_patterns(query))
    if query.reference:
        if (event := _reference(finder, query.reference)) is None:
            return Matched([])
        finder, span = _relative_to(finder, event, query)
        last = replace(last, span=last.span.within(span))
        reference = [event] if query.stand_in is not None else []
    found = _first(finder, last, latest=query.pick is Pick.LAST) if query.pick else finder.facts(last)
    if found.truncated and query.wanted is Wanted.COUNT:
        found = finder.facts(last, one_for_each_answer=True)

    links, step_links = list(found.links), found.links
    for pattern, following in zip(reversed(leading), reversed(patterns), strict=False):
        ends = {link.agent if following.from_agent else link.patient for link in step_links}
        step_links = finder.leading_to(pattern, ends)
        links += step_links
    return Matched(mentions_of(finder, links) + reference, found.truncated)


def _patterns(query: Query) -> Iterable[Pattern]:
    """One for each step, starting from the ends of the step before."""
    start: Collection[int] | Pattern = [query.seed]
    # "When was X the mayor?" and "Who was the first mayor?" are about past states too.
    with_past = bool(query.pick) or query.wanted in (Wanted.TIME, Wanted.OCCURRENCES)
    for step in query.steps[:-1]:
        yield (start := Pattern(step.relations, start, step.from_agent, avoided=[query.seed], span=step.span))
    relations, from_agent, span = query.steps[-1]
    avoided = [] if query.seed_may_answer else [query.seed]
    avoided += [] if query.stand_in is None else [query.stand_in]
    yield Pattern(relations, start, from_agent, query.other, avoided, query.excluded_types, span, with_past)


def _first(finder: Finder, pattern: Pattern, *, latest: bool) -> Found:
    """The facts at the first or the last time. If none has a time, all of them, for their order in the text."""
    match finder.dated(pattern, 2, latest_first=latest):
        case []:
            return finder.facts(pattern)
        case [first, second] if first.fact.time == second.fact.time:
            return finder.facts(replace(pattern, span=pattern.span.within(Span(first.fact.time, first.fact.time))))
        case links:
            return Found(links[:1], truncated=False)


def _reference(finder: Finder, reference: Reference) -> Event | None:
    """Of an event that happened several times, the first."""
    (relations, from_agent, _), start, other = reference
    pattern = Pattern(relations, [start], from_agent, other, with_past=True)
    mentions = mentions_of(finder, _first(finder, pattern, latest=False).links)
    return best_narrated(mentions) if mentions else None


def _relative_to(finder: Finder, event: Event, query: Query) -> tuple[Finder, Span]:
    """By time, or for an undated event by the order in which its document tells things."""
    order, time = query.order, event.link.fact.time or event.link.fact.valid_from
    if order is Order.DURING:
        period = time[: query.grain_length]
        is_exact = bool(time) and query.grain_length in (None, len(period))
        return finder, Span(period, period) if is_exact else times.NEVER
    later = order is not Order.BEFORE
    if time:
        return finder, times.after(time) if later else times.before(time)
    return (finder, times.NEVER) if event.claim.imported else (finder.beside(event.claim, later=later), Span())


def _around(finder: Finder, anchor: Event, order: Order | None, count: int) -> Matched:
    """What its participants did at the nearest times, or else what its document tells next to it."""
    time = anchor.link.fact.time
    if order is Order.DURING:
        dated = _of_participants(finder, anchor, (), Span(time, time)) if time else Found([], False)
        if dated.links[1:] or anchor.claim.imported:
            return Matched(mentions_of(finder, dated.links), dated.truncated)
        return Matched(*in_section(finder, anchor))
    later = order is not Order.BEFORE
    if time and (events := _nearest_dated(finder, anchor, count, later=later)):
        return Matched(events)
    return Matched([] if anchor.claim.imported else nearest_told(finder, anchor, count, later=later))


def _nearest_dated(finder: Finder, anchor: Event, count: int, *, later: bool) -> list[Event]:
    time = anchor.link.fact.time
    span = times.after(time) if later else times.before(time)
    found = (finder.dated(pattern, count, latest_first=not later) for pattern in _participation(anchor, (), span))
    distinct = {link.fact.id: link.fact for links in found for link in links}
    nearest = sorted(distinct.values(), key=lambda fact: (fact.time, fact.id), reverse=not later)[:count]
    mentions = mentions_of(finder, (linked(finder.vocabulary, fact) for fact in nearest))
    return [best_narrated(event for event in mentions if event.link.fact == fact) for fact in nearest]


def _mention_before_a_gain(finder: Finder, anchor: Event, mentions: list[Event], query: Query) -> Event | None:
    """If no gain follows the best mention, another mention that one does follow. Acts are too common to count."""
    if anchor.link.fact.time or anchor.claim.imported or _gains_of_participants(finder, anchor, query).links:
        return None
    told = (event for event in mentions if not event.claim.imported and not event.link.fact.negated)
    return mention_before_a_gain(finder, told, set(query.consequences) - set(finder.vocabulary.playing(Part.ACT)))


def _gains(finder: Finder, trigger: Event, query: Query) -> Matched:
    """The gains of those who took part in the trigger, and the events right after it, whoever they concern."""
    time, count = trigger.link.fact.time, min(query.window, finder.max_facts)
    if time and (dated := _of_participants(finder, trigger, query.consequences, times.after(time))).links:
        return Matched(mentions_of(finder, dated.links), dated.truncated)
    if trigger.claim.imported:
        return Matched([])
    after, shared = finder.beside(trigger.claim, later=True), _gains_of_participants(finder, trigger, query)
    return Matched(soon_after(finder, trigger, count) + mentions_of(after, shared.links), shared.truncated)


def _gains_of_participants(finder: Finder, trigger: Event, query: Query) -> Found:
    """Those told later in the same document, but for the victim's own."""
    found = _of_participants(finder.beside(trigger.claim, later=True), trigger, query.consequences, Span())
    return Found([link for link in found.links if link.patient != trigger.link.patient], found.truncated)


def _of_participants(finder: Finder, event: Event, relations: tuple[str, ...], span: Span) -> Found:
    found = [finder.facts(pattern) for pattern in _participation(event, relations, span)]
    links = {link.fact.id: linked(finder.vocabulary, link.fact) for one in found for link in one.links}
    return Found(list(links.values()), any(one.truncated for one in found))


def _participation(event: Event, relations: tuple[str, ...], span: Span) -> list[Pattern]:
    participants = [entity for entity in (event.link.agent, event.link.patient) if entity]
    return [Pattern(relations, participants, from_agent, span=span) for from_agent in (True, False)]
