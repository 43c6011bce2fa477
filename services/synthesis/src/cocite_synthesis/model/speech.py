"""Who says "I" in an English passage."""

import re

from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_text.english.lexicon import HESITATIONS
from cocite_text.english.names import WHOLE_NAME, name_spans

_SAYS = r"said|says|continued|replied|answered|added|explained|wrote"
_OPENING = re.compile(
    rf"(?P<name>{WHOLE_NAME})\s+(?:{_SAYS})[\s,:—-]*(?P<mark>[\"'“‘])"
    rf"|^(?P<turn>{WHOLE_NAME}):\s",
    re.MULTILINE,
)
_TURN = re.compile(rf"^{WHOLE_NAME}:\s", re.MULTILINE)
_HESITATIONS = content_terms(" ".join(HESITATIONS))
_CLOSING = {'"': re.compile('"'), "“": re.compile("”"), "'": re.compile(r"[.,!?]'"), "‘": re.compile(r"[.,!?]’")}
_CREDIT = re.compile(rf",[\"'”’]\s+(?:(?:{_SAYS})\s+(?P<after>{WHOLE_NAME})|(?P<before>{WHOLE_NAME})\s+(?:{_SAYS}))")


def speaker_at(sentence: Quote, offset: int) -> str:
    """The name of whoever speaks at an offset in the sentence, or "" if the passage does not show it."""
    chunk, here = sentence.source.chunk, sentence.start + offset
    if credit := _CREDIT.search(chunk.text, here, sentence.end):
        return credit["after"] or credit["before"]
    for opening in reversed(list(_OPENING.finditer(chunk.text, 0, here))):
        if opening["turn"]:
            return opening["turn"]
        if not _CLOSING[opening["mark"]].search(chunk.text, opening.end(), here):
            return _last_name(chunk.text[: opening.start()]) if opening["name"] in ("He", "She") else opening["name"]
    return chunk.metadata.speaker


def is_talk(source: Source) -> bool:
    """Whether a passage is of a transcript."""
    return bool(source.chunk.metadata.speaker) or len(_TURN.findall(source.chunk.text)) > 1


def terms_said(sentence: Quote) -> Terms:
    """Its terms, without a transcript's label for the speaker, and without hesitations."""
    if not is_talk(sentence.source):
        return content_terms(sentence.text)
    return content_terms(_TURN.sub("", sentence.text)) - _HESITATIONS


def _last_name(text: str) -> str:
    return next((text[start:end] for start, end in reversed(name_spans(text))), "")
