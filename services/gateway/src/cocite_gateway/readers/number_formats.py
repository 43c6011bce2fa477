"""A number as a spreadsheet's format shows it, in one spelling whatever the locale."""

import operator
import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache

BUILT_IN = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 17: "mmm-yy", 47: "mm:ss.0"}
BUILT_IN |= dict.fromkeys((5, 6, 42), "$#,##0") | dict.fromkeys((7, 8, 44), "$#,##0.00")
BUILT_IN |= dict.fromkeys((39, 40, 43), "#,##0.00")

_TOKEN = re.compile(
    r"""\[(?P<test>[<>]=?|<>|=)\s*(?P<bound>-?\d+(?:\.\d+)?)\]
      | \[\$(?P<symbol>[^\]-]*)[^\]]*\] | "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[(?![hHmMsS]+\])[^\]]*\] | [_*].
      | (?P<general>(?i:general)|@) | (?P<exponent>[Ee][-+][0#]+) | (?P<fraction>(?:\s[0#?]+)?/[\d#?]+)
      | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_CURRENCY = re.compile(r"[A-Z]{0,2}[$€£¥₹₩₽₺₪]")
_SCALE = re.compile(r"(?i)(?:k|m|mm|mn|b|bn)\b")
_SECONDS = re.compile(r"s\]?\.(0+)")
_EPOCH = datetime(1899, 12, 30)
_LAST_DAY = 2_958_465


@dataclass(frozen=True, slots=True)
class _Section:
    """How the numbers of one sign, or those that pass one test, are shown."""

    test: tuple[str, float] | None
    before: str
    digits: str
    """Placeholders, with any text that stands between them as "\\x"."""
    after: str
    date_length: int
    """How much of an ISO date it shows; 0 for a number."""
    second_places: int = 0

    @property
    def words(self) -> str:
        return re.sub(r"[\s()+−–-]", "", self.before + self.after)


def shown_number(number: float, code: str = "") -> str:
    """No digit is rounded away: a figure may be compared with another source's."""
    if not code:
        return _in_full(number)
    sections = _sections(code)
    section = _section_for(number, sections)
    if section.date_length:
        is_a_day = 0 <= number <= _LAST_DAY
        return (_EPOCH + timedelta(days=number)).isoformat()[: section.date_length] if is_a_day else _in_full(number)
    if not section.digits:  # It shows words, nothing, or a dash for zero.
        words = section.before.strip()
        return words if not words or any(map(str.isalpha, words)) else _in_full(number)
    # As in `0 "in credit";0 "owed"`, where words stand for the sign.
    is_signed = number < 0 and (
        section.test or section.words in ("", sections[0].words) or {"-", "−", "("} & set(section.before)
    )
    return "-" * bool(is_signed) + _figure(abs(number), section)


def hides_text(code: str) -> bool:
    sections = _sections(code)
    return len(sections) == 4 and not (sections[3].digits or sections[3].before)


def shown_moment(moment: date | time, code: str) -> str:
    """A month or a year gains no day that its format does not show."""
    section = _sections(code)[0]
    if isinstance(moment, time):
        clock = datetime.combine(_EPOCH, moment) - _EPOCH
        return _clock(clock, section.second_places, hour_digits=2)
    if section.date_length in (4, 7) or not isinstance(moment, datetime):
        return moment.isoformat()[: section.date_length or None]
    # Rounding stops short of midnight, so that the day stays the same.
    clock = moment - datetime.combine(moment, time())
    clock = clock if section.second_places else min(clock, timedelta(days=1, seconds=-1))
    return f"{moment.date()} {_clock(clock, section.second_places, hour_digits=2)}".removesuffix(" 00:00")


def shown_duration(duration: timedelta, code: str) -> str:
    return "-" * (duration.days < 0) + _clock(abs(duration), _sections(code)[0].second_places, hour_digits=1)


def _clock(span: timedelta, places: int, hour_digits: int) -> str:
    """To the millisecond if the format shows parts of a second. Otherwise they are mostly noise."""
    whole, thousandths = (
        divmod(round(span.total_seconds() * 1000), 1000) if places else (round(span.total_seconds()), 0)
    )
    minutes, seconds = divmod(whole, 60)
    text = f"{minutes // 60:0{hour_digits}}:{minutes % 60:02}:{seconds:02}"
    return f"{text}.{f'{thousandths:03}'.rstrip('0'):0<{places}}" if places else text.removesuffix(":00")


def _in_full(number: float) -> str:
    """To the 15 digits that a spreadsheet keeps."""
    text = f"{number:.15g}"
    return f"{Decimal(text):f}" if "e" in text else text


def _section_for(number: float, sections: tuple[_Section, ...]) -> _Section:
    if any(section.test for section in sections):
        passed = (each for each in sections[:3] if not each.test or _TESTS[each.test[0]](number, each.test[1]))
        return next(passed, _sections("General")[0])
    return sections[index if (index := 1 if number < 0 else 0 if number else 2) < len(sections) else 0]


def _figure(number: float, section: _Section) -> str:
    pattern = section.digits.rstrip(",")
    thousands = len(section.digits) - len(pattern)
    is_share = pattern.endswith("%")
    whole, _, decimals = _in_full(number * 100**is_share / 1000**thousands).partition(".")
    whole_pattern, _, decimal_pattern = pattern.removesuffix("%").partition(".")
    decimals = decimals.ljust(decimal_pattern.count("0"), "0")
    digits = _grouped(whole, whole_pattern) + (f".{decimals}" if decimals else "") + "%" * is_share
    before, after = section.before, section.after
    if "\\" not in pattern:
        before, after = before.lstrip(" (+−–-"), after.rstrip(" −–-")
        after = after.removesuffix(")") if "(" not in after else after
    if currency := _CURRENCY.search(before + after):
        before, after = (_CURRENCY.sub("", each).strip(" (-" if each is before else " ") for each in (before, after))
        before = f"{before} {currency[0]}".lstrip()
        after = after if _SCALE.match(after) else f" {after}"
    elif after[:1].isalpha() and not _SCALE.match(after):
        after = f" {after}"
    return (before + digits + after).strip()


def _grouped(whole: str, pattern: str) -> str:
    """Zeros in front and text between digits are kept, as in a code or a telephone number."""
    if "\\" not in pattern:
        return whole.zfill(len(pattern)) if set(pattern) == {"0"} else whole
    shown = ""
    for place in reversed(re.findall(r"\\.|[0#?]", pattern)):
        if place[0] == "\\":
            shown = place[1] + shown
        else:
            shown, whole = (whole[-1:] or "0" * (place == "0")) + shown, whole[:-1]
    return (whole + shown).strip()


@lru_cache(maxsize=1000)
def _sections(code: str) -> tuple[_Section, ...]:
    groups: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(code):
        if token["other"] == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    return tuple(map(_section, groups))


def _section(tokens: list[re.Match[str]]) -> _Section:
    test = next(((token["test"], float(token["bound"])) for token in tokens if token["test"]), None)
    bare = "".join(token["other"] or "" for token in tokens).lower()
    before, digits, pending, is_share = "", "", "", False
    for token in tokens:
        mark = "#" if token["general"] else token["other"] or ""
        if mark == "%":
            is_share = True
        elif mark and (mark in "0#?" or (mark in ".," and not pending and (digits or mark == "."))):
            if not digits:
                before = pending
            elif pending.strip() or not (digits.endswith("#") or "." in digits):  # Else it parts thousands.
                digits += "".join(f"\\{each}" for each in pending)
            digits, pending = digits + mark, ""
        elif mark == "," and digits:
            digits += mark
        else:
            pending += mark or token["symbol"] or token["quoted"] or token["escaped"] or ""
    if digits and not digits.strip("?"):  # Only room, to line a dash up with the figures.
        before, digits, pending = "", "", before + pending
    is_timed = bool(set(bare) & set("dmyhs")) and not set(bare) & set("#?") and "0" not in _SECONDS.sub("", bare)
    date_length = 10 if "d" in bare else 7 if "m" in bare and "y" in bare else 4 if "y" in bare else 0
    if is_timed:
        return _Section(test, "", "#", "", date_length, max(map(len, _SECONDS.findall(bare)), default=0))
    if not digits:
        return _Section(test, pending, "", "", 0)
    scaling = "," * (len(digits) - len(digits.rstrip(",")))
    return _Section(test, before, digits.rstrip(",") + "%" * is_share + scaling, pending, 0)
