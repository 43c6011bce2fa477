"""A question beside all that was retrieved for it: which documents have its words, its names and its time."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from cocite_synthesis.checking.particulars import missing_names
from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.question import Question
from cocite_synthesis.scoring import roles
from cocite_synthesis.scoring.times import AskedTime
from cocite_text.english.kinds import Kind, in_the_number_of
from cocite_text.english.lexicon import INSTITUTIONS
from cocite_text.english.names import is_acronym_of, names_in
from cocite_text.english.time_phrases import without_dates
from cocite_text.folding import words

_SHARE_OF_A_SUBJECT = 0.25  # Of a document's passages. A name that fewer have is mentioned there in passing.


class Overlap:
    """How much of a question a text has. A word counts by its idf among the passages that were found."""

    def __init__(self, question: str, sources: Sequence[Source]) -> None:
        asked = content_terms(question)
        found = Counter(term for source in sources for term in asked & source.terms)
        self._idf = {term: math.log(1 + len(sources) / (1 + found[term])) for term in asked}
        self._total = math.fsum(self._idf.values()) or 1.0

    def share_in(self, text: str) -> float:
        return self.share_among(content_terms(text))

    def share_among(self, terms: Terms) -> float:
        return math.fsum(idf for term, idf in self._idf.items() if term in terms) / self._total


class Context:
    def __init__(
        self,
        question: Question,
        sources: Sequence[Source],
        is_common_word: Callable[[str], bool],
        is_prose: Callable[[Source], bool] = bool,
    ) -> None:
        self.question = question
        self.sources = list(filter(is_prose, sources))
        """Those to read. The others are tables, or are outranked by one."""
        self._is_prose = is_prose
        self.is_common_word = is_common_word
        self.overlap = Overlap(question.topic, sources)
        self.time = AskedTime(question)
        self.documents: dict[str, list[Source]] = defaultdict(list)
        for source in sources:
            self.documents[source.chunk.document_id].append(source)
        self.names_missing_in = cache(self._names_missing_in)

    def learn(self, source: Source) -> None:
        """Takes in another passage of a document."""
        self.sources += filter(self._is_prose, [source])
        self.documents[source.chunk.document_id].append(source)

    def terms_of(self, document_id: str) -> Terms:
        """Of all that was retrieved of a document, with its title and its file's name."""
        return content_terms(document_id).union(*(source.terms for source in self.documents[document_id]))

    def names_missing_from(self, document_id: str) -> tuple[str, ...]:
        return self.names_missing_in("\n".join([document_id, *(each.context for each in self.documents[document_id])]))

    def is_unknown(self, name: str) -> bool:
        """Whether no retrieved document has one of the question's names."""
        return all(name in self.names_missing_from(document) for document in list(self.documents))

    def names_elsewhere(self, source: Source) -> list[str]:
        """The question's names that only a few other passages of the document have, and so are not its subject."""
        document = self.documents[source.chunk.document_id]
        return [
            name
            for name in self._missing_in_passage(source)
            if 0 < sum(name not in self._missing_in_passage(s) for s in document) < _SHARE_OF_A_SUBJECT * len(document)
        ]

    def names_understood_in(self, quote: Quote) -> list[str]:
        """The question's names that a quote leaves to the rest of its document."""
        source = quote.source
        known = self.terms_of(source.chunk.document_id)
        # A document on Orla is not thereby on "Orla Marine".
        return [
            name
            for name in self.names_missing_in(source.lead_in + quote.text)
            if name not in (*self.names_missing_from(source.chunk.document_id), *self.names_elsewhere(source))
            and all(content_terms(word) <= known for word in words(name)[1:][-1:] if word not in INSTITUTIONS)
        ]

    def as_asked_of(self, quote: Quote) -> str:
        """The question in a quote's own terms: with its names, number, acronyms and way of giving the time."""
        question = roles.in_the_names_of(quote.source.lead_in + quote.text, self.question)
        question = roles.with_its_subject_named(question, quote.text)
        if self.question.kind is Kind.LIST:
            question = in_the_number_of(quote.text, question)
        acronyms = re.findall(r"\b[A-Z]{2,}\b", question)
        spelled = [(short, name) for short in acronyms for name in names_in(quote.text) if is_acronym_of(short, name)]
        for short, name in (*quote.source.chunk.glossary, *spelled):
            said, unsaid = (short, f"(?i:{re.escape(name)})") if short in quote.text else (name, re.escape(short))
            question = re.sub(rf"\b{unsaid}\b", said.replace("\\", ""), question)
        return self.time.as_told_in(quote, question, self.documents[quote.source.chunk.document_id])

    def _missing_in_passage(self, source: Source) -> tuple[str, ...]:
        return self.names_missing_in(f"{source.chunk.document_id}\n{source.context}")

    def _names_missing_in(self, known: str) -> tuple[str, ...]:
        asked = without_dates(roles.in_the_names_of(known, self.question))
        if asked[1:].islower():  # Typed without capitals, a name is a word that the models do not know.
            asked = re.sub(
                r"[a-z]{4,}", lambda word: word[0] if self.is_common_word(word[0]) else word[0].title(), asked
            )
        return missing_names(asked, known, self.is_common_word)
