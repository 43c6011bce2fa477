"""The words of questions and of headings, in a form in which the two can be compared."""

import re
from functools import lru_cache

from cocite_synthesis.model.analysis import terms
from cocite_synthesis.model.overlap import Terms
from cocite_text.english.inflection import verb_stem
from cocite_text.english.lexicon import FIGURE_FRAMES, SAME_IN_ACCOUNTS
from cocite_text.english.tokens import NO_CONTENT
from cocite_text.folding import words

_SAME = [(re.compile(rf"(?i)\b(?:{others})\b"), usual) for usual, others in SAME_IN_ACCOUNTS.items()]
_GLUED_MARK = re.compile(r"(?<=[a-z]{3})\d\b|\(\w\)")
_ASIDE = re.compile(r"\([^()]*\)|, net\b.*")
_CODE = re.compile(r"\b([A-Za-z]{1,6})-(?=\d)")
# These tell one row from another, though they are function words in a sentence.
_TELLING = frozenset({"other", "before", "after", "non", "not", "more", "less", "within"})


@lru_cache(maxsize=1 << 16)
def terms_of(text: str) -> Terms:
    text = _CODE.sub(r"\1", _GLUED_MARK.sub("", text)).replace("%", " percent ")
    for others, usual in _SAME:
        text = others.sub(f" {usual} ", text)
    kept = (word for word in words(text) if word in _TELLING or word not in NO_CONTENT)
    return frozenset(terms((verb_stem(word) if word.isalpha() else word for word in kept), "en"))


def core_terms(label: str) -> Terms:
    """Those that a question has to say in order to name it: "Receivables (note 4), net" is "receivables"."""
    return (terms_of(_ASIDE.sub(" ", label)) - _BARE) or terms_of(label)


FRAME = terms_of(" ".join(FIGURE_FRAMES))
_BARE = terms_of("amount value number")
TOTAL = terms_of("total")
