"""A question as the index understands it."""

from collections import Counter
from dataclasses import dataclass

from cocite_synthesis.model.analysis import terms, tokens
from cocite_text.languages import detect_language, function_words

_BELIEVABLE_SHARE = 0.05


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
    language = detect_language(text)
    shares_script = bool(function_words(language))
    if not language or (shares_script and languages[language] < _BELIEVABLE_SHARE * languages.total()):
        usual = max(languages, key=languages.__getitem__, default="en")
        language = usual if function_words(usual) else language or "en"
    words = tokens(text)
    common = function_words(language)
    return Query(text, language, tuple([word for word in words if word not in common] or words))
