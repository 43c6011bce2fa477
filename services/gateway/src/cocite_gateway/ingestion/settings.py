"""Settings of reading and ingestion."""

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from cocite_gateway.readers.lines import LineLimits
from cocite_runtime.cores import default_workers
from cocite_runtime.settings import MEGABYTE, Limits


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

    @property
    def line_limits(self) -> LineLimits:
        return LineLimits(self.max_message_bytes, self.max_nesting)
