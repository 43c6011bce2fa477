"""What the tables among the sources have to say to a question."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from more_itertools import map_reduce

from cocite_runtime.calls import checkpoint
from cocite_synthesis.model.sources import Source
from cocite_synthesis.model.witnesses import Found, Proposal
from cocite_synthesis.proposing.cells.named_cells import NamedCells
from cocite_synthesis.proposing.cells.outcomes import Outcome
from cocite_synthesis.proposing.cells.paired import paired_figures
from cocite_synthesis.proposing.cells.request import Operation, Request, makes_a_comparison, read_request
from cocite_synthesis.proposing.cells.row_sets import RowSets
from cocite_synthesis.proposing.cells.sheets import sheets_in
from cocite_synthesis.proposing.cells.subjects import subject_of_the_table
from cocite_text.english.questions import asks_for_explanation
from cocite_text.tables import is_amount

# In logits, like the figures of `cells`.
_LEAST = 12.5
_SURE = 19.0
_FOR_A_SPAN = 4.0  # So that a plain reading of prose outweighs a cell that fits only loosely.
_AS_GOOD = 1.2
_ALIKE = 3.0  # Another document's table must fit about as well to speak of the same thing.
_MOST_CITED = 50
_MOST_LISTED = 200


@dataclass(frozen=True)
class TableAnswers:
    outcomes: Sequence[Outcome] = ()
    """The best, and then that of each other document that has one for the same period."""
    covered: Set[str] = frozenset()
    """The documents whose tables plainly hold what is asked for, if only for other periods."""
    stated: Sequence[Proposal] = ()
    """What stands in for cells: a table's caption, or figures that a sentence pairs with periods."""
    compares: bool = False
    """The question asks for the largest or the smallest."""

    @property
    def is_sure(self) -> bool:
        return bool(self.stated) or (bool(self.outcomes) and self.outcomes[0].odds >= _SURE)

    @property
    def is_list(self) -> bool:
        return len(self.stated or (self.outcomes[0].values if self.outcomes else ())) > 1

    @property
    def proposals(self) -> list[Proposal]:
        return list(self.stated) or [
            Proposal(value, cell.quote, outcome.odds - _FOR_A_SPAN, is_cell=True)
            for outcome in self.outcomes
            if (len(outcome.values) > 1) == self.is_list
            for value, cell in outcome.values[:_MOST_LISTED]
        ]

    def leaves_open(self, source: Source) -> bool:
        """Whether to read it as prose. A reader cannot tell columns apart, nor a report's quarter from its last."""
        chunk = source.chunk
        # A text with one of the figures has no view on which is the largest.
        is_outranked = chunk.document_id in self.covered or (self.compares and not makes_a_comparison(chunk.text))
        return not holds_figures(source) and not (self.is_sure and is_outranked)

    def explaining(self, found: Found) -> Found:
        """With the working and its cells, if the leading answer was worked out."""
        values = [candidate.value for candidate in found.candidates]
        worked = next((each for each in self.outcomes if each.working and each.values[0][0] in values), None)
        if worked is None:
            return found
        more = f" The first {_MOST_CITED} cells are cited." * (len(worked.operands) > _MOST_CITED)
        return replace(
            found, working=f"{worked.working}.{more}", steps=[cell.quote for cell in worked.operands[:_MOST_CITED]]
        )


def holds_figures(source: Source) -> bool:
    table = source.chunk.table
    return table is not None and any(is_amount(cell) for row in table.rows for cell in row.cells[1:])


def needs_whole_tables(question: str) -> bool:
    request = read_request(question)
    return request.operation is not Operation.NONE or bool(request.bound or request.periods)


def answers_in_tables(question: str, sources: Sequence[Source]) -> TableAnswers:
    is_tabular = any(each.chunk.table or "respectively" in each.chunk.text for each in sources)
    if not is_tabular or asks_for_explanation(question):
        return TableAnswers()
    if subject := subject_of_the_table(question, sources):
        return TableAnswers(stated=subject)
    request, found = read_request(question), []
    for sheet in sheets_in(sources):
        checkpoint()
        ways = (NamedCells(sheet, request), RowSets(sheet, request))
        found += [(sheet.document_id, outcome) for way in ways for outcome in way.outcomes()]
    covered = {name for name, outcome in found if outcome.odds >= _SURE - _ALIKE}
    answers = TableAnswers(_best([outcome for _, outcome in found], request), covered, compares=request.compares)
    is_likely = answers.outcomes and answers.outcomes[0].odds >= _SURE - _AS_GOOD
    paired = [] if is_likely else paired_figures(request, sources)
    return TableAnswers(stated=paired) if paired else answers


def _best(found: Sequence[Outcome], request: Request) -> list[Outcome]:
    most = max((each.odds for each in found), default=0)
    found = [each for each in found if each.values and each.odds >= max(_LEAST, most - _ALIKE)]
    close = [each for each in found if each.odds >= most - _AS_GOOD]
    if not close:
        return []
    if not all(period.year for period in request.periods) or not request.periods:
        latest = max(each.period.order for each in close)
        found = [each for each in found if each.period.order == latest or not each.period]
    by_document = map_reduce(found, lambda each: each.values[0][1].sheet.document_id, reducefunc=_of_one_document)
    return sorted(by_document.values(), key=lambda each: -each.odds)


def _of_one_document(outcomes: list[Outcome]) -> Outcome:
    """A report gives its main figures first and more than once. A note may use the same words for a part of one."""
    most = max(each.odds for each in outcomes)
    close = [each for each in outcomes if each.odds >= most - _AS_GOOD]
    tables = map_reduce(close, lambda each: each.values[0][1].sheet.table.number)
    best_of_each = [max(tables[number], key=lambda each: (each.odds, each.period.order)) for number in sorted(tables)]
    votes = Counter(each.values[0][0] for each in best_of_each)
    chosen: Outcome = max(best_of_each, key=lambda each: votes[each.values[0][0]])
    return replace(chosen, odds=most)
