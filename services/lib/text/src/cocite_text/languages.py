"""Guess the language of a text from its script and its commonest words, and check language codes."""

import re
from collections import Counter
from functools import cache

from cocite_text.folding import words

_SAMPLE_CHARACTERS = 2000
_TELLING_SHARE = 0.005  # of the characters, so that one foreign name does not decide the language of a page
_CODE = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?")

_INITIAL = re.compile(r"\b[A-Z]\.")  # The letters of "E. O. Vane" are words in Portuguese.
_BEYOND_LATIN = re.compile(r"[\u0370-\u1dff\u3040-\ufefc]")
_SCRIPTS = {
    "latin": re.compile(r"[A-Za-z\u00c0-\u024f]"),
    "cyrillic": re.compile(r"[\u0400-\u04ff]"),
    "arabic": re.compile(r"[\u0620-\u06d3\ufb50-\ufefc]"),
    "han": re.compile(r"[\u3040-\u30ff\u3400-\u9fff]"),
    "el": re.compile(r"[\u0370-\u03ff]"),
    "hy": re.compile(r"[\u0530-\u058f]"),
    "he": re.compile(r"[\u05d0-\u05ea]"),
    "hi": re.compile(r"[\u0900-\u097f]"),
    "bn": re.compile(r"[\u0980-\u09ff]"),
    "ta": re.compile(r"[\u0b80-\u0bff]"),
    "te": re.compile(r"[\u0c00-\u0c7f]"),
    "th": re.compile(r"[\u0e00-\u0e7f]"),
    "ka": re.compile(r"[\u10a0-\u10ff]"),
    "ko": re.compile(r"[\uac00-\ud7af]"),
}
# Letters that single out one language of a shared script; the last of each list is the default.
_TELLING_LETTERS = {
    "han": [("ja", r"[\u3041-\u30fa]"), ("zh", "")],
    "arabic": [("ur", r"[\u0679\u0688\u0691\u06ba\u06d2]"), ("fa", r"[\u06a9\u06cc]"), ("ar", "")],
    "cyrillic": [("uk", r"[\u0454\u0456\u0457\u0491]"), ("sr", r"[\u0452\u0458\u0459\u045a\u045b]"), ("ru", "")],
}

# Written folded. English is first, so that it wins a tie.
_COMMON_WORDS = {
    "en": "the of and to in is was that for it with as on by at from are were be been has have had this which who "
    "whom whose what when where why how did does do not an a or his her their its he she they we you i there than "
    "will would but into about after",
    "de": "der die das und ist in von zu den dem des mit auf fur nicht ein eine einer einen einem im am als auch es "
    "sich wurde wurden wird werden war was wer wie wo wann warum welche welcher welches welchem welchen hat sind bei "
    "nach aus an er sie viele",
    "es": "el la los las de del y en que es un una por con para se su sus al lo no como mas fue son era a quien cual "
    "cuales cuando donde cuantos cuantas esta este entre",
    "fr": "le la les de des du et en est un une que qui dans pour pas sur au aux par avec il elle ce cette sont ete "
    "a l d qu se ne quel quelle quand ou comment pourquoi combien",
    "it": "il lo la gli le di del della dei delle e che un una per con non in nel nella da dal al alla si sono ha "
    "stato chi quando dove quale come cosa perche a",
    "pt": "o a os as de do da dos das e em no na nos um uma que para com nao por se ao foi sao mais quem qual quando "
    "onde como pelo pela seu sua",
    "nl": "de het een en van in is dat op te met voor niet zijn aan er ook als door werd naar bij wie wat waar "
    "wanneer hoe heeft was uit",
    "sv": "och att det som en ett ar av for pa med till den har inte om var i de fran vem vad nar hur",
    "da": "og at det som en et er af for pa med til den har ikke om var i de fra hvem hvad hvor blev",
    "no": "og at det som en et er av for pa med til den har ikke om var i de fra hvem hva hvor ble",
    "fi": "ja on ei se etta oli han mutta ovat kun joka myos tai kuin mika kuka missa milloin sen ole",
    "pl": "i w z na sie nie do to ze jest o jak po od przez dla byl oraz kto co gdzie kiedy ktory",
    "ro": "si de la in cu un o care este pe din nu pentru fost a al ale cine ce unde cand sunt",
    "hu": "a az es hogy nem egy is volt van meg de ki mi hol mikor vagy csak mint",
    "tr": "ve bir bu icin ile da de olarak olan cok daha ne kim nerede nasil gibi sonra kadar",
    "id": "yang dan di ini itu dengan untuk dari dalam tidak pada adalah ke oleh siapa apa kapan akan",
    "vi": "va cua la co trong duoc cac nhung mot cho khong voi nguoi da nay gi nao",
}
_FUNCTION_WORDS = {code: frozenset(listed.split()) for code, listed in _COMMON_WORDS.items()}
_LANGUAGES_OF = {
    word: [code for code, common in _FUNCTION_WORDS.items() if word in common]
    for word in frozenset().union(*_FUNCTION_WORDS.values())
}

