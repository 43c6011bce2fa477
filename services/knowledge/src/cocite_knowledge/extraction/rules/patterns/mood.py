"""Whether a sentence says that something is so, says that it is not, or only entertains it."""

from enum import Enum, auto

from cocite_knowledge.extraction.rules.words import Kind, Word
from cocite_text.english.cues import (
    BELIEVING,
    CONDITIONS,
    DOUBTING_ADVERBS,
    HEARSAY_ADVERBS,
    INTENDING,
    SAYING,
    UNCONFIRMED,
)
from cocite_text.english.inflection import stems
from cocite_text.english.lexicon import HAVE, MODALS, NEGATIVE_ADVERBS, word_set

_MODALS = MODALS | word_set("ca wo 'll 'd ought cannot")
_CONDITIONS = CONDITIONS | word_set("provided providing")
_HEDGES = HEARSAY_ADVERBS | DOUBTING_ADVERBS | word_set("likely almost nearly virtually hardly")
# What follows these is thought, wished or merely put about.
_UNCOMMITTED = BELIEVING | INTENDING | stems(
    "consider regard deem doubt wonder ask enquire inquire suggest imply deny dispute lie pray predict foretell "
    "prophesy fear worry warn demand request urge order command let make seem appear feel accuse ensure "
    "decide require recommend ordain destine possible likely unlikely unclear false untrue uncertain"
)  # fmt: skip
_HEARSAY = stems("rumour rumor speculation allegation claim gossip legend myth dream theory belief hope fear plan")
_UNCONFIRMED = UNCONFIRMED | {"false"}
_REPORTS = SAYING | stems("reveal disclose")
_KNOWN = stems("fact news announcement confirmation")
_ACHIEVING = stems("manage proceed happen cause")
_PERCEIVING = stems("see behold hear find watch witness learn know")
_ADMITTING = stems("admit acknowledge")
_DONE_BY = word_set("after by since before")
_NO_PROVISO = word_set("until till like as")
"""What these open is unreal, but the clause that it hangs on is not: "he fell as if struck"."""
_AS = word_set("as")
_EXCLUSIVES = word_set("only just merely")


class Mood(Enum):
    AFFIRMED = auto()
    DENIED = auto()
    ENTERTAINED = auto()


def mood_of(verb: Word) -> Mood:
    if _is_entertained(verb):
        return Mood.ENTERTAINED
    if not _is_negated(verb):
        return Mood.AFFIRMED
    # "Did not arrive until May", "not when he could" and "not because of her" deny only a part of the clause.
    is_partial = verb.has(word_set("until till because"), "prep") or verb.has(word_set("yet"), "advmod")
    is_partial = is_partial or any(clause.has(word_set("when")) for clause in verb.each("advcl"))
    return Mood.ENTERTAINED if is_partial else Mood.DENIED


def is_declaration(verb: Word) -> bool:
    """A plain "I will ...", under no doubt, condition or denial."""
    helpers = [helper.lower for helper in auxiliaries(verb)]
    if not verb.has(word_set("i"), "nsubj") or helpers not in (["will"], ["shall"], ["'ll"]) or _is_negated(verb):
        return False
    is_conditional = any(map(_is_condition, (verb, *verb.each("advcl")))) or verb.has(_HEDGES, "advmod")
    return not is_conditional and not (verb.dep == "ccomp" and verb.head and _is_doubted_by(verb, verb.head))


def speaker_of(verb: Word) -> Word | None:
    """Who reports it, in "Ida Vane said that ..."."""
    while verb.dep == "conj" and verb.head:
        verb = verb.head
    is_reported = verb.dep == "ccomp" and verb.head and verb.head.stem in _REPORTS and not verb.quoted
    return verb.head.first("nsubj") if is_reported and verb.head else None


def is_comparison(verb: Word) -> bool:
    """An event in a comparison: "fought as Brenna had fought Wulfric". It is taken for granted, not reported."""
    while verb.dep == "conj" and verb.head and not verb.first("mark"):
        verb = verb.head
    mark = verb.first("mark")
    return mark is not None and mark.lower == "as" and (verb.has(HAVE, "aux") or _is_stressed(verb, mark))


def _is_stressed(verb: Word, mark: Word) -> bool:
    return any(each.lower in ("even", "just") and each.end < mark.end for each in (*verb.children, *mark.children))


def auxiliaries(verb: Word) -> list[Word]:
    """Its own, or those that it shares with the verb before: "was seized and killed"."""
    own = verb.each("aux", "auxpass")
    return auxiliaries(verb.head) if not own and verb.head and _shares_auxiliaries(verb) else own


