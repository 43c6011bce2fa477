"""What a question asks of a table."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from cocite_synthesis.model.overlap import Terms
from cocite_synthesis.proposing.cells.wording import FRAME, terms_of
from cocite_text.english.kinds import Kind, kind_of_question
from cocite_text.english.tokens import case_tells, tokenize
from cocite_text.values.quantities import Bound, bound_before, find_quantities
from cocite_text.values.reporting import Reported, periods_in


class Operation(Enum):
    NONE = auto()
    PERIODS = auto()
    PARTS = auto()
    COUNT = auto()
    LARGEST = auto()
    SMALLEST = auto()
    PERCENT_CHANGE = auto()
    CHANGE = auto()
    AVERAGE = auto()
    SHARE = auto()
    RATIO = auto()
    SUM = auto()


_CHANGE = r"chang\w+|differ(?:ences?|s|ed)?|increas\w+|decreas\w+|gr[oe]w\w*|r[io]sen?|f[ae]ll|declin\w+|drop\w*"
_BREAK = r"(?:of|for|in|to|from|at|on|as|between|during|that|which|by)\b"
_PERIOD_KIND = r"(?:(?:fiscal|financial) )?(?:year|quarter|month|period)"
# The first that fits decides. What it matches is then no part of what is looked for.
_CUES = {
    Operation.PERIODS: rf"^(?:\w+ )?(?:which|what)(?: are the)? {_PERIOD_KIND}s\b"
    r"(?=.*\b(?:table|provid|includ|shown?|cover))",
    Operation.LARGEST: r"\b(?:(?:high|larg|great|bigg|long)e(?:st|r(?! than))|"
    r"most(?: expensive)?(?! recent)|maximum|more(?! than))\b",
    Operation.SMALLEST: r"\b(?:(?:low|small|few|cheap|short)e(?:st|r(?! than))|(?<!at )least|minimum|less(?! than))\b",
    Operation.PERCENT_CHANGE: rf"(?:\bper ?cent(?:age)?|%)(?=.*\b(?:{_CHANGE})\b)|\bgrowth(?: rate)?\b",
    Operation.CHANGE: rf"\b(?:{_CHANGE})\b|(?<=how m... )(?:more|less|fewer|higher|lower)\b",
    Operation.AVERAGE: r"(?<!weighted[ -])\b(?:average|mean(?= \w))\b",
    Operation.RATIO: r"\bratio\b",
    Operation.SHARE: r"\b(?:percent(?:age)?|proportion|fraction|(?<=what )share)\b(?= of)",
    Operation.SUM: r"\b(?:total|sum|combined|altogether|together|in all)\b",
    Operation.PARTS: r"\b(?:consists?|compris\w+|components|made up|makes? up|items|types|categories|list(?: all)?)\b",
    Operation.COUNT: r"^(?:\w+ )?how many\b|\bnumber of\b",
}
_OPENS_WITH_AVERAGE = re.compile(r"(?i)what (?:is|was) the average\b")
_COMPARES = re.compile(r"(?i)how (?:much|many) (?:more|less|fewer|higher|lower)\b")
_FOR_A_FIGURE = re.compile(
    r"(?i)(?:^|, )(?:\w+ )?(?:how (?!(?:is|are|was|were|do|does|did|has|have|can|will)\b)\w+"
    r"|what(?:['’]s| is| was| are| were)\b"
    r"|what (?:\w+ )?(?:percent|proportion|amount|share|fraction)|what did .* (?:cost|earn|spend|pay|make)\b)"
    r"|^(?!.*\b(?:what|which|who|whom|when|where|why|how)\b)"
)
_FOR_A_DEFINITION = re.compile(r"What (?:is|are)(?: an?)?(?: [A-Z][\w-]*)+\W*$")
# The last word of the first noun phrase says what is wanted: "What is the average duration of ...".
_HEAD = re.compile(rf"(?i)what (?:is|was|are|were) the (?:(?!{_BREAK})[\w-]+ ){{0,4}}?([\w-]+)(?= {_BREAK}|\W*$)")
_FOR_A_PERIOD = re.compile(rf"(?i)\b(?:which|what|how many) {_PERIOD_KIND}s?\b|^when\b")
_FOR_A_THING = re.compile(r"(?i)\bwhich\b|^who\b|^what (?!is|was|are|were)")


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    periods: tuple[Reported, ...]
    terms: Terms
    """All that it names, its periods aside."""
    names: Terms
    """Those of the terms that have a capital or a digit, which no other word can stand for."""
    head: Terms
    operation: Operation
    cue: Terms
    """The terms that name the operation, unless a heading holds them: "Weighted average price"."""
    bound: tuple[Bound, Decimal] | None

    @property
    def wants_a_figure(self) -> bool:
        return bool(_FOR_A_FIGURE.search(self.text)) and not (_FOR_A_DEFINITION.match(self.text) and not self.periods)

    @property
    def compares(self) -> bool:
        return self.operation in (Operation.LARGEST, Operation.SMALLEST)

    @property
    def wants_a_period(self) -> bool:
        return bool(_FOR_A_PERIOD.search(self.text))

    @property
    def wants_a_list(self) -> bool:
        return kind_of_question(self.text) is Kind.LIST

    @property
    def wants_a_person(self) -> bool:
        return self.text.lower().startswith("who ")

    @property
    def wants_a_thing(self) -> bool:
        return bool(_FOR_A_THING.search(self.text))


def makes_a_comparison(text: str) -> bool:
    return any(re.search(_CUES[each], text, re.IGNORECASE) for each in (Operation.LARGEST, Operation.SMALLEST))


def read_request(question: str) -> Request:
    question = " ".join(question.split())
    periods, rest = periods_in(question)
    bound = None
    for mention in find_quantities(rest):
        kind, start = bound_before(rest, mention.start)
        if kind in (Bound.LOWER, Bound.UPPER) and re.match(r"(?i)(?:\w+ )?(?:how many|which)", question):
            bound, rest = (kind, mention.quantity.amount), rest[:start] + rest[mention.end :]
            break
    cues = {each: " ".join(re.findall(cue, rest, re.IGNORECASE)) for each, cue in _CUES.items()}
    operation = next((each for each, cue in cues.items() if cue), Operation.NONE)
    operation = Operation.AVERAGE if _OPENS_WITH_AVERAGE.match(rest) else operation
    operation = Operation.CHANGE if _COMPARES.search(rest) else operation
    cue = terms_of(f"{cues.get(operation, '')} {cues[Operation.CHANGE] * (operation is Operation.PERCENT_CHANGE)}")
    tokens = tokenize(rest)
    marked = (token for token in tokens[1:] if (token.is_capital and case_tells(tokens)) or not token.word.isalpha())
    names = terms_of(" ".join(rest[token.start : token.end] for token in marked))
    head = terms_of(found[1] if (found := _HEAD.search(rest)) else "")
    return Request(question, periods, terms_of(rest), names - FRAME, head, operation, cue, bound)
