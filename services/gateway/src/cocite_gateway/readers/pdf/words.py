"""The words that a page holds as text, with their places on the page as it is read: upright."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

import pypdfium2 as pdfium
from pypdfium2 import raw

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.pdf.glyphs import with_signs_named
from cocite_gateway.readers.pdf.layout import RIGHT_TO_LEFT, Box, Line, Place, Word
from cocite_gateway.readers.pdf.sight import Sight
from cocite_gateway.readers.scripts import ends_off_the_line, lowered, raised

# PDFium joins the halves of a word broken at a line's end with one of these.
_BROKEN_WORD = "\x02\ufffe"
_LINE = re.compile(f"[^\r\n{_BROKEN_WORD}]+[{_BROKEN_WORD}]?")
# An Arabic vowel mark that is drawn on its own comes out after a false space, and before its letter.
_STRAY_VOWEL_MARKS = re.compile(r" ([\u064b-\u0652]+)(.?)")
_WORD = re.compile(r"\S+(?: [\u064b-\u0652]\S*)*")
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
_LATIN_MEETS_ARABIC = re.compile("(?<=[A-Za-z])(?=[\u0621-\u064a])")
_MAY_HIDE_A_SCRIPT = re.compile(r"[^\W\d]\d|\d[^\W\d]|\d\W$")
_SAMPLES = 9
_SMALLER = 0.86  # Of the height of the letters around it, like the next.
_SHIFT = 0.12


def turn_upright(source: pdfium.PdfPage) -> tuple[pdfium.PdfTextPage, Place, float]:
    """The page's text, how to place it, and the page's height. PDFium orders text as the page is turned."""
    text_page = source.get_textpage()
    count = text_page.count_chars()
    angles = (
        raw.FPDFText_GetCharAngle(text_page, count * step // _SAMPLES) for step in range(_SAMPLES if count else 0)
    )
    quarters = Counter(round(angle / (math.pi / 2)) % 4 for angle in angles if angle >= 0)
    rotation = -max(quarters, key=quarters.__getitem__) % 4 * 90 if quarters else source.get_rotation()
    if rotation != source.get_rotation():
        text_page.close()
        source.set_rotation(rotation)
        text_page = source.get_textpage()
    left, bottom, right, top = source.get_bbox()
    places: dict[int, Place] = {
        0: lambda box: Box(box[0], box[2], top - box[3], top - box[1]),
        90: lambda box: Box(box[1], box[3], box[0] - left, box[2] - left),
        180: lambda box: Box(right - box[2], right - box[0], box[1] - bottom, box[3] - bottom),
        270: lambda box: Box(top - box[3], top - box[1], right - box[2], right - box[0]),
    }
    return text_page, places[rotation], right - left if rotation % 180 else top - bottom


def text_of(text_page: pdfium.PdfTextPage, place: Place) -> str:
    """With a character for each of PDFium's."""
    count, text = text_page.count_chars(), text_page.get_text_range()
    if len(text) != count:
        text = "".join(chr(min(raw.FPDFText_GetUnicode(text_page, index), 0x10FFFF)) for index in range(count))
    return with_signs_named(text, text_page, place)


def lines_of(text_page: pdfium.PdfTextPage, text: str, place: Place, sight: Sight) -> list[Line]:
    lines: list[list[Word]] = []
    for line in _LINE.finditer(text):
        words = _without_holes(_words(text_page, text, line, place, sight))
        if words and lines and _runs_on(lines[-1], words[0]):
            lines[-1] += words
        elif words:
            lines.append(words)
    return [Line(_with_scripts_attached(_with_strays_in_place(words))) for words in lines]


def stamps_in(text: str, indexes: Sequence[int]) -> list[str]:
    """The runs of those characters. PDFium parts sideways letters at random, so only a space parts words."""
    runs: list[list[int]] = []
    for index in indexes:
        if runs and not text[runs[-1][1] : index].strip():
            runs[-1][1] = index + 1
        else:
            runs.append([index, index + 1])
    return [_standard(one_line(re.sub(r"(?<!\w\w)\r\n|\r\n(?!\w\w)", "", text[slice(*run)])) or " ") for run in runs]


def _without_holes(words: Iterable[Word]) -> list[Word]:
    """A word that was left out has no text. Its neighbour takes its place, or the gap would part a table's cells."""
    closed: list[Word] = []
    for word in words:
        last = closed[-1] if closed else None
        if last and not (word.text and last.text) and abs(word.left - last.right) < (last.bottom - last.top) / 2:
            closed[-1] = last._replace(right=word.right) if last.text else word._replace(left=last.left)
        else:
            closed.append(word)
    return [word for word in closed if word.text]


