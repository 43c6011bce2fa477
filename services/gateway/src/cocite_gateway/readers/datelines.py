"""A document's date, where its metadata has none or only its file's."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cocite_gateway.readers.kinds import Kind
from cocite_gateway.readers.model import Passage
from cocite_text.documents import FILE_CREATED, Metadata
from cocite_text.values.dates import Grain, find_dates

_DATED_BY_THEIR_FILES = (Kind.PDF, Kind.DOCX, Kind.PPTX, Kind.SPREADSHEET, Kind.ODT)
_HEAD_CHARS = 600
# A due date, or a date of birth, is not the document's own.
_OWN = r"(?:invoice|bill|statement|receipt|order|report|meeting|issue|publication|release|revision|effective)"
_LABEL = re.compile(
    rf"(?im)(?:(?:^|(?<=[\d.] ))date|\b{_OWN} date|\bdate of {_OWN}"
    r"|^(?:last )?(?:dated|issued|published|updated|revised|effective)(?: on)?):?[ \t]+\Z"
)


def dated(metadata: Metadata, kind: Kind, passages: Sequence[Passage]) -> Metadata:
    """By a line such as "Invoice date: 6 January 2025" at its head. The latest of several counts."""
    if metadata.date and kind not in _DATED_BY_THEIR_FILES:
        return metadata
    head = "\n".join(passage.text for passage in passages[:8] if not passage.table)[:_HEAD_CHARS]
    labelled = (each.period for each in find_dates(head) if _LABEL.search(head, 0, each.start))
    if stated := [period.iso for period in labelled if period.grain is not Grain.YEAR]:
        return replace(metadata, date=max(stated))
    return replace(metadata, extra={**metadata.extra, FILE_CREATED: metadata.date}) if metadata.date else metadata
