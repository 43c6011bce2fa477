"""The ways to word a clause as a predicate, longest first, for looking up in the vocabulary."""

from collections.abc import Iterator
from dataclasses import dataclass

from cocite_knowledge.extraction.rules.patterns.circumstances import phrases
from cocite_knowledge.extraction.rules.patterns.mood import auxiliaries, clause_of, is_finite, is_past
from cocite_knowledge.extraction.rules.words import Kind, Word
from cocite_text.english.inflection import past_participle, past_tense, stems, third_person
from cocite_text.english.lexicon import ACADEMIC_DEGREES, BE, EVENTS, FUNCTION_WORDS, HAVE, OFFICES, WORKS, word_set

_CAMPAIGNING = stems("serve fight compete")
_ACTING = stems("play portray appear star voice")


@dataclass(frozen=True, slots=True)
class PredicateForm:
    """One way to word a clause, and the phrase that is then its object."""

    predicate: str
    target: Word | None
    is_plain: bool = False
    """Simple enough to stand as a relation that the vocabulary does not list."""


def is_passive(verb: Word) -> bool:
    helpers = [helper.lower for helper in auxiliaries(verb)]
    if verb.tag == "VBG" or (helpers and helpers[-1] in HAVE):
        return False
    if any(each.first("agent") for each in (verb, *_sharing(verb))) or (helpers and helpers[-1] in BE | {"got"}):
        return True
    could_be_past = verb.dep in ("ROOT", "conj") and past_tense(verb.lower) == verb.lower
    return verb.tag == "VBN" and not verb.first("dobj") and not could_be_past


def direct_object(verb: Word) -> Word | None:
    direct = next(reversed(verb.each("dobj")), None)
    # In "crowned Cedric king" the parser sees one long noun.
    name = direct.first("compound") if direct and direct.lower in OFFICES and not direct.first("det") else None
    return name if name and name.kind is Kind.NAME else direct


def active_forms(verb: Word) -> Iterator[PredicateForm]:
    is_inflected = verb.tag in ("VBD", "VBZ", "VBP")
    is_present = verb.tag in ("VB", "VBG") and is_finite(verb) and not is_past(verb)
    if verb.tag == "VBP" and verb.has(word_set("i you"), "nsubj"):  # The claim will have a name in its place.
        head = third_person(verb.lower)
    elif is_inflected or (is_present and verb.tag == "VB"):
        head = verb.lower
    else:
        head = f"is {verb.lower}" if is_present else past_tense(verb.lower, infinitive=verb.tag == "VB")
    head = " ".join([head, *(particle.lower for particle in verb.each("prt"))])
    direct = direct_object(verb) or next(filter(None, map(direct_object, _sharing(verb))), None)
    if direct and direct.lower.replace(".", "").partition(" ")[0] in ACADEMIC_DEGREES:  # "holds a BA in law from"
        colleges = (word.first("pobj") for word in verb.subtree() if word.lower == "from" and word.start > direct.start)
        if college := next(filter(None, colleges), None):
            yield PredicateForm(f"{head} a degree from", college)
            return
    if direct and direct.kind is Kind.PLAIN and direct.tag.startswith("NN"):
        yield from _idioms(f"{head} {_with_article(direct)}", verb, direct)
        if direct.first("compound"):  # "earned a law degree from"
            yield from _idioms(f"{head} a {direct.lower}", verb, direct)
        yield from _shared_owner(head, direct)
    if direct and (direct.kind is Kind.QUANTITY or (direct.kind is Kind.PLAIN and not direct.first("det", "poss"))):
        # "invested $5 million in Pellin", "studied chemistry at Tarnby College"
        amount = " a sum" * (direct.kind is Kind.QUANTITY)
        places = (each for each in (*phrases(verb), *phrases(direct)) if amount or each[0] == "at")
        yield from (PredicateForm(f"{head}{amount} {preposition}", noun) for preposition, noun in places)
    if verb.stem in _ACTING:  # "played a judge in the film Tides"
        inner = (each for noun in (verb, direct, verb.after("as")) if noun for each in phrases(noun))
        works = (noun for preposition, noun in inner if preposition == "in" and is_acted(noun))
        yield from (PredicateForm("acted in", work) for work in works)
    if verb.stem in _CAMPAIGNING:  # "served as a pilot in Norland during the Salt War"
        times = (
            word.first("pobj") for word in verb.subtree() if word.lower in ("in", "during") and clause_of(word) is verb
        )
        yield from (PredicateForm("took part in", war) for war in times if war and _is_event(war))
    for preposition, noun in phrases(verb):
        yield from _prepositional(f"{head} {preposition}", noun, direct)
    if direct:
        yield from (PredicateForm(f"{head} {result.lower}", direct) for result in _results(verb))
        yield PredicateForm(head, direct, is_plain=True)
    else:
        yield from (PredicateForm(head, amount) for amount in verb.each("npadvmod") if amount.kind is Kind.QUANTITY)
    yield PredicateForm(head, None)


