"""Which language a text is in, each language's stop words, and language codes."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any

from cocite_text.english.lexicon import STOP_WORDS

_SAMPLE_WORDS = 1000
_SAMPLE_CHARACTERS = 8000
# The lead, in log-probability, that the expected language is given. Terse English lines trail another language by up
# to 12, and a short sentence in another language leads by 30 or more.
_HEAD_START = 20
# Left to itself, the model takes terse English for Latin. Any other language can be declared.
_DETECTED = (
    "ar bg bn ca cs da de el en es et eu fa fi fr ga gu he hi hr hu hy id it ja ka km kn ko lo lt lv ml mr ne nl no "
    "pa pl pt ro ru sk sl sr sv sw ta te th tl tr uk ur vi zh"
)
_IN_A_CODE = re.compile(r"[\d@/_]")
_CODE = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?")

# Written folded.
_STOP_WORDS = {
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
_FUNCTION_WORDS = {"en": STOP_WORDS} | {code: frozenset(listed.split()) for code, listed in _STOP_WORDS.items()}


class UnknownLanguage(ValueError):
    """A language code that ISO 639 does not have."""


def detect_language(text: str, expected: str = "en") -> str:
    """The ISO 639-1 code of the language that `text` is most likely in."""
    # A table repeats a word in every row, and the model would count it each time.
    sample = " ".join(dict.fromkeys(islice(filter(_shows_its_language, text.split()), _SAMPLE_WORDS)))
    scores: dict[str, float] = dict(_identifier().rank(sample[:_SAMPLE_CHARACTERS]))
    best = max(scores, key=lambda code: scores[code] + _HEAD_START * (code == expected))
    return best if expected in scores or best == "en" else expected


def document_language(declared: str, passages: Iterable[str]) -> str:
    """A declared language wins. The gateway passes on what it finds, so only a direct caller has it done again."""
    return declared or detect_language(" ".join(passage[:_SAMPLE_WORDS] for passage in islice(passages, 200)))


def function_words(code: str) -> frozenset[str]:
    """The words that a search leaves out, folded. Only languages in Latin script have any."""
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


def _shows_its_language(word: str) -> bool:
    """Names, figures, codes and addresses say nothing of the language around them."""
    letters = "".join(filter(str.isalpha, word))
    is_name = word[0].isupper() and not (word.isupper() and len(word) > 2)
    is_code = letters.isascii() and _IN_A_CODE.search(word)
    return bool(letters) and not is_name and not is_code


@cache
def _identifier() -> Any:
    # Version 0.3, since 0.4 takes eight times as long to load, and every embedded `cocite add` loads it.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # type: ignore[import-untyped]

    identifier = LanguageIdentifier.from_pickled_model(MODEL_FILE)
    identifier.set_languages(_DETECTED.split())
    return identifier


@cache
def _english_names() -> dict[str, str]:
    from babel import Locale

    not_languages = {"und", "mul", "zxx"}
    return {code: name for code, name in Locale("en").languages.items() if code not in not_languages}
