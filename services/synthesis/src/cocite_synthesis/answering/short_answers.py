"""Finding values, from prose and from tables: one, a list, or more witnesses of those that the graph gave."""

from collections.abc import Sequence
from dataclasses import replace

from cocite_models import LocalModels
from cocite_synthesis.answering.choosing import RIVAL, Chooser, Group, groups_of
from cocite_synthesis.answering.confidence import UNSCORED
from cocite_synthesis.answering.descriptions import described_in_full
from cocite_synthesis.answering.examination import MOST_WORDS, Reading
from cocite_synthesis.answering.lists import gathered_list
from cocite_synthesis.answering.tracing import nearest_in, trace_of
from cocite_synthesis.checking.places import Mentions
from cocite_synthesis.model.inquiry import Inquiry, Seed
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Source
from cocite_synthesis.model.witnesses import Found, Proposal, Side
from cocite_synthesis.proposing.cells.proposing import TableAnswers, answers_in_tables
from cocite_synthesis.proposing.mentions import ByWords
from cocite_synthesis.question import Question, parse_question
from cocite_synthesis.scoring.features import Scored
from cocite_synthesis.scoring.scorer import Scorer, logit_of, sigmoid

NO_TABLES = TableAnswers()

DEFAULT_MARGIN = 3.0
LEAST_CONFIDENCE = 0.5
"""At the default margin, a value is given if it is more likely right than not."""
LEAST_FOR_A_PART = 0.3
"""For an item of a list, or a sentence of an account. The scorer was fitted on single answers, and doubts these."""
_LOGITS_A_MARGIN = 0.25  # The setting is in logits of the reader, each of which is worth about this to the scorer.


class ShortAnswers:
    def __init__(self, models: LocalModels, scorer: Scorer, margin: float) -> None:
        self._models = models
        self._scorer = scorer
        self._shift = _LOGITS_A_MARGIN * (margin - DEFAULT_MARGIN)

    def least(self, probability: float) -> float:
        """A threshold, as `COCITE_ANSWER_MARGIN` moves it."""
        return sigmoid(logit_of(probability) + self._shift)

    def reading(self, question: Question, sources: Sequence[Source], tables: TableAnswers = NO_TABLES) -> Reading:
        return Reading(question, sources, self._models, self._scorer, tables.leaves_open)

    def value(self, reading: Reading, k: int, tables: TableAnswers = NO_TABLES, more: ByWords | None = None) -> Found:
        reading.score_cells(tables, UNSCORED)
        reading.read()
        reading.look_again(k, more)
        groups = groups_of(reading.scored, self._scorer.answer)
        if groups and groups[0].probability >= self.least(LEAST_CONFIDENCE):
            chooser = Chooser(reading.context, groups)
            found = Found([*chooser.candidates(groups[0]), *chooser.beside(groups[0])], asked=reading.question.asked)
            found = described_in_full(reading.question.text, tables.explaining(found))
        else:
            found = Found(reason=_refusal(reading.scored))
        return replace(found, nearest=nearest_in(reading), trace=trace_of(reading.scored, groups))

    def items(self, reading: Reading) -> Found:
        """A list may be spread over many documents, so twice as much is read."""
        reading.read(2 * MOST_WORDS)
        likely = (each for each in reading.scored if each.probability >= self.least(LEAST_FOR_A_PART))
        found = gathered_list([each for each in likely if content_terms(each.value) - reading.question.terms])
        return replace(found, nearest=nearest_in(reading), trace=trace_of(reading.scored, ()))

    def beside(self, inquiry: Inquiry, seeds: Sequence[Seed], known: Sequence[Side], chunks: Sequence[Chunk]) -> Found:
        """More witnesses for the values that the graph gave, and rivals that no rule extracted."""
        question = parse_question(inquiry.question, inquiry.seeds)
        heard = {witness.evidence.document_id for side in known for witness in side.witnesses}
        names = [Mentions(seed.names) for seed in seeds]
        naming = (chunk for chunk in chunks if all(name.is_named_in(chunk.in_context) for name in names))
        fresh = (Source("", chunk) for chunk in naming if chunk.document_id not in heard)
        sources = [source for source in fresh if self._models.reader.covers(source.language)]
        if not (sources and known):
            return Found(asked=question.asked)
        tables = answers_in_tables(question.text, sources)
        reading = self.reading(question, sources, tables)
        facts = [
            Scored(Proposal(side.value, Source("", side.witnesses[0].evidence).whole, 0.0), probability=UNSCORED)
            for side in known
        ]
        reading.score_cells(tables, UNSCORED)
        reading.read()
        reading.look_again(inquiry.k, known=facts)
        groups = groups_of(reading.scored, self._scorer.answer)
        chooser = Chooser(reading.context, groups)
        rivals = chooser.beside(Group(facts[:1], {}, UNSCORED), but=[fact.value for fact in facts], least=RIVAL)
        candidates = [*(each for fact in facts for each in chooser.as_known(fact)), *rivals]
        return Found(candidates, asked=question.asked, trace=trace_of(reading.scored, groups))


def refusal(objection: str) -> str:
    return f"the closest passage does not answer the question, as {objection}"


def _refusal(scored: Sequence[Scored]) -> str:
    """What is wrong with the value that the reader was surest of, if code can say."""
    surest = max(scored, key=lambda each: each.proposal.odds, default=None)
    objection = surest and (surest.veto or surest.doubt)
    return refusal(objection) if objection else ""
