"""What the tables among the sources have to say to a question."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import chain

from more_itertools import map_reduce

from cocite_runtime.calls import checkpoint
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.model.witnesses import Asked, Candidate, Found, Proposal
from cocite_synthesis.proposing.cells.grammar import queries_for
from cocite_synthesis.proposing.cells.line_items import PLAIN, Context, LineItems, Reading, terms_of
from cocite_synthesis.proposing.cells.query import Query, Refused
from cocite_synthesis.proposing.cells.results import Result, run
from cocite_synthesis.proposing.cells.sheets import Sheet, sheets_among
from cocite_synthesis.proposing.cells.tagging import Vocabulary
from cocite_text.english.accounts import operation_in
from cocite_text.english.questions import asks_for_explanation
from cocite_text.english.table_words import VERBS
from cocite_text.tables import is_amount
from cocite_text.values.reporting import Reported, periods_in, year_end_shown_by

# In logits, like the figures of `line_items`.
EXACT = PLAIN
_LEAST = 12.5
_SURE = 19.0
_FOR_A_SPAN = 4.0  # So that a plain reading of prose outweighs a cell that fits only loosely.
_AS_GOOD = 1.2
_ALIKE = 3.0  # Another document's table must fit about as well to speak of the same thing.

_WEIGHT = 0.8  # As much as any plain reading.
_PROBABILITY = 0.9
_LONGEST_LABEL = 60


@dataclass(frozen=True)
class Outcome:
    result: Result
    odds: float
    period: Reported = field(default_factory=Reported)


@dataclass(frozen=True)
class TableAnswers:
    outcomes: Sequence[Outcome] = ()
    """The best, and then that of each other document that has one for the same period."""
    covered: Set[str] = frozenset()
    """The documents whose tables plainly hold what is asked for, if only for other periods."""
    compares: bool = False
    """The question asks for the largest or the smallest."""
    refusal: str = ""
    """Why a table that the question is about gave no result."""

    @property
    def is_sure(self) -> bool:
        return bool(self.outcomes) and self.outcomes[0].odds >= _SURE

    @property
    def is_list(self) -> bool:
        return bool(self.outcomes) and len(self.outcomes[0].result.values) > 1

    @property
    def working(self) -> str:
        return self.outcomes[0].result.working if self.outcomes else ""

    @property
    def cited(self) -> Sequence[Quote]:
        return self.outcomes[0].result.cited if self.outcomes else ()

    @property
    def proposals(self) -> list[Proposal]:
        """A list is one table's alone, as the items of two that differ would pass for a longer one."""
        single = [each for each in self.outcomes if len(each.result.values) == 1]
        values = (
            (value, each.odds)
            for each in (self.outcomes[:1] if self.is_list else single)
            for value in each.result.values
        )
        return [Proposal(*value, odds - _FOR_A_SPAN, is_cell=True) for value, odds in values]

    def found(self) -> Found:
        candidates = [Candidate(p.value, p.sentence, _WEIGHT, probability=_PROBABILITY) for p in self.proposals]
        return self.explaining(Found(candidates, asked=Asked(many=self.is_list)))

    def leaves_open(self, source: Source) -> bool:
        """Whether to read it as prose. A reader cannot tell columns apart, nor a report's quarter from its last."""
        chunk = source.chunk
        if chunk.table:
            is_terse = all(len(cell) < _LONGEST_LABEL for row in chunk.table.rows for cell in row.cells)
            is_of_records = is_terse and len(chunk.table.rows) > 2 and bool(chunk.table.headings_key)
            if holds_figures(source) or (is_of_records and (self.refusal or self.is_sure)):
                return False
        # A text with one of the figures has no view on which is the largest.
        has_no_view = self.compares and operation_in(chunk.text)[0] not in ("largest", "smallest")
        return not (self.is_sure and (chunk.document_id in self.covered or has_no_view))

    def explaining(self, found: Found) -> Found:
        """With the query in words and its rows if it gave the leading answer, or with the refusal if none was found."""
        values = {candidate.value for candidate in found.candidates}
        results = [each.result for each in self.outcomes if each.result.working and each.result.values[0][0] in values]
        if not results:
            return found if found.candidates else replace(found, reason=self.refusal or found.reason)
        return replace(found, working=results[0].working, steps=results[0].cited)


def holds_figures(source: Source) -> bool:
    table = source.chunk.table
    return table is not None and any(is_amount(cell) for row in table.rows for cell in row.cells[1:])


