"""Everything that is worked out from a document before it is stored, so that no transaction waits for it."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cocite_synthesis.model.analysis import terms, tokens
from cocite_synthesis.model.records import Document, Metadata, Passage, in_context
from cocite_synthesis.search.indexing.summaries import pick_summary
from cocite_synthesis.search.local.postings import pack
from cocite_synthesis.search.names import link_terms
from cocite_text.languages import DETECTABLE, detect_language, primary_language

_SAMPLE_CHARACTERS = 400
_DECISIVE_BYTES = 200


@dataclass(frozen=True, slots=True)
class PreparedPassage:
    passage: Passage
    language: str
    terms: bytes
    links: bytes
    digest: str
    """Of all that the passage's vector depends on."""


@dataclass(frozen=True, slots=True)
class PreparedDocument:
    document: Document
    language: str
    passages: Sequence[PreparedPassage]
    summary: str
    digest: str
    """Of all that the summary depends on."""


def prepare(document: Document) -> PreparedDocument:
    title = document.metadata.title
    language, passage_languages = _languages(document)
    passages, passage_terms = [], []
    for position, (passage, own) in enumerate(zip(document.passages, passage_languages, strict=True)):
        text = in_context(title, passage.anchor.heading, passage.text)
        passage_terms.append(terms(tokens(text), own))
        links = link_terms(title, passage.anchor.heading, passage.text, opens_document=position == 0)
        passages.append(PreparedPassage(passage, own, pack(passage_terms[-1]), pack(links), _digest(own, text)))
    summary = pick_summary([passage.text for passage in document.passages], passage_terms, language)
    return PreparedDocument(document, language, passages, summary, _digest(title, *(each.digest for each in passages)))


def summary_terms(metadata: Metadata, summary: str, language: str) -> bytes:
    described = (metadata.title, metadata.author, metadata.speaker, metadata.organization, *metadata.tags, summary)
    return pack(terms(tokens("\n".join(described)), language))


def _languages(document: Document) -> tuple[str, list[str]]:
    """The language of the document and of each passage. Templates often declare a wrong one, so text counts first."""
    declared = primary_language(document.metadata.language)
    if declared not in DETECTABLE and declared.isalpha() and len(declared) in (2, 3):
        return declared, [declared] * len(document.passages)
    samples = [passage.text[:_SAMPLE_CHARACTERS] for passage in document.passages]
    guesses = [detect_language(sample) for sample in samples]
    sure = [
        guess if len(text.encode()) >= _DECISIVE_BYTES else "" for guess, text in zip(guesses, samples, strict=True)
    ]
    main = _commonest(sure) or (declared if declared in DETECTABLE else "") or _commonest(guesses) or "en"
    return main, [guess or main for guess in sure]


def _commonest(guesses: Sequence[str]) -> str:
    counts = Counter(filter(None, guesses))
    return max(counts, key=counts.__getitem__, default="")


def _digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=16).hexdigest()
