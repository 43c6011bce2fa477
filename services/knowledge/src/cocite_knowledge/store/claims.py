"""Give what a source says its key and id."""

from functools import lru_cache

from cocite_knowledge.extraction import ExtractedClaim, Passage
from cocite_knowledge.model.copying import sentence_id
from cocite_knowledge.model.ids import content_id
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import Claim, Statement
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.sentences import sentence_spans


def imported_claim(
    source_id: int, statement: Statement, confidence: float, row: int, rules: Rules, now: float
) -> Claim | None:
    """The id leaves out the row, so that an identical claim is stored once."""
    if (keyed := rules.key(statement)) is None:
        return None
    claim_id = content_id(source_id, *statement, confidence)
    return Claim(claim_id, source_id, *statement, *keyed.key, *keyed[1:], confidence, row, now)


def extracted_claim(source_id: int, found: ExtractedClaim, passage: Passage, rules: Rules, now: float) -> Claim | None:
    statement = Statement(found.subject, found.predicate, found.object, found.time, found.negated)
    if (keyed := rules.key(statement, object_is_time=found.object_type is EntityType.TIME)) is None:
        return None
    return Claim(
        content_id("extracted", source_id, found.position, *statement),
        source_id,
        *statement,
        *keyed.key,
        keyed.object_key,
        keyed.inverted,
        subject_type=_known(found.subject_type, keyed.subject_type),
        object_type=_known(found.object_type, keyed.object_type),
        confidence=found.confidence,
        position=found.position,
        added_at=now,
        passage_start=passage.offset,
        quote_start=found.start,
        quote=passage.text[found.start - passage.offset : found.end - passage.offset],
        sentence_id=_sentence_id_at(passage.text, found.position - passage.offset),
        narration=found.narration,
        cause=found.cause,
    )


def says_the_same(claim: Claim, other: Claim) -> bool:
    """Equal but for when it was stored, and for the fact that it has joined since."""
    return claim._replace(added_at=other.added_at, fact_id=other.fact_id) == other


def _known(found: EntityType, implied: str) -> str:
    return implied if found is EntityType.UNKNOWN else found.value


def _sentence_id_at(text: str, index: int) -> int:
    return next((found for end, found in _sentence_ids(text) if index < end), 0)


@lru_cache(maxsize=8)
def _sentence_ids(text: str) -> list[tuple[int, int]]:
    return [(end, sentence_id(text[start:end])) for start, end in sentence_spans(text)]
