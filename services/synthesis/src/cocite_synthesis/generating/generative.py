"""Answering through a language model, whose every sentence is checked before it is sent."""

import logging
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from string import Template

from cocite_models import LocalModels
from cocite_models.llm import LanguageModel, LanguageModelError
from cocite_runtime import calls
from cocite_synthesis.checking.checker import Checker
from cocite_synthesis.checking.places import places_of
from cocite_synthesis.generating.prompt import NO_ANSWER, build_prompt
from cocite_synthesis.generating.vetting import vet
from cocite_synthesis.model.answers import Answer, Outcome, no_answer
from cocite_synthesis.model.inquiry import Inquiry, Status
from cocite_synthesis.model.labels import CitedSentence, SentenceBuffer, defused, read_sentences
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.sources import Sources
from cocite_synthesis.model.witnesses import Side
from cocite_synthesis.proposing.spans import tidied
from cocite_synthesis.sides.standing import Contest, Standing
from cocite_synthesis.writing.citing import Citer
from cocite_synthesis.writing.draft import Draft, Mark
from cocite_synthesis.writing.quoting import quoted
from cocite_synthesis.writing.sides import Attribution, outcome_of, prefaced, standing_values
from cocite_text.english.questions import is_open
from cocite_text.languages import primary_language

_log = logging.getLogger(__name__)

LANGUAGE_MODEL = "language model"

# The rest of a call's time is kept for the checks, or for the extractive answer if the model stalls.
_SHARE_OF_THE_DEADLINE = 0.7
_NO_DEADLINE = 24 * 3600


def time_for_the_model() -> float:
    return calls.seconds_left(_NO_DEADLINE) * _SHARE_OF_THE_DEADLINE


class ModelGenerator:
    def __init__(
        self,
        model: LanguageModel,
        models: LocalModels,
        *,
        template: Template,
        prompt_tokens: int,
        keep_unsupported: bool,
    ) -> None:
        self._model = model
        self._models = models
        self._template = template
        self._prompt_tokens = prompt_tokens
        self._keep_unsupported = keep_unsupported

    def write(
        self,
        inquiry: Inquiry,
        sources: Sources,
        sides: Sequence[Side],
        fallback: Callable[[], Answer],
        *,
        streamed: bool,
    ) -> Iterator[str | Answer]:
        """Pieces of checked text as they are ready, then the answer, whose text begins with those pieces."""
        prompt = build_prompt(self._template, inquiry, sources, self._prompt_tokens)
        editor = _Editor(inquiry, sources, self._models, self._keep_unsupported)
        degraded = {}
        try:
            with closing(self._sentences(prompt.text, streamed)) as sentences:
                for sentence in sentences:
                    calls.checkpoint()
                    if piece := editor.take(sentence):
                        yield piece
        except LanguageModelError as error:
            _log.warning("the language model failed: %s", type(error).__name__)
            degraded[LANGUAGE_MODEL] = str(error)
        if degraded and not editor.draft.text:
            answer = fallback()
        else:
            answer = replace(editor.answer(sides), model=self._model.name)
            if prompt.left_out:
                note = f"{_counted(prompt.left_out, 'search result')} did not fit in the prompt."
                answer = replace(answer, notes=(*answer.notes, note))
        yield replace(answer, prompt=prompt.text, degraded=degraded)

    def _sentences(self, prompt: str, streamed: bool) -> Generator[CitedSentence, None, None]:
        """A sentence that the token limit or a broken stream cut off is never given."""
        if streamed:
            buffer = SentenceBuffer()
            with closing(self._model.stream(prompt, timeout=time_for_the_model())) as pieces:
                try:
                    while True:
                        calls.checkpoint()
                        yield from buffer.feed(next(pieces))
                except StopIteration as end:
                    reply, rest = end.value, list(buffer.finish())
        else:
            reply = self._model.generate(prompt, timeout=time_for_the_model())
            rest = read_sentences(reply.text)
        yield from rest[:-1] if reply.truncated else rest
        reply.require_whole()