def is_finite(verb: Word) -> bool:
    first = next(iter(auxiliaries(verb)), verb)
    return first.tag in ("VBD", "VBZ", "VBP", "MD")


def is_past(verb: Word) -> bool:
    helpers = auxiliaries(verb)
    return (helpers or [verb])[0].tag == "VBD" or any(helper.lower in HAVE for helper in helpers)


def clause_of(word: Word) -> Word | None:
    """The nearest verb above a word."""
    above = word.head
    while above and not above.is_verb:
        above = above.head
    return above


def _shares_auxiliaries(verb: Word) -> bool:
    head = verb.head
    if verb.dep != "conj" or head is None or not head.is_verb or verb.first("nsubj", "nsubjpass"):
        return False
    # "was born in Ghent and founded Acme": the second verb has an object, so it is not passive.
    is_passive = head.first("auxpass") is not None
    return not (is_passive and verb.first("dobj")) and (verb.tag == head.tag or head.tag == "VBN" != verb.tag)


def _is_negated(verb: Word) -> bool:
    if verb.dep == "xcomp" and verb.head:
        return _is_negated(verb.head) != (verb.head.stem == "fail")
    for child in verb.children:
        is_adverb = child.dep in ("neg", "advmod") and not _opens_not_only(child, verb)
        if is_adverb and (child.lower in NEGATIVE_ADVERBS or (child.lower == "longer" and child.has(word_set("no")))):
            return True
        if child.dep in ("nsubj", "nsubjpass", "dobj") and child.has(word_set("neither"), "preconj", "det"):
            return True
    head = verb.head
    if verb.dep == "conj" and head and not verb.first("nsubj", "nsubjpass"):
        return head.has(word_set("nor"), "cc") or (head.has(word_set("or"), "cc") and _is_negated(head))
    return verb.has(word_set("neither"), "preconj") or (verb.has(word_set("nor"), "cc") and verb.dep == "ROOT")


def _opens_not_only(word: Word, verb: Word) -> bool:
    return any(each.lower in _EXCLUSIVES and each.start == word.end + 1 for each in (*verb.children, *word.children))


def _is_entertained(verb: Word) -> bool:
    return _is_unreal(verb) or _follows_like_or_if(verb) or _is_in_unreal_scope(verb)


def _is_unreal(verb: Word) -> bool:
    """By its own words, wherever it stands."""
    helpers = auxiliaries(verb)
    if any(helper.lower in _MODALS for helper in helpers) or verb.has(_HEDGES, "advmod") or _is_condition(verb):
        return True
    if verb.tag == "VBN" and not helpers and (verb.has(_AS) or (verb.head is not None and verb.head.lower == "as")):
        return True  # "regarded him as slain"
    if verb.tag == "VB" and not helpers and verb.dep not in ("xcomp", "conj"):
        return True  # an order, or a subjunctive
    is_order = (verb.tag == "VBP" and verb.dep != "conj") or verb.has(word_set("do"), "aux")
    subject = verb.first("nsubj", "nsubjpass", "expl")
    if is_order and (subject is None or any(helper.start < subject.start for helper in helpers)):
        return True
    if any(_is_condition(clause) for clause in verb.each("advcl") if not clause.has(_NO_PROVISO)):
        return True
    sources = (source for prep in verb.each("prep") if prep.lower in ("according", "in") for source in prep.subtree())
    if any(source.stem in _HEARSAY or source.has(_UNCONFIRMED) for source in sources if source.dep == "pobj"):
        return True
    return any(aside.stem in _UNCOMMITTED for aside in verb.each("parataxis"))


def _is_condition(verb: Word) -> bool:
    marks = {child.lower for child in verb.each("mark", "advmod", "prep")}
    if not marks.isdisjoint(_CONDITIONS) or {"as", "though"} <= marks or "like" in _marks(verb):
        return True
    if not _marks(verb).isdisjoint({"until", "till"}) and not is_past(verb):
        return True
    subject, helper = verb.first("nsubj", "nsubjpass"), verb.first("aux", "auxpass")
    is_inverted = subject is not None and helper is not None and helper.start < subject.start
    return is_inverted and helper is not None and helper.lower in ("had", "were") and verb.dep != "ROOT"


def _marks(verb: Word) -> set[str]:
    return {child.lower for child in verb.each("mark")}


