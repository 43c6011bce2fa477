"""Noticing a claim that has who did it and to whom the wrong way round.

When two sentences have the same words, the entailment model often takes them to say the same thing.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from cocite_models.entailment import Entailment
from cocite_synthesis.model.overlap import Terms, content_terms
from cocite_text.english.names import name_spans

_LINK = re.compile(
    r"(?:,? (?:who|which|that))?(?: (?:is|are|was|were|has|have|had|been|did|then|later|also|\w+ly))*"
    r" (?P<verb>[a-z]+)(?P<passive> by)?(?: the)? "
)
_MUTUAL = re.compile(
    r"marr(?:y|ie[sd])|wed|meets?|met|fights?|fought|join\w*|border\w*|resembl\w+|play\w*|fac\w+|versus"
)


@dataclass(frozen=True, slots=True)
class _Deed:
    agent: Terms
    verb: str
    patient: Terms

    def is_between(self, agent: Terms, patient: Terms) -> bool:
        # Relatives share a surname, so one name must be the other or a part of it.
        return all(ours <= theirs or theirs <= ours for ours, theirs in ((self.agent, agent), (self.patient, patient)))


def is_reversed(claim: str, evidence: str, entailment: Entailment) -> bool:
    """Whether the claim says that A did something to B, and the evidence only that B did it to A."""
    given = _deeds(evidence)
    for claimed in _deeds(claim):
        if any(deed.is_between(claimed.agent, claimed.patient) for deed in given):
            continue
        opposite = (deed.verb for deed in given if deed.is_between(claimed.patient, claimed.agent))
        if any(_is_same_act(verb, claimed.verb, entailment) for verb in opposite):
            return True
    return False


def _deeds(text: str) -> list[_Deed]:
    """Each place where one verb alone stands between two names."""
    deeds = []
    for (start, end), (next_start, next_end) in pairwise(name_spans(text)):
        link = _LINK.fullmatch(text, end, next_start)
        if link and content_terms(link["verb"]) and not _MUTUAL.fullmatch(link["verb"]):
            first, second = content_terms(text[start:end]), content_terms(text[next_start:next_end])
            deeds.append(_Deed(second, link["verb"], first) if link["passive"] else _Deed(first, link["verb"], second))
    return deeds


def _is_same_act(given: str, claimed: str, entailment: Entailment) -> bool:
    """True of "bought" and "acquired", but not of "preceded" and "succeeded", which do swap their roles."""
    if content_terms(given) == content_terms(claimed):
        return True
    return entailment.judge([(f"They {given} it.", f"They {claimed} it.")])[0].entailment >= 0.5
