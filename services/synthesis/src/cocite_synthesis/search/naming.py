"""The documents that a question names: by file, title, publisher or speaker.

A title's words are often only the question's subject, so they count when the question calls it a document.
"""

import re
from dataclasses import dataclass

from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_text.documents import Metadata
from cocite_text.english.lexicon import DOCUMENT_KINDS

_KIND = "|".join(sorted(DOCUMENT_KINDS))
_NAME = r"(?:[Tt]he )?(?P<name>[A-Z][\w&.'’-]*(?: (?:of |the |and |& )?[A-Z][\w&.'’-]*)*)"
_SAYS = r"(?:say|says|report|reports|write|writes|claim|claims|state|tell|describe|give|put)\b"
_FILE = re.compile(r"(?P<name>[\w-]+(?:[./][\w-]+)*\.[A-Za-z][A-Za-z\d]{1,3})\b")
_IN_A_FILE = re.compile(rf"(?i:\b(?:in|from|according to)) {_FILE.pattern}")
_SOURCES = (
    re.compile(rf"(?:[Aa]ccording to|[Pp]er|(?:reported|published) (?:by|in)) {_NAME}"),
    re.compile(rf"\b(?:[Dd]id|[Dd]oes) {_NAME} {_SAYS}"),
)
_TITLES = (
    re.compile(
        rf"(?i)\b(?:in|per|under|from|according to|does|did) (?:the |our |my )?"
        rf"(?P<name>(?:(?!(?:the|in|of|for)\b)[\w'’-]+ ){{1,5}}(?:{_KIND}))\b"
    ),
    re.compile(r"(?i)\b(?:in|per|from|according to|does|did) [\"“](?P<name>[^\"”]{3,200})[\"”]"),
)
_MOST_OTHER_WORDS = 3
_KIND_TERMS = content_terms(" ".join(DOCUMENT_KINDS))


@dataclass(frozen=True, slots=True)
class Naming:
    """What a question may be calling a document."""

    files: tuple[str, ...]
    sources: tuple[str, ...]
    titles: tuple[str, ...]

    @property
    def words(self) -> str:
        return " ".join((*self.files, *self.sources, *self.titles))

    def fit(self, document_id: str, metadata: Metadata) -> int:
        """0 for another document. Of several that it may mean, the higher."""
        path = document_id.casefold()
        if any(path == name or path.endswith(f"/{name}") for name in map(str.casefold, self.files)):
            return 3
        voices = [
            content_terms(each) for each in (metadata.organization, metadata.author, *metadata.speaker.split(","))
        ]
        is_voice = any(said and said <= own for said in map(content_terms, self.sources) for own in voices)
        own = content_terms(f"{metadata.title} {path} {metadata.organization}")
        return max([2 * is_voice, *(_title_fit(content_terms(title), own, metadata) for title in self.titles)])


def naming_in(question: str) -> Naming:
    def names(*patterns: re.Pattern[str]) -> tuple[str, ...]:
        return tuple(match["name"] for pattern in patterns for match in pattern.finditer(question))

    return Naming(names(_FILE), names(*_SOURCES), names(*_TITLES))


def without_naming(question: str) -> str:
    """What is left to ask of the documents, whose text seldom says what they are called."""
    rest = question
    for pattern in (_IN_A_FILE, _SOURCES[0], *_TITLES):
        rest = pattern.sub(lambda match: match[0] if match[0].lower().startswith(("does", "did")) else "", rest)
    rest = " ".join(rest.split()).lstrip(", ").replace(" ?", "?")
    return rest[:1].upper() + rest[1:] if content_terms(rest) else question


def _title_fit(said: Terms, own: Terms, metadata: Metadata) -> int:
    """The document must be of the kind too: a story about "the Marigold report" is not that report."""
    title = content_terms(metadata.title)
    is_short = len(title - said) <= _MOST_OTHER_WORDS or not said <= title
    return 2 * bool(said - _KIND_TERMS and said <= own | content_terms(metadata.document_type) and is_short)
