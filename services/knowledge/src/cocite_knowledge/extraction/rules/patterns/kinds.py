"""Claims that a description makes of a name: "a village in Norland", "the 1975 album Tides", "Senator Dana Voss"."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.coreference.subjects import subjects_of
from cocite_knowledge.extraction.rules.coreference.theme import is_calling, is_thing
from cocite_knowledge.extraction.rules.patterns.findings import Finding, Scene, dated
from cocite_knowledge.extraction.rules.patterns.mood import Mood, clause_of, mood_of
from cocite_knowledge.extraction.rules.patterns.roles import holders_of, noun_phrase, role_predicate
from cocite_knowledge.extraction.rules.words import Kind, Word, kind_at, lower_at
from cocite_knowledge.model.name_words import is_demonym
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.cues import UNREAL
from cocite_text.english.inflection import singular
from cocite_text.english.lexicon import (
    ABBREVIATED_TITLES,
    BANDS,
    BE,
    EVENTS,
    FIRMS,
    FORMER,
    KIN,
    NOT_THE_HOLDER,
    PEOPLE,
    POSSESSIVES,
    POSTS,
    WORKS,
    word_set,
)
from cocite_text.english.names import surname

_LINKS = word_set("of at for from in on near by")
_EMPTY = word_set(
    "one kind sort type lot bit example thing way case result matter number name title term word reference"
)
_IN_A_LIST = word_set(", and such as including")
_LONGEST_DESCRIPTION = 8


def read_kind(noun: Word, scene: Scene) -> Iterator[Finding]:
    """A noun that says what a name is: after "is", in apposition, or straight before it."""
    words = scene.sentence.words
    at = words.index(noun)
    holders, verb = holders_of(noun, scene)
    if titles := _titles_after(words, at):
        yield from _read_titles(noun, titles, scene)
        return
    if noun.lower in WORKS and kind_at(words, at + 1) is Kind.NAME:
        holders, verb = scene.referents.all(words[at + 1])[:1], None
    elif noun.dep in ("compound", "nmod") and kind_at(words, at + 1) is not Kind.NAME:
        return
    is_stated = verb is None or (verb.lower in BE and mood_of(verb) is Mood.AFFIRMED)
    if len(holders) != 1 or noun.is_capitalised or noun.tag != "NN" or not is_stated or noun.has(UNREAL):
        return
    [holder], before = holders, _modifiers(words, at)
    scene.referents.learn_kind(holder, noun)
    if noun.lower in _EMPTY or holder.type is EntityType.GROUP:
        return
    is_person = scene.referents.is_person(holder) or (noun.lower in POSTS and _may_be_person(holder))
    is_person = is_person and not is_thing(noun.lower)
    said = [*_by_modifiers(noun, before, scene, is_person=is_person), *_by_phrases(noun, scene, is_person=is_person)]
    # Only "is", a work or a person's calling makes it sure enough that the noun describes the name.
    is_sure = verb is not None or noun.lower in WORKS or (is_calling(noun.lower) and _may_be_person(holder))
    for predicate, target in said:
        is_listed = scene.relation(predicate, target.type) is not None
        if verb and verb.lower == "was" and not is_listed:
            predicate = predicate.replace("is ", "was ", 1)
        if is_listed or is_sure:
            yield Finding(holder, predicate, target, noun, guesses=int(not is_listed))


def _titles_after(words: Sequence[Word], at: int) -> list[Word]:
    """The works that a plural introduces: "her novels Tides, Salt and Kelp", "such films as Tides"."""
    if words[at].lower in WORKS or singular(words[at].lower) not in WORKS:
        return []
    run = list(takewhile(lambda word: word.kind is Kind.NAME or word.lower in _IN_A_LIST, words[at + 1 :]))
    names = [word for word in run if word.kind is Kind.NAME]
    return [] if any(name.dep.startswith("nsubj") for name in names) else names


def _read_titles(noun: Word, titles: Sequence[Word], scene: Scene) -> Iterator[Finding]:
    words = scene.sentence.words
    if maker := _maker(noun, _modifiers(words, words.index(noun)), scene):
        works = filter(None, map(scene.referents.one, titles))
        yield from (Finding(work, _by(noun, scene), maker, noun, guesses=1) for work in works)


def _may_be_person(holder: Referent) -> bool:
    is_shaped = holder.type is EntityType.UNKNOWN and holder.name.istitle() and surname(holder.name) is not None
    return holder.type is EntityType.PERSON or is_shaped


def read_post(name: Word, scene: Scene) -> Iterator[Finding]:
    """An office that was written before a name. The words before the office may say of what: "Norland Gov."."""
    words = scene.sentence.words
    if not name.post:  # An office that the vocabulary lists is a word of its own, or has become a tie.
        at = words.index(name)
        role = name.tie.role if name.tie else lower_at(words, at - 1)
        if role in POSTS and lower_at(words, at - 2) not in NOT_THE_HOLDER and (holder := scene.referents.one(name)):
            scene.referents.learn_post(holder, role)
        return
    post = [
        ABBREVIATED_TITLES.get(word.lower().rstrip("."), word).capitalize()
        if word[-1] == "." and word.count(".") == 1
        else word
        for word in name.post.split()
    ]
    has_ended = lower_at(words, words.index(name) - 1) in FORMER or post[0].lower() in FORMER
    post = post[post[0].lower() in FORMER :]
    if (holder := scene.referents.one(name)) is None or not post:
        return
    if name is words[0] and len(post) > 2 and post[0].endswith(("al", "ed", "ing", "ous")):
        post = post[1:]  # An adjective, which has its capital from opening the sentence.
    body, role = " ".join(post[:-1]), post[-1].lower()
    if not has_ended and NOT_THE_HOLDER.isdisjoint(body.lower().split()):
        scene.referents.learn_post(holder, role)
    is_of_body = body and not is_demonym(body) and NOT_THE_HOLDER.isdisjoint(body.lower().split())
    if is_of_body and (relation := scene.relation(f"is the {role} of")) and relation.single_subject:
        yield Finding(holder, role_predicate(role, has_ended=has_ended), Referent(body), name)
    else:
        predicate = "formerly held the office of" if has_ended else "holds the office of"
        yield Finding(holder, predicate, Referent(" ".join(post), EntityType.LITERAL), name)


def read_age(name: Word, scene: Scene) -> Iterator[Finding]:
    """A number between commas after a person's name."""
    words = scene.sentence.words
    at = words.index(name)
    age = lower_at(words, at + 2)
    is_set_off = (lower_at(words, at + 1), lower_at(words, at + 3)) == (",", ",") and kind_at(
        words, at + 4
    ) is not Kind.QUANTITY
    if (
        is_set_off
        and lower_at(words, at - 1) != "of"  # "Dana Voss of New Tarnby, 66,"
        and age.isdigit()
        and len(age) < 3
        and (holder := scene.referents.one(name))
        and _may_be_person(holder)
    ):
        yield Finding(holder, "is aged", Referent(age, EntityType.LITERAL), name, guesses=1)


