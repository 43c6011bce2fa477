"""Having the language model rewrite a follow-up so that it stands alone."""

import logging
from collections.abc import Sequence

from cocite_models.llm import Form, LanguageModel, LanguageModelError, time_for_the_model
from cocite_synthesis.checking.particulars import missing_figures, missing_names
from cocite_synthesis.generating.prompt import follow_up_prompt
from cocite_synthesis.model.inquiry import Turn

_log = logging.getLogger(__name__)

_RECENT_TURNS = 4
_MOST_ADDED_CHARACTERS = 300


class _Rewriting(Form):
    question: str


def in_full(question: str, history: Sequence[Turn], model: LanguageModel) -> str:
    """Empty if the model fails, or brings in a name or a figure that the conversation does not have."""
    recent = history[-_RECENT_TURNS:]
    try:
        reply = model.generate_json(follow_up_prompt(question, recent), _Rewriting, timeout=time_for_the_model())
    except LanguageModelError as error:
        _log.warning("the language model could not rewrite a follow-up: %s", type(error).__name__)
        return ""
    rewritten = reply.question
    if len(rewritten) > len(question) + _MOST_ADDED_CHARACTERS:
        return ""
    said = "\n".join([question, *(f"{turn.question}\n{turn.answer}" for turn in recent)])
    if missing_figures(rewritten, said) or missing_names(rewritten, said, is_common=lambda _: True):
        return ""
    return " ".join(rewritten.split())
