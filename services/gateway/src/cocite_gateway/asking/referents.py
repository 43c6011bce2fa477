"""Reading a draft as one text: "he", "it" and "the firm" are replaced by what an earlier sentence named.

The likeliest referent is the subject of the sentence before, then its other names, then those of earlier sentences
(Grosz, Joshi and Weinstein 1995, "Centering"). What has no fitting referent is left as it was written.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cocite_text.english import lexicon
from cocite_text.english.cues import BELIEVING, SAYING, any_of
from cocite_text.english.first_names import is_first_name
from cocite_text.english.inflection import looks_past, singular
from cocite_text.english.names import name_spans
from cocite_text.english.tokens import content_stems

_REMEMBERED = 8
_SUBJECT_OF = {
    form: forms[0] for forms in map(str.split, ("he him his", "she her", "it its", "they them their")) for form in forms
}
_OF_THINGS = lexicon.INSTITUTIONS | lexicon.FIRM_ENDINGS | lexicon.SITES | lexicon.PLACE_ENDINGS | lexicon.EVENTS
_NO_NAMES = lexicon.CALENDAR | lexicon.SENTENCE_OPENERS | lexicon.TITLES
# What a quotation says is matched first, and so passed over: its pronouns are the speaker's.
_REFERRING = re.compile(
    rf"[\"“][^\"”]*[\"”]?|\b(?P<pronoun>{any_of(frozenset(_SUBJECT_OF))})\b(?![-'’])"
    r"|\bthe (?-i:(?P<noun>[a-z]{4,})\b(?!-| of\b| [A-Z]))",
    re.IGNORECASE,
)
_IMPERSONAL = re.compile(
    r"it (?:(?:is|was|seems|remains) (?:not )?\w+ (?:that|whether|how|why|(?<!ed )to)|takes|took|(?:rain|snow)\w*)\b"
)
_ENDS_A_PHRASE = re.compile(rf"\W*$|[,;]| (?:{any_of(lexicon.FUNCTION_WORDS)}\b|\d)")
_BEFORE_A_THING = re.compile(r"\b(?:the|in|at) \Z", re.IGNORECASE)
_OPENS_WITH_A_THING = re.compile(r"The((?: [a-z-]+){1,4})")
_OPENING_PHRASE = re.compile(rf"{any_of(lexicon.PREPOSITIONS)}\b[^,]*, ", re.IGNORECASE)


@dataclass(eq=False)
class _Referent:
    name: str
    pronouns: set[str]
    """Those of "he", "she", "it" and "they" that may stand for it."""


def in_full(sentences: Iterable[str]) -> Iterator[str]:
    """Each sentence as it can be read alone."""
    known: list[_Referent] = []
    for sentence in sentences:
        yield (read := _read(sentence, known))
        known = list(dict.fromkeys([*_named_in(read, known), *known]))[:_REMEMBERED]


def _read(sentence: str, known: list[_Referent]) -> str:
    read, done = "", 0
    for found in _REFERRING.finditer(sentence):
        read, done = read + sentence[done : found.start()], found.end()
        if found["pronoun"]:
            read += _for_pronoun(found["pronoun"], read, sentence[done:], known) or found[0]
        else:
            read += (found["noun"] and _for_noun(found["noun"], read + sentence[done:], known)) or found[0]
    read += sentence[done:]
    return read if read == sentence else read[0].upper() + read[1:]


def _for_pronoun(written: str, before: str, after: str, known: list[_Referent]) -> str:
    word = written.lower()
    subject = _SUBJECT_OF[word]
    if written == "IT" or _IMPERSONAL.match(word + after):
        return ""
    is_possessive = word in lexicon.POSSESSIVES and not (word == "her" and _ENDS_A_PHRASE.match(after))
    is_object = not is_possessive and word in ("him", "her", "them")
    # In "After her win, Rask left" the referent is still to come.
    opening = _OPENING_PHRASE.match(before + word + after)
    is_early = opening is not None and opening.end() > len(before)
    own = [each for each in _named_in(before + word + after if is_early else before, known) if subject in each.pronouns]
    # "Rook beat him" is of another, but "Rook said that the board fired him" is not.
    is_another = is_object and len(own) == 1 and content_stems(before).isdisjoint(SAYING | BELIEVING)
    if own and not is_another:
        return ""
    # Further into a sentence, these mostly stand for one of its own nouns.
    if subject in ("it", "they") and before and not (opening and opening.end() == len(before)):
        return ""
    referent = next((each for each in known if subject in each.pronouns and each not in own), None)
    if referent is None:
        return ""
    referent.pronouns &= {subject} if subject in ("he", "she") else {"it", "they"}
    return referent.name + "'s" * is_possessive


def _for_noun(noun: str, rest: str, known: list[_Referent]) -> str:
    """ "The yard" is the last "... Shipyard", and "the firm" the last thing that has a name."""
    named = [each for each in known if "it" in each.pronouns and not each.name.islower()]
    fitting = [each for each in named if " " in each.name and each.name.lower().endswith(noun)]
    firms = (each for each in named if noun in lexicon.FIRMS and not each.name.startswith("the "))
    name = next((each.name for each in [*fitting, *firms]), "")
    return "" if name in rest else name


def _named_in(sentence: str, known: list[_Referent]) -> list[_Referent]:
    """The subject first: the names of an opening phrase, as in "In Oslo, ...", come last."""
    start = opening.end() if (opening := _OPENING_PHRASE.match(sentence)) else 0
    spans = sorted(name_spans(sentence), key=lambda span: span[0] < start)
    names = ((sentence[a:b], sentence[:a]) for a, b in spans if sentence[a:b].lower() not in _NO_NAMES)
    return [*_plain_subject(sentence), *(_referent(name, before, known) for name, before in names)]


def _plain_subject(sentence: str) -> Iterator[_Referent]:
    """The "the deal" of "The deal closed in May", so that an "it" does not reach past it to a name."""
    words = opening[1].split() if (opening := _OPENS_WITH_A_THING.match(sentence)) else []
    ends = (at for at, word in enumerate(words) if at and (looks_past(word) or word in lexicon.FUNCTION_WORDS))
    if words := words[: next(ends, 1)]:
        is_person = words[-1] in lexicon.PEOPLE | lexicon.POSTS
        pronouns = {"they"} if singular(words[-1]) != words[-1] else {"he", "she"} if is_person else {"it"}
        yield _Referent(" ".join(["the", *words]), pronouns)


def _referent(name: str, before: str, known: list[_Referent]) -> _Referent:
    words = name.lower().split()
    if same := next((each for each in known if set(words) <= set(each.name.lower().split())), None):
        return same
    if name.isupper() or _BEFORE_A_THING.search(before) or not _OF_THINGS.isdisjoint(words):
        return _Referent(f"the {name}" if before.lower().endswith("the ") else name, {"it", "they"})
    title = {words[0], *before.lower().rstrip(". ").split()[-1:]}
    if title & (lexicon.MEN | lexicon.WOMEN):
        return _Referent(name, {"he" if title & lexicon.MEN else "she"})
    is_person = is_first_name(words[0]) or title & (lexicon.TITLES | lexicon.POSTS)
    return _Referent(name, {"he", "she"} if is_person else {"he", "she", "it"})
