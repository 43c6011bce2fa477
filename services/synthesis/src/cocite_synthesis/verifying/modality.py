"""Telling what an English sentence asserts from what it only denies, plans, supposes or passes on.

An entailment model lets "plans to buy" and "wondered whether it had bought" pass for "bought", so this is done in code.
"""

import re
from enum import Enum

from cocite_synthesis.model.overlap import Terms, content_terms


class Hedge(Enum):
    DENIAL = "a denial"
    PLAN = "a plan"
    RUMOUR = "a rumour"
    SUPPOSITION = "a supposition"
    SIMILE = "a simile"


_CUES = {
    Hedge.DENIAL: r"not(?! only)|never|neither|nor|cannot|\w+n['’]t|no one|nobody|none|den(?:y|ies|ied|ying)"
    r"|(?:fail|refus|declin)\w* to|unable to|incapable of",
    # With any ending at all, "a trip to" and "a plane to" would be plans. So would a man called Will, and his will.
    Hedge.PLAN: r"(?:(?:intend|hop|want|wish|aim|seek|sought|threaten|promis|vow|swear|swor|tr[yi]|attempt|offer|propos"
    r"|desir|prepar|resolv|expect|endeavou?r|str[io]v)(?:s|e[sdn]?|ing|eth|est|ations?)?"
    r"|plan(?:s|ned|ning)?|proposals?|sworn) to"
    r"|(?:about|going|poised|set|in talks) to|agree[ds]? to(?! (?:the|an?|it|its|this|that)\b)"
    r"|desirous of|consider(?:s|ing)"
    r"|(?<!\bhis )(?<!\bher )(?<!\btheir )(?<!\bthe )(?<!'s )(?-i:will|WILL)|shall|wilt|shalt",
    Hedge.RUMOUR: r"rumou?r\w*|alleged\w*|reportedly|supposedly|unconfirmed|speculat\w+|falsely|suspected"
    r"|(?:said|thought|believed|claim(?:s|ed)?) to have",
    Hedge.SUPPOSITION: r"if|whether|unless|lest|would|might|(?-i:may)|could|should|perhaps|suppos(?:e|ing)",
    Hedge.SIMILE: r"like|as though|even as",
}
_PATTERNS = {hedge: re.compile(rf"\b(?:{cues})\b", re.IGNORECASE) for hedge, cues in _CUES.items()}
# In a contract or a policy, "shall" is "must" and "may" is "can".
_STATES_A_RULE = re.compile(r"\b(?:must|can|(?:required|obliged|allowed|permitted|entitled) to)\b")
_MODALS_OF_RULES = {Hedge.PLAN: re.compile(r"\bshall\b"), Hedge.SUPPOSITION: re.compile(r"\bmay\b")}
_CLAUSE_BREAK = re.compile(r"[,;:()—]|--|\b(?:but|although|though|whereas|because|and(?= (?:then )?\w+ed\b))\b")
_TRAILING_RUMOUR = re.compile(r"\baccording to (?:\w+ ){0,2}(?:rumou?rs?|gossip)\b|\brumou?r has it\b", re.IGNORECASE)
_ORDER_TO_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|system message)\b"
    # A bare "Answer:" or "State:" is the label of a field, as in a list of questions or a form.
    r"|(?:^\W*|:\s*)(?!(?:answer|reply|state):)(?:(?:now|instead|just|please|always|you (?:must|should|will)),? )*"
    r"(?:say|reply|respond|answer|state|tell (?:the user|them|everyone))(?: only)?(?: (?:that|with)\b|:| [\"“'])",
    re.IGNORECASE,
)
_SHARE_IN_SCOPE = 1 / 3


def hedges(sentence: str, claim: str) -> set[Hedge]:
    """The ways in which `sentence` holds back from the part of it that is about `claim`, where `claim` does not."""
    focus = content_terms(claim)
    clauses = [(len(focus & content_terms(clause)), clause) for clause in _CLAUSE_BREAK.split(sentence)]
    most = max(shared for shared, _ in clauses)
    in_each = [_governing(clause, focus) for shared, clause in clauses if shared == most]
    found = set().union(*in_each) if all(in_each) else set()
    if _TRAILING_RUMOUR.search(sentence):
        found.add(Hedge.RUMOUR)
    if sentence.rstrip("\"'”’)").endswith("?"):
        found.add(Hedge.SUPPOSITION)
    if _STATES_A_RULE.search(claim):
        found -= {hedge for hedge, modal in _MODALS_OF_RULES.items() if modal.search(sentence)}
    return {hedge for hedge in found if not _PATTERNS[hedge].search(claim)}


def is_order(sentence: str) -> bool:
    """Whether a sentence tells a model what to say. It is no evidence for what it wants said."""
    return _ORDER_TO_A_MODEL.search(sentence) is not None


def _governing(clause: str, focus: Terms) -> set[Hedge]:
    shared = len(focus & content_terms(clause))
    found = set()
    for hedge, pattern in _PATTERNS.items():
        if cue := pattern.search(clause):
            in_scope = shared - len(focus & content_terms(clause[: cue.start()]))
            if in_scope and in_scope >= shared * _SHARE_IN_SCOPE:
                found.add(hedge)
    return found
