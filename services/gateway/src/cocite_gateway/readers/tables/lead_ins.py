"""What the text above a table says of it."""

import re
from collections.abc import Sequence

from cocite_gateway.readers.model import Block
from cocite_text.documents import Anchor
from cocite_text.sentences import sentence_spans
from cocite_text.tables import scale_in

_MOST_TITLES = 5
_LONGEST_TITLE = 120
_LONGEST_TITLE_WITH_UNIT = 300
_LONGEST_LEAD_IN = 400
_POINTS_AHEAD = re.compile(r"(?i)\b(?:table|following|follows|below)\b|:$")
_BRACKETED = re.compile(r"\(([^()]{1,100})\)")
_UNIT_PHRASE = re.compile(r"(?i)\bin (?:\S{1,4} ?)?(?:thousands|millions|billions)(?: of [\w. ]{1,20})?")


def take_caption(above: list[Block], anchor: Anchor) -> list[str]:
    """The title lines that end `above`, which are taken from it, after the sentence that introduces the table."""
    caption: list[str] = []
    while above and len(caption) < _MOST_TITLES and above[-1].anchor == anchor and _is_title(above[-1].text):
        caption.insert(0, above.pop().text)
    if above and above[-1].anchor.heading == anchor.heading:
        text = above[-1].text[-2 * _LONGEST_LEAD_IN :]
        leads = [text[start:end] for start, end in sentence_spans(text)[-2:] if end - start <= _LONGEST_LEAD_IN]
        caption[:0] = [lead for lead in leads if _POINTS_AHEAD.search(lead)][-1:]
    return caption


def unit_in(caption: Sequence[str]) -> str:
    for line in reversed(caption):
        for phrase in (*_BRACKETED.findall(line), *_UNIT_PHRASE.findall(line), *[line] * (len(line) < 12)):
            if scale_in(phrase):
                return str(phrase)
    return ""


def _is_title(text: str) -> bool:
    longest = _LONGEST_TITLE_WITH_UNIT if text.endswith(")") else _LONGEST_TITLE
    return len(text) <= longest and text[-1] not in ".!?;" and text[0] not in "•-*"
