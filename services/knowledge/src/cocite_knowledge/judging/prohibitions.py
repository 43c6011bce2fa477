"""Axioms that forbid something.

Against "No company buys a hospital" the entailment model finds a contradiction in any purchase. It is far better at
saying whether a fact entails "A company buys a hospital", so a prohibition is turned into what it forbids.
"""

import re

from cocite_text.english.cues import is_negative

_MODAL = r"(?:must|may|can|should|shall|do|does) ?(?:not|n['’]t)|(?:(?:must|may|can|should|shall) )?never"
_REWRITES = (
    (re.compile(r"^(?:nobody|no one|no-one)\b", re.IGNORECASE), "Somebody"),
    (re.compile(r"^nothing\b", re.IGNORECASE), "Something"),
    (re.compile(r"^no\b", re.IGNORECASE), "Some"),
    (re.compile(rf" (?:{_MODAL})(?= )", re.IGNORECASE), ""),
)
_PERMISSION = re.compile(r" (?:may|can|should|shall|ever)(?= )")
_REFLEXIVE = re.compile(r"\b(?:itself|himself|herself|themselves|oneself)\W*$", re.IGNORECASE)


def forbidden_by(axiom: str) -> str | None:
    """The statement that an axiom of one sentence rules out, if it has the form of a prohibition."""
    if re.search(r"[.;] [A-Za-z]", axiom):
        return None
    for pattern, replacement in _REWRITES:
        forbidden, count = pattern.subn(replacement, axiom)
        if count == 1 and is_negative(forbidden) == ("without" in forbidden):
            return _PERMISSION.sub("", forbidden)
    return None


def is_reflexive(forbidden: str) -> bool:
    """Whether subject and object are one: "Some company buys itself". The model cannot see that."""
    return bool(_REFLEXIVE.search(forbidden))
