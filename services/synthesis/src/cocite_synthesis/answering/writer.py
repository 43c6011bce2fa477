"""The choice of generator."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cocite_models import LocalModels
from cocite_models.llm import LanguageModel
from cocite_synthesis.answering.extractive import ExtractiveGenerator, no_answer
from cocite_synthesis.answering.follow_ups import in_full
from cocite_synthesis.answering.generative import ModelGenerator
from cocite_synthesis.answering.prompt import build_prompt
from cocite_synthesis.answering.translation import reworded
from cocite_synthesis.model.answers import Answer
from cocite_synthesis.model.inquiry import Inquiry, Turn
from cocite_synthesis.model.sources import Sources
from cocite_synthesis.settings import SynthesisSettings


class Writer:
    def __init__(self, settings: SynthesisSettings, models: LocalModels, language_model: LanguageModel | None) -> None:
        self._settings = settings
        self._template = settings.template()
        self._language_model = language_model if settings.generator == "auto" else None
        self._extractive = ExtractiveGenerator(models, settings.answer_margin)
        self._generative = self._language_model and ModelGenerator(
            self._language_model,
            models,
            self._extractive,
            template=self._template,
            prompt_tokens=settings.prompt_tokens,
            keep_unsupported=settings.unsupported == "mark",
        )

    def from_passages(
        self, inquiry: Inquiry, sources: Sources, *, streamed: bool, with_prompt: bool
    ) -> Iterator[str | Answer]:
        """Any pieces of text that are ready early, then the answer."""
        inquiry = replace(inquiry, instructions=f"{self._settings.instructions}\n{inquiry.instructions}".strip())
        if not sources.retrieved:
            yield no_answer("the search found nothing")
        elif self._generative:
            yield from self._generative.write(inquiry, sources, streamed=streamed)
        else:
            answer = self._extractive.answer(inquiry, sources)
            if with_prompt:  # What a language model would be sent, for callers who bring their own.
                prompt = build_prompt(self._template, inquiry, sources, self._settings.prompt_tokens)
                answer = replace(answer, prompt=prompt.text)
            yield answer

    def follow_up_in_full(self, question: str, history: Sequence[Turn]) -> str:
        return in_full(question, history, self._language_model) if self._language_model and history else ""

    def from_graph(self, worded: Answer, language: str) -> Answer:
        return reworded(worded, language, self._language_model)
