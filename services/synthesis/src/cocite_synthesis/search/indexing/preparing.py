"""Everything that is worked out from a document before it is stored, so that no transaction waits for it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from cocite_synthesis.model.analysis import terms, tokens
from cocite_synthesis.model.records import Document, Passage, in_context
from cocite_synthesis.search.indexing.summaries import pick_summary
from cocite_synthesis.search.local.postings import pack
from cocite_synthesis.search.names import link_terms
from cocite_text.documents import Metadata
from cocite_text.languages import document_language, primary_language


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
    language = primary_language(
        document_language(document.metadata.language, (each.text for each in document.passages))
    )
    passages, passage_terms = [], []
    for position, passage in enumerate(document.passages):
        text = in_context(title, passage.anchor, passage.text)
        passage_terms.append(terms(tokens(text) + ["table"] * bool(passage.table), language))
        links = link_terms(title, passage.anchor.heading, passage.text, opens_document=position == 0)
        passages.append(
            PreparedPassage(passage, language, pack(passage_terms[-1]), pack(links), _digest(language, text))
        )
    summary = pick_summary([passage.text for passage in document.passages], passage_terms, language)
    return PreparedDocument(document, language, passages, summary, _digest(title, *(each.digest for each in passages)))


def summary_terms(document_id: str, metadata: Metadata, summary: str, language: str) -> bytes:
    described = (metadata.title, metadata.author, metadata.speaker, metadata.organization, *metadata.tags, summary)
    return pack(terms(tokens("\n".join((document_id, *described))), language))


def _digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=16).hexdigest()
