"""The English of company accounts, and of questions about them."""

import re
from functools import lru_cache
from typing import Literal

from cocite_text.english.lexicon import FIGURE_FRAMES, SAME_IN_ACCOUNTS, word_set
from cocite_text.english.table_words import LIGHT_VERBS
from cocite_text.english.tokens import case_tells, tokenize

Operation = Literal[
    "", "largest", "smallest", "growth", "difference", "mean", "ratio", "share", "sum", "parts", "periods"
]

FRAME_WORDS = " ".join([*FIGURE_FRAMES, *sorted(LIGHT_VERBS), "represent"])
TELLING = word_set(
    "other before after non not more less within since until over under above below except excluding without no"
)
"""Function words that tell one line from another, or one question from another."""

_SAME = [(re.compile(rf"(?i)\b(?:{others})\b"), usual) for usual, others in SAME_IN_ACCOUNTS.items()]
_GLUED_MARK = re.compile(r"(?<=[a-z]{3})\d\b|\(\w\)")
_CODE = re.compile(r"\b([A-Za-z]{1,6})-(?=\d)")
_CHANGE = (
    r"\b(?:chang\w+|differ(?:ences?|s|ed)?|increas\w+|decreas\w+|gr[oe]w\w*|r[io]sen?|f[ae]ll|declin\w+|drop\w*)\b"
)
# The first that fits decides.
_CUES: list[tuple[Operation, str]] = [
    ("periods", r"^(?:\w+ )?(?:which|what) (?:fiscal )?years\b(?=.*\btable\b)"),
    ("difference", r"(?<=how m... )(?:more|higher)\b"),
    ("mean", r"(?:(?<=^what is the )|(?<=^what was the ))average\b"),
    ("largest", r"\b(?:(?:high|larg|great|bigg)e(?:st|r(?! than))|most(?! recent)|maximum|more(?! than))\b"),
    ("smallest", r"\b(?:(?:low|small|few)e(?:st|r(?! than))|(?<!at )least|minimum|less(?! than))\b"),
    ("growth", rf"(?:\bper ?cent(?:age)?|%)(?=.*{_CHANGE})|\bgrowth(?: rate)?\b"),
    ("difference", _CHANGE),
    ("mean", r"(?<!weighted[ -])\b(?:average|mean(?= \w))\b"),
    ("ratio", r"\bratio\b"),
    ("share", r"\b(?:percent(?:age)?|proportion|fraction|(?<=what )share)\b(?= of)"),
    ("sum", r"\b(?:total|sum|combined|altogether|together|in all)\b"),
    ("parts", r"\b(?:consists?|compris\w+|components|made up|makes? up|items|types|categories|list(?: all)?)\b"),
]
_FOR_A_FIGURE = re.compile(
    r"(?i)(?:^|, )(?:\w+ )?(?:how (?!(?:is|are|was|were|do|does|did|has|have|can|will)\b)\w+"
    r"|what(?:['’]s| is| was| are| were)\b"
    r"|what (?:\w+ )?(?:percent|proportion|amount|share|fraction)|what did .* (?:cost|earn|spend|pay|make)\b)"
    r"|^(?!.*\b(?:what|which|who|whom|when|where|why|how)\b)"
)
_FOR_A_DEFINITION = re.compile(r"What (?:is|are)(?: an?)?(?: [A-Z][a-z-]*)+\W*$")
_COST = re.compile(r"(?i)\b(?:expenses?|expenditures?|costs?|charges?)\b")
_OF_EITHER_SIGN = re.compile(
    r"(?i)\((?:expense|cost|charge)|\b(?:income(?! tax)|benefits?\)|credits?|gains?|profit|before|prepaid|accrued"
    r"|deferred|changes?|increase|decrease|reversals?)(?!\w)"
)
_BREAK = r"(?:of|for|in|to|from|at|on|as|between|during|that|which|by)\b"
_HEAD = re.compile(rf"(?i)what (?:is|was|are|were) the (?:(?!{_BREAK})[\w-]+ ){{0,4}}?([\w-]+)(?= {_BREAK}|\W*$)")


def plainly(text: str) -> str:
    """With each line's usual name, and without the marks of footnotes."""
    text = _CODE.sub(r"\1", _GLUED_MARK.sub("", text)).replace("%", " percent ")
    for others, usual in _SAME:
        text = others.sub(f" {usual} ", text)
    return text


@lru_cache(maxsize=64)
def operation_in(question: str) -> tuple[Operation, str]:
    """What is to be done with the figures, and the words that say so."""
    for operation, cue in _CUES:
        if found := re.findall(cue, question, re.IGNORECASE):
            return operation, " ".join(found + re.findall(_CHANGE, question, re.IGNORECASE) * (operation == "growth"))
    return "", ""


def wants_a_figure(question: str, operation: Operation) -> bool:
    is_figure = _FOR_A_FIGURE.search(question) and not _FOR_A_DEFINITION.match(question)
    return bool(is_figure) or operation in ("largest", "smallest")


def names_a_cost(label: str) -> bool:
    """ "Interest expense" does, but not "Other income (expense)" or "Prepaid expenses"."""
    return bool(_COST.search(label)) and not _OF_EITHER_SIGN.search(label)


def wants_a_period(question: str) -> bool:
    return bool(
        re.search(r"(?i)\b(?:which|what) (?:fiscal |financial )?(?:year|quarter|month|period)|^when\b", question)
    )


def asks_for_a_sum(question: str) -> bool:
    return bool(
        re.search(
            r"(?i)\btotal(?: \w+)? (?:for|of|across|over)\b|\bin total\b|\b(?:altogether|sum|combined)\b", question
        )
    )


def names_a_range(question: str) -> bool:
    return bool(re.search(r"(?i)\bbetween\b.*\d{4}|\d{4} ?(?:-|–|to|through) ?(?:FY ?)?\d{4}", question))


def names_the_whole_first(question: str) -> bool:
    """As "what share of the budget was spending" does, and "spending as a share of the budget" does not."""
    return " as a " not in question and not re.search(
        r"(?i)\b(?:percent\w*|proportion|share) of .* (?:to|over|out of|in|among) (?:the )?total\b", question
    )


@lru_cache(maxsize=16)
def names_in(question: str) -> str:
    """Its words with a capital or a digit, which no other word can stand for."""
    tokens = tokenize(question)
    marked = (each for each in tokens[1:] if (each.is_capital and case_tells(tokens)) or not each.word.isalpha())
    return " ".join(question[each.start : each.end] for each in marked)


def head_of(question: str) -> str:
    """The last word of the first noun phrase, which says what is wanted: "What is the average duration of ..."."""
    return found[1] if (found := _HEAD.search(question)) else ""
