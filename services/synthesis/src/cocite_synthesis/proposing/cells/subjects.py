"""What a table is about, in the words that introduce it."""

import re
from collections.abc import Sequence

from cocite_synthesis.model.sources import Source
from cocite_synthesis.model.witnesses import Proposal
from cocite_text.tables import scale_in

_ASKS = re.compile(r"(?i)what (?:\w+ )?(?:does|is(?: \w+ in)?) th(?:e|is) (?:following )?table(?: \w+){0,2}\W*")
_OPENING = re.compile(
    r"(?i).*?\btables? (?:below )?(?:sets (?:forth|out)|\w+s)\b"
    r"(?: (?:information|details) (?:about|on|of|regarding))?,? "
)
_ENDING = re.compile(r"(?i)(?:,? (?:is|are|was|were)?(?: summari[sz]ed)? ?(?:as follows|below))?\W*$")
_ASIDE = re.compile(r" ?\([^()]*\)")
_ODDS = 15.0


def subject_of_the_table(question: str, sources: Sequence[Source]) -> list[Proposal]:
    """For "What does the table show?", which means the first that was found."""
    source = next((each for each in sources if each.chunk.table), None)
    if source is None or not _ASKS.fullmatch(question.strip()):
        return []
    table = source.chunk.table
    said = [sentence for sentence in source.sentences if table and sentence.text in table.caption]
    for sentence in sorted(said, key=lambda each: (not _OPENING.match(each.text), not each.text.endswith(":"))):
        words = _ASIDE.sub(lambda aside: "" if scale_in(aside[0]) else aside[0], _OPENING.sub("", sentence.text, 1))
        if subject := _ENDING.sub("", words):
            return [Proposal(subject, sentence, _ODDS, is_cell=True)]
    return []
