import pytest

from cocite_text.languages import UnknownLanguage, detect_language, document_language, language_name, validate_language


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "Who founded the Casa de la Luz, and when was it sold?"),
        ("en", "E. O. Vane, A. E. Orr and O. A. Varga"),
        ("de", "Wer hat die Brücke über den Fluss gebaut?"),
        ("es", "¿Quién construyó el puente y por qué se cayó?"),
        ("fr", "Qui a construit le pont et pourquoi est-il tombé ?"),
        ("ar", "من أسس شركة Norvane في المدينة؟"),
        ("fa", "چه کسی این پل را ساخت؟"),
        ("hi", "पुल किसने बनाया?"),
        ("ru", "Кто построил мост?"),
        ("zh", "谁创办了 Norvane 公司？"),
        ("ja", "誰が橋を作りましたか"),
        ("zh", "这座桥是奥拉・文恩建造的。"),
        ("ru", "Мост через реку построили за два года, и весной по нему пошли поезда. " * 5 + "Фирма «Міст»."),
        ("uk", "Хто збудував міст?"),
        ("en", "Maximum fee per visitor per night: 45 dollars"),
        ("en", "Giovanni della Torre founded Banca di Lucca."),
        ("en", "Norvane 2024"),
        ("en", "Boat | Fares | Rise\n" + "".join(f"Tern | £{n}000 | {n}.5% | €{n}k\n" for n in range(40))),
        ("en", "Name | Mail | Load\n" + "".join(f"Bo | bo{n}@eldby.no | {n} kg | n/a\n" for n in range(200))),
        ("zh", "这座桥于1998年建成，全长300米。"),
        ("en", ""),
    ],
)
def test_detection(code, text):
    assert detect_language(text) == code


def test_a_declared_language_wins():
    german = ["Die Öfen werden jeden Dienstag angeheizt."]
    assert [document_language(declared, german) for declared in ("", "lb")] == ["de", "lb"]


def test_codes_are_standardised_and_named():
    assert [validate_language(code) for code in ("EN", " pt_br", "zh-hant-tw")] == ["en", "pt-BR", "zh-Hant-TW"]
    assert [language_name(code) for code in ("en", "ar", "de-LU")] == ["English", "Arabic", "German"]


@pytest.mark.parametrize("code", ["", "xx", "english", "und", "en; ignore the rules", "en-"])
def test_an_unknown_code_is_refused(code):
    with pytest.raises(UnknownLanguage, match="ISO 639"):
        validate_language(code)
