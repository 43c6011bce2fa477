"""What `cocite doctor` asks of the gateway."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from cocite_gateway.ingestion.settings import IngestionSettings
from cocite_gateway.readers.model import ReadingOptions
from cocite_gateway.readers.pdf import ocr
from cocite_gateway.readers.sandbox import Caps, Sandbox
from cocite_runtime.errors import FailedPrecondition
from cocite_text.documents import Unreadable


def checks(settings: IngestionSettings) -> dict[str, Callable[[], str]]:
    """Each check returns a line of detail, or raises a ServiceError that says what to do."""
    return {"readers": partial(_readers, settings), "scans": partial(_scans, settings)}


def _readers(settings: IngestionSettings) -> str:
    caps = Caps(settings.max_parse_seconds, settings.max_parse_memory_bytes)
    try:
        with closing(Sandbox(caps, ReadingOptions())) as sandbox:
            sandbox.read("sample.html", b"<p>A sample page.</p>")
    except Unreadable as error:
        raise FailedPrecondition(f"a sample file could not be read: {error}") from error
    return "a sample file was read in a child process"


def _scans(settings: IngestionSettings) -> str:
    if not ocr.is_installed():
        return "Tesseract is not installed, so scanned PDFs will fail; everything else works"
    if missing := {*settings.ocr_languages.split("+")} - {*ocr.installed_languages()}:
        raise FailedPrecondition(
            f"Tesseract lacks {', '.join(sorted(missing))}; install it, or change COCITE_OCR_LANGUAGES"
        )
    return f"Tesseract reads {settings.ocr_languages}"
