"""What the Symbol and Wingdings fonts show in place of the character that a file stores."""

_SYMBOL = {
    **dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True)),
    **dict(zip("abcdefghijklmnopqrstuvwxyz", "αβχδεφγηιϕκλµνοπθρστυϖωξψζ", strict=True)),
    **dict(zip(map(chr, range(0xA2, 0xBD)), "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", strict=True)),
    **dict(zip("\xd2\xd3\xd4\xd5\xd6\xd7\xde\xe2\xe3\xe4\xe5\xf2@", "®©™∏√⋅⇒®©™∑∫≅", strict=True)),
}
_WINGDINGS = dict(zip("\xfb\xfc\xfd\xfe\xa8o\xe0\xe8", "✗✓☒☑☐☐→→", strict=True))


def in_font(text: str, font: str) -> str:
    """Such fonts are addressed directly, or from U+F000 up."""
    font = font.lower()
    if font != "symbol" and not font.startswith(("wingdings", "webdings")):
        return text
    plain = (chr(ord(each) - 0xF000) if "\uf020" <= each <= "\uf0ff" else each for each in text)
    if font == "symbol":
        return "".join(_SYMBOL.get(each, each) for each in plain)
    return "".join(each if each.isspace() else _WINGDINGS.get(each, "•") for each in plain)
