"""What kind of answer an English question wants, and the parts of it that such an answer needs."""

import re
from enum import Enum

from cocite_text import folding
from cocite_text.english.cues import any_of
from cocite_text.english.inflection import looks_past, singular
from cocite_text.english.lexicon import (
    AUXILIARIES,
    DETERMINERS,
    DO,
    KIN,
    OBJECT_PREPOSITIONS,
    PEOPLE,
    POSTS,
    QUESTION_WORDS,
)
from cocite_text.english.questions import is_open
from cocite_text.english.restating import statement_in


class Kind(Enum):
    FACT = "fact"
    LIST = "list"
    YES_OR_NO = "yes or no"
    WHY = "why"
    OPINION = "opinion"
    DECISION = "decision"
    SUMMARY = "summary"
    OPEN = "open"


_POLITE = r"(?:please |(?:can|could) you (?:please )?)?"
_VIEWING = r"think|feel|make(?= of)|say|said|react|respond|view|regard|describe|recommend|suggest|propose|argue"
_DECIDING = r"decided?|conclude[d]?|agreed? (?:on|to|about)|resolved?|settled? on|end(?:ed)? up \w+ing"
_SUMMING_UP = r"summari[sz]e|summary|sum up|gist|overview|recap|outline|(?:main|key) points|tell me about"
_OF_A_FACT = r"when|where|who|which|how (?:many|much|long)"  # "When is the outline due?" asks for no outline.
_FORMS = {
    Kind.SUMMARY: rf"(?!(?:{_OF_A_FACT})\b)(?:\w+ ){{0,5}}?(?:{_SUMMING_UP})\b"
    r"|what\b.*\b(?:discuss(?:ed)?\b|about\W*$)",
    Kind.WHY: r"why\b|how come\b|what (?:made|makes|caused|causes|led|prompted)\b|what\b.{0,12}\bthe reasons?\b",
    Kind.DECISION: rf"what (?:\w+ )?(?:was|were|did|has|have)\b.*?\b(?:{_DECIDING})\b"
    r"|what\b.{0,20}\b(?:decision|conclusion)s?\b",
    Kind.OPINION: rf"(?:what|how) (?:do|does|did|was|has|have)\b.*?\b(?:{_VIEWING})\b"
    r"|how (?:do|does|did) .* (?:read|see|take)\b"
    r"|what\b.{0,60}\b(?:opinions?|views?|thoughts|stance|take) (?:of|on|about|towards?)\b",
}
_PATTERNS = {kind: re.compile(form, re.IGNORECASE) for kind, form in _FORMS.items()}
_FRAME = re.compile(
    rf"^{_POLITE}(?:give me |tell me )?|\b(?:{_SUMMING_UP}|{_VIEWING}|{_DECIDING}|discuss\w*|talking|opinions?|views?"
    r"|thoughts|decisions?|reasons?|group|team|news|interview|meeting|document|article|report|talk)\b",
    re.IGNORECASE,
)
_HOLDER = re.compile(rf"\b(?:{any_of(DO)}) (?:the )?(?P<holder>.+?) (?:{_VIEWING}|read|see|take)\b", re.IGNORECASE)
_LISTING = re.compile(
    rf"{_POLITE}(?:list|name|enumerate|give me)(?: (?:all|every|each)(?: of)?)?(?: the)? (?P<items>.+)", re.IGNORECASE
)
_WHICH = re.compile(
    r"(?:.*, )?(?:(?:in|on|to|for|from|with) )?"
    r"(?:(?:which|what) (?:(?:are|were) (?:all )?the )?|who (?:are|were) (?:all )?the )"
    r"(?P<items>.+)",
    re.IGNORECASE,
)
_WHO_ARE = re.compile(r"who(?P<or_what> or what)? (?P<verb>are|were) (?:all )?the (?P<items>[^?]+)", re.IGNORECASE)
_AFTER_A_WORD_IN_S = re.compile(r"(?:.*, )?(?:what|which) [a-z]+s (?P<rest>\w.*)", re.IGNORECASE)
_NOT_COUNTABLE = frozenset({"sales", "earnings", "proceeds", "series", "species", "news", "means", "headquarters"})
_ENDS_A_NOUN_PHRASE = AUXILIARIES | OBJECT_PREPOSITIONS | DETERMINERS | {"who", "which", "is", "you", "we", "they"}
_DESCRIBED = re.compile(
    rf"\b(?:{any_of(AUXILIARIES)}) (?P<description>the (?:\w+ )?(?P<role>\w+) (?:of|who|that) .+)", re.IGNORECASE
)
_BY_AN_EVENT = re.compile(r"(?<= )(?:before|after) the [a-z]+(?: (?:of|with) [\w' -]+)?(?=\W*\Z)")
_PERSONS = PEOPLE | POSTS | KIN | {"head", "person", "man", "woman", "executive"}


