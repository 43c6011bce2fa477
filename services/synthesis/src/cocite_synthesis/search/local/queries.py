"""A question as the index understands it."""

from collections import Counter
from dataclasses import dataclass

from cocite_synthesis.model.analysis import terms, tokens
from cocite_synthesis.model.overlap import likely_language
from cocite_text.languages import function_words


@dataclass(frozen=True)
class Query:
    text: str
    language: str
    keywords: tuple[str, ...]

    def terms_in(self, languages: Counter[str]) -> list[tuple[int, ...]]:
        """For each distinct keyword, its term in each of the languages."""
        by_language = [terms(self.keywords, language) for language in languages]
        return list(dict.fromkeys(zip(*by_language, strict=True)))


def read_query(text: str, languages: Counter[str]) -> Query:
    """`languages` counts the collection's passages, which say more about a short question than its own few words."""
    language = max(languages, key=languages.__getitem__, default="en")
    if len(languages) > 1 or language != "en" or not text.isascii():
        language = likely_language(text, language)
    words = tokens(text)
    common = function_words(language)
    return Query(text, language, tuple([word for word in words if word not in common] or words))
