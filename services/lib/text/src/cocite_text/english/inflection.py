"""Undo English inflection, and nothing more: "employs" meets "employ", and "employer" does not.

A stem is a key, not always a word. The rules follow steps 1 and 5 of Porter's English stemmer; the full stemmer
would also strip the derivational endings that carry a role.
"""

import re
from functools import cache, lru_cache

from cocite_text.english.irregular import IRREGULAR_FORMS

_BASE_OF = {form: base[0] for base, past, participle in IRREGULAR_FORMS for form in past + participle}
_BASE_OF |= {"has": "have", "goes": "go", "dying": "die", "lying": "lie", "tying": "tie", "freed": "free"}
_PARTICIPLES = frozenset(form for _, _, participle in IRREGULAR_FORMS for form in participle)
_PASTS = frozenset(form for base, past, participle in IRREGULAR_FORMS for form in past + participle if form not in base)
_IRREGULAR_PLURALS = {"children": "child", "men": "man", "women": "woman", "wives": "wife"}
_NOT_PLURAL = re.compile(r"(ss|us|is|news|series|species)$")
_VOWEL = re.compile(r"[aeiouy]")
_SHORT_SYLLABLE = re.compile(r"([^aeiou]|qu)*[aeiou][^aeiouwxy]")
# A longer verb doubles its last letter if that syllable is stressed, which only its root shows: "permit", not "limit".
_STRESSED_LAST = re.compile(
    r"(?:ad|com|e|o|per|re|sub|trans|resub)mit|(?:con|de|in|pre|re|trans)fer|(?:con|in|oc|re)cur|(?:com|dis|ex|pro|re)pel"
    r"|deter|inter|control|patrol|extol|enrol|rebel|excel|annul|regret|equip|acquit|allot|abet|rebut|abhor|embed"
    r"|(?:dis|de)bar|format|outfit|(?:re|un|out|over|co|kid|side|en|boot|back)(?:ban|fit|lap|map|nap|pin|plan|plug|ship"
    r"|step|stop|strap|strip|trap|wrap|zip|log|tag)|program|worship|handicap"
)
_DOUBLED = re.compile(r"..([bdgmnprt])\1$")


def stems(verbs: str) -> frozenset[str]:
    """The stems of some infinitives, to compare with those of a text."""
    return frozenset(verb_stem(verb, infinitive=True) for verb in verbs.split())


def looks_past(word: str) -> bool:
    """Whether a word in lower case has the form of a past or a participle, and not of a present too, as "cut" has."""
    return word in _PASTS or (word.endswith("ed") and not word.endswith("eed"))


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or _without_ed(word) is not None


@lru_cache(maxsize=16384)
def noun_stem(word: str) -> str:
    return _trim(singular(_IRREGULAR_PLURALS.get(word, word)))


@lru_cache(maxsize=16384)
def verb_stem(word: str, *, infinitive: bool = False, progressive: bool = False) -> str:
    """An `infinitive` is no past of another verb ("found", "fell"). Only a `progressive` loses "-ing" ("rating")."""
    if word in _BASE_OF and not infinitive:
        return _trim(_BASE_OF[word])
    if (base := _without_ed(word)) is not None:
        return _trim(base)
    if progressive and word.endswith("ing") and _VOWEL.search(word[:-3]):
        return _trim(_restore(word[:-3]))
    return noun_stem(word)


def past_tense(form: str, *, infinitive: bool = False) -> str:
    """The simple past of a verb in its base form, or of either of its participles."""
    if irregular := _pasts().get(verb_stem(form, infinitive=infinitive, progressive=not infinitive)):
        return irregular
    if _without_ed(form) is not None and not _STRESSED_LAST.fullmatch(form):
        return form
    if form.endswith("ing") and not infinitive:
        form = _BASE_OF.get(form, form[:-3])
    elif _SHORT_SYLLABLE.fullmatch(form) or _STRESSED_LAST.fullmatch(form):
        form += form[-1]
    elif re.search("[aeiou]c$", form):
        form += "k"
    return form[:-1] + "ied" if re.search("[^aeiou]y$", form) else form.removesuffix("e") + "ed"


def third_person(verb: str) -> str:
    """The form of an infinitive that follows "she"."""
    if verb == "have":
        return "has"
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")


def past_participle(past: str) -> str:
    return _participles().get(past, past)


@cache
def _pasts() -> dict[str, str]:
    return {_trim(base[0]): past[0] for base, past, _ in IRREGULAR_FORMS}


@cache
def _participles() -> dict[str, str]:
    return {past[0]: participle[0] for _, past, participle in IRREGULAR_FORMS}


def _without_ed(word: str) -> str | None:
    if word.endswith("ied"):
        return word[:-3] + "y" if len(word) > 4 else word[:-1]
    if word.endswith("eed"):
        return word[:-1] if word.endswith(("agreed", "decreed", "guaranteed")) else None
    return _restore(word[:-2]) if word.endswith("ed") and _VOWEL.search(word[:-2]) else None


def singular(word: str) -> str:
    if len(word) <= 3 or not word.endswith("s") or _NOT_PLURAL.search(word):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-1]


def _restore(stem: str) -> str:
    """What was there before an ending: "starr" is "star", and "star" is "stare"."""
    if _DOUBLED.search(stem):
        return stem[:-1]
    return stem + "e" if _SHORT_SYLLABLE.fullmatch(stem) else stem


def _trim(word: str) -> str:
    """Drop the letters that inflection hides, except where they tell two words apart ("hope", "hop")."""
    if word.endswith("ie") and len(word) > 3:  # "movies" could be the plural of "movy"
        return word[:-2] + "y"
    if word.endswith("e") and len(word) > 2 and not _SHORT_SYLLABLE.fullmatch(word[:-1]):
        return word[:-1]
    return word[:-1] if word.endswith(("ell", "oll")) and len(word) > 5 else word
