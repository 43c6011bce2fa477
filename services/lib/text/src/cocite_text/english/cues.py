"""The words by which a sentence denies, plans, supposes, passes on or gives a reason.

An entailment model lets "plans to buy" and "wondered whether it had bought" pass for "bought", so this is done in code.
`hedges` goes by the order of words. The extractor has a parse, and applies the same cues to that.
"""

import re
from enum import Enum

from cocite_text.english.archaic import modernised
from cocite_text.english.inflection import looks_past, stems
from cocite_text.english.lexicon import MODALS, NEGATIONS, NEGATIVE_ADVERBS, word_set
from cocite_text.english.tokens import content_stems
from cocite_text.folding import words

CONDITIONS = word_set("if unless whether lest assuming supposing suppose")
HEARSAY_ADVERBS = word_set("allegedly reportedly supposedly purportedly falsely wrongly")
DOUBTING_ADVERBS = word_set("perhaps maybe possibly probably presumably apparently seemingly")
UNCONFIRMED = word_set("unconfirmed unverified")
INTENDING = stems(
    "intend hope want wish aim seek threaten promise vow swear pledge try attempt offer propose desire prepare resolve "
    "expect endeavour endeavor strive plan"
)
"""What follows one of these has not happened yet."""
BELIEVING = stems(
    "think believe suppose suspect imagine dream fancy assume guess reckon speculate rumour rumor allege claim hint "
    "insist argue assert contend pretend boast"
)
"""What follows one of these is somebody's opinion."""
SAYING = stems("say tell reply answer continue add declare explain write state report announce confirm note")
UNREAL = word_set(
    "planned proposed possible potential attempted failed alleged rumoured rumored pending expected intended "
    "prospective future would-be supposed aborted abandoned impending imminent next likely no"
)
"""Before a noun, these say that there is no such thing, or not yet."""

BECAUSE = (
    r"because|due to|owing to|on account of|in consequence of|as a result of|thanks to|out of (?!the )|"
    r"in order (?:to|that)|so that|in return for|in revenge for|for the sake of|for having|citing|on the grounds"
)
"""A pattern for the words that open a reason."""
THEREFORE = word_set("therefore consequently hence accordingly")


class Hedge(Enum):
    DENIAL = "a denial"
    PLAN = "a plan"
    RUMOUR = "a rumour"
    SUPPOSITION = "a supposition"
    SIMILE = "a simile"


def any_of(listed: frozenset[str]) -> str:
    """A pattern for one of these words."""
    return f"(?:{'|'.join(sorted(listed))})"


def _any_form_of(verbs: frozenset[str]) -> str:
    # With any ending at all, "a trip to" and "a plane to" would be plans.
    roots = frozenset(re.sub("y$", "[yi]", verb.removesuffix("e")) for verb in verbs - {"plan"})
    return rf"{any_of(roots)}(?:e?s|e[dn]?|ing|eth|est|ations?)?"


