"""One question's reading of its passages: rank the sentences, propose values, and score each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from more_itertools import interleave_longest, unique_everseen

from cocite_models import LocalModels
from cocite_models.entailment import Inference
from cocite_synthesis.answering.choosing import FAINT
from cocite_synthesis.checking.checker import Checker
from cocite_synthesis.checking.reading import evidence_for
from cocite_synthesis.model.sources import Source
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.proposing.cells.proposing import TableAnswers
from cocite_synthesis.proposing.mentions import ByWords, SecondLook
from cocite_synthesis.proposing.spans import SpanReader
from cocite_synthesis.question import Question
from cocite_synthesis.scoring import features, roles
from cocite_synthesis.scoring.context import Context
from cocite_synthesis.scoring.features import Scored
from cocite_synthesis.scoring.scorer import Scorer
from cocite_synthesis.scoring.times import by_its_stretches
from cocite_synthesis.scoring.vetoes import veto
from cocite_synthesis.sentences.ranker import Ranker
from cocite_text.english.restating import restate
from cocite_text.values.sameness import grouped_by_value

# These bound the cost of an answer. None decides what is true.
MOST_WORDS = 330
_FAR_BEHIND = 2.5  # In logits: a sentence twelve times less likely than the best is not read.
_LEAST_MARGIN = -10.0  # The reader is sure that there is no answer, so the checker is not asked.
_MOST_LEADERS = 2
_FIRST_FOUND = 3


class Reading:
    def __init__(
        self,
        question: Question,
        sources: Sequence[Source],
        models: LocalModels,
        scorer: Scorer,
        is_prose: Callable[[Source], bool] = bool,
    ) -> None:
        self.question = question
        self.context = Context(question, sources, models.checker.is_common_word, is_prose)
        self.ranker = Ranker(self.context, models.reranker, scorer.sentence)
        self._models = models
        self._scorer = scorer
        self._reader = SpanReader(self.context, models.reader)
        self._scored: dict[tuple[object, ...], Scored] = {}

    @property
    def scored(self) -> list[Scored]:
        """The likeliest first."""
        return sorted(self._scored.values(), key=lambda each: (-each.probability, -each.proposal.odds))

    def read(self, most_words: int = MOST_WORDS) -> None:
        ranked = self.ranker.ranked
        likely = (each.quote for each in ranked if each.logit >= ranked[0].logit - _FAR_BEHIND)
        # A passage that says it in other words has no likely sentence, but the search may have found it.
        found = filter(None, map(self.ranker.best_of, self.context.sources[:_FIRST_FOUND]))
        self.score(self._reader.spans(unique_everseen(interleave_longest(likely, found)), most_words))

    def look_again(self, k: int, by_words: ByWords | None = None, known: Sequence[Scored] = ()) -> None:
        """For other witnesses of the likeliest values, and for their rivals. `known` values take their place."""
        groups = grouped_by_value(self.scored, lambda each: each.value)
        leaders = known or [best for best, *_ in groups if best.probability >= FAINT][:_MOST_LEADERS]
        if not leaders:
            return
        look = SecondLook(self.context, self._reader)
        if by_words:
            look.widen(leaders[0].proposal, by_words, k)
        for leader in leaders:
            self.score(look.mentions(leader.proposal, k))
        self.score(look.parallels(leaders[0].proposal))
        for key, each in self._scored.items():
            if not (each.veto or each.proposal.is_cell):
                found = {**each.features, **features.beside_leaders(each, leaders)}
                self._scored[key] = replace(each, features=found, probability=self._scorer.reading.probability(found))

    def score_cells(self, tables: TableAnswers, exact: float) -> None:
        """A query that placed every word of the question gets `exact`: its value is seldom in its quote."""
        if tables.is_sure and tables.working:
            self._scored |= {(each.value, each.sentence): Scored(each, probability=exact) for each in tables.proposals}
        self.score(tables.proposals)

    def score(self, proposals: Iterable[Proposal]) -> None:
        for proposal in proposals:
            key = proposal.value, proposal.sentence
            if key not in self._scored and proposal.odds >= _LEAST_MARGIN:
                self._scored[key] = self._judged(proposal)

    def _judged(self, proposal: Proposal) -> Scored:
        question, sentence = self.question, proposal.sentence
        if not (objection := veto(self.context, proposal)) and question.has_roles and not proposal.is_cell:
            asked = replace(question, text=by_its_stretches(question.text, sentence.text))
            objection = roles.wrong_role(sentence, asked, proposal.value, self._models.checker)
        if objection:
            return Scored(proposal, veto=objection)
        doubts = features.of_its_subject(proposal, self.context)
        found = {name: float(bool(doubt)) for name, doubt in doubts.items()}
        if proposal.is_cell:
            found |= features.of_a_cell(proposal)
        else:
            found |= features.of_a_span(proposal, self.context, self._inference(proposal), found)
            [ranked] = self.ranker.reranked([sentence])
            best = max(each.logit for each in (ranked, *self.ranker.ranked))
            found |= {"sentence_logit": ranked.logit, "sentence_lag": best - ranked.logit}
        doubt = next(filter(None, doubts.values()), "")
        return Scored(proposal, found, self._scorer.reading.probability(found), doubt=doubt)

    def _inference(self, proposal: Proposal) -> Inference:
        sentence, sentences = proposal.sentence, proposal.sentence.source.sentences
        asked = self.context.as_asked_of(sentence.tied_to(self.question.text))
        statement = restate(asked, proposal.value) or f"{asked} {proposal.value}"
        last = next(each for each in reversed(sentences) if each.start < sentence.end)
        return Checker(self._models.checker).judge(statement, evidence_for(statement, last, sentences))