def read_owner(owner: Word, scene: Scene) -> Iterator[Finding]:
    """A year or a maker that owns a title: "1975's Tides", 'Ida Vane's "Tides"', "Orla's 1975 Tides"."""
    words = scene.sentence.words
    at = words.index(owner)
    if lower_at(words, at + 1) != "'s" or at + 2 >= len(words):
        return
    date = owner if owner.is_year else words[at + 2] if words[at + 2].is_year else None
    title = at + 2 + (date is not None and date is not owner)
    if kind_at(words, title) is not Kind.NAME or not (date or (words[title].quoted and not owner.quoted)):
        return
    work = scene.referents.one(words[title])
    if work is None or scene.referents.is_person(work) or not EVENTS.isdisjoint(work.name.lower().split()):
        return
    if date:
        yield Finding(work, "was released in", dated(date), owner, guesses=1)
    if owner.kind is Kind.NAME and (maker := scene.referents.one(owner)):
        yield Finding(work, "is a work by", maker, owner, guesses=1)


def _modifiers(words: Sequence[Word], at: int) -> Sequence[Word]:
    """The words before a noun, back to its article. By their order, since the parser hangs them almost anywhere."""
    start = at
    while start and at - start < _LONGEST_DESCRIPTION:
        word = words[start - 1]
        is_joint = (
            word.lower in ("and", "/", "&")
            and start > 1
            and words[start - 2].tag in ("JJ", "NNP")
            and words[start].tag in ("JJ", "NNP")
        )
        if not (
            word.kind is not Kind.PLAIN
            or word.lower == "'s"
            or word.tag.startswith(("NN", "JJ"))
            or word.dep in ("amod", "compound")
            or is_joint
        ):
            break
        start -= 1
    return words[start:at]


