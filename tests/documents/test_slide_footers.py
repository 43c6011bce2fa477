import copy
import io

import pptx

from tests.support.files import by_anchor, read


def test_each_footer_of_a_deck_is_read_once_on_the_first_slide_that_shows_it():
    deck = pptx.Presentation()
    layout = deck.slide_layouts[5]
    for number, footer in enumerate(["Prices exclude VAT", "Prices exclude VAT", "Valid until May", "Draft"], 1):
        slide = deck.slides.add_slide(layout)
        slide.shapes.title.text = f"Route {number}"
        for shape in list(layout.placeholders)[1:]:  # The day, the footer and the slide's number.
            slide.shapes.element.append(copy.deepcopy(shape.element))
        slide.shapes[2].text = footer
    slide.shapes[2].element.find("*/{*}cNvPr").set("hidden", "1")
    deck.save(file := io.BytesIO())
    assert by_anchor(read("a.pptx", file.getvalue()), "slide") == {
        1: "Route 1\nPrices exclude VAT",
        2: "Route 2",
        3: "Route 3\nValid until May",
        4: "Route 4",
    }
