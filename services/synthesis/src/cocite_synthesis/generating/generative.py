"""Answering through a language model, whose every sentence is checked before it is sent."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from string import Template

from cocite_models import LocalModels
from cocite_models.llm import LanguageModel, LanguageModelError, time_for_the_model
from cocite_runtime import calls
from cocite_synthesis.checking.checker import Checker, Verdict
from cocite_synthesis.checking.inventions import Particulars
from cocite_synthesis.checking.second_opinion import FAILED_CALLS, second_opinions
from cocite_synthesis.generating.editing import Editor, counted
from cocite_synthesis.generating.prompt import NO_ANSWER, build_prompt, worked_out
from cocite_synthesis.generating.vetting import YES_OR_NO, Vetter
from cocite_synthesis.model.answers import LANGUAGE_MODEL, Answer
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.labels import CitedSentence, SentenceBuffer, read_sentences
from cocite_synthesis.model.sources import Sources
from cocite_synthesis.model.witnesses import Found, Side
from cocite_synthesis.sides.standing import Standing
from cocite_text.english.restating import restate

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ModelGenerator:
    model: LanguageModel
    models: LocalModels
    template: Template
    prompt_tokens: int
    keep_unsupported: bool

    def write(
        self,
        inquiry: Inquiry,
        found: Found,
        sides: Sequence[Side],
        sources: Sources,
        quoted: Callable[[], Answer],
        *,
        streamed: bool,
    ) -> Iterator[str | Answer]:
        """Pieces of checked text as they are ready, then the answer, whose text begins with those pieces.

        `quoted` gives what was found in the sources' own words.
        """
        prompt = build_prompt(self.template, inquiry, found, sides, sources, self.prompt_tokens)
        checker, working = Checker(self.models.checker), worked_out(found)
        given = "\n".join([working, *(name for seed in inquiry.names for name in seed.names)])
        particulars = Particulars(list(sources), given, self.models.checker.is_common_word)
        vetter = Vetter(inquiry, prompt.sources, checker, particulars)
        standing = Standing(inquiry.facts, sources, self.models.entailment)
        editor = Editor(inquiry, found, sides, sources, standing, keep_unsupported=self.keep_unsupported)
        degraded: dict[str, str] = {}
        try:
            with closing(self._sentences(prompt.text, streamed)) as sentences:
                for sentence in _worth_checking(sentences):
                    calls.checkpoint()
                    yield from filter(None, [editor.take(vetter.vet(sentence))])
        except LanguageModelError as error:
            _log.warning("the language model failed: %s", type(error).__name__)
            degraded[LANGUAGE_MODEL] = str(error)
        is_unwritten = bool(degraded)
        if editor.doubts:
            yield from filter(None, [self._settle(editor, working, degraded)])
        answer = replace(editor.answer(), model=self.model.name)
        if not editor.has_answered and (is_unwritten or _holds(found, inquiry, checker, editor)):
            answer = replace(fallback := quoted(), notes=(*fallback.notes, *answer.notes))
        else:
            left_out = [f"{counted(prompt.left_out, 'search result')} did not fit in the prompt."] * bool(
                prompt.left_out
            )
            answer = replace(answer, notes=(*answer.notes, *(found.notes if found.reader else ()), *left_out))
        yield replace(answer, prompt=prompt.text, degraded=degraded)

    def _settle(self, editor: Editor, working: str, degraded: dict[str, str]) -> str:
        try:
            return editor.settle(second_opinions(editor.doubts, self.model, working))
        except LanguageModelError as error:
            _log.warning("the language model gave no second opinion: %s", type(error).__name__)
            degraded.setdefault(LANGUAGE_MODEL, str(error))
            return editor.settle(None, has_failed=isinstance(error, FAILED_CALLS))

    def _sentences(self, prompt: str, streamed: bool) -> Generator[CitedSentence, None, None]:
        """A sentence that the token limit or a broken stream cut off is never given."""
        if streamed:
            buffer = SentenceBuffer()
            with closing(self.model.stream(prompt, timeout=time_for_the_model())) as pieces:
                try:
                    while True:
                        calls.checkpoint()
                        yield from buffer.feed(next(pieces))
                except StopIteration as end:
                    reply, rest = end.value, list(buffer.finish())
        else:
            reply = self.model.generate(prompt, timeout=time_for_the_model())
            rest = read_sentences(reply.text)
        yield from rest[:-1] if reply.truncated else rest
        reply.require_whole()


def _worth_checking(sentences: Iterable[CitedSentence]) -> Iterator[CitedSentence]:
    """A bare "Yes." joins the sentence that bears it out. Repeats are left out: small models go round in circles."""
    seen, opening = set(), ""
    for sentence in sentences:
        if bare := YES_OR_NO.fullmatch(sentence.text):
            opening = f"{bare[1]}: "
        elif NO_ANSWER not in sentence.text and sentence.text not in seen:
            seen.add(sentence.text)
            yield replace(sentence, text=opening + sentence.text)
            opening = ""


def _holds(found: Found, inquiry: Inquiry, checker: Checker, editor: Editor) -> bool:
    """Whether the model's reading may be quoted, now that its own sentence has failed."""
    if not (found.reader and found.candidates):
        return False
    lead = found.candidates[0]
    if found.working and lead.quote.source.chunk.table:
        return True
    statement = restate(inquiry.question, lead.value) or ""
    is_checkable = editor.has_dropped and bool(statement)
    return is_checkable and checker.check(statement, [lead.quote.source]).verdict is Verdict.SUPPORTED