def _by_modifiers(
    noun: Word, before: Sequence[Word], scene: Scene, *, is_person: bool
) -> Iterator[tuple[str, Referent]]:
    owner = _possessive_in(before)
    own = before[owner:]
    if is_person:
        yield from (
            ("has the nationality", Referent(word.text, EntityType.LITERAL))
            for word in own[:2]
            if is_demonym(word.text) and noun.lower not in KIN and not owner
        )
    if noun.lower not in WORKS:
        # "Orla engineer Ida Vane", where the vocabulary lists no such role. After an adjective a name only describes.
        body = before[owner - 1] if owner else next((word for word in own[:1] if word.kind is Kind.NAME), None)
        is_listed = scene.relation(f"is the {noun.lower} of") is not None
        if (
            body
            and not is_listed
            and not noun.first("prep")
            and not noun.has(FORMER)
            and not is_demonym(body.text)
            and (found := scene.referents.one(body))
        ):
            yield f"is {_a(noun_phrase(noun))} of", found
        return
    yield from (("was released in", dated(word)) for word in own if word.is_year)
    if maker := _maker(noun, before, scene):
        yield _by(noun, scene), maker
    for word in own:
        if word.kind is Kind.NAME and not is_demonym(word.text) and (source := scene.referents.one(word)):
            yield f"is {_a(noun.lower)} from", source


def _possessive_in(before: Sequence[Word]) -> int:
    """The index of the last "'s" after a name, or 0."""
    marks = (at for at, word in enumerate(before) if word.lower == "'s" and at and before[at - 1].kind is Kind.NAME)
    return max(marks, default=0)


def _maker(noun: Word, before: Sequence[Word], scene: Scene) -> Referent | None:
    """Whose work it is. In "The band released its first album", that is the subject."""
    if owner := _possessive_in(before):
        return scene.referents.one(before[owner - 1])
    pronoun, verb = noun.first("poss"), clause_of(noun)
    if pronoun and pronoun.lower in BANDS:
        return scene.referents.one(pronoun)
    if pronoun is None or pronoun.lower not in POSSESSIVES:
        return None
    subjects = subjects_of(verb, scene) if verb and noun.dep == "dobj" else []
    return subjects[0] if len(subjects) == 1 else scene.referents.one(pronoun)


def _by_phrases(noun: Word, scene: Scene, *, is_person: bool) -> Iterator[tuple[str, Referent]]:
    role = noun_phrase(noun)
    for phrase in noun.each("prep", "agent"):
        link, target = phrase.lower, phrase.first("pobj")
        if link not in _LINKS or target is None or noun.has(FORMER) or noun.dep == "nsubj":
            continue
        if link == "of" and any(noun.start < other.start < phrase.start for other in noun.each("conj")):
            continue  # It may belong only to the later noun: "a doctor and head of the clinic".
        if link in ("of", "at", "for") and any(scene.relation(f"is the {each} of") for each in (role, noun.lower)):
            continue  # A role, which is read as one.
        if link == "by":
            predicate = _by(noun, scene) if noun.lower in WORKS else ""
        elif link == "from" and noun.lower in WORKS and target.lower in WORKS:
            predicate = "is the part of"
        elif link == "from" and (is_person or noun.lower in BANDS | FIRMS):
            predicate = "hails from"
        elif (
            link in ("in", "on")
            and not (is_person or noun.lower in WORKS or noun.lower in PEOPLE)
            and noun.dep == "attr"
            and not noun.first("poss")
        ):
            predicate = "is located in"
        else:
            predicate = f"is {_a(role)} {link}" if " " not in role or link != "in" else ""
        for other in scene.referents.all(target) if predicate and target.tag != "PRP" else ():
            if predicate != "is located in" or EVENTS.isdisjoint(other.name.lower().split()):
                yield predicate, other


def _by(noun: Word, scene: Scene) -> str:
    """The vocabulary says what it is to make each kind of work."""
    own = f"is {_a(WORKS.get(noun.lower) or WORKS[singular(noun.lower)])} by"
    return own if scene.relation(own) else "is a work by"


def _a(noun: str) -> str:
    return f"{'an' if re.match('[aeio]|u[^ns]', noun) else 'a'} {noun}"
