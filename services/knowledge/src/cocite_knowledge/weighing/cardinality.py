"""Learn whether a relation gives a subject one value, where the vocabulary does not say."""

from dataclasses import dataclass

_LEAST_LISTS = 2
_MANY_BELOW = 0.8
_SINGLE_FROM = 0.95
_LEAST_LISTINGS = 20
_LEAST_SHARED_SUBJECTS = 5
_LEAST_AGREEMENT = 0.5


@dataclass(frozen=True, slots=True)
class Usage:
    listings: int
    """How many times a source gives values for a subject."""
    lists: int
    """How many of those hold more than one value."""
    shared_subjects: int = 0
    """Subjects that several origins give values for."""
    agreed_subjects: int = 0
    """Those among them on which two origins agree."""


def is_single_valued(usage: Usage) -> bool | None:
    """None while the evidence is too thin or too mixed to say."""
    single = 1 - usage.lists / usage.listings
    if usage.lists >= _LEAST_LISTS and single < _MANY_BELOW:
        return False
    # A short report names one of a firm's many customers, too. Only if there is one value do origins tend to agree.
    tend_to_agree = usage.agreed_subjects >= max(_LEAST_SHARED_SUBJECTS, _LEAST_AGREEMENT * usage.shared_subjects)
    return True if usage.listings >= _LEAST_LISTINGS and single >= _SINGLE_FROM and tend_to_agree else None
