"""Reading a picture of a page with Tesseract."""

import io
import os
import shutil
import subprocess
from collections.abc import Sequence
from itertools import groupby

from PIL.Image import Image

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.pdf.layout import Line, Page, Word
from cocite_text.documents import Unreadable

HOW_TO_INSTALL = "install Tesseract (apt install tesseract-ocr, or brew install tesseract) and retry the document"
_LINE_LEVEL, _WORD_LEVEL = "4", "5"
_LEAST_CONFIDENCE = 30
# The share of a page's letters that are in words read with confidence: enough to look no further, and to be of use.
_UPRIGHT, _LEGIBLE = 0.6, 0.35
_SURE = 75
MOST_PIXELS = 40e6


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def installed_languages() -> list[str]:
    listing = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True, check=False)
    return listing.stdout.splitlines()[1:]


def read_page(image: Image, scale: float, languages: str) -> Page:
    """The page, turned whichever way reads best. `scale` is the image's pixels to a point.

    Tesseract's own test of orientation needs a further data file, and fails on a few lines of text.
    """
    best: tuple[int, Page] | None = None
    for angle in (0, 180, 90, 270):
        turned = image.rotate(angle, expand=True)
        lines, sure, letters = _recognise(turned, scale, languages)
        is_legible = sure >= _LEGIBLE * letters
        if best is None or sure > best[0]:
            best = (
                sure,
                Page(lines if is_legible else [], turned.height / scale, is_illegible=not is_legible, turn=angle),
            )
        if sure >= _UPRIGHT * letters and (sure or not angle):
            break
    assert best is not None
    return best[1]


def warning_about(pages: Sequence[Page]) -> str:
    illegible = [number for number, page in enumerate(pages, start=1) if page.is_illegible]
    advice = "scan them more sharply, or set COCITE_OCR_LANGUAGES to their language"
    return f"illegible pages were left out ({listed(illegible)}); {advice}" if illegible else ""


def listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers[:20])) + (" and more" if len(numbers) > 20 else "")


def _recognise(image: Image, scale: float, languages: str) -> tuple[list[Line], int, int]:
    """The lines in reading order, in points; the letters read upright and with confidence; and all letters."""
    rows = [row.split("\t") for row in _tesseract(image, max(70, round(scale * 72)), languages).split("\n")[1:]]
    found = [row for row in rows if row[0] == _WORD_LEVEL and len(row[11].strip()) > 2]
    sure = sum(len(word[11]) for word in found if float(word[10]) > _SURE and int(word[8]) >= int(word[9]))
    lines = []
    # The columns: level, page, block, paragraph, line, word, left, top, width, height, confidence, text.
    for _, group in groupby((row for row in rows if row[0] in (_LINE_LEVEL, _WORD_LEVEL)), key=lambda row: row[1:5]):
        line, *words = group
        top, bottom = int(line[7]) / scale, (int(line[7]) + int(line[9])) / scale
        words = [word for word in words if one_line(word[11])]
        # Lines read with next to no confidence are specks and drawings.
        if sum(float(word[10]) for word in words) > _LEAST_CONFIDENCE * len(words):
            spans = (
                (one_line(word[11]), int(word[6]) / scale, (int(word[6]) + int(word[8])) / scale) for word in words
            )
            lines.append(Line([Word(text, left, right, top, bottom) for text, left, right in spans]))
    return lines, sure, sum(len(word[11]) for word in found)


def _tesseract(image: Image, dpi: int, languages: str) -> str:
    picture = io.BytesIO()
    image.save(picture, format="PPM")
    done = subprocess.run(
        ["tesseract", "stdin", "stdout", "-l", languages, "--dpi", str(dpi), "-c", "tessedit_create_tsv=1"],
        input=picture.getvalue(),
        capture_output=True,
        check=False,
        # Documents are already read side by side, and Tesseract's own threads then slow it down.
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    )
    if b"Failed loading language" in done.stderr:
        raise Unreadable(f"Tesseract lacks a language of {languages!r}; install it, or change COCITE_OCR_LANGUAGES")
    if done.returncode:
        cause = one_line(done.stderr.decode(errors="replace"))[-200:]
        raise Unreadable(f"Tesseract failed on a scanned page ({cause}); check its installation and retry the document")
    return done.stdout.decode(errors="replace")
