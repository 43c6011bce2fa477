"""Word's runs read as they stand on the line."""

import docx
import pytest
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from tests.support.files import read, saved


@pytest.mark.parametrize(
    ("runs", "shown"),
    [
        ([("About 10", 0, 22), ("6", 8, 14), (" cells", 0, 22)], "About 10⁶ cells"),
        ([("About 10", 0, 22), ("6", "3pt", 22)], "About 10⁶"),
        ([("CO", 0, 22), ("2", -4, 14)], "CO₂"),
        ([("About 10", 8, 22), ("6", 8, 14)], "About 106"),
        ([("About 10", 8, 22), ("6", 16, 14)], "About 10⁶"),
        ([("About 10", 0, 22), ("6", 1, 22)], "About 106"),
        ([("Berths: ", 0, 22), ("12", 6, 22)], "Berths: 12"),
    ],
)
def test_a_run_moved_off_its_line_is_raised_or_lowered(runs, shown):
    document = docx.Document()
    paragraph = document.add_paragraph()
    for text, position, size in runs:
        properties = paragraph.add_run(text).element.get_or_add_rPr()
        for tag, stated in (("w:position", position), ("w:sz", size)):
            properties.append(OxmlElement(tag, {qn("w:val"): str(stated)}))
    assert [each.text for each in read("a.docx", saved(document)).passages] == [shown]
