"""The numerals of numbered lists."""

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LARGEST_IN_LETTERS = 4000


def numeral(number: int, first: str) -> str:
    """The number in the style of a list that begins with `first`: "1", "01", "a", "A", "i" or "I"."""
    if first.lower() not in ("a", "i") or not 0 < number < _LARGEST_IN_LETTERS:
        return str(number).zfill(len(first))
    letters = ""
    if first.lower() == "a":
        letters = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        for sign, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            letters += sign * times
    return letters.upper() if first.isupper() else letters
