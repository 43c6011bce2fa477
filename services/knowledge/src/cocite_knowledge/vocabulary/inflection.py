"""Undo English inflection, and nothing more: "employs" meets "employ", and "employer" does not.

A stem is a key, not always a word. The rules follow steps 1 and 5 of Porter's English stemmer; the full stemmer
would also strip the derivational endings that carry a role.
"""

import re
from functools import cache, lru_cache

# Base, past, participle. Alternatives are joined by a slash.
_IRREGULAR_VERBS = """
arise arose arisen; awake awoke awoken; bear bore born/borne; beat beat beaten; become became become;
beget begot/begat begotten; begin began begun; behold beheld beheld; bend bent bent; bid bade bidden;
bind bound bound; bite bit bitten; bleed bled bled; blow blew blown; break broke broken; breed bred bred;
bring brought brought; broadcast broadcast broadcast; build built built; burn burnt burnt; buy bought bought;
cast cast cast; catch caught caught; choose chose chosen; come came come; cost cost cost; cut cut cut;
deal dealt dealt; dig dug dug; do did done; draw drew drawn; drink drank drunk; drive drove driven;
dwell dwelt dwelt; eat ate eaten; fall fell fallen; feed fed fed; feel felt felt; fight fought fought;
find found found; flee fled fled; fly flew flown; forbid forbade forbidden; forget forgot forgotten;
forgive forgave forgiven; forsake forsook forsaken; freeze froze frozen; get got got/gotten; give gave given;
go went gone; grow grew grown; hang hung hung; have had had; hear heard heard; hide hid hidden; hit hit hit;
hold held held; hurt hurt hurt; keep kept kept; know knew known; lay laid laid; lead led led; learn learnt learnt;
leave left left; lend lent lent; let let let; lie lay lain; light lit lit; lose lost lost; make made made;
mean meant meant; meet met met; overcome overcame overcome; oversee oversaw overseen; overtake overtook overtaken;
overthrow overthrew overthrown; pay paid paid; put put put; quit quit quit; read read read; rebuild rebuilt rebuilt;
rewrite rewrote rewritten; ride rode ridden; rise rose risen; run ran run; say said said; see saw seen;
seek sought sought; sell sold sold; send sent sent; set set set; shake shook shaken; shoot shot shot;
show showed shown; shut shut shut; sing sang sung; sink sank sunk; sit sat sat; slay slew slain; sleep slept slept;
smite smote smitten; speak spoke spoken; spend spent spent; spin spun spun; split split split; spread spread spread;
stand stood stood; steal stole stolen; strike struck struck/stricken; swear swore sworn; sweep swept swept;
take took taken; teach taught taught; tear tore torn; tell told told; think thought thought; throw threw thrown;
understand understood understood; undertake undertook undertaken; uphold upheld upheld; wear wore worn; wed wed wed;
win won won; withdraw withdrew withdrawn; withhold withheld withheld; withstand withstood withstood;
write wrote written
"""
_FORMS = [[form.split("/") for form in verb.split()] for verb in _IRREGULAR_VERBS.split(";")]
_BASE_OF = {form: base[0] for base, past, participle in _FORMS for form in past + participle}
_BASE_OF |= {"has": "have", "goes": "go", "dying": "die", "lying": "lie", "tying": "tie", "freed": "free"}
_PARTICIPLES = frozenset(form for _, _, participle in _FORMS for form in participle)
_IRREGULAR_PLURALS = {"children": "child", "men": "man", "women": "woman", "wives": "wife"}
_NOT_PLURAL = re.compile(r"(ss|us|is|news|series|species)$")
_VOWEL = re.compile(r"[aeiouy]")
_SHORT_SYLLABLE = re.compile(r"([^aeiou]|qu)*[aeiou][^aeiouwxy]")
_DOUBLED = re.compile(r"..([bdgmnprt])\1$")


def is_participle(word: str) -> bool:
    return word in _PARTICIPLES or _without_ed(word) is not None


@lru_cache(maxsize=16384)
def noun_stem(word: str) -> str:
    return _trim(_singular(_IRREGULAR_PLURALS.get(word, word)))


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
    if _without_ed(form) is not None:
        return form
    if form.endswith("ing") and not infinitive:
        form = _BASE_OF.get(form, form[:-3])
    elif _SHORT_SYLLABLE.fullmatch(form):
        form += form[-1]
    return form[:-1] + "ied" if re.search("[^aeiou]y$", form) else form.removesuffix("e") + "ed"


def past_participle(past: str) -> str:
    return _participles().get(past, past)


@cache
def _pasts() -> dict[str, str]:
    return {_trim(base[0]): past[0] for base, past, _ in _FORMS}


@cache
def _participles() -> dict[str, str]:
    return {past[0]: participle[0] for _, past, participle in _FORMS}


def _without_ed(word: str) -> str | None:
    if word.endswith("ied"):
        return word[:-3] + "y" if len(word) > 4 else word[:-1]
    if word.endswith("eed"):
        return word[:-1] if word.endswith(("agreed", "decreed", "guaranteed")) else None
    return _restore(word[:-2]) if word.endswith("ed") and _VOWEL.search(word[:-2]) else None


def _singular(word: str) -> str:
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
