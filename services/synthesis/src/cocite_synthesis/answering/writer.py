"""The choice of reader and of generator."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cocite_models import LocalModels
from cocite_models.llm import LanguageModel
from cocite_synthesis.answering.extractive import quoting_answer
from cocite_synthesis.answering.finding import Finder
from cocite_synthesis.generating.follow_ups import in_full
from cocite_synthesis.generating.generative import ModelGenerator
from cocite_synthesis.generating.prompt import build_prompt
from cocite_synthesis.generating.translation import reworded
from cocite_synthesis.model.answers import Answer, no_answer
from cocite_synthesis.model.inquiry import Inquiry, Turn
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.sources import Sources
from cocite_synthesis.model.witnesses import Found, Side
from cocite_synthesis.proposing.language_model.reader import ModelReader
from cocite_synthesis.settings import SynthesisSettings
from cocite_synthesis.sides.standing import Standing
from cocite_synthesis.sides.tally import tallied


class Writer:
    def __init__(self, settings: SynthesisSettings, models: LocalModels, language_model: LanguageModel | None) -> None:
        self._settings = settings
        self._models = models
        self._template = settings.template()
        self._language_model = language_model if settings.generator == "auto" else None
        self.finder = Finder(models, settings.answer_margin)
        model, budget = self._language_model, settings.prompt_tokens
        self.reader = ModelReader(model, models, budget, settings.llm_rounds) if model else None
        self._generative = model and ModelGenerator(
            model, models, self._template, budget, settings.unsupported == "mark"
        )

    def language_for(self, question: str) -> str:
        """Only a language model can answer in the question's own."""
        return likely_language(question, "en") if self._language_model else "en"

    def from_passages(
        self,
        inquiry: Inquiry,
        sources: Sources,
        found: Found,
        sides: Sequence[Side],
        *,
        streamed: bool,
        with_prompt: bool,
    ) -> Iterator[str | Answer]:
        """Any pieces of text that are ready early, then the answer. `sides` are KnowledgeTier's, if it has weighed."""
        inquiry = replace(inquiry, instructions=f"{self._settings.instructions}\n{inquiry.instructions}".strip())
        standing = Standing(inquiry.facts, sources, self._models.entailment)
        sides = sides or standing.with_known_rivals(tallied(found), found)

        def quoted() -> Answer:
            return quoting_answer(inquiry, found, sides, standing, sources)

        is_a_verdict = found.statement and (sides or found.statement == inquiry.question)
        has_something = bool(sides or found.sentences)
        if not (sources.retrieved or has_something):
            yield no_answer(found.reason or "the search found nothing")
        elif self._generative and not is_a_verdict and (has_something or not found.reader):
            yield from self._generative.write(inquiry, found, sides, sources, quoted, streamed=streamed)
        else:
            answer = quoted()
            if with_prompt:  # What a language model would be sent, for callers who bring their own.
                prompt = build_prompt(self._template, inquiry, found, sides, sources, self._settings.prompt_tokens)
                answer = replace(answer, prompt=prompt.text)
            yield replace(answer, model=found.reader or answer.model)

    def follow_up_in_full(self, question: str, history: Sequence[Turn]) -> str:
        return in_full(question, history, self._language_model) if self._language_model and history else ""

    def from_graph(self, worded: Answer, language: str) -> Answer:
        return reworded(worded, language, self._language_model)
