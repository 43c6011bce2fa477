"""Run every construction over a parsed sentence, and turn what they find into claims."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cocite_knowledge.extraction.extracted import CLEAR, DOUBTFUL, LIKELY, ExtractedClaim, Referent
from cocite_knowledge.extraction.rules.coreference.full_names import FullNames
from cocite_knowledge.extraction.rules.patterns.brackets import read_brackets
from cocite_knowledge.extraction.rules.patterns.circumstances import cause_of, date_of, phrases
from cocite_knowledge.extraction.rules.patterns.clauses import read_verb
from cocite_knowledge.extraction.rules.patterns.copulas import read_copula
from cocite_knowledge.extraction.rules.patterns.event_nouns import read_event
from cocite_knowledge.extraction.rules.patterns.findings import NOBODY, Finding, Scene, in_the_past
from cocite_knowledge.extraction.rules.patterns.kinds import read_age, read_kind, read_owner, read_post
from cocite_knowledge.extraction.rules.patterns.mood import speaker_of
from cocite_knowledge.extraction.rules.patterns.narration import narration_score
from cocite_knowledge.extraction.rules.patterns.places import read_address, read_compound
from cocite_knowledge.extraction.rules.patterns.roles import read_office, read_part, read_role, read_tie
from cocite_knowledge.extraction.rules.prepare.sentences import Sentence
from cocite_knowledge.extraction.rules.words import Kind, Word
from cocite_knowledge.model.name_words import is_demonym
from cocite_knowledge.model.vocabulary import EntityType, Folded, Relation, ValueType
from cocite_text.english.inflection import past_participle
from cocite_text.english.lexicon import ARTICLES, BE, HAVE, PREPOSITIONS
from cocite_text.english.names import is_one_name

_ANYONE = re.compile(r"(?:Any|Every|Some)(?:one|body|thing)")
_CONFIDENCE_BY_GUESSES = (CLEAR, LIKELY, DOUBTFUL)


def claims_of(scene: Scene, full_names: FullNames) -> list[ExtractedClaim]:
    """One claim for each thing that the sentence says, in the order of its words."""
    if any(word.lower in ("?", "|") for word in scene.sentence.words) or _is_headline(scene.sentence):
        return []
    best: dict[tuple[object, ...], ExtractedClaim] = {}
    for word in scene.sentence.words:
        for found in filter(None, (_without_vague_agent(each, scene) for each in _findings(word, scene))):
            for finding in (found, *_companions(found, scene)):
                folded = _fold(finding, scene)
                if claim := _claim(finding, folded, scene, full_names):
                    ends = (claim.object, claim.subject) if folded.inverted else (claim.subject, claim.object)
                    key = (folded.relation, *ends, claim.negated)
                    if key not in best or claim.confidence > best[key].confidence:
                        best[key] = claim
    # "Signed a partnership with" adds nothing to the relation that the vocabulary finds in "partnership".
    listed = {
        claim.position - scene.sentence.passage.offset
        for key, claim in best.items()
        if key[0] in scene.vocabulary.relations
    }
    nouns = {word.lower for word in scene.sentence.words if word.start in listed and word.tag.startswith("NN")}
    kept = (
        c for key, c in best.items() if key[0] in scene.vocabulary.relations or nouns.isdisjoint(c.predicate.split())
    )
    return sorted(kept, key=lambda claim: claim.position)


def _is_headline(sentence: Sentence) -> bool:
    """Where every word has a capital, none shows a name."""
    words = sentence.passage.text[sentence.start : sentence.end].split()
    return (
        len(words) > 4
        and words[-1][-1] != "."
        and all(not word.islower() or word in ARTICLES | PREPOSITIONS | {"and"} for word in words)
    )


def _findings(word: Word, scene: Scene) -> Iterator[Finding]:
    if word.kind is Kind.NAME:
        yield from read_brackets(word, scene)
        yield from read_address(word, scene)
        yield from read_age(word, scene)
        yield from read_post(word, scene)
    if word.kind in (Kind.NAME, Kind.DATE):
        yield from read_owner(word, scene)
    if word.tie:
        yield from read_tie(word, scene)
    elif word.kind is not Kind.PLAIN:
        return
    elif word.value:
        yield from read_compound(word, scene)
    elif word.is_verb and not word.first("det"):
        yield from read_verb(word, scene)
        yield from read_copula(word, scene)
    elif word.tag.startswith("NN") or word.first("det") or word.dep in ("attr", "appos", "oprd"):
        yield from read_kind(word, scene)
        yield from read_role(word, scene)
        yield from read_office(word, scene)
        yield from read_part(word, scene)
        yield from read_event(word, scene)


def _fold(finding: Finding, scene: Scene) -> Folded:
    return scene.vocabulary.fold(finding.predicate, object_is_date=finding.object.type is EntityType.TIME)


def _without_vague_agent(finding: Finding, scene: Scene) -> Finding | None:
    """Where only one can have done a deed, "Hakon's son" may be the very man whose name it would contradict.

    What befell the other party still stands: "was killed".
    """
    folded = _fold(finding, scene)
    relation = scene.vocabulary.relation(folded.relation)
    agent, patient = (finding.object, finding.subject) if folded.inverted else (finding.subject, finding.object)
    if not (agent.is_vague and relation.single_subject and patient.name):
        return finding
    predicate = f"was {past_participle(in_the_past(relation))}"
    befell = scene.relation(predicate)
    is_known = befell is not None and befell.value is ValueType.NONE and not finding.negated
    return replace(finding, subject=patient, predicate=predicate, object=NOBODY) if is_known else None


def _companions(finding: Finding, scene: Scene) -> Iterator[Finding]:
    """The sentence "Lotte Maes founded Acme in Derby in 1990" also says where and when Acme was founded."""
    folded = _fold(finding, scene)
    relation = scene.vocabulary.relation(folded.relation)
    if finding.negated:
        return
    subject, target = (finding.object, finding.subject) if folded.inverted else (finding.subject, finding.object)
    undergoer = target if target.name and relation.object_type is not EntityType.PLACE else subject
    if relation.when and (date := date_of(finding.word)):
        predicate = in_the_past(scene.vocabulary.relation(relation.when))
        yield replace(finding, subject=undergoer, predicate=predicate, object=Referent(date.text, EntityType.TIME))
    if relation.where:
        predicate = in_the_past(scene.vocabulary.relation(relation.where))
        for preposition, noun in phrases(finding.word):
            if preposition == "in" and noun.kind is Kind.NAME and (place := scene.referents.one(noun)):
                yield replace(finding, subject=undergoer, predicate=predicate, object=place)


def _claim(finding: Finding, folded: Folded, scene: Scene, full_names: FullNames) -> ExtractedClaim | None:
    relation = scene.vocabulary.relation(folded.relation)
    types = (relation.subject_type, relation.object_type)
    subject = _typed(finding.subject, types[folded.inverted])
    target = _typed(finding.object, types[not folded.inverted])
    if subject.name == target.name and subject.short_name and target.short_name:
        # In "The Orla Swift is made by Orla", the one is not short for the other after all.
        subject, target = (replace(each, name=each.short_name) for each in (subject, target))
    guesses = finding.guesses + subject.guesses + target.guesses
    guesses -= subject.is_conversing and target.is_conversing  # Both are read off the one speech.
    # A crowd that "killed" someone is seldom meant as a rival to the one who struck the blow.
    agent = target if folded.inverted else subject
    guesses += bool(relation.once and relation.single_subject and agent.type is EntityType.GROUP and target.name)
    if guesses >= len(_CONFIDENCE_BY_GUESSES) or is_one_name(subject.name, target.name):
        return None
    if _names_nobody(subject, scene.sentence) or _names_nobody(target, scene.sentence):
        return None
    # A doubtful claim is worth keeping only if the vocabulary shows that somebody may ask about it.
    is_listed = folded.relation in scene.vocabulary.relations and not relation.is_copula
    if not is_listed and (guesses - scene.referents.is_theme(subject) > 1 or is_demonym(target.name)):
        return None
    for referent in (subject, target):
        if not guesses:
            scene.referents.learn(referent.name, referent.type)
    if relation.object_kinds and relation.object_type is not EntityType.PERSON:
        scene.referents.learn_thing((subject if folded.inverted else target).name)
    sentence, word = scene.sentence, finding.word
    if word.is_verb and not guesses and (speaker := speaker_of(word)):
        # It rests on the speaker's word, which is good for what they did themselves.
        guesses = int({subject.name, target.name}.isdisjoint(each.name for each in scene.referents.all(speaker)))
    offset = sentence.passage.offset
    undergoer = subject if folded.inverted or target.type is EntityType.LITERAL or not target.name else target
    cause = cause_of(word, target, sentence, scene.vocabulary) if word.is_verb else None
    return ExtractedClaim(
        subject=subject.name,
        predicate=finding.predicate,
        object=target.name,
        subject_type=subject.type,
        object_type=target.type,
        negated=finding.negated,
        time=_time(finding, relation),
        confidence=_CONFIDENCE_BY_GUESSES[guesses],
        passage=sentence.passage_index,
        start=offset + (min(cause[0], sentence.start) if cause else sentence.start),
        end=offset + sentence.end,
        position=offset + word.start,
        narration=narration_score(word, undergoer.name, sentence, full_names, guesses)
        if _is_event(finding, relation)
        else 0.0,
        cause=sentence.passage.text[cause[0] : cause[1]] if cause else "",
    )


def _names_nobody(referent: Referent, sentence: Sentence) -> bool:
    """A capital does not make a name of "Anyone", or of "a fellow Norland Liberal"."""
    if _ANYONE.fullmatch(referent.name):
        return True
    text = sentence.passage.text[sentence.start : sentence.end]
    name = re.escape(referent.name)
    described = rf"\b(?:an?|another|fellow) {name}(?:[,.;]| who\b)|[A-Z]\w+, the {name} who\b"
    return (
        referent.name.istitle() and referent.type is not EntityType.LITERAL and re.search(described, text) is not None
    )


def _is_event(finding: Finding, relation: Relation) -> bool:
    """Something that happens at this point of the text, not a role, a quality or a date that is given in passing."""
    word = finding.word
    is_role = finding.predicate.startswith(("is the ", "was formerly ")) or (
        not word.is_verb and finding.predicate.startswith(("is ", "has ", "hails ", "was held "))
    )
    return not (is_role or word.value or word.lower in BE | HAVE or relation.value is ValueType.DATE)


def _typed(referent: Referent, expected: EntityType) -> Referent:
    if expected is EntityType.PLACE and referent.short_name and referent.short_name != referent.name:
        return replace(referent, name=referent.short_name, type=expected)
    return replace(referent, type=expected) if referent.name and referent.type is EntityType.UNKNOWN else referent


def _time(finding: Finding, relation: Relation) -> str:
    # Rival dates of birth must meet as values of one question, which a time in the key would prevent.
    return "" if relation.value is ValueType.DATE else finding.time
