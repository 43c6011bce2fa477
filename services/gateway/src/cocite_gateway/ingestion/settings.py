"""Settings of reading and ingestion."""

from dataclasses import fields

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from cocite_gateway.readers.lines import LineLimits
from cocite_gateway.readers.model import ReadingOptions
from cocite_runtime.cores import default_workers
from cocite_runtime.settings import MEGABYTE, Limits

_READING = ReadingOptions()


class IngestionSettings(Limits):
    # 0 leaves ingestion to workers that run on their own.
    ingest_workers: NonNegativeInt = Field(default_factory=default_workers)
    # How long the documents of a dead worker wait before another takes them.
    lease_seconds: PositiveFloat = 15
    # Crashes and faults that one document may cause before it fails. An outage does not count.
    max_ingest_attempts: PositiveInt = 5
    max_parse_seconds: PositiveFloat = 900
    max_parse_memory_bytes: PositiveInt = 4096 * MEGABYTE
    # Tesseract's names, as in "eng+ara".
    ocr_languages: str = Field(default="eng", pattern=r"^\w[\w/]*(\+\w[\w/]*)*$")
    # The size of Whisper, or the folder of a model in CTranslate2's form.
    speech_model: str = _READING.speech_model
    max_cells: PositiveInt = _READING.max_cells
    max_sheets: PositiveInt = _READING.max_sheets
    max_attachments: PositiveInt = _READING.max_attachments
    max_attachment_depth: PositiveInt = _READING.max_attachment_depth
    max_zip_files: PositiveInt = 50_000
    max_records: PositiveInt = 1_000_000

    @property
    def reading_options(self) -> ReadingOptions:
        return ReadingOptions(**{each.name: getattr(self, each.name) for each in fields(ReadingOptions)})

    @property
    def line_limits(self) -> LineLimits:
        return LineLimits(self.max_message_bytes, self.max_nesting)
