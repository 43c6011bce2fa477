"""Claims that "is" and "has" state: an attribute, a standing figure, or a quality."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cocite_knowledge.extraction.extracted import Referent
from cocite_knowledge.extraction.rules.coreference.subjects import subjects_of
from cocite_knowledge.extraction.rules.patterns.circumstances import period_of, phrases, time_of, value_of
from cocite_knowledge.extraction.rules.patterns.findings import Finding, Scene, Statement
from cocite_knowledge.extraction.rules.patterns.mood import Mood, clause_of, mood_of
from cocite_knowledge.extraction.rules.patterns.roles import noun_phrase
from cocite_knowledge.extraction.rules.words import Kind, Word, kind_at, lower_at
from cocite_knowledge.model.vocabulary import EntityType, ValueType
from cocite_text.english.inflection import stems
from cocite_text.english.lexicon import BE, HAVE, PEOPLE, SETTLEMENTS, word_set

_POSSESSING = stems("report post employ")
_STANDING = stems("stand remain total reach amount set fix")
_CHANGING = stems("rise fall grow drop climb increase decrease raise lower cut reduce extend shorten change move amend")
_INCLINED = stems("likely unlikely sure certain due about able unable ready willing keen eager")
_PRESENT = {"is": "is", "are": "are", "remains": "is", "remain": "are"}
_STRESS = word_set("very completely entirely perfectly highly extremely still")
_CONVERSING = word_set("i me my you")
_LONGEST_LIMIT = 3


def read_copula(verb: Word, scene: Scene) -> Iterator[Finding]:
    if verb.dep in ("aux", "auxpass"):
        return
    if verb.lower in HAVE or verb.stem in _POSSESSING:
        statements = list(_possessed(verb, scene))
    elif verb.lower in BE or verb.stem in _STANDING | _CHANGING:
        statements = list(_attributes(verb, scene)) or list(_qualities(verb, scene))
    else:
        return
    if statements and (mood := mood_of(verb)) is not Mood.ENTERTAINED:
        subject = verb.first("nsubj", "nsubjpass")
        time = time_of(verb) or (time_of(subject) if subject else "") or period_of(verb)
        for holder, predicate, value in statements:
            is_open = scene.relation(predicate) is None and predicate not in BE
            when = "" if value.type is EntityType.TIME else time
            finding = Finding(holder, predicate, value, verb, mood is Mood.DENIED, int(is_open), when)
            yield finding
            yield from _other_times(finding, scene.sentence.words)


def _other_times(first: Finding, words: Sequence[Word]) -> Iterator[Finding]:
    """The rest of "was 48,000 in 2010, 50,000 in 2015 and 52,000 in 2020"."""
    at = next((index for index, word in enumerate(words) if word.text == first.object.name), len(words))
    while _is_dated_amount(words, at) and lower_at(words, at + 3) in (",", "and"):
        at += 4 + (lower_at(words, at + 4) == "and")
        if _is_dated_amount(words, at):
            yield replace(first, object=Referent(words[at].text, EntityType.LITERAL), time=words[at + 2].value)


def _is_dated_amount(words: Sequence[Word], at: int) -> bool:
    return (kind_at(words, at), lower_at(words, at + 1), kind_at(words, at + 2)) == (Kind.QUANTITY, "in", Kind.DATE)


def _attributes(verb: Word, scene: Scene) -> Iterator[Statement]:
    """The value of an attribute: "The N of X is V", "X's N rose to V", "The notice period is V"."""
    noun = verb.first("nsubj", "nsubjpass")
    complement = _complement(verb)
    if noun is None or complement is None or noun.kind is not Kind.PLAIN or not noun.tag.startswith("NN"):
        return
    if noun.lower == "thing" or any(each.lower == "my" for each in noun.subtree()):  # It names nothing for others.
        return
    attribute, amount = noun_phrase(noun), value_of(complement, scene.sentence)
    owner = noun.after("of", "for", "at") or noun.first("poss")
    if inner := owner and owner.kind is Kind.PLAIN and scene.relation(f"{attribute} of {owner.lower}") and owner:
        attribute, owner = f"{attribute} of {inner.lower}", inner.after("of", "at", "in")  # "number of employees"
    relation = scene.relation(attribute)
    if relation and attribute in map(str.lower, relation.roles):
        return
    if owner and (holders := scene.referents.all(owner) or _thing(owner, amount, scene)):
        values = [amount] if amount else scene.referents.all(complement)
        if not values and relation and relation.value is ValueType.TEXT and not complement.first("prep", "relcl"):
            values = [Referent(noun_phrase(complement), EntityType.LITERAL)]
        is_located = complement.head is not verb and amount is None
        if not is_located or (relation and relation.object_type is EntityType.PLACE):
            yield from ((holder, attribute, value) for holder in holders for value in values)
    elif amount and (noun.has(word_set("the"), "det") or _is_for_a_period(owner)) and not noun.first("relcl", "acl"):
        start = min(each.start for each in (noun, *noun.each("compound", "amod", "nmod")) if each.lower != "new")
        place = noun.after("on", "in")
        scope = owner or (place if place and place.kind is not Kind.DATE else None)
        end = scope.extent()[1] if scope else noun.end
        is_specific = start < noun.start or scope is not None
        name = scene.sentence.passage.text[start:end]
        if not scope and (period := verb.after("for")) and period.kind is Kind.PLAIN and _is_for_a_period(period):
            name += f" for {scene.sentence.passage.text[slice(*period.extent())]}"
        yield Referent(name, guesses=0 if is_specific else 2), "stands at", amount


def _is_for_a_period(scope: Word | None) -> bool:
    """A measure that names its period needs no article: "Revenue for the second quarter of 2024"."""
    words = list(scope.subtree()) if scope else []
    return any(word.kind is Kind.DATE for word in words) and not any(word.dep == "conj" for word in words)


def _complement(verb: Word) -> Word | None:
    if verb.stem in _CHANGING:
        origins = (each for phrase in verb.each("prep") if phrase.lower == "from" for each in phrase.subtree())
        return next(filter(None, (each.after("to") for each in (verb, *origins))), None)
    if direct := verb.first("attr", "acomp", "dobj"):
        return direct
    return next((noun for preposition, noun in phrases(verb) if preposition in ("at", "to", "in", "on")), None)


def _thing(noun: Word, amount: Referent | None, scene: Scene) -> list[Referent]:
    """A thing such as "the Mark B valve", as the owner of an amount."""
    name = next((each for each in noun.each("compound", "nmod") if each.kind is Kind.NAME), None)
    return [Referent(scene.sentence.passage.text[name.start : noun.end])] if name and amount else []


def _possessed(verb: Word, scene: Scene) -> Iterator[Statement]:
    """An amount that the subject has: "X has an N of V", "X has 500 employees"."""
    for noun in verb.each("dobj"):
        complement = noun.after("of")
        if complement and (amount := value_of(complement, scene.sentence)):
            yield from ((holder, noun_phrase(noun), amount) for holder in subjects_of(verb, scene))
        counted = "number of employees" if verb.stem == "employ" else f"number of {noun.lower}"
        count = noun.first("nummod")
        if count and scene.relation(counted) and (amount := value_of(count, scene.sentence)):
            yield from ((holder, counted, amount) for holder in subjects_of(verb, scene))


def _qualities(verb: Word, scene: Scene) -> Iterator[Statement]:
    """What follows a copula: "Resin B is toxic", "Ghent is a city in Belgium"."""
    if verb.lower not in BE and verb.stem != "remain":
        return
    for quality in verb.each("acomp", "attr"):
        for preposition, target in phrases(quality):
            predicate = f"{verb.lower} {'a ' * (quality.dep == 'attr')}{quality.lower} {preposition}"
            if quality.lower in SETTLEMENTS and preposition == "in":
                predicate = f"{verb.lower} located in"
            relation = scene.relation(predicate)
            is_role = quality.dep == "attr" and preposition in ("of", "at", "for")
            if relation and not (is_role and (preposition == "of" or quality.lower in relation.roles)):
                targets = scene.referents.all(target)
                yield from ((holder, predicate, each) for holder in subjects_of(verb, scene) for each in targets)
        if (copula := _PRESENT.get(verb.lower)) and not (
            verb.first("prep", "xcomp", "ccomp") or _is_a_remark(verb, scene)
        ):
            for adjective in () if quality.has(word_set("or"), "cc") else (quality, *quality.each("conj")):
                if value := _quality(adjective, scene):
                    yield from ((holder, copula, value) for holder in _bearers(verb, scene))


def _is_a_remark(verb: Word, scene: Scene) -> bool:
    """A quality that is given in passing, or in conversation, is seldom more than an opinion."""
    is_conversing = any(word.lower in _CONVERSING for word in scene.sentence.words)
    return is_conversing or verb.dep == "advcl" or verb.has(word_set("which"), "nsubj") or bool(verb.first("advcl"))


def _quality(adjective: Word, scene: Scene) -> Referent | None:
    """An adjective, with what limits it: "safe for children" is not "safe"."""
    limits = [child for child in adjective.children if child.dep not in ("cc", "conj", "punct")]
    limits = [child for child in limits if child.lower not in _STRESS or _is_denied(adjective)]
    if adjective.tag != "JJ" or adjective.has(word_set("or"), "cc") or len(limits) > 1:
        return None
    if not limits:
        return Referent(adjective.text, EntityType.LITERAL)
    words = list(limits[0].subtree())
    if limits[0].dep == "prep" and not limits[0].first("pobj", "pcomp"):
        return None
    if limits[0].lower != "for" and limits[0].dep != "xcomp":
        return None
    is_short = len(words) <= _LONGEST_LIMIT and not any(word.tag.startswith("PRP") for word in words)
    text = scene.sentence.passage.text[adjective.start : limits[0].extent()[1]]
    return Referent(text, EntityType.LITERAL) if is_short and adjective.stem not in _INCLINED else None


def _is_denied(adjective: Word) -> bool:
    """What is "not entirely safe" may be safe enough."""
    verb = clause_of(adjective)
    return verb is not None and mood_of(verb) is Mood.DENIED


def _bearers(verb: Word, scene: Scene) -> list[Referent]:
    """Those named outright, or a thing such as "the river water"."""
    if verb.has(word_set("that"), "nsubj"):  # "The ports that are open" says only which ones are meant.
        return []
    if named := subjects_of(verb, scene):
        return [holder for holder in named if not holder.guesses]
    noun = verb.first("nsubj")
    if noun is None or noun.kind is not Kind.PLAIN or not noun.tag.startswith("NN") or noun.lower in PEOPLE:
        return []
    if not noun.has(word_set("the"), "det") or noun.first("relcl", "acl", "prep", "conj", "appos"):
        return []
    start = min(each.start for each in (noun, *noun.each("compound", "amod", "nmod")))
    # Two documents that say "the vaccine" may well mean two vaccines.
    return [Referent(scene.sentence.passage.text[start : noun.end], guesses=1 if start < noun.start else 2)]