def _with_strays_in_place(words: Sequence[Word]) -> Sequence[Word]:
    """A sign that the line's font lacks, such as a minus or a box, may be drawn after the rest, into a gap."""
    if all(word.text.isascii() for word in words) or any(RIGHT_TO_LEFT.search(word.text) for word in words):
        return words
    placed: list[Word] = []
    for word in words:
        touch = (word.bottom - word.top) / 8
        at = next((at for at, other in enumerate(placed) if word.right - touch <= other.left), None)
        if at is None or word.text.isascii() or (at and word.left + touch < placed[at - 1].right):
            placed.append(word)
            continue
        placed.insert(at, word)
        for left in (at, at - 1):
            if left >= 0 and placed[left + 1].left - placed[left].right < touch:
                right = placed.pop(left + 1)
                placed[left] = placed[left]._replace(text=placed[left].text + right.text, right=right.right)
    return placed


def _runs_on(line: Sequence[Word], word: Word) -> bool:
    """PDFium may end a line at a raised or lowered mark."""
    last = line[-1]
    height = max(last.bottom - last.top, word.bottom - word.top)
    return -height / 4 < word.left - last.right < height / 2 and word.top < last.bottom and last.top < word.bottom


def _words(text_page: pdfium.PdfTextPage, text: str, line: re.Match[str], place: Place, sight: Sight) -> Iterator[Word]:
    handle, corners = text_page.raw, raw.FS_RECTF()

    def box_at(index: int) -> Box:
        raw.FPDFText_GetLooseCharBox(handle, index, corners)
        return place((corners.left, corners.bottom, corners.right, corners.top))

    for word in _WORD.finditer(text, *line.span()):
        spelling, whole = word[0], range(*word.span())
        first, last = box_at(whole[0]), box_at(whole[-1])
        around = Box(min(first.left, last.left), max(first.right, last.right), first.top, first.bottom)
        if not (every := sight.seen(spelling, whole, around)):
            yield Word("", *around)
            continue
        if every is not whole:
            spelling, first, last = "".join(text[index] for index in every), box_at(every[0]), box_at(every[-1])
        main, left, right = first, around.left, around.right
        if not spelling.isascii() and RIGHT_TO_LEFT.search(spelling):
            boxes = list(map(box_at, every))
            left, right = min(box.left for box in boxes), max(box.right for box in boxes)
            spelling = _in_logical_order(spelling, boxes)
        elif abs(first.bottom - last.bottom) > 0.5 or (not spelling.isalpha() and _MAY_HIDE_A_SCRIPT.search(spelling)):
            boxes = list(map(box_at, every))
            main = max(boxes, key=lambda box: box.bottom - box.top)
            runs = groupby(zip(spelling, boxes, strict=True), key=lambda placed: _script(placed[1], main))
            spelling = "".join(script("".join(letter for letter, _ in run)) for script, run in runs)
        if spelling := _standard(spelling):
            yield Word(spelling, left, right, main.top, main.bottom)


def _script(box: Box | Word, main: Box | Word) -> Callable[[str], str]:
    height = main.bottom - main.top
    if not 0 < box.bottom - box.top < _SMALLER * height:
        return str
    return (
        raised
        if main.bottom - box.bottom > 2 * _SHIFT * height
        else lowered
        if box.bottom - main.bottom > _SHIFT * height / 4
        else str
    )


def _with_scripts_attached(words: Sequence[Word]) -> list[Word]:
    """A small word off the line, and whatever touches it, belong to the word before."""
    joined = [words[0]]
    for word in words[1:]:
        last = joined[-1]
        height, gap = last.bottom - last.top, word.left - last.right
        script = _script(word, last) if abs(word.bottom - last.bottom) > 0.2 and -height < gap < height / 2 else str
        if script is not str or (abs(gap) < height / 6 and ends_off_the_line(last.text)):
            joined[-1] = last._replace(text=last.text + script(word.text), right=word.right)
        else:
            joined.append(word)
    return joined


def _in_logical_order(word: str, boxes: Sequence[object]) -> str:
    """PDFium reverses right-to-left text letter by letter, which also reverses the letters within a ligature."""
    glyphs = groupby(zip(word, boxes, strict=True), key=lambda placed: placed[1])
    spellings = ("".join(letter for letter, _ in glyph) for _, glyph in glyphs)
    word = "".join(letters[::-1] if RIGHT_TO_LEFT.match(letters) else letters for letters in spellings)
    return _STRAY_VOWEL_MARKS.sub(r"\2\1", word)


def _standard(word: str) -> str:
    if word[-1] in _BROKEN_WORD + "\xad":
        word = word[:-1] + "-"
    if word.isascii() and word.isprintable():
        return word
    word = word.encode("utf-16", errors="surrogatepass").decode("utf-16", errors="ignore")
    word = _PRESENTATION_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), word)
    # Word draws its bullets from the private range of a symbol font.
    return "•" if len(word) == 1 and "\uf000" <= word <= "\uf0ff" else one_line(_LATIN_MEETS_ARABIC.sub(" ", word))