class _Editor:
    """Checks the sentences of one reply, and keeps count of what it did to them."""

    def __init__(self, inquiry: Inquiry, sources: Sources, models: LocalModels, keep_unsupported: bool) -> None:
        self._citer = Citer(sources)
        self.draft = Draft(self._citer)
        self._inquiry = inquiry
        self._sources = sources
        self._models = models
        self._keep_unsupported = keep_unsupported
        self._checker = Checker(models.checker)
        self._standing = Standing(inquiry.facts, sources, models.entailment)
        self._contests: list[Contest] = []
        self._seen: set[str] = set()
        self._repaired = self._unsupported = 0

    def take(self, sentence: CitedSentence) -> str:
        """The text that a sentence adds to the answer, if any."""
        if NO_ANSWER in sentence.text or sentence.text in self._seen:  # Small models go round in circles.
            return ""
        self._seen.add(sentence.text)
        vetted = vet(sentence, self._inquiry, self._sources, self._checker)
        statement = vetted.statement
        self._repaired += vetted.repaired
        if statement.mark is Mark.UNSUPPORTED:
            self._unsupported += 1
            return self.draft.add(statement) if self._keep_unsupported else ""
        if (contest := self._standing.contest_in(statement)) is None:
            return self.draft.add(statement)
        self._contests.append(contest)
        return "".join(map(self.draft.add, self._standing.set_out(statement, contest)))

    def answer(self, sides: Sequence[Side]) -> Answer:
        if not self._citer.citations():
            reason = "the passages support nothing that the language model wrote"
            answer = no_answer(reason if self._unsupported else "the language model found none in the passages")
            return replace(answer, text=self.draft.text or answer.text, notes=self._notes())
        outcome = Outcome.DISPUTED if any(contest.is_disputed for contest in self._contests) else Outcome.ANSWERED
        wanted = self._inquiry.language
        written = likely_language(" ".join(statement.text for statement in self.draft.statements), wanted)
        language = wanted if written == primary_language(wanted) else written
        text, values = self.draft.text, self._values()
        # The model may have found an answer that the reading did not, and the sides are then not of this answer.
        if any(places_of(side.value, text, "") for side in sides) or (sides and language != "en"):
            text = "\n".join([text, *self._witness_lines(sides)])
            outcome, values = outcome_of(sides), standing_values(sides)
        else:
            sides = ()
        labelled = tuple(map(self._citer.labelled, sides))
        citations = self._citer.citations()
        return Answer(outcome, text, values, citations, language=language, notes=self._notes(), sides=labelled)

    def _witness_lines(self, sides: Sequence[Side]) -> Iterator[str]:
        """Who stands behind each value. One that the model left out is quoted too."""
        attribution = Attribution(sides, self._citer)
        for side in sides:
            if len(sides) > 1 and not places_of(side.value, self.draft.text, ""):
                yield prefaced(quoted(side, self._citer), side.status, distinction=side.distinction)
            if side.tier:
                yield f"{defused(side.value)}. " * (len(sides) > 1) + attribution.of(side)

    def _values(self) -> tuple[str, ...]:
        """The sides of a dispute, or the short answer that the reading model finds in the supported text."""
        if disputes := [contest for contest in self._contests if contest.is_disputed]:
            return disputes[0].standing_values
        question, reader = self._inquiry.question, self._models.reader
        supported = " ".join(statement.text for statement in self.draft.statements if statement.mark is Mark.NONE)
        if not supported or is_open(question) or not reader.covers(self._inquiry.language):
            return ()
        [reading] = reader.read(question, [supported])
        if reading.margin < 0 or not (value := tidied(reading.text)):
            return ()
        lost = (each for each in self._contests if each.fact.status is not Status.ACCEPTED)
        return next((each.standing_values for each in lost if each.is_about(value)), (value,))

    def _notes(self) -> tuple[str, ...]:
        unchecked = sum(statement.mark is Mark.UNCHECKED for statement in self.draft.statements)
        counts = {
            "Corrected the labels of {}.": self._repaired,
            f"{'Marked' if self._keep_unsupported else 'Dropped'} {{}} that no passage supports.": self._unsupported,
            "Could not check {}: the checker does not read the language.": unchecked,
        }
        return tuple(note.format(_counted(count, "sentence")) for note, count in counts.items() if count)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
