"""Make spellings of one word compare equal: case, accents, compatibility forms and Arabic variants."""

import re
import unicodedata

# Vowel signs of Indic and South-East Asian scripts are part of a word, but `\w` does not match them.
_WORD = re.compile(r"[\w\u0900-\u0963\u0971-\u0df3\u0e31-\u0e4e\u0eb1-\u0ecd\u0f71-\u0fbc\u102b-\u103e\u17b6-\u17d3]+")
_ASCII_SEPARATORS = {code: " " for code in range(128) if not chr(code).isalnum()}

# Marks that writers often leave out (accents, Hebrew points, Arabic vowels, hamza and tatweel, the Devanagari nukta),
# and characters that do not show. Other marks, such as Indic vowels and Japanese voicing, tell words apart.
_OPTIONAL = re.compile(
    r"[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670"
    r"\u06d6-\u06ed\u093c\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe00-\ufe0f\ufeff]"
)
_VARIANTS = {
    # Latin letters that Unicode does not decompose.
    **dict(zip("æœøłđðþı", ["ae", "oe", "o", "l", "d", "d", "th", "i"], strict=True)),
    "\u0671": "\u0627",  # Arabic wasla to alef,
    "\u0649": "\u064a",  # alef maqsura to yeh,
    "\u06cc": "\u064a",  # Farsi yeh to yeh,
    "\u0629": "\u0647",  # teh marbuta to heh,
    "\u06a9": "\u0643",  # and keheh to kaf.
    "\u0901": "\u0902",  # Devanagari writes a nasal vowel with either sign.
    **dict.fromkeys("\u2018\u2019\u02bc", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
    **dict.fromkeys("\u2010\u2012\u2013\u2212", "-"),
    **{chr(zero + digit): str(digit) for zero in (0x0660, 0x06F0, 0x0966, 0x09E6, 0x0E50) for digit in range(10)},
}
_VARIANT = re.compile(f"[{''.join(_VARIANTS)}]")
_POWER = re.compile(r"[⁰¹²³⁴-⁹](?<=\d.)")


def decomposed(text: str) -> str:
    """With accents apart from their letters, and each variant in its plain form. 10⁶ does not become 106."""
    return unicodedata.normalize("NFKD", _POWER.sub(r"^\g<0>", text))


def fold(text: str) -> str:
    """The form of `text` to compare. Punctuation and spaces stay, but offsets into `text` do not carry over."""
    if text.isascii():
        return text.lower()
    # Decomposing can uncover capitals (the sign for megahertz), and folding case can uncover marks (dotted I).
    parts = decomposed(decomposed(text).casefold())
    plain = _VARIANT.sub(lambda found: _VARIANTS[found[0]], _OPTIONAL.sub("", parts))
    return unicodedata.normalize("NFC", plain)


def words(text: str) -> list[str]:
    """The folded runs of letters and digits in `text`. A script without spaces gives long runs."""
    folded = fold(text)
    if folded.isascii():
        return folded.translate(_ASCII_SEPARATORS).split()
    return _WORD.findall(folded.replace("_", " "))