def _is_in_unreal_scope(verb: Word) -> bool:
    head = verb.head
    if head is None:
        return False
    if any(helper.lower == "to" for helper in auxiliaries(verb)) and verb.dep != "conj":
        is_achieved = head.stem in _ACHIEVING | {"fail"} or (head.stem == "go" and head.has(word_set("on")))
        return not is_achieved or _is_entertained(head) or (verb.dep != "xcomp" and _is_negated(head))
    if is_past(verb) and verb.dep in ("ccomp", "pcomp") and verb.has(word_set("why"), "advmod"):
        return False  # To ask why something happened is to grant that it did.
    match verb.dep:
        case "conj" if head.is_verb:
            stands_alone = verb.first("nsubj", "nsubjpass") and is_past(verb)
            return _is_in_unreal_scope(head) or _is_condition(head) or (not stands_alone and _is_unreal(head))
        case "ccomp":
            return _is_doubted_by(verb, head)
        case "xcomp" | "oprd":
            is_added = verb.tag == "VBN" and verb.first("agent") and head.stem not in _UNCOMMITTED
            return not (is_added or head.stem in _PERCEIVING | _ADMITTING) or _is_entertained(head)
        case "pcomp":
            return _is_unreal_gerund(verb, head)
        case "acl" | "relcl" | "appos" if "that" in _marks(verb):
            return head.stem not in _KNOWN
        case "relcl":
            return not is_past(verb) and _is_compared(head)
        case "acl" | "amod":
            above = clause_of(head)
            is_general = not verb.first("agent") or (head.kind is Kind.PLAIN and head.dep == "attr")
            return _is_compared(head) or (above is not None and is_general and _doubts(above))
        case "advcl" if is_finite(verb) and is_past(verb):
            return _is_condition(head) or _is_in_unreal_scope(head)
        case "csubj" | "csubjpass" | "nsubj" | "dobj" | "pobj":
            return not is_finite(verb) or _is_entertained(head)
    return head.is_verb and _is_entertained(head)


def _doubts(verb: Word) -> bool:
    return verb.stem in _UNCOMMITTED or _is_entertained(verb)


def _is_doubted_by(verb: Word, head: Word) -> bool:
    if head.stem == "show" and verb.tag == "VBG":  # "Polls show her winning"
        return True
    if head.stem in _UNCOMMITTED or any(
        quality.stem in _UNCOMMITTED | _HEARSAY for quality in head.each("acomp", "attr")
    ):
        return True
    subject = head.first("nsubj", "nsubjpass", "expl")
    if subject and (subject.stem in _HEARSAY or (head.stem in _REPORTS and _is_vague(subject, head))):
        return True
    if not head.is_verb:
        return head.stem not in _KNOWN
    if verb.start < head.start and not _marks(verb) and is_finite(verb):
        return False  # two clauses side by side
    return _is_negated(head) or _is_entertained(head)


def _is_vague(source: Word, verb: Word) -> bool:
    """Whether nobody in particular is the source: "Some say", "it is said", "unconfirmed reports say"."""
    is_nobody = source.lower in ("some", "they", "people") or (
        source.lower == "it" and verb.first("auxpass") is not None
    )
    return is_nobody or source.has(_UNCONFIRMED)


def _is_unreal_gerund(verb: Word, preposition: Word) -> bool:
    above = clause_of(preposition)
    if above is None or _is_entertained(above) or above.stem in _UNCOMMITTED:
        return True
    if preposition.lower in ("on", "upon"):  # "On hearing it, she left", but "she was bent on leaving"
        return preposition.start > above.start
    if preposition.lower == "in":
        return above.stem != "succeed"
    return preposition.lower == "without" or not (preposition.lower in _DONE_BY or verb.has(HAVE, "aux"))


def _is_compared(noun: Word) -> bool:
    while noun.dep in ("conj", "appos") and noun.head:
        noun = noun.head
    above = noun.head
    if above and above.lower == "to" and above.head:
        above = above.head
    return above is not None and (above.lower in ("like", "as") or above.stem == "resembl")


def _follows_like_or_if(verb: Word) -> bool:
    """By word order, since the parser hangs the participle in "fought like Thor slaying giants" almost anywhere."""
    if is_finite(verb):
        return False
    root = verb
    while root.head:
        root = root.head
    earlier = sorted((word for word in root.subtree() if word.start < verb.start), key=lambda word: -word.start)
    if any(word.lower in ("if", "unless") for word in earlier):
        return True
    for word in earlier:
        if word.lower in ("like", "resembling", "resembled") or (
            word.lower == "as" and word.dep == "prep" and verb.tag == "VBG"
        ):
            return True
        if word.is_verb and is_finite(word):
            return False
    return False
