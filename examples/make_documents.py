"""Writes the example PDF and slide deck: `python examples/make_documents.py`."""

from datetime import datetime
from pathlib import Path

from pptx import Presentation
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

FOLDER = Path(__file__).parent / "documents"

REPORT_TITLE = "Tidewell Ferries annual report"
REPORT_PAGES = {
    "The year in brief": [
        "Published 15 April 2024.",
        "Nadia Sorrel is the chief executive of Tidewell Ferries.",
        "The company runs nine vessels on four routes between Port Selwyn and the outer islands. "
        "More people travelled with us than in any earlier year, and fewer sailings were lost to the weather.",
    ],
    "Investments": [
        "Tidewell Ferries acquired Brackenholt Shipyard in 2023.",
        "Owning a dry dock lets us repair our vessels in winter, when the fewest passengers are affected.",
    ],
    "The environment": [
        "Switching to battery power cut the fleet's fuel use by 38 percent.",
        "The old diesel engines were given to the apprentice school, where they are used for teaching.",
    ],
}

SLIDES = {
    "Harbour board briefing": ["Prepared by the Port Selwyn harbour office"],
    "Changes of ownership": [
        "Brackenholt Shipyard was bought by Tidewell Ferries.",
        "The lease of the north quay passes to the new owner unchanged.",
    ],
    "The new terminal": [
        "The new terminal will have room for 600 passengers.",
        "Building starts once the channel has been dredged.",
    ],
}


def write_report(path: Path) -> None:
    canvas = Canvas(str(path), pagesize=A4, invariant=True)
    canvas.setTitle(REPORT_TITLE)
    canvas.setAuthor("Tidewell Ferries")
    canvas.setDateFormatter(lambda *_: "D:20240415000000Z")
    for number, (heading, paragraphs) in enumerate(REPORT_PAGES.items(), start=1):
        canvas.setFont("Helvetica", 9)
        canvas.drawString(72, 800, REPORT_TITLE)
        canvas.drawCentredString(A4[0] / 2, 40, str(number))
        canvas.setFont("Helvetica-Bold", 20)
        canvas.drawString(72, 730, heading)
        text = canvas.beginText(72, 690)
        text.setFont("Helvetica", 12, leading=16)
        for paragraph in paragraphs:
            text.textLines([*simpleSplit(paragraph, "Helvetica", 12, A4[0] - 144), ""])
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()


def write_deck(path: Path) -> None:
    deck = Presentation()
    deck.core_properties.author = deck.core_properties.last_modified_by = "Port Selwyn harbour office"
    deck.core_properties.created = deck.core_properties.modified = datetime.fromisoformat("2024-02-06")
    for index, (title, points) in enumerate(SLIDES.items()):
        slide = deck.slides.add_slide(deck.slide_layouts[min(index, 1)])
        slide.placeholders[0].text = title
        slide.placeholders[1].text = "\n".join(points)
    deck.save(str(path))


if __name__ == "__main__":
    write_report(FOLDER / "annual-report.pdf")
    write_deck(FOLDER / "harbour-briefing.pptx")
