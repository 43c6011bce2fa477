"""Opposites that code can tell without a dictionary or a model, cheaply enough for every write."""

import re
from collections import defaultdict

from cocite_text.english.lexicon import word_set

# Each line is one scale: any word on the left is the opposite of any on the right.
_SCALES = """
yes / no
true correct / false incorrect
high / low
higher / lower
highest / lowest
up / down
on / off
open / closed shut
positive / negative
good / bad poor
better / worse
best / worst
large big huge / small little tiny
larger bigger / smaller
largest biggest / smallest
long tall / short
wide broad / narrow
deep / shallow
thick / thin
heavy / light
dark / light bright
hot warm / cold cool
wet / dry
fast quick rapid / slow
early / late
old / new young
strong / weak
hard / soft
easy simple / hard difficult complex
rich wealthy / poor
cheap / expensive costly
full / empty
clean / dirty
safe harmless / dangerous hazardous harmful unsafe
alive living / dead deceased
present / absent
public / private
guilty / innocent
right / wrong left
real genuine authentic / fake counterfeit
natural / artificial synthetic
permanent / temporary
mandatory compulsory required / optional voluntary
allowed permitted / forbidden prohibited banned
approved accepted granted / rejected denied refused
pass passed / fail failed
success / failure
profit gain / loss
surplus / deficit
win won / lose lost
winner / loser
increase increased increasing rise rising rose growing / decrease decreased decreasing fall falling fell shrinking
more / less fewer
most / least fewest
many / few
maximum / minimum
major / minor
majority / minority
common frequent / rare
always / never
all / none
above over / below under
before / after
first / last
inside internal indoor / outside external outdoor
included inclusive / excluded exclusive
enabled / disabled
online / offline
domestic / foreign
healthy / sick ill
benign / malignant
acute / chronic
friend ally / enemy foe
friendly / hostile
optimistic / pessimistic
bullish / bearish
superior / inferior
for / against
male / female
"""
_NEGATING_PREFIXES = ("un", "non", "non ", "in", "dis", "im", "il", "ir")
_ASSIMILATED = {"im": "bmp", "il": "l", "ir": "r"}
# "in" and "dis" also begin ordinary words and names (income, Indiana, display), so they count only before an adjective.
_ADJECTIVE = re.compile(r".*(?:ble|ive|ent|ant|al|ate|ous|ar|id|ect|ete|ite|ure|est|ed)")
_NOT_NEGATIONS = word_set(
    "inflammable invaluable infamous indifferent inhabitable inhabited inhabitant informed imported implant impressed "
    "improved impassive instate invent invest indent intent inverted intended displayed discovered disposed dissolved "
    "discounted dissent distant displaced dismissed until union unless unloosen unloosed unravel irradiate"
)


def _listed() -> dict[str, frozenset[str]]:
    opposites = defaultdict(set)
    for line in _SCALES.strip().splitlines():
        left, right = (side.split() for side in line.split("/"))
        for words, others in ((left, right), (right, left)):
            for word in words:
                opposites[word].update(others)
    return {word: frozenset(others) for word, others in opposites.items()}


_LISTED = _listed()
_DENIALS = ("not yet", "not", "never", "no longer")
_DENIAL = re.compile(
    rf"(?>{'|'.join(_DENIALS)}) (?!(?:only|just|to|for|before|after|until|above|below|over|under|\w+ than)\b)(?=\w)",
    re.IGNORECASE,
)


def without_denial(value: str) -> str:
    """What a value such as "not safe" denies, or else the value itself. A title and a bound deny nothing."""
    opening = _DENIAL.match(value)
    if opening is None or (value[0].isupper() and not value.isupper() and value[opening.end()].isupper()):
        return value
    return value[opening.end() :]


def are_opposite(key: str, other: str) -> bool:
    """Whether two keys differ only in one word and its opposite, as "high risk" and "low risk" do."""
    return other in opposite_keys(key)


def opposite_keys(key: str) -> set[str]:
    """Every key that would be this one's opposite. Most are not words, so this is for looking up, not for showing."""
    if (denied := without_denial(key)) != key:
        return {denied}
    denials = {f"{denial} {key}" for denial in _DENIALS if without_denial(f"{denial} {key}") == key}
    words = re.split(r"(?<!\bnon) ", key)
    if len(words) > 3 or words[-1] == "non":
        return denials
    return denials | {
        " ".join((*words[:index], opposite, *words[index + 1 :]))
        for index, word in enumerate(words)
        for opposite in _opposite_words(word)
    }


def _opposite_words(word: str) -> set[str]:
    found = set(_LISTED.get(word, ()))
    for prefix in _NEGATING_PREFIXES:
        if _negates(prefix, word):
            found.add(prefix + word)
        if word.startswith(prefix) and _negates(prefix, word.removeprefix(prefix)):
            found.add(word.removeprefix(prefix))
    for ending, opposite in (("ful", "less"), ("less", "ful")):
        if word.endswith(ending) and len(word) >= len(ending) + 3:
            found.add(word.removesuffix(ending) + opposite)
    return found


def _negates(prefix: str, stem: str) -> bool:
    if len(stem) < 3 or stem == "non" or not stem.isalpha() or prefix + stem in _NOT_NEGATIONS:
        return False
    if prefix in ("un", "non", "non "):
        return True
    return stem[0] in _ASSIMILATED.get(prefix, stem[0]) and bool(_ADJECTIVE.fullmatch(stem))
