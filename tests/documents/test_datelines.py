import io
from datetime import datetime

import docx
import pytest

from cocite_gateway.readers.dispatch import read_document
from cocite_gateway.readers.model import ReadingOptions


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("Keld Water\nBill date: 9 May 2024\nDue date: 9 June 2024\nTotal: £40", "2024-05-09"),
        ("Mooring rules\n\nPublished 2 March 2020\n\nLast updated: April 2023\n\nMoor bow first.", "2023-04"),
        ("Name: Orla Venn\nBirth date: 9 May 1970", ""),
        ("The novel was published on 9 May 1970.", ""),
        ("Date: 03/04/2024\n\nMoor bow first.", ""),
    ],
)
def test_a_line_at_its_head_dates_a_document(text, date):
    assert read_document("a.txt", text.encode(), ReadingOptions()).metadata.date == date


@pytest.mark.parametrize(("text", "date"), [("Moor bow first.", "2013-12-23"), ("Date: 9 May 2024", "2024-05-09")])
def test_the_day_that_a_file_was_created_is_marked_and_yields_to_the_text(text, date):
    document, file = docx.Document(), io.BytesIO()
    document.core_properties.created = datetime(2013, 12, 23)
    document.add_paragraph(text)
    document.save(file)
    metadata = read_document("a.docx", file.getvalue(), ReadingOptions()).metadata
    assert (metadata.date, metadata.has_only_a_file_date) == (date, date.startswith("2013"))
