"""Which survey a question asks for, if any."""

import re
from dataclasses import dataclass
from typing import Literal

Name = Literal["disputes", "changes", "timeline", "grid", "mentions"]

_SOURCES = r"(?:(?:all |any of )?(?:my|our|the|these|those) )?(?:sources|documents|files|reports)|these|they"
_IN_THEM = rf"(?: (?:in|among|between|across) (?:{_SOURCES}|(?:this|the|my) (?:collection|folder)))?"
_SHOW = r"(?:(?:can you |please )?(?:give|show|make|build|list|find|write)(?: me)? |what(?:'s| is| are) )?"
_ABOUT = r"(?: (?:about|on|over|regarding) (?P<topic>.+))?"
_CLASHES = "disagreements?|contradictions?|inconsistenc(?:y|ies)|discrepanc(?:y|ies)"
_TWO = r"(?:between|from) (?P<old>.+?) (?:and|to) (?P<new>.+)"
_FORMS: list[tuple[Name, str]] = [
    (
        "disputes",
        rf"(?:(?:where|on what|what|how) )?(?:do (?:{_SOURCES})|which (?:of )?(?:{_SOURCES})) "
        rf"(?:disagree|conflict|contradict)(?: (?:with )?(?:each other|one another))?(?:{_ABOUT}| about| on)",
    ),
    ("disputes", rf"(?:{_SHOW}|(?:are|is) there )(?:(?:any|all|an?|the) )*(?:{_CLASHES}){_IN_THEM}{_ABOUT}"),
    ("timeline", rf"{_SHOW}(?:an? |the )?(?:timeline|chronology) of (?P<topic>.+)"),
    ("timeline", r"what happened(?: (?:to|with|at|in) (?P<topic>.+?),? and|,? and|,)? when"),
    (
        "changes",
        rf"what(?:'s| has| have| is| was)? (?:changed|different|new)(?: in (?P<topic>.+?))?"
        rf"(?: {_TWO}| between (?:the|its) (?:two )?(?:versions|editions)(?: of (?P<of>.+))?)?",
    ),
    ("changes", rf"how (?:has|did) (?P<topic>.+?) changed?(?: {_TWO})?"),
    ("changes", rf"{_SHOW}(?:the )?(?:differences?|changes)(?: (?:in|to) (?P<topic>.+?))? {_TWO}"),
    ("changes", r"compare (?P<old>.+?) (?:and|with|to) (?P<new>.+)"),
    ("grid", r"(?:for|in) (?:each|every) (?:document|file)[,:] (?P<topic>.+)"),
    ("mentions", rf"{_SHOW}(?:all|every)(?: the)? mentions? of (?P<topic>.+)"),
    ("mentions", r"(?:where|how often|how many times) (?:is|are) (?P<topic>.+) mentioned"),
]
_PATTERNS = [(name, re.compile(form, re.IGNORECASE)) for name, form in _FORMS]
_LONGEST = 300


@dataclass(frozen=True, slots=True)
class AskedFor:
    name: Name
    topic: str = ""
    old: str = ""
    new: str = ""
    """How the question names the two documents to compare."""


def survey_in(question: str) -> AskedFor | None:
    plain = " ".join(question.replace("’", "'").split()).rstrip("?.! ")
    for name, pattern in _PATTERNS if len(plain) <= _LONGEST else ():
        if match := pattern.fullmatch(plain):
            parts = {part: text.strip("\"'“”") for part, text in match.groupdict().items() if text}
            return AskedFor(name, parts.get("topic") or parts.get("of", ""), parts.get("old", ""), parts.get("new", ""))
    return None
