"""Leases, contracts and invoices. Each has its own "rent" or "total", in the same words as every other."""

import re

from cocite_text.english.lexicon import word_set
from cocite_text.english.names import name_spans

_KINDS = "lease|sublease|tenancy|contract|agreement|invoice|receipt|quotation|purchase order|deed|mortgage"
_PARTIES = "tenant|lessee|licensee|borrower|policyholder"
_SIGN = re.compile(
    rf"(?im)^(?:\S+ ){{0,4}}(?:{_KINDS})\b(?: [^\n.]{{0,50}})?$"  # A heading.
    rf"|\bthis (?:\w+ ){{0,2}}(?:{_KINDS})\b|\b(?:{_KINDS}) (?:no\.? ?|number |#)?[A-Z-]*\d"
    rf"|\b(?:{_PARTIES})(?::|[\"”]| (?:of [^.\n]{{1,40}} )?is\b)"
)
_LABEL = re.compile(
    rf"(?i)\b(?:{_KINDS}|flat|apartment|unit|suite|room|plot) (?:no\.? ?|number |#)?(?:[a-z-]*\d[\w/-]*|(?-i:[A-Z])\b)"
)
_HOUSE_NUMBER = re.compile(r"(?<![\w,.$€£])\d{1,4}[a-zA-Z]? $")
_NO_NAMES = word_set(f"{_KINDS} {_PARTIES} landlord lessor date term rent total".replace("|", " "))
_OPENING = 500
_MOST = 6


def particulars_of(title: str, text: str) -> list[str]:
    """The parties, places and numbers that tell an instrument from its like, in its opening. None for other texts."""
    opening = f"{title}\n{text[:_OPENING]}"
    if not _SIGN.search(opening):
        return []
    found = {label.start(): label[0] for label in _LABEL.finditer(opening)}
    for start, end in name_spans(opening):
        words = opening[start:end].lower().split()
        if len(words) > 1 and _NO_NAMES.isdisjoint(words):
            number = _HOUSE_NUMBER.search(opening, max(start - 6, 0), start)
            found.setdefault(start, opening[number.start() if number else start : end])
    return sorted(list(dict.fromkeys(found[start] for start in sorted(found)))[:_MOST])