DETECTABLE = frozenset(
    [*_COMMON_WORDS, *(code for codes in _TELLING_LETTERS.values() for code, _ in codes)]
    + [script for script in _SCRIPTS if script not in ("latin", *_TELLING_LETTERS)]
)


class UnknownLanguage(ValueError):
    """A language code that ISO 639 does not have."""


def detect_language(text: str) -> str:
    """The ISO 639-1 code of the language that `text` most likely is in, or "" when nothing shows (a bare name)."""
    sample = text[:_SAMPLE_CHARACTERS]
    script = _main_script(sample)
    if script in _TELLING_LETTERS:
        least = len(sample) * _TELLING_SHARE
        return next(code for code, letters in _TELLING_LETTERS[script] if len(re.findall(letters, sample)) >= least)
    if script != "latin":
        return script
    scores = dict.fromkeys(_FUNCTION_WORDS, 0.0)
    for word, count in Counter(filter(_LANGUAGES_OF.__contains__, words(_INITIAL.sub("", sample)))).items():
        for code in _LANGUAGES_OF[word]:
            scores[code] += count**0.5  # Repeats count less, so that one name with "de" in it does not decide.
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else ""


def function_words(code: str) -> frozenset[str]:
    """The commonest words of a language in Latin script, folded. Empty for other languages."""
    return _FUNCTION_WORDS.get(primary_language(code), frozenset())


def primary_language(code: str) -> str:
    """The language alone: "pt" for "pt-BR". It checks nothing."""
    return code.strip().replace("_", "-").partition("-")[0].lower()


def validate_language(code: str) -> str:
    """`code` in its standard spelling ("pt-BR" for "PT_br"). Raises UnknownLanguage."""
    parts = _CODE.fullmatch(code.strip().replace("_", "-").lower())
    if parts is None or (parts[1] != "en" and parts[1] not in _english_names()):
        raise UnknownLanguage(
            f"{code[:40]!r} is not a known language code; use an ISO 639 code such as en, ar or pt-BR"
        )
    language, script, region = parts.groups("")
    return "-".join(part for part in (language, script.title(), region.upper()) if part)


def language_name(code: str) -> str:
    """The English name of a language: "Arabic" for "ar". Raises UnknownLanguage."""
    standard = validate_language(code)
    if standard == "en":
        return "English"
    names = _english_names()
    return names.get(standard.replace("-", "_")) or names[primary_language(standard)]


def _main_script(text: str) -> str:
    if not _BEYOND_LATIN.search(text):
        return "latin"
    counts = {script: len(letters.findall(text)) for script, letters in _SCRIPTS.items()}
    # Text in any script borrows Latin names and terms, and one Han character says as much as several letters.
    counts["latin"] //= 2
    counts["han"] *= 2
    return max(counts, key=counts.__getitem__)


@cache
def _english_names() -> dict[str, str]:
    from babel import Locale

    not_languages = {"und", "mul", "zxx"}
    return {code: name for code, name in Locale("en").languages.items() if code not in not_languages}
