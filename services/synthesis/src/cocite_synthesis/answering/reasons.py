"""Finding where a passage tells the event that a "why" asks about, and says why in the same breath.

The reading model misses a reason that is worded unlike the question, or that its subject gives in their own words.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.verifying.tellings import Telling, Tellings, sentence_before

SCENE = 6_000
"""In characters: how far from a speech its hearer may be named."""

_BECAUSE = (
    r"because|since(?= (?:I|he|she|it|we|they)\b)|(?<=, )(?:as|for)(?= (?:I|he|she|it|we|they)\b)|citing|lest"
    r"|(?:due|owing|thanks) to|so (?:that|as)|in (?:order to|consequence of|(?:return|revenge|exchange) for)"
    r"|on account of|for (?:fear|(?!\w*thing|spring|evening|morning)[a-z]{2,}ing)"
    r"|desirous of|(?:desiring|wishing|hoping) to|to (?:avenge|repay|punish)"
    r"|(?:out of|from) (?:love|fear|loyalty|gratitude|duty|spite|envy|jealousy|pity|affection|friendship|desire)"
    r"|having (?:promised|sworn|vowed|pledged|(?:given|made|taken) (?:\w+ ){1,2}(?:pledge|promise|word|vow|oath))"
)
_REASON_AFTER = re.compile(rf"[^;:.!?]{{0,50}}?\b(?P<reason>(?:{_BECAUSE})\b[^;:.!?\"“”]*)".replace(" ", r"\s"))
_REASON_FIRST = re.compile(rf"\b(?P<reason>(?i:{_BECAUSE})\b[^,;:.!?]+),[^,;:.!?]{{0,30}}\Z".replace(" ", r"\s"))
_REASON_BEFORE = re.compile(
    r"\b(?:for (?:this|that) reason|it (?:is|was) for this|(?:this|that) (?:is|was) why|as a result|consequently)\b",
    re.IGNORECASE,
)


class Reason(NamedTuple):
    quote: Quote
    words: str
    """The reason itself."""
    speaker: str


def stated_reason(tellings: Tellings, sources: Sequence[Source]) -> Reason | None:
    """One that names both parties comes before one that is said to "you"."""
    told = [telling for source in sources for telling in tellings.within(source)]
    by_name = [telling for telling in told if not telling.is_addressed]
    # "You" is the patient only if the scene has them in it, and another passage says that they were so treated.
    addressed = [each for each in told if by_name and each.is_addressed and _is_in_scene(tellings, each, sources)]
    return next(filter(None, map(reason_for, by_name + addressed)), None)


def reason_for(telling: Telling) -> Reason | None:
    sentence = telling.sentence
    text = sentence.text
    if given := _REASON_AFTER.match(text, telling.end) or _REASON_FIRST.search(text, 0, telling.start):
        return Reason(sentence, " ".join(given["reason"].split()).rstrip(","), telling.speaker)
    before = sentence_before(sentence)
    if before and _REASON_BEFORE.search(" ".join(text[: telling.start].split())):
        return Reason(before.joined(sentence), " ".join(before.text.split()).rstrip(".!"), telling.speaker)
    return None


def is_same_scene(one: Chunk, other: Chunk) -> bool:
    is_same_section = (one.document_id, one.anchor.heading) == (other.document_id, other.anchor.heading)
    return is_same_section and abs(one.start - other.start) <= SCENE


def _is_in_scene(tellings: Tellings, telling: Telling, sources: Sequence[Source]) -> bool:
    near = (each.chunk for each in sources if is_same_scene(each.chunk, telling.sentence.source.chunk))
    return any(tellings.patient and tellings.patient.first_in(chunk.text) for chunk in near)
