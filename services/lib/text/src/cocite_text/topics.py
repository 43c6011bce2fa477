"""Whether a text's words are on a topic."""

from cocite_text.english.tokens import content_stems
from cocite_text.folding import fold

_MOST_OF_IT = 2 / 3


def share_of(topic: str, text: str) -> float:
    """How much of the topic's wording the text has. A script without spaces has it whole or not at all."""
    if not topic.isascii() and fold(topic.strip()) in fold(text):
        return 1.0
    wanted = content_stems(topic)
    return len(wanted & content_stems(text)) / len(wanted) if wanted else 0.0


def is_about(topic: str, text: str) -> bool:
    return share_of(topic, text) >= _MOST_OF_IT
