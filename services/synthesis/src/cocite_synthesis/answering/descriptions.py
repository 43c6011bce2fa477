"""An answer that describes something runs to the end of its sentence. The reading model gives only its first words."""

import re
from dataclasses import replace

from cocite_synthesis.model.witnesses import Candidate, Found
from cocite_text.english.lexicon import CONJUNCTIONS, PREPOSITIONS, RELATIVE_PRONOUNS
from cocite_text.sentences import sentence_spans
from cocite_text.values.sameness import kind_of
from cocite_text.values.value import ValueKind

_FOR_A_DESCRIPTION = re.compile(
    r"(?i)^what\b.*\b(?:represents?|relates? to|consists?|compris\w+|includes?|reflects?|(?:attribut\w+|due) to"
    r"|(?:defined|recogni[sz]ed) as)(?: \w+ly)?(?: of)?\W*$"
    r"|^what (?:is|was|are|were) the (?:\w+ )?(?:reasons?|purposes?|causes?|definition)\b"
    r"|^what (?:caused|led to|resulted in|drove)\b|^how (?:is|are|will)\b"
)
_GOES_ON = PREPOSITIONS | CONJUNCTIONS | RELATIVE_PRONOUNS | {"as"}
_MOST_WORDS = 60


def described_in_full(question: str, found: Found) -> Found:
    """Only a lone witness's value grows: several agree on its first words, and not on the rest."""
    if len(found.candidates) != 1 or not _FOR_A_DESCRIPTION.search(question.strip()):
        return found
    return replace(found, candidates=[_in_full(found.candidates[0])])


def _in_full(candidate: Candidate) -> Candidate:
    text, value = candidate.quote.text, candidate.value
    start = text.find(value)
    if start < 0 or candidate.quote.source.chunk.table or kind_of(value).kind is not ValueKind.TEXT:
        return candidate
    end = next((end for _, end in sentence_spans(text) if end >= start + len(value)), len(text))
    rest = text[start + len(value) : end].rstrip(".:")
    goes_on = rest.startswith((",", " (")) or next(iter(rest.split()), "") in _GOES_ON
    return replace(candidate, value=value + rest) if goes_on and len(rest.split()) <= _MOST_WORDS else candidate
