"""Older English, as in scripture and the translations of epics. Nothing else in cocite lists its words."""

import re


def _pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


MODERN = _pairs(
    "thou:you thee:you ye:you thy:your thine:your hath:has hast:have hadst:had doth:does dost:do didst:did wast:were "
    "wert:were wilt:will shalt:shall canst:can wouldst:would shouldst:should couldst:could mayst:may unto:to "
    "whilst:while amongst:among viz.:namely viz:namely"
)
"""The same word, as it is written today."""
_STAND_INS = _pairs(
    "slew:killed slain:killed slay:kill slays:kills slaying:killing slayer:killer smote:struck beheld:saw "
    "beholding:seeing begat:fathered begot:fathered forsook:abandoned vanquished:defeated despatched:sent "
    "felled:killed cursed:attacked crowned:appointed accursed:attacked"
)
_PRESENT = re.compile(r"(?!teeth$|\w+tieth$)[a-z]{2,}eth")
_WORD = re.compile(r"[A-Za-z]+")


def is_archaic_present(word: str) -> bool:
    """Whether it is a verb in "-eth"."""
    return _PRESENT.fullmatch(word) is not None


def stand_in(word: str) -> str:
    """A word with the same grammar that a model trained on news will know. It need not mean the same."""
    return "holds" if is_archaic_present(word) else _STAND_INS.get(word, word)


def modernised(text: str) -> str:
    return _WORD.sub(lambda word: MODERN.get(word[0].lower(), word[0]), text)
