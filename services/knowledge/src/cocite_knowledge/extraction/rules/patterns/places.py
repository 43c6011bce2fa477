"""Claims that names make side by side: "Tarnby, Norland", "Orr College in Tarnby", "Tarnby-based Orla"."""

from collections.abc import Iterator, Sequence

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.patterns.findings import Finding, Scene
from cocite_knowledge.extraction.rules.patterns.roles import holders_of
from cocite_knowledge.extraction.rules.words import Kind, Word, kind_at, lower_at
from cocite_knowledge.model.name_words import is_country, is_demonym
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.lexicon import BANDS, EVENTS, POSTS, SETTLEMENTS, SITES, word_set
from cocite_text.english.names import surname
from cocite_text.english.personal_names import personal_name

_AT = word_set("in at near")
_BEFORE_AN_ADDRESS = word_set("in near from")


def read_address(name: Word, scene: Scene) -> Iterator[Finding]:
    words = scene.sentence.words
    at = words.index(name)
    outer = at + 2 + (lower_at(words, at + 2) == "the")
    if kind_at(words, outer) is Kind.NAME and lower_at(words, at + 1) == "of":
        yield from _affiliation(name, words[outer], scene, has_article=outer > at + 2)
    if lower_at(words, at + 1) == "of" and (band := words[at + 1].first("pobj")) and band.lower in BANDS:
        yield from _membership(name, band, scene)
    if kind_at(words, outer) is not Kind.NAME or not all(_may_be_place(words[i], scene) for i in (at, outer)):
        return
    after = words[outer + 1] if outer + 1 < len(words) else None
    if _is_event(words[outer]) or (after and (after.lower == "'s" or after.tag.startswith(("NN", "JJ", "CD")))):
        return
    link = lower_at(words, at + 1)
    if link == "in" and _is_event(name):
        predicate = "was held in"
    elif (link == "in" and _is_site(words, at)) or (link == "," and _is_address(words, at, outer)):
        predicate = "is located in"
    else:
        return
    inner = Referent(name.value, name.type)
    yield Finding(inner, predicate, Referent(words[outer].value, EntityType.PLACE), words[at + 1], guesses=1)


def read_compound(word: Word, scene: Scene) -> Iterator[Finding]:
    """A name joined to a participle: "Derby-based Inkwell Press", "Orla, a Veltra-owned yard"."""
    other, participle = word.value, word.lower.rpartition("-")[2]
    is_place = scene.relation(f"is {participle} in") is not None and participle != "led"
    predicate = f"{'was' if participle == 'born' else 'is'} {participle} {'in' if is_place else 'by'}"
    words = scene.sentence.words
    at = words.index(word)
    if at and words[at - 1].kind is Kind.NAME and words[at - 1].end + 1 == word.start:  # "New York-based"
        other = f"{words[at - 1].value} {other}"
    if (head := word.head) is None or (head.kind is Kind.NAME and head.dep in ("compound", "nmod")):
        return
    found = scene.referents.one(head) if head.kind is Kind.NAME else None
    for holder in [found] if found else holders_of(head, scene)[0]:
        yield Finding(holder, predicate, Referent(other), word, guesses=1)


def _affiliation(name: Word, body: Word, scene: Scene, *, has_article: bool) -> Iterator[Finding]:
    """A full name and a body: "Ida Vane of the Tarnby Rovers"."""
    is_body = body.type is EntityType.ORGANIZATION or (has_article and not is_country(body.value))
    is_person = (
        surname(name.value) is not None
        and name.type in (EntityType.PERSON, EntityType.UNKNOWN)
        and not name.first("det")
        and name.dep != "dobj"
    )
    if is_body and is_person and (holder := scene.referents.one(name)) and (found := scene.referents.one(body)):
        yield Finding(holder, "is affiliated with", found, name, guesses=1)
    elif has_article and _is_a_unit(name, body) and (found := scene.referents.one(body)):
        yield Finding(Referent(name.value, name.type), "is the part of", found, name, guesses=1)


def _is_a_unit(name: Word, body: Word) -> bool:
    """As in "the Tarnby Rovers of the Norland League", and not "the Deputy Chairman of the Norland League"."""
    is_office = " " not in name.value or bool(name.title) or name.lower.split()[-1] in POSTS
    return body.type is EntityType.ORGANIZATION and name.has(word_set("the"), "det") and not is_office


def _membership(name: Word, band: Word, scene: Scene) -> Iterator[Finding]:
    """As in "Ida Vane of the pop group Orla"."""
    if (member := scene.referents.one(name)) and band.first("appos") and (found := scene.referents.one(band)):
        yield Finding(member, "is the member of", found, name, guesses=1)


def _may_be_place(word: Word, scene: Scene) -> bool:
    is_person = scene.referents.is_person(scene.referents.one(word) or Referent(""))
    is_person = is_person or any(len(part) == 1 for name in [personal_name(word.value)] if name for part in name.middle)
    return not (
        is_person or word.value[-1].isdigit() or word.type is EntityType.GROUP or word.tie or is_demonym(word.value)
    )


def _is_event(name: Word) -> bool:
    return not EVENTS.isdisjoint(name.lower.split())


def _preposition(words: Sequence[Word], at: int) -> str:
    return lower_at(words, at - 1 - (lower_at(words, at - 1) == "the"))


def _is_site(words: Sequence[Word], at: int) -> bool:
    name = words[at]
    return name.type is EntityType.PLACE or not SITES.isdisjoint(name.lower.split()) or _preposition(words, at) in _AT


def _is_address(words: Sequence[Word], at: int, outer: int) -> bool:
    """Not a list, nor "In Tarnby, Orla opened a yard"."""
    first, last = at, outer
    while lower_at(words, first - 1) == "," and kind_at(words, first - 2) is Kind.NAME:
        first -= 2
    while lower_at(words, last + 1) == "," and kind_at(words, last + 2) is Kind.NAME:
        last += 2
    joint = last + 1 + (lower_at(words, last + 1) == ",")
    is_list = lower_at(words, joint) in ("and", "or") and Kind.NAME in (kind_at(words, joint + n) for n in (1, 2))
    is_subject = words[outer].dep.startswith("nsubj") or (
        outer == last and any(w.is_verb for w in words[last + 1 :][:1])
    )
    is_opened = _preposition(words, first) in _BEFORE_AN_ADDRESS or lower_at(words, first - 2) in SETTLEMENTS
    is_known = is_country(words[last].value) and not is_country(words[first].value)
    return (is_opened or is_known) and not (is_list or is_subject or is_country(words[at].value)) and outer == at + 2
