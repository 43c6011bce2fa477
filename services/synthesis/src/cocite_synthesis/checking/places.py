"""Finding an entity in English text, and telling it from things that are merely its own."""

import re
from collections.abc import Sequence

from cocite_synthesis.model.overlap import content_terms
from cocite_text.english.cues import any_of
from cocite_text.english.inflection import singular
from cocite_text.english.lexicon import KIN, RANKS, THIRD_PERSONS, TITLES, word_set
from cocite_text.english.names import name_spans
from cocite_text.folding import words
from cocite_text.values.dates import find_dates
from cocite_text.values.quantities import find_quantities
from cocite_text.values.sameness import kind_of, same_value
from cocite_text.values.value import ValueKind

_ASSOCIATES = KIN | word_set("grandchild heir friend ally follower servant army troop subsidiary unit division rival")
# What befalls these befalls their owner: "the takeover of Orla", "took Ketil's life".
_STANDS_FOR_OWNER = re.compile(
    r"\w{3,}(?:ing|ion|ment)|life|head|death|fall|defeat|murder(?:er)?|slaughter|slayer|purchase|takeover|sale|buyer"
    r"|all|rest|whole|control|city|town|port|kingdom",
    re.IGNORECASE,
)
_OWNED_BEFORE = re.compile(r"(\w+) of (?:the )?\Z")
_PARENTS = word_set("father mother parent")
_CHILD_OF = re.compile(r"\b(?:son|daughter|child) of \Z")
_OWNED_AFTER = re.compile(r"['’]s? (\w+)(?: (\w+))?")
_PRONOUN = re.compile(rf"\b{any_of(THIRD_PERSONS)}\b", re.IGNORECASE)
_ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|https?://\S*[\w/]")
_NUMBERING = re.compile(r"\d+(?:\.\d+)*[.)]? +[A-Z]")
_INITIALS = re.compile(r"(?: ?\b[A-Z]\.)+ ")
_RANGE = re.compile(r" ?(?:[-–]|to) ?")
_COUNTED = re.compile(r"(?: \(\d+\))?(?: (?:business|working|calendar))? (?:day|week|month|year|hour|minute)s?\b")
_ROOT_LETTERS = 4


class Mentions:
    """Matches any of an entity's names, or the first or last word of one that is capitalised throughout."""

    def __init__(self, names: Sequence[str]) -> None:
        short = {
            word
            for parts in (name.split() for name in names)
            if all(part[0].isupper() for part in parts)
            for word in (*parts[:1], *parts[-1:])
            if len(word) > 2 and word.isalpha() and content_terms(word)
        }
        self._name_words = [set(words(name)) for name in names]
        forms = sorted({*names, *short}, key=lambda form: (-len(form), form))
        self.pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, forms))})(?!\w)"
        self._pattern = re.compile(self.pattern, re.IGNORECASE)

    def first_in(self, text: str) -> str:
        found = self._pattern.search(text)
        return found[0] if found else ""

    def is_namesake(self, name: str) -> bool:
        """Whether `name` shares only a part with the entity's, as "Anders Holm" does with "Petra Holm"."""
        said = set(words(name)) - TITLES - RANKS
        return bool(self.first_in(name)) and not any(said <= own or own <= said for own in self._name_words)

    def is_named_in(self, text: str) -> bool:
        """By more than a word of a namesake's name."""
        others = [(start, end) for start, end in name_spans(text) if self.is_namesake(text[start:end])]
        places = (found.start() for found in self._pattern.finditer(text))
        return any(not any(start <= place < end for start, end in others) for place in places)

    def renamed(self, text: str, name: str) -> str:
        return self._pattern.sub(lambda _: name, text)

    def takes_part(self, text: str, question: str, *, strictly: bool) -> bool:
        """Whether the text is about the entity itself, or about the thing of theirs that the question names.

        A relative is never the entity. `strictly`, nor is a possession: who shot Ketil's horse did not shoot Ketil.
        """
        roots = {word[:_ROOT_LETTERS] for word in words(question) if content_terms(word)}

        def is_another(owned: list[str]) -> bool:
            if not owned or any(word.lower()[:_ROOT_LETTERS] in roots for word in owned):
                return False
            if any(map(_is_associate, owned)):
                return True
            return strictly and not any(map(_STANDS_FOR_OWNER.fullmatch, owned))

        return any(not is_another(_owned(text, *found.span())) for found in self._pattern.finditer(text))

    def is_antecedent(self, before: str, sentence: str) -> bool:
        """Whether a pronoun in `sentence` can stand for the entity: the sentence before names it first or last."""
        names = [before[start:end] for start, end in name_spans(before)]
        return _PRONOUN.search(sentence) is not None and any(map(self.first_in, [*names[:1], *names[-1:]]))


