"""What a document is about, and the kinds of thing that it has named: whom "it" or "the album" may mean."""

import re
from collections.abc import Callable, Sequence

from cocite_knowledge.extraction.extracted import Passage, Referent
from cocite_knowledge.model.vocabulary import EntityType
from cocite_text.english.inflection import looks_past
from cocite_text.english.lexicon import BANDS, FIRMS, PEOPLE, POSTS, SETTLEMENTS, SITES, WORKS

_OPENING = 3000
"""So many characters are searched for pronouns. A theme that the title does not name lasts no longer."""
_KIND_REACH = 600
_LONGEST_TITLE = 8
_CALLING_ENDINGS = tuple("er or ist ian man ary ant ive ess ate poet architect".split())
_QUALIFIER = re.compile(r" ?\([^()]*\)$|, .*")
_PERSONAL = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b")
_IMPERSONAL = re.compile(r"\b[Ii]ts?\b")
_UNNAMED_SUBJECT = re.compile(rf"(?:It|He|She|The (?:{'|'.join(sorted(FIRMS | SETTLEMENTS | {*WORKS}))})) ")


def kind_of(noun: str) -> str:
    """One word for the nouns that a writer uses for one thing."""
    groups = (("band", BANDS - {"group"}), ("firm", FIRMS), ("town", SETTLEMENTS - {"state", "province", "county"}))
    return WORKS.get(noun) or next((kind for kind, nouns in groups if noun in nouns), noun)


def is_thing(noun: str) -> bool:
    return noun in WORKS or noun in BANDS | FIRMS | SETTLEMENTS | SITES


def is_calling(noun: str) -> bool:
    """Whether it may say what a person is. Many things end alike, so this only supports other evidence."""
    return noun in PEOPLE | POSTS or noun.endswith(_CALLING_ENDINGS)


class Theme:
    def __init__(self, passages: Sequence[Passage], part_of_speech: Callable[[str], frozenset[str]]) -> None:
        opening = " ".join(passage.text for passage in passages[:10])[:_OPENING]
        title = _QUALIFIER.sub("", passages[0].title)
        self._title_words = set(title.lower().split())
        self._is_personal = len(_PERSONAL.findall(opening)) > len(_IMPERSONAL.findall(opening))
        self._kinds: dict[str, tuple[Referent, int]] = {}
        self._own_kinds: set[str] = set()
        self._referent: Referent | None = None
        self._until = float("inf")
        is_defined = re.match(rf"\W*(?:The )?{re.escape(title)}[\"”]?(?: ?[(,]| (?:is|was|are|were) )", opening, re.I)
        self.title = title if title and is_defined and len(title.split()) <= _LONGEST_TITLE else ""
        """The title, if the text opens by saying what that is."""
        if _UNNAMED_SUBJECT.match(opening) and _is_name(title, part_of_speech):
            self._adopt(Referent(title), is_person=opening.startswith(("He ", "She ")))
            self._own_kinds.add(kind_of(opening.split()[1]))

    def at(self, position: int) -> Referent | None:
        return self._referent if position < self._until else None

    def note(self, referent: Referent, noun: str, position: int, *, defines: bool, has_life: bool) -> None:
        """`defines` is for a first sentence of the form "X is a ..."."""
        if defines and self._referent is None:
            self._adopt(referent, is_person=not is_thing(noun) and (has_life or self._is_personal))
            if self._title_words.isdisjoint(referent.name.lower().split()):
                self._until = _OPENING
        if self._referent and referent.name == self._referent.name:
            self._own_kinds |= {kind_of(noun), *(["firm"] if noun in BANDS else [])}
        else:
            self._kinds[kind_of(noun)] = referent, position

    def of_kind(self, noun: str, position: int, last_subject: Referent | None) -> Referent | None:
        """The theme if it is of this kind, unless the last sentence was about another one; else one just named."""
        other, named_at = self._kinds.get(kind_of(noun), (None, 0))
        if kind_of(noun) in self._own_kinds and not (other and last_subject and other.name == last_subject.name):
            return self.at(position)
        return other if position - named_at < _KIND_REACH and is_thing(noun) else None

    def _adopt(self, referent: Referent, *, is_person: bool) -> None:
        kind = EntityType.PERSON if is_person else referent.type
        self._referent = Referent(
            referent.name, EntityType.UNKNOWN if kind is EntityType.PERSON and not is_person else kind
        )


def _is_name(title: str, part_of_speech: Callable[[str], frozenset[str]]) -> bool:
    """Unlike a headline, it has no verb; unlike a heading, it has a word that no dictionary lists."""
    words = title.split()
    has_verb = any(looks_past(word.lower()) or part_of_speech(word.lower()) == {"verb"} for word in words[1:])
    is_proper = any(not part_of_speech(word.lower()) for word in words)
    return 0 < len(words) <= 3 and all(word.istitle() for word in words) and is_proper and not has_verb
