"""Pictures of text, read as scanned pages."""

import io
from typing import cast

from PIL import Image, ImageOps, ImageSequence

from cocite_gateway.readers.model import Content, ReadingOptions, TooLarge
from cocite_gateway.readers.pdf import ocr
from cocite_gateway.readers.pdf.prose import blocks_of
from cocite_text.documents import Unreadable

_PAGE_POINTS = 800
_FEWEST_PIXELS = 2e6


def read_picture(content: bytes, options: ReadingOptions) -> Content:
    if not ocr.is_installed():
        raise Unreadable(f"it is a picture; {ocr.HOW_TO_INSTALL}")
    try:
        with Image.open(io.BytesIO(content)) as picture:
            # The frames of a TIFF are pages. Those of other formats are an animation, or previews.
            frames = ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]
            papers = (_on_paper(frame) for frame in frames)
            pages = [ocr.read_page(each, max(each.size) / _PAGE_POINTS, options.ocr_languages) for each in papers]
    except Image.DecompressionBombError as error:
        raise TooLarge("the picture has too many pixels; scale it down") from error
    except OSError as error:
        raise Unreadable("the picture is damaged or was cut short; copy it again") from error
    return Content(list(blocks_of(pages)), warning=ocr.warning_about(pages))


def _on_paper(frame: Image.Image) -> Image.Image:
    """Grey on white, and large enough: Tesseract misreads the small letters of a screenshot."""
    if frame.mode.startswith(("I", "F")):  # Converting would clip the deep greys to white, and not scale them.
        deep = frame.convert("F")
        brightest = max(cast(float, deep.getextrema()[1]), 1e-9)
        frame = deep.point(lambda grey: grey * (255 / brightest)).convert("L")
    upright = ImageOps.exif_transpose(frame).convert("RGBA")
    grey = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("L")
    pixels = grey.width * grey.height
    return ImageOps.scale(grey, 2 if pixels < _FEWEST_PIXELS else min(1, (ocr.MOST_PIXELS / pixels) ** 0.5))