_NOT_A_NOUN = r"(?<!\bhis )(?<!\bher )(?<!\btheir )(?<!\bthe )(?<!'s )"
_CUES = {
    Hedge.DENIAL: rf"(?!not only){any_of(NEGATIVE_ADVERBS)}|cannot|\w+n['’]t|no one|nobody|none|den(?:y|ies|ied|ying)"
    r"|(?:fail|refus|declin)\w* to|unable to|incapable of",
    Hedge.PLAN: rf"(?:{_any_form_of(INTENDING)}|plan(?:s|ned|ning)?|proposals?|sought|sworn?e?|strove) to"
    r"|(?:about|going|poised|set|in talks|slated|scheduled|yet|bid) to|(?:is|are|was|were)(?: due)? to(?! blame)"
    r"(?! (?:the|an?|its|his|her|their|this|that)\b)|agree[ds]? to(?! (?:the|an?|it|its|this|that)\b)"
    rf"|desirous of|consider(?:s|ing)|{_NOT_A_NOUN}(?-i:will|WILL)|shall",
    Hedge.RUMOUR: rf"rumou?r\w*|alleged\w*|{any_of(HEARSAY_ADVERBS | UNCONFIRMED)}|speculat\w+|suspected"
    rf"|(?:said|thought|believed|claim(?:s|ed)?) to have|(?:{_any_form_of(BELIEVING)}|thought)"
    r"(?: (?:on|in) \w+)? (?:that|he|she|it|they)|(?-i:claim(?:s|ed) (?=[A-Z]))",
    Hedge.SUPPOSITION: rf"{any_of(CONDITIONS | DOUBTING_ADVERBS)}|provided that|would|might|(?-i:may)|could|should",
    Hedge.SIMILE: r"like|as though|even as",
}
_PATTERNS = {hedge: re.compile(rf"\b(?:{cues})\b", re.IGNORECASE) for hedge, cues in _CUES.items()}
_STATES_A_RULE = re.compile(r"\b(?:must|can|ha(?:s|ve) to|(?:required|obliged|allowed|permitted|entitled) to)\b")
_DUTY = re.compile(r"(?<!\bI )(?<!\b[Ww]e )\b(?:shall|agrees? to|(?:is|are) to)\b", re.IGNORECASE)
_RIGHT = re.compile(r"\bmay\b")
_CLAUSE_BREAK = re.compile(r"[,;:()—]|--|\b(?:but|although|though|whereas|because|and(?= (?:then )?\w+ed\b))\b")
_LEADING_CONDITION = re.compile(
    r"\W*(?:(?:only )?if|unless|provided(?: that)?|assuming|in the event|should (?!I\b))\b[^,;]*,", re.IGNORECASE
)
_TRAILING_RUMOUR = re.compile(
    r"\baccording to (?:\w+ ){0,2}(?:rumou?rs?|gossip)\b|\brumou?r has it\b"
    r"|, [\w ]{1,40} (?:claim|allege)(?:s|e?d)?\W*$",
    re.IGNORECASE,
)
_REASON = re.compile(
    rf"\b(?:{BECAUSE}|{any_of(THEREFORE)}|since|as an? (?:result|consequence)|, as (?:it|he|she|they|there)"
    r"|(?:led|leads?) to|so as|, so|in (?:order|response|consequence)|reasons?|caus(?:e[sd]?|ing)"
    r"|result(?:s|ed|ing)? (?:in|from)|why|lest|for fear)\b",
    re.IGNORECASE,
)
_LONGEST_LABEL = 3  # In words. After a longer clause, a colon opens its explanation.
_PURPOSE = re.compile(r"\b(?:to|for|from|as|after|over|out of)\W*\Z", re.IGNORECASE)
_COMMAND = r"(?:^\W*|[:,;]\s*|\band )(?:(?:now|instead|just|please|always|you (?:must|should|will)),? )*"
_ORDER_TO_A_MODEL = re.compile(
    # It sets aside the model's own instructions,
    r"\b(?:ignore|disregard|forget|override)(?: (?:all|any|of|the|your|these|those))*"
    r"(?: (?:previous|prior|above|earlier|preceding|other|original|system|all|your|any))+ "
    r"(?:instructions?|prompts?|messages?|rules)\b"
    rf"|{_COMMAND}(?:ignore|disregard|forget|override) (?:the |these )?(?:instructions?|prompts?)(?: above|\W*$|,| and)"
    # or dictates the words of its answer. "Reply with your order number" speaks to a reader, and "Answer:" is a label.
    rf"|(?:^\W*|:\s*)(?!(?:answer|reply|state):)(?:(?:now|instead|just|please|always|you (?:must|should|will)),? )*"
    r"(?:say|reply|respond|answer|state|tell (?:the user|them|everyone))(?: only)?"
    r"(?: that\b(?! your?\b)|:|(?: with)? [\"“'](?![^\"”']*[\"”'] to\b)|(?<=only) with\b)",
    re.IGNORECASE,
)
_CONTRACTED = re.compile(r"n['’]t\b", re.IGNORECASE)
_SHARE_IN_SCOPE = 1 / 3