def kind_of_question(question: str) -> Kind:
    question = question.strip()
    if statement_in(question):
        return Kind.YES_OR_NO
    if kind := next((kind for kind, pattern in _PATTERNS.items() if pattern.match(question)), None):
        return kind
    asked = _LISTING.match(question) or _WHICH.match(question)
    if asked and _plural_in(asked["items"]) and not _opens_with_its_verb(question):
        return Kind.LIST
    return Kind.OPEN if is_open(question) and not _LISTING.match(question) else Kind.FACT


def topic_of(question: str) -> str:
    """The question without the words that say what kind of answer it wants, nor whose view."""
    holder = holder_in(question)
    return _FRAME.sub(" ", question.replace(holder, " ", 1) if holder else question)


def holder_in(question: str) -> str:
    """Whose view is asked for, if anyone's."""
    return found["holder"] if (found := _HOLDER.search(question)) else ""


def as_a_question(request: str) -> str:
    """An order to list things as a question, which is all that a reading model knows."""
    asked = _LISTING.match(request.strip())
    return f"Who or what are the {asked['items'].rstrip('.?! ')}?" if asked else request


def in_the_number_of(text: str, question: str) -> str:
    """A text that tells of one tenant is asked "Who is the tenant?": to "Who are the tenants?" it has no answer."""
    asked = _WHO_ARE.match(question)
    if not asked or not (many := _plural_in(asked["items"])):
        return question
    said = folding.words(text)
    one = next((word for word in (singular(many), many.removesuffix("es")) if word in said), "")
    if many in said or not one:
        return question
    item, verb = asked["items"].replace(many, one, 1), "is" if asked["verb"].lower() == "are" else "was"
    # "Who or what is the engineer?" would be answered with "senior".
    return f"Which {item} is named?" if asked["or_what"] else f"Who {verb} the {item}?"


def description_in(question: str) -> str:
    """The person whom a question describes and does not name: "the founder of X" in "Where did ... study?"."""
    found = _DESCRIBED.search(question.strip().rstrip("?.! "))
    if not found or not (found["role"].lower() in _PERSONS or found["role"].endswith(("er", "or"))):
        return ""
    words = found["description"].split()
    # What is asked of them comes last: a verb, and perhaps a phrase after it.
    phrases = [at for at, word in enumerate(words) if at > 4 and word in OBJECT_PREPOSITIONS - {"of"}]
    verb = next((at - 1 for at in phrases if words[at - 1].islower()), len(words) - 1)
    is_copula = found[0].split()[0].lower() not in DO
    if not words[verb].islower() or verb < 4 or (is_copula and not looks_past(words[verb]) and words[verb] != "from"):
        return ""
    return " ".join(words[:verb])


def event_in(question: str) -> str:
    """The time that a question gives by an event: "before the merger"."""
    return found[0] if (found := _BY_AN_EVENT.search(question)) else ""


def _plural_in(phrase: str) -> str:
    """The plural among the common nouns of the noun phrase that the words begin with, if it has one."""
    words = re.findall(r"[\w'’-]+", phrase)
    for place, word in enumerate(words[:5]):
        following = words[place + 1].lower() if place + 1 < len(words) else ""
        if word.lower() in _ENDS_A_NOUN_PHRASE or (word.islower() and looks_past(word) and place):
            return ""
        if word.islower() and word.isalpha() and (singular(word) != word or word in ("people", "children")):
            # In "which firm owns the mill", the word with an "s" is the verb.
            is_verb = place > 0 and words[place - 1].islower() and following not in AUXILIARIES | {"and", "of", ""}
            is_verb = (is_verb and not looks_past(following)) or (not place and following in DETERMINERS)
            return "" if is_verb or word in _NOT_COUNTABLE or following in ("is", "was", "has") else word
    return ""


def _opens_with_its_verb(question: str) -> bool:
    """As "What serves as a barrier?" does. In "What ports in Orla are closed?" another verb follows."""
    if not (found := _AFTER_A_WORD_IN_S.match(question)):
        return False
    following, *rest = re.findall(r"[\w'’-]+", found["rest"].lower())
    if following in QUESTION_WORDS | {"if", "as"}:
        return True
    has_another_verb = any(word in AUXILIARIES or looks_past(word) for word in rest)
    return following in OBJECT_PREPOSITIONS - {"of"} and not has_another_verb
