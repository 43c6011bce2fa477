"""Having a language model read every passage in one call. It only proposes: the same checks and weighing follow."""

import re
from collections.abc import Iterator, Sequence

from cocite_models.llm import Form, LanguageModel, Unreadable
from cocite_synthesis.generating.generative import time_for_the_model
from cocite_synthesis.generating.prompt import reading_prompt
from cocite_synthesis.model.sources import Source
from cocite_synthesis.model.witnesses import Proposal
from cocite_synthesis.proposing.spans import tidied

_PLAIN = 15.0  # The margin that the reading model gives a plain answer.
_LONGEST_VALUE = 300


class _Reading(Form):
    label: str
    quote: str
    answer: str


class _Readings(Form):
    readings: list[_Reading]


def read_by_model(question: str, sources: Sequence[Source], model: LanguageModel, budget: int) -> list[Proposal]:
    """A quote that is not in its passage is dropped. If all are, the model has failed, and not found nothing."""
    reply = model.generate_json(reading_prompt(question, sources, budget), _Readings, timeout=time_for_the_model())
    proposals = list(_quoted(reply.readings, sources))
    if not proposals and any(reading.answer.strip() for reading in reply.readings):
        raise Unreadable("the language model's quotes are not in the passages")
    return proposals


def _quoted(readings: Sequence[_Reading], sources: Sequence[Source]) -> Iterator[Proposal]:
    by_label = {source.label: source for source in sources}
    for reading in readings:
        source, value = by_label.get(reading.label.strip("[] ")), tidied(reading.answer)
        if source is None or not value or len(value) > _LONGEST_VALUE or not reading.quote.strip():
            continue
        quoted = re.search(r"\s+".join(map(re.escape, reading.quote.split())), source.chunk.text)
        if quoted and (sentence := source.sentences_over(*quoted.span())):
            yield Proposal(value, sentence, _PLAIN)
