"""The words and forms of English questions."""

import re
from enum import Enum, auto
from itertools import takewhile

from cocite_text.english.cues import any_of
from cocite_text.english.inflection import looks_past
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


class Wanted(Enum):
    """What kind of value a question's form calls for."""

    TIME = auto()
    NUMBER = auto()
    PERSON = auto()
    ANY = auto()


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
_EXPLANATION = re.compile(rf"^(?:why|how (?:{_AUXILIARY})|what happened)\b", re.IGNORECASE)
_EARLIER = re.compile(
    r"\b(?:former(?:ly)?|previous(?:ly)?|original(?:ly)?|earlier"
    r"|the old|used to|did \w+(?: \w+)? use to|(?:was|were|did|had)\b.*\b(?:first|before)"
    r"|(?:in|until) (?:\w+ )?\d{4})\b",
    re.IGNORECASE,
)

_PARTICIPANT = re.compile(r"(?:by )?whom?\b|which (?:company|firm|person|group|organi[sz]ation)\b", re.IGNORECASE)
_PAST = re.compile(r"\b(?:was|were|did|had)\b", re.IGNORECASE)
_NOW = re.compile(r"\b(?:now|still|today|current(?:ly)?|latest|newest|most recent|at present)\b", re.IGNORECASE)
_WANTS = {
    Wanted.TIME: r"(?:(?:since|until|by) )?when\b(?!.*,)"
    r"|(?:\w+ )?(?:what|which) (?:year|date|day|time|month|century|decade)\b"
    r"|what(?:['’]s| is| was) the (?:\w+ )?(?:date|deadline)\b",
    Wanted.NUMBER: r".*\b(?:how (?:many|much|old|tall|high|far|long)|what (?:share|percentage|percent|proportion))\b",
    Wanted.PERSON: r"(?:\w+ )?whom?\b",
}
_FEW_WORDS = 7


def is_open(question: str) -> bool:
    """Whether the answer is some sentences, and not a name, a number or a phrase."""
    question = question.strip()
    return _OPEN.search(question) is not None or is_a_topic(question)


def is_a_topic(question: str) -> bool:
    """Whether it is only a few words, as typed into a search box."""
    is_short = not question.strip().endswith("?") and len(question.split()) <= _FEW_WORDS
    return is_short and not (_WH_WORD.search(question) or _OPEN.search(question.strip()))


def is_yes_or_no(question: str) -> bool:
    return _YES_OR_NO.match(question.strip()) is not None


def asks_for_explanation(question: str) -> bool:
    return _EXPLANATION.search(question.strip()) is not None


def asks_about_the_past(question: str) -> bool:
    return _EARLIER.search(question) is not None


def asks_for_participant(question: str) -> bool:
    """Whether it asks who took part in one plainly named event, as "Who bought the mill?" does."""
    question = question.strip()
    is_identity = re.match(r"who(?:'s| is| are| was| were)\b", question, re.IGNORECASE)
    return _PARTICIPANT.match(question) is not None and not is_identity and len(question.split()) <= _FEW_WORDS


def asks_about_the_present(question: str) -> bool:
    """Whether it says "now", or has no verb in the past."""
    # After "is" or "are", a participle tells a state: "is banned".
    opening = takewhile(lambda word: word.lower() not in ("is", "are"), question.split()[:4])
    is_past = _PAST.search(question) or any(word.islower() and looks_past(word) for word in opening)
    return says_now(question) or not (is_past or asks_about_the_past(question))


def without_now(question: str) -> str:
    return _NOW.sub("", question)


def says_now(question: str) -> bool:
    return _NOW.search(question) is not None


def wanted_by(question: str) -> Wanted:
    return next((kind for kind, form in _WANTS.items() if re.match(form, question.strip(), re.IGNORECASE)), Wanted.ANY)
