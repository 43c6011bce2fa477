"""The words and forms of English questions."""

import re

from cocite_text.english.cues import any_of
from cocite_text.english.lexicon import (
    AUXILIARIES,
    BE,
    NOUN_OPENERS,
    OBJECT_PREPOSITIONS,
    QUESTION_WORDS,
    SUBJECT_PRONOUNS,
    word_set,
)
from cocite_text.values.dates import Grain

FIRST = word_set("first earliest initially originally")
LAST = word_set("last latest final")
PERIODS = {
    Grain.YEAR: word_set("year years"),
    Grain.MONTH: word_set("month months"),
    Grain.DAY: word_set("day days date dates"),
}
PERSON_KINDS = word_set("person persons people individual individuals")
BODY_KINDS = word_set(
    "company companies firm firms business businesses organization organizations organisation organisations group "
    "groups institution institutions"
)
PLACE_KINDS = word_set("place places city cities town towns location locations region regions")
STATE_KINDS = word_set("country countries nation nations state states")
ANY_KINDS = word_set("one ones entity entities thing things")
GENERAL_KINDS = PERSON_KINDS | BODY_KINDS | PLACE_KINDS | STATE_KINDS | ANY_KINDS
"""The nouns that may follow "which" whatever the vocabulary."""
GRAMMAR_WORDS = (
    OBJECT_PREPOSITIONS | NOUN_OPENERS | (BE - {"am"}) | (AUXILIARIES - word_set("may might must shall should"))
    | QUESTION_WORDS | (SUBJECT_PRONOUNS - {"we"})
    | word_set("and or that this those these 's me before after during since until between")
)  # fmt: skip
"""The function words that the planner's grammar reads. Any other may be the edge of a name: "All Saints"."""
FRAME_WORDS = GRAMMAR_WORDS.union(FIRST, LAST, GENERAL_KINDS, *PERIODS.values()) | word_set(
    "most recent recently time times often many much same also so together co share shares shared common prior than "
    "earlier later exact exactly specific tell name names list give please know listed credited happen happened occur "
    "occurred took followed preceded event events benefit benefited benefitted gained profited reason responsible "
    "behind hand hands few else other all current currently now next"
)
"""What the planner accounts for without help, so that no time is spent looking for a name or a relation in it."""

_WH_WORD = re.compile(rf"\b(?:{any_of(QUESTION_WORDS)}|name)\b", re.IGNORECASE)
_AUXILIARY = any_of(AUXILIARIES)
_OPEN = re.compile(
    r"^(?:please |(?:can|could) you )?(?:tell me|describe|explain|summari[sz]e|outline|discuss|compare|list|give me)\b"
    r"|^(?:what|how) (?:do|does|did) .{1,60} (?:think|feel|say|know|make) (?:of|about|on)\b"
    r"|^what (?:happened|happens)(?: (?:after|before|during|next)\b|\W*$)"
    r"|^what(?:'s| is| are| was| were) .{0,60}\b(?:about\W*$|(?:opinions?|views?|thoughts) (?:of|on|about)\b)"
    r"|^what(?:'s| is) known\b|^how (?:do|does|did) .{1,60} work\W*$|^how (?:do|can|should) (?:i|we)\b",
    re.IGNORECASE,
)
_YES_OR_NO = re.compile(rf"^(?:{_AUXILIARY})\b(?!.*\bor\b)", re.IGNORECASE)
_WHY = re.compile(r"^\W*why\b", re.IGNORECASE)
_EXPLANATION = re.compile(rf"^(?:why|how (?:{_AUXILIARY})|what happened)\b", re.IGNORECASE)
_EARLIER = re.compile(
    r"\b(?:former(?:ly)?|previous(?:ly)?|original(?:ly)?|earlier"
    r"|the old|first|before|used? to|(?:in|until) (?:\w+ )?\d{4})\b",
    re.IGNORECASE,
)

_PREPOSITION = r"by|to|from|with|for|in|at|on|of|against"
_ASKING = rf"(?:(?P<preposition>{_PREPOSITION}) )?(?P<wh>who|whom|when|where|what|(?:which|what) [\w-]+)"
_INVERTED = re.compile(rf"{_ASKING} (?P<auxiliary>{_AUXILIARY}) (?P<rest>.+)", re.IGNORECASE)
_DIRECT = re.compile(r"(?:who|what|which [\w-]+) (?P<rest>.+)", re.IGNORECASE)
_VERB_LAST = re.compile(rf"(?P<subject>.+?) (?P<verb>[a-z]+(?: (?:{_PREPOSITION}))?)")
_PARTICIPANT = re.compile(r"(?:by )?whom?\b|which (?:company|firm|person|group|organi[sz]ation)\b", re.IGNORECASE)
_FEW_WORDS = 7


def is_open(question: str) -> bool:
    """Whether the answer is some sentences, and not a name, a number or a phrase."""
    question = question.strip()
    if _OPEN.search(question):
        return True
    is_topic = not question.endswith("?") and len(question.split()) <= _FEW_WORDS
    return is_topic and not _WH_WORD.search(question)


def is_yes_or_no(question: str) -> bool:
    return _YES_OR_NO.match(question.strip()) is not None


def asks_why(question: str) -> bool:
    return _WHY.search(question) is not None


def asks_for_explanation(question: str) -> bool:
    return _EXPLANATION.search(question.strip()) is not None


def asks_about_the_past(question: str) -> bool:
    return _EARLIER.search(question) is not None


def asks_for_participant(question: str) -> bool:
    """Whether it asks who took part in one plainly named event, as "Who bought the mill?" does."""
    question = question.strip()
    is_identity = re.match(r"who(?:'s| is| are| was| were)\b", question, re.IGNORECASE)
    return _PARTICIPANT.match(question) is not None and not is_identity and len(question.split()) <= _FEW_WORDS


def restate(question: str, answer: str) -> str | None:
    """The statement that `answer` makes, if the question has a form that can be turned round."""
    question = " ".join(question.split()).rstrip("?.! ")
    if inverted := _INVERTED.fullmatch(question):
        wh, auxiliary, rest = inverted["wh"].lower(), inverted["auxiliary"].lower(), inverted["rest"]
        preposition = (inverted["preposition"] or ("in" if wh in ("when", "where") else "")).lower()
        filler = answer if re.match(rf"(?:{_PREPOSITION}) ", answer, re.IGNORECASE) else f"{preposition} {answer}"
        parts = _VERB_LAST.fullmatch(rest)
        if auxiliary in ("do", "does", "did"):
            statement = f"{parts['subject']} {auxiliary} {parts['verb']} {filler}" if parts else f"{rest} {filler}"
        elif parts and (preposition or " " in parts["verb"]):
            statement = f"{parts['subject']} {auxiliary} {parts['verb']} {filler}"
        else:
            statement = f"{rest} {auxiliary} {filler}" if preposition else f"{answer} {auxiliary} {rest}"
    elif direct := _DIRECT.fullmatch(question):
        statement = f"{answer} {direct['rest']}"
    else:
        return None
    return " ".join(statement.split()) + "."
