"""Reading a picture of a page with Tesseract."""

import io
import os
import shutil
import subprocess
from itertools import groupby

from PIL.Image import Image

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.model import Unreadable
from cocite_gateway.readers.pdf.layout import Line, Word

HOW_TO_INSTALL = "install Tesseract (apt install tesseract-ocr, or brew install tesseract) and retry the document"
_LINE_LEVEL, _WORD_LEVEL = "4", "5"
_LEAST_CONFIDENCE = 30


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


def installed_languages() -> list[str]:
    listing = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True, check=False)
    return listing.stdout.splitlines()[1:]


def recognise(image: Image, scale: float, languages: str) -> list[Line]:
    """The lines in reading order, in points. `scale` is the image's pixels to a point."""
    rows = [row.split("\t") for row in _tesseract(image, round(scale * 72), languages).split("\n")[1:]]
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
    return lines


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
