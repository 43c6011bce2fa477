"""The choice of reader and of generator."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cocite_models import LocalModels
from cocite_models.llm import LanguageModel, LanguageModelError
from cocite_synthesis.answering.extractive import quoting_answer
from cocite_synthesis.answering.finding import Finder, Search
from cocite_synthesis.generating.follow_ups import in_full
from cocite_synthesis.generating.generative import LANGUAGE_MODEL, ModelGenerator
from cocite_synthesis.generating.model_reading import read_by_model
from cocite_synthesis.generating.prompt import build_prompt
from cocite_synthesis.generating.translation import reworded
from cocite_synthesis.model.answers import Answer, no_answer
from cocite_synthesis.model.inquiry import Inquiry, Turn
from cocite_synthesis.model.sources import Source, Sources
from cocite_synthesis.model.witnesses import Found, Side
from cocite_synthesis.settings import SynthesisSettings
from cocite_synthesis.sides.standing import Standing, as_facts
from cocite_synthesis.sides.tally import tallied
from cocite_text.english.kinds import Kind, description_in, kind_of_question

_log = logging.getLogger(__name__)


class Writer:
    def __init__(self, settings: SynthesisSettings, models: LocalModels, language_model: LanguageModel | None) -> None:
        self._settings = settings
        self._models = models
        self._template = settings.template()
        self._language_model = language_model if settings.generator == "auto" else None
        self.finder = Finder(models, settings.answer_margin)
        self._generative = self._language_model and ModelGenerator(
            self._language_model,
            models,
            template=self._template,
            prompt_tokens=settings.prompt_tokens,
            keep_unsupported=settings.unsupported == "mark",
        )

    def find(self, inquiry: Inquiry, sources: Sequence[Source], search: Search) -> tuple[Found, dict[str, str]]:
        """With what the reading had to do without."""
        question, model, degraded = inquiry.question, self._language_model, {}
        if (
            model
            and sources
            and kind_of_question(question) is Kind.FACT
            and not (inquiry.premise or description_in(question))
        ):
            try:
                proposals = read_by_model(question, sources[: inquiry.k], model, self._settings.prompt_tokens)
                return self.finder.short.checked(inquiry, sources, proposals), {}
            except LanguageModelError as error:
                _log.warning("the language model could not read the passages: %s", type(error).__name__)
                degraded[LANGUAGE_MODEL] = str(error)
        return self.finder.find(inquiry, sources, search), degraded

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
        informed = replace(inquiry, facts=(*as_facts(inquiry.question, sides), *inquiry.facts))

        def quoted() -> Answer:
            return quoting_answer(inquiry, found, sides, standing, sources)

        if not (sources.retrieved or sides or found.sentences):
            yield no_answer(found.reason or "the search found nothing")
        elif self._generative and not (found.statement and (sides or found.statement == inquiry.question)):
            yield from self._generative.write(informed, sources, sides, quoted, streamed=streamed)
        elif with_prompt:  # What a language model would be sent, for callers who bring their own.
            answer = quoted()
            yield replace(
                answer, prompt=build_prompt(self._template, informed, sources, self._settings.prompt_tokens).text
            )
        else:
            yield quoted()

    def follow_up_in_full(self, question: str, history: Sequence[Turn]) -> str:
        return in_full(question, history, self._language_model) if self._language_model and history else ""

    def from_graph(self, worded: Answer, language: str) -> Answer:
        return reworded(worded, language, self._language_model)