def answers_in_tables(question: str, sources: Sequence[Source]) -> TableAnswers:
    question = " ".join(question.split())
    outcomes, readings, refusals = list[Outcome](), list[tuple[Sheet, Reading]](), list[tuple[int, str]]()
    is_open = not asks_for_explanation(question) and question.lower().partition(" ")[0] not in VERBS
    for sheet, context in _in_context(sources) if is_open else ():  # A yes or no is for `stated_figures`.
        checkpoint()
        lines = list(LineItems(question, sheet, context).readings()) if sheet.has_line_items and not sheet.parts else []
        queries: list[Query] = []
        try:
            queries = _unless_stated([] if sheet.is_statement else queries_for(question, sheet), sheet, lines)
            outcomes += [Outcome(_agreed(queries, sheet), EXACT)] if queries else []
        except Refused as refused:
            refusals.append((len(sheet.kept(Vocabulary).known_in(question)), str(refused)))
        readings += [(sheet, each) for each in lines if not queries]
    parts = {part for each in outcomes for part in each.result.sheet.parts}  # Their whole was asked.
    outcomes = [each for each in outcomes if each.result.sheet not in parts]
    most = max([EXACT * bool(outcomes), *(each.odds for _, each in readings)])
    for sheet, (query, odds, period) in readings:
        try:
            if query and odds >= max(_LEAST, most - _ALIKE):
                outcomes.append(Outcome(run(query, sheet), odds, period))
        except Refused as refused:
            refusals.append((len(question), str(refused)))
    outcomes = _best(outcomes, most, question)
    covered = {sheet.chunks[0].document_id for sheet, each in readings if each.odds >= _SURE - _ALIKE}
    known, refusal = max(refusals, key=lambda each: each[0], default=(0, ""))  # That of the table that knows most.
    compares = operation_in(question)[0] in ("largest", "smallest")
    return TableAnswers(outcomes, covered, compares, refusal if known and not outcomes else "")


def _in_context(sources: Sequence[Source]) -> Iterator[tuple[Sheet, Context]]:
    for name, own in map_reduce(sheets_among(sources), lambda sheet: sheet.chunks[0].document_id).items():
        prose = [each.chunk.text for each in sources if each.chunk.document_id == name and not each.chunk.table]
        year_end = year_end_shown_by(column.period for sheet in own for column in sheet.measures)
        context = Context(Counter(chain(*map(terms_of, prose))), len(prose), year_end)
        yield from ((sheet, context) for sheet in own)


def _unless_stated(queries: list[Query], sheet: Sheet, lines: Sequence[Reading]) -> list[Query]:
    """A figure that a line of the table gives comes before one that can be worked out."""
    is_stated = (sheet.is_dated or sheet.totals) and any(each.query and each.odds >= _SURE for each in lines)
    selects = [select for query in queries if not query.arithmetic for select in query.selects]
    return [] if is_stated and not any(each.order or each.group_by or not each.column for each in selects) else queries


def _agreed(queries: Sequence[Query], sheet: Sheet) -> Result:
    first, *others = (run(query, sheet) for query in queries)
    if any(dict(other.values).keys() != dict(first.values).keys() for other in others):
        raise Refused("its readings give different answers; ask for the “total”, the “number of” or a “single” one")
    return first


def _best(found: Sequence[Outcome], most: float, question: str) -> list[Outcome]:
    close = [each for each in found if each.odds >= most - _AS_GOOD]
    if close and not all(period.year for period in periods_in(question)[0] or [Reported()]):
        latest = max(each.period.order for each in close)
        found = [each for each in found if each.period.order == latest or not each.period]
    by_document = map_reduce(found if close else (), lambda each: each.result.sheet.chunks[0].document_id)
    return sorted(map(_of_one_document, by_document.values()), key=lambda each: -each.odds)


def _of_one_document(outcomes: list[Outcome]) -> Outcome:
    """A report gives its main figures first and more than once. A note may use the same words for a part of one."""
    most = max(each.odds for each in outcomes)
    tables = map_reduce((each for each in outcomes if each.odds >= most - _AS_GOOD), lambda each: each.result.sheet)
    best = [max(own, key=lambda each: (each.odds, each.period.order)) for own in tables.values()]
    votes = Counter(each.result.values[0][0] for each in best)
    chosen = max(best, key=lambda each: votes[each.result.values[0][0]])
    result = chosen.result
    if len(votes) > 1:
        used = result.working or f"From {result.sheet.name}."
        result = replace(result, working=f"{used} Another table of the document fits too, and differs.")
    return Outcome(result, most, chosen.period)