def passive_forms(verb: Word) -> Iterator[PredicateForm]:
    helper = next((each.lower for each in auxiliaries(verb) if each.lower in ("is", "are", "was", "were")), "was")
    head = " ".join([helper, verb.lower, *(particle.lower for particle in verb.each("prt"))])
    if agent := _agent(verb) or next(filter(None, map(_agent, _sharing(verb))), None):
        for preposition, noun in phrases(verb):
            yield PredicateForm(f"{head} {preposition} {_with_article(noun)} by", agent)  # "put to death by"
        yield from (PredicateForm(f"{head} {result.lower} by", agent) for result in _results(verb))
        yield PredicateForm(f"{head} by", agent, is_plain=True)
    for preposition, noun in phrases(verb):
        if preposition != "by":
            yield from _prepositional(f"{head} {preposition}", noun, None)
    for further in verb.each("conj"):  # "born and raised in Ghent"
        is_bare = not further.first("nsubj", "nsubjpass")
        if is_bare and all(
            child.dep in ("cc", "conj") for child in verb.children if verb.start < child.start < further.start
        ):
            yield from (
                PredicateForm(f"{head} {prep}", noun) for prep, noun in phrases(further) if prep in ("in", "at")
            )
    yield from (PredicateForm(f"{head} on", date) for date in verb.children if date.kind is Kind.DATE)
    if complement := verb.first("oprd", "dobj"):
        yield PredicateForm(head, complement)
    yield PredicateForm(head, None)


def turned_forms(verb: Word) -> Iterator[PredicateForm]:
    """An active clause as its passive, with no agent."""
    past = (
        verb.lower
        if verb.tag in ("VBD", "VBN")
        else past_tense(verb.lower.removesuffix("s"), infinitive=verb.tag != "VBG")
    )
    head = " ".join(["was", past_participle(past), *(particle.lower for particle in verb.each("prt"))])
    yield from (
        PredicateForm(f"{head} {prep}", noun)
        for prep, noun in phrases(verb)
        if prep in ("to", "as", "after", "in", "for")
    )
    yield PredicateForm(head, None)


def _results(verb: Word) -> list[Word]:
    """What may complete the verb, as "dead" does in "shot Wulfric dead"."""
    return [
        each
        for each in verb.each("oprd", "acomp", "advmod")
        if each.start > verb.start and each.lower not in FUNCTION_WORDS
    ]


def _is_event(noun: Word) -> bool:
    return noun.kind is Kind.NAME and not EVENTS.isdisjoint(noun.lower.split())


def is_acted(noun: Word) -> bool:
    return any(WORKS.get(word.lower) in ("film", "series", "play") for word in (noun, *noun.each("compound", "nmod")))


def _sharing(verb: Word) -> list[Word]:
    """The verbs that say the rest for a bare one: "written and performed by", "wrote and directed"."""
    return [other for other in verb.each("conj") if other.is_verb and other.start - verb.end <= len(", and ")]


def _agent(verb: Word) -> Word | None:
    """The one after "by", even where the parser hung that on a noun between: "slain in battle by Wulfric"."""
    found = [
        verb.after("by"),
        *(noun.after("by") for prep, noun in phrases(verb) if prep in ("in", "on", "at", "with", "as")),
    ]
    agents = [agent for agent in found if agent and agent.kind is not Kind.DATE]
    return next((agent for agent in agents if agent.kind is not Kind.PLAIN), agents[0] if agents else None)


def _idioms(head: str, verb: Word, noun: Word) -> Iterator[PredicateForm]:
    """Wordings that include the verb's object: "laid a curse on Wulfric", "cut off Wulfric's head", "took a vow"."""
    for preposition, target in (*phrases(noun), *phrases(verb)):
        # With "a", and the name straight after it, the object is part of what is said: "signed a treaty with".
        is_plain = noun.has(word_set("a an"), "det") and not noun.first("amod", "compound") and is_finite(verb)
        is_plain = is_plain and target.kind is Kind.NAME and target.start - noun.end <= len(f" {preposition} the ")
        yield from _prepositional(f"{head} {preposition}", target, None, is_plain=is_plain and preposition != "in")
    if owner := noun.first("poss"):
        yield PredicateForm(f"{head} of", owner)
    if (receiver := verb.first("dative", "dobj")) and receiver is not noun:
        yield PredicateForm(f"{head} to", receiver)
    yield PredicateForm(head, None)


def _shared_owner(head: str, first: Word) -> Iterator[PredicateForm]:
    """One owner of several objects: "cut off Wulfric's arms and head"."""
    owner = first.first("poss")
    noun = first.first("conj")
    while owner and noun and not noun.first("poss", "det", "prep"):
        yield PredicateForm(f"{head} the {noun.lower} of", owner)
        noun = noun.first("conj")


def _prepositional(head: str, noun: Word, direct: Word | None, *, is_plain: bool = True) -> Iterator[PredicateForm]:
    if noun.kind is Kind.PLAIN and noun.tag.startswith("NN"):
        longer = f"{head} {_with_article(noun)}"
        if direct is None and (body := noun.after("at", "for")) and head.endswith(" as"):
            yield PredicateForm(f"{head.removesuffix(' as')} at", body)  # "worked as an engineer at Veltra"
        if direct:
            yield PredicateForm(longer, direct)  # "put Wulfric to death"
        elif owner := noun.after("of") or noun.first("poss"):
            yield PredicateForm(f"{longer} of", owner)  # "died at the hands of Wulfric"
        elif verb := clause_of(noun):  # "came into force on 1 July 2005"
            dates = (each for each in (*phrases(verb), *phrases(noun)) if each[1].kind is Kind.DATE)
            yield from (PredicateForm(f"{longer} {preposition}", date) for preposition, date in dates)
    if direct is None:
        yield PredicateForm(
            head, noun, is_plain=is_plain and not head.endswith((" like", " as", " of", " than", " though"))
        )


def _with_article(noun: Word) -> str:
    words = [each.lower for each in noun.each("det", "compound") if each.lower not in ("that", "this")]
    is_definite = noun.first("poss") is not None
    return " ".join([*(["the"] if is_definite else []), *words, noun.lower])
