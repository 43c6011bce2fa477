"""The words of a sentence. Each keeps its place in the passage, however the sentence is tidied for the parser."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.archaic import MODERN, is_archaic_present
from cocite_text.english.inflection import verb_stem
from cocite_text.english.lexicon import ABBREVIATED_TITLES

_WORD = re.compile(
    r"""
    \[\d{1,4}\]                                              # a footnote mark
  | (?:\w+-)?(?:[^\W\d_]\.){2,} | [A-Z]\.(?=\ [A-Z])                  # initials
  | (?:Mrs?|Ms|Dr|St|Mt|Jr|Sr|Inc|Ltd|Corp|Co|Bros|viz|TITLE)\.
  | \d{4}(?=-\d{4}\))                                        # the first of two years in brackets
  | \w+(?=n['\u2019]t\b) | n['\u2019]t\b
  | (?<=[\w.])['\u2019]s\b | (?<=[sS])['\u2019](?=\ \w)      # a possessive
  | \w+(?:(?:-|&|['\u2019](?!s\b)|(?<=\d)[.,:](?=\d))\w+)*
  | --+ | \S
    """.replace("TITLE", "|".join(map(str.capitalize, ABBREVIATED_TITLES))),
    re.VERBOSE,
)
BREAKS = frozenset(",;:.!?")
QUOTES = frozenset("\"'\u201c\u201d\u2018\u2019`\u00ab\u00bb")


class Kind(Enum):
    PLAIN = auto()
    NAME = auto()
    CLASS = auto()
    """Capitalised, but one of many: "the Viking"."""
    RELATIVE = auto()
    """Known only by kinship: "Hakon's son"."""
    DATE = auto()
    QUANTITY = auto()


@dataclass(frozen=True, slots=True)
class Tie:
    """A role that a name was given in passing: the "son" of "Hakon"."""

    role: str
    owner: "Word"


@dataclass(eq=False, slots=True)
class Word:
    """One word, or a whole name, date or quantity. The last four fields are filled by the parser."""

    text: str
    start: int
    end: int
    lower: str
    """In lower case and modern spelling."""
    kind: Kind = Kind.PLAIN
    value: str = ""
    """A name without its titles, a date in ISO form, or the place in "Derby-based"."""
    title: str = ""
    type: EntityType = EntityType.UNKNOWN
    tie: Tie | None = None
    gloss: "Word | None" = None
    """A name in brackets after it."""
    aside: "Sequence[Word]" = ()
    """All that is in brackets after it."""
    post: str = ""
    """The office that was written before a name: "House Majority Leader"."""
    quoted: bool = False
    tag: str = ""
    dep: str = ""
    head: "Word | None" = field(default=None, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def stem(self) -> str:
        if is_archaic_present(self.lower):
            return verb_stem(self.lower.removesuffix("th") + "d")
        return verb_stem(self.lower, infinitive=self.tag in ("VB", "VBP"), progressive=self.tag == "VBG")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB") and self.kind is Kind.PLAIN

    @property
    def is_capitalised(self) -> bool:
        return self.text[0].isupper()

    @property
    def is_year(self) -> bool:
        return self.kind is Kind.DATE and self.value.isdigit()

    def each(self, *deps: str) -> list["Word"]:
        return [child for child in self.children if child.dep in deps]

    def first(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

    def has(self, words: frozenset[str], *deps: str) -> bool:
        return any(child.lower in words and (not deps or child.dep in deps) for child in self.children)

    def after(self, *prepositions: str) -> "Word | None":
        """The object of the first of this word's prepositions that is among those given."""
        found = (child.first("pobj") for child in self.each("prep", "agent", "dative") if child.lower in prepositions)
        return next(filter(None, found), None)

    def hang(self, head: "Word", dep: str) -> None:
        """Move this word, with all that is below it, to another place in the tree."""
        if self.head:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        head.children.append(self)
        head.children.sort(key=lambda child: child.start)

    def is_above(self, other: "Word") -> bool:
        return any(word is other for word in self.subtree())

    def subtree(self) -> Iterator["Word"]:
        yield self
        for child in self.children:
            yield from child.subtree()

    def extent(self) -> tuple[int, int]:
        words = [word for word in self.subtree() if word.dep != "punct"] or [self]
        return min(word.start for word in words), max(word.end for word in words)


def split_words(text: str, start: int, end: int) -> list[Word]:
    words: list[Word] = []
    for match in _WORD.finditer(text, start, end):
        lower = match[0].lower().replace("\u2019", "'")
        if (
            lower == "'"
            and text[match.start() - 1 : match.end() + 1].lower() in ("s' ", "s\u2019 ")
            and _is_possessive(words)
        ):
            lower = "'s"
        if lower == "." and words and words[-1].is_capitalised and text[match.end() : end].startswith(","):
            continue  # The stop of an abbreviation: "Ashland, Va., a town".
        if len(lower) == 1 or lower[0] != "[":
            words.append(
                Word(match[0], match.start(), match.end(), "not" if lower == "n't" else MODERN.get(lower, lower))
            )
    return words


def _is_possessive(before: Sequence[Word]) -> bool:
    """An apostrophe after an "s" may also close a quotation."""
    return not any(word.text in ("'", "\u2018") and word.lower != "'s" for word in before[-4:])


def joined(words: Sequence[Word], text: str, kind: Kind, value: str = "") -> Word:
    """One word that stands for a run of them."""
    start, end = words[0].start, words[-1].end
    written = text[start:end]
    return Word(written, start, end, written.lower(), kind, value or written, quoted=words[0].quoted)


def lower_at(words: Sequence[Word], index: int) -> str:
    return words[index].lower if 0 <= index < len(words) else ""


def kind_at(words: Sequence[Word], index: int) -> Kind | None:
    return words[index].kind if 0 <= index < len(words) else None
