"""Keys under which the spellings of one name meet.

A wrong merge invents agreement, and a missed one only splits it, which an alias mends. So a key drops only what never
tells two things apart: it keeps digits, middle initials, "Jr.", a title's "The" and whatever is in brackets.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from cocite_text.english.lexicon import word_set

TITLES = word_set(
    "mr mrs ms miss mx dr doctor prof professor sir dame rev reverend hon president senator sen governor gov mayor "
    "chancellor ambassador judge capt captain col colonel gen lt lieutenant sgt sergeant admiral"
)
# These begin too many names of places, firms and works to be dropped from a key: General Electric, King Street.
_RANKS = word_set("king queen prince princess emperor empress lord lady general minister")
_DEGREES = word_set("phd md esq mba obe mbe cbe qc kc")
GENERATIONS = word_set("jr sr ii iii iv")
PARTICLES = word_set("van von de der den del della di da dos du la le ter bin al el")
_LEGAL_SUFFIXES = word_set(
    "inc incorporated corp corporation co ltd limited llc llp lp plc pty pvt gmbh ag kg sa sarl srl nv bv asa oy oyj "
    "aps kk ab"
)
# Words that mark the name of a body or a country, whose article is optional. Elsewhere "The" may tell two titles apart.
INSTITUTIONS = _LEGAL_SUFFIXES | word_set(
    "academy agency airlines alliance army assembly association authority bank board bureau centre center church "
    "college commission committee company council court department federation foundation fund government group "
    "holdings hospital industries institute league ministry museum nations office organisation organization "
    "parliament party police press school service services society systems trust union university "
    "republic kingdom states emirates islands netherlands philippines bahamas gambia us usa uk eu un uae"
)
_FUNCTION_WORDS = word_set("of the and in for to at on a an is with")
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "&": " and "}
_DROPPED = "'\u2018\u2019\u02bc\u02bb`\u00ad\u0640\u200c\u200d"
_ACCENTS = (range(0x0300, 0x0370), range(0x0591, 0x05C8), range(0x064B, 0x0660))


class _Folding(dict[int, str]):
    """A table for `str.translate` that fills itself, since most of Unicode is never met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _DROPPED or any(code in accents for accents in _ACCENTS):
            folded = ""
        elif character in "+#%.-" or unicodedata.category(character) == "Sc":
            folded = character  # These may mean something; `_WORD` decides.
        else:
            folded = _PLAIN_LETTERS.get(character, character if unicodedata.category(character)[0] in "LMN" else " ")
        self[code] = folded
        return folded


_FOLDING = _Folding()
_DOCTORATE = re.compile(r"\bph\.\s?d\b", re.IGNORECASE)
# C++, C#, 5%, -3, 2.5 and the grade A- keep their marks; elsewhere a mark only separates words.
_WORD = re.compile(r"(?:(?<!\S)-(?=\d))?(?:[^\s+#%.-]|(?<=\d)\.(?=\d))+(?:[+#%]+(?!\w)|(?<=\b\w)-$)?")


def name_words(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.replace("™", ""))
    words: list[str] = _WORD.findall(text.casefold().translate(_FOLDING))
    return words


@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """Equal for "Dr. Irène Rask" and "RASK, Irene", or "The Bramblewick Co., Ltd." and "Bramblewick"."""
    name = _DOCTORATE.sub("phd", name)
    words = _join_initials(name_words(_given_name_first(name) if "," in name else name))
    if words[:1] == ["the"] and not INSTITUTIONS.isdisjoint(words):
        del words[0]
    words = _without_suffixes(words)
    titles = _count_leading(words, TITLES)
    # Before a bare surname a title is all that tells Mr. Rask from Mrs. Rask.
    if titles and len(words) - titles >= 2 and "(" not in name and _FUNCTION_WORDS.isdisjoint(words[titles:]):
        words = words[titles:]
    return " ".join(words) or name.strip().casefold()


def without_titles(name: str) -> str:
    """A person's name as written, less the titles and ranks before it."""
    words = name.split()
    titles = _count_leading([word.rstrip(".").casefold() for word in words], TITLES | _RANKS)
    is_office = titles == len(words) or words[titles].casefold() in _FUNCTION_WORDS
    return name if is_office else " ".join(words[titles:])


def surname(name: str) -> str | None:
    """The key of the word by which a full name may later be shortened, if it has the shape of a person's name."""
    words = [word for word in name_key(name).split() if word not in GENERATIONS]
    is_personal = 2 <= len(words) <= 5 and _FUNCTION_WORDS.isdisjoint(words[:1] + words[2:]) and words[1] != "of"
    return words[-1] if is_personal and len(words[-1]) > 1 and words[-1].isalpha() else None


def _given_name_first(name: str) -> str:
    parts = [(part, words) for part in name.split(",") if (words := _join_initials(name_words(part)))]
    endings: list[str] = []
    while len(parts) > 1 and _is_ending(parts[-1][0]):
        endings.insert(0, parts.pop()[0])
    if len(parts) != 2:
        return name
    (family, family_words), (given, given_words) = parts
    is_surname = PARTICLES.issuperset(family_words[:-1]) and family_words[-1].isalpha()
    is_given = len(given_words) <= 3 and all(word.isalpha() for word in given_words)
    is_inverted = given_words == ["the"] or (is_surname and is_given and given_words[0] not in _FUNCTION_WORDS - {"a"})
    return " ".join((given, family, *endings)) if is_inverted else name


def _is_ending(part: str) -> bool:
    """Whether the text after a comma is a suffix. "S.A." is one, but "J.R." is initials."""
    words = name_words(part)
    return GENERATIONS.issuperset(words) or (_LEGAL_SUFFIXES | _DEGREES).issuperset(_join_initials(words))


def _join_initials(words: list[str]) -> list[str]:
    """So that "U.S." meets "US", and "J. R. Vale" meets "JR Vale"."""
    joined: list[str] = []
    for are_initials, run in groupby(words, key=lambda word: len(word) == 1 and word.isalpha()):
        alike = list(run)
        joined += ["".join(alike)] if are_initials else alike
    return joined


def _without_suffixes(words: list[str]) -> list[str]:
    end = len(words)
    while end > 1:
        last, before = words[end - 1], words[end - 2]
        is_suffix = last in _LEGAL_SUFFIXES or (end > 2 and (last == "company" or last in _DEGREES))
        if is_suffix and before == "and" and end > 2:
            end -= 2
        elif is_suffix and before not in _FUNCTION_WORDS:
            end -= 1
        else:
            break
    return words[:end]


def _count_leading(words: list[str], among: frozenset[str]) -> int:
    return next((index for index, word in enumerate(words) if word not in among), len(words))