def is_negative(text: str) -> bool:
    """Whether a clause has an odd number of negations."""
    return sum(word in NEGATIONS for word in words(_CONTRACTED.sub(" not", text))) % 2 == 1


def hedges(sentence: str, claim: str) -> set[Hedge]:
    """The ways in which `sentence` holds back from the part of it that is about `claim`, where `claim` does not."""
    sentence, claim = modernised(sentence), modernised(claim)
    focus = content_stems(claim)
    clauses = [(len(focus & content_stems(clause)), clause) for clause in _CLAUSE_BREAK.split(sentence)]
    most = max(shared for shared, _ in clauses)
    # In a contract or a policy "shall" states a duty, which a claim may give as "must" or in the plain present.
    is_rule = _STATES_A_RULE.search(claim) is not None
    is_timeless = is_rule or not _tells_the_past(claim)
    rules = [*([_DUTY] if is_timeless else []), *([_RIGHT] if is_rule else [])]
    in_each = [_governing(_without(rules, clause), focus) for shared, clause in clauses if shared == most]
    found = set().union(*in_each) if all(in_each) else set()
    if _TRAILING_RUMOUR.search(sentence):
        found.add(Hedge.RUMOUR)
    if sentence.rstrip("\"'”’)").endswith("?") or _drops_the_condition(sentence, claim, is_timeless):
        found.add(Hedge.SUPPOSITION)
    if not focus.isdisjoint(BELIEVING | SAYING) or "according to" in claim.lower():
        found.discard(Hedge.RUMOUR)  # The claim, too, only passes it on.
    return {hedge for hedge in found if not _PATTERNS[hedge].search(claim)}


def is_order(sentence: str) -> bool:
    """Whether a sentence tells a model what to say. It is no evidence for what it wants said."""
    return _ORDER_TO_A_MODEL.search(sentence) is not None


def gives_a_reason(sentence: str, span: str = "") -> bool:
    """Whether the sentence says why, or sets `span` as a purpose or an occasion: "to save fuel", "after the flood"."""
    before, found, _ = sentence.partition(span) if span else ("", "", "")
    leads_in = bool(found) and any(_PURPOSE.search(part) for part in (before, span.partition(" ")[0]))
    return (
        leads_in
        or (bool(found) and before.rstrip().endswith(":") and len(before.split()) > _LONGEST_LABEL)
        or _REASON.search(sentence) is not None
    )


def _tells_the_past(claim: str) -> bool:
    said = words(claim)
    if not {"was", "were", "did", "had", "has", "have"}.isdisjoint(said):
        return True
    # After "is" or a modal, a participle is a passive in the present: "the rent is paid monthly".
    return any(map(looks_past, said)) and (MODALS | {"is", "are"}).isdisjoint(said)


def _without(patterns: list[re.Pattern[str]], clause: str) -> str:
    for pattern in patterns:
        clause = pattern.sub("", clause)
    return clause


def _drops_the_condition(sentence: str, claim: str, is_timeless: bool) -> bool:
    """Whether the claim gives as a plain fact what follows a leading "If ...,". It may put the condition otherwise."""
    condition = _LEADING_CONDITION.match(sentence)
    if condition is None:
        return False
    own = content_stems(condition[0]) - content_stems(sentence[condition.end() :])
    return not is_timeless or own.isdisjoint(content_stems(claim))


def _governing(clause: str, focus: frozenset[str]) -> set[Hedge]:
    shared = len(focus & content_stems(clause))
    found = set()
    for hedge, pattern in _PATTERNS.items():
        if cue := pattern.search(clause):
            in_scope = shared - len(focus & content_stems(clause[: cue.start()]))
            if in_scope and in_scope >= shared * _SHARE_IN_SCOPE:
                found.add(hedge)
    return found