def places_of(value: str, text: str, question: str) -> list[tuple[int, int]]:
    """Where a text gives a value, in the same words or in others that are the same value."""
    spelled = r"\s+".join(map(re.escape, value.split()))
    if places := [found.span() for found in re.finditer(rf"(?<![\w.,]){spelled}(?![.,]?\w)", text, re.IGNORECASE)]:
        return places
    match kind_of(value).kind:
        case ValueKind.DATE:
            spans = [(mention.start, mention.end) for mention in find_dates(text)]
        case ValueKind.NUMBER:
            spans = [(mention.start, mention.end) for mention in find_quantities(text, skip=find_dates(text))]
        case _:
            # A name may go by its last word alone, but a phrase does not go by a name that it holds.
            last = value.split()[-1]
            is_telling = value[0].isupper() and last[0].isupper() and last.lower() not in question.lower()
            spans = whole_name_spans(text) if is_telling and last in text else []
            spans = [(start, end) for start, end in spans if text.endswith(last, start, end)]
    return [(start, end) for start, end in spans if same_value(text[start:end], value)]


def whole_name_spans(text: str) -> list[tuple[int, int]]:
    """Across initials too: the "Moen" of "Ida K. Moen" is not Karla Moen."""
    spans: list[tuple[int, int]] = []
    for start, end in name_spans(text):
        continues = bool(spans) and _INITIALS.fullmatch(text, spans[-1][1], start)
        spans.append((spans.pop()[0] if continues else start, end))
    return spans


def places_like(value: str, text: str, question: str) -> list[tuple[int, int]]:
    """Where a text has any value of the same sort: an amount of one dimension, a date, an address, or a new name."""
    kind = kind_of(value)
    if kind.kind is ValueKind.NUMBER:
        spans = places_of_amounts(text)
    elif kind.kind is ValueKind.DATE:
        spans = [(mention.start, mention.end) for mention in find_dates(text)]
    elif _ADDRESS.fullmatch(value):
        return [found.span() for found in _ADDRESS.finditer(text)]
    else:
        spans = whole_name_spans(text) if value[0].isupper() else []
        spans = [
            (start, end)
            for start, end in spans
            if start and not content_terms(text[start:end]) & content_terms(question)
        ]
    return [(start, end) for start, end in spans if kind_of(text[start:end]) == kind]


def places_of_amounts(text: str) -> list[tuple[int, int]]:
    """A range is one amount, and a bare number has the words that say what it counts."""
    spans: list[tuple[int, int]] = []
    for mention in find_quantities(text, skip=find_dates(text)):
        if _NUMBERING.match(text) and not mention.start:
            continue
        is_range = bool(spans) and _RANGE.fullmatch(text, spans[-1][1], mention.start)
        spans.append((spans.pop()[0] if is_range else mention.start, mention.end))
    counted = ((start, end, _COUNTED.match(text, end)) for start, end in spans)
    return [(start, noun.end() if noun else end) for start, end, noun in counted]


def with_relative(text: str, start: int, end: int, question: str) -> tuple[int, int]:
    """Widens a name to the phrase that it is only part of: "Ketil" to "son of Ketil" or "Ketil's son".

    Not if a parent is asked for, whom "Runa, son of Ketil" names by the inner name.
    """
    if not _PARENTS.isdisjoint(words(question)) and _CHILD_OF.search(text, max(0, start - 40), start):
        return start, end
    if (before := _OWNED_BEFORE.search(text, max(0, start - 40), start)) and _is_associate(before[1]):
        return before.start(), end
    if (after := _OWNED_AFTER.match(text, end)) and _is_associate(after[1]):
        return start, after.end(1)
    return start, end


def _is_associate(noun: str) -> bool:
    return noun.lower() == "children" or singular(noun.lower()) in _ASSOCIATES


def _owned(text: str, start: int, end: int) -> list[str]:
    """The words for what the name at `start` is said to own, if anything."""
    if after := _OWNED_AFTER.match(text, end):
        return [word for word in after.groups() if word]
    before = _OWNED_BEFORE.search(text, max(0, start - 40), start)
    return [before[1]] if before else []
