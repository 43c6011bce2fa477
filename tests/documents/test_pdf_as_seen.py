"""A PDF's text is what its pages show."""

import io

import pytest
from reportlab.platypus import SimpleDocTemplate, Table

from tests.support.files import read, tables_of, text_of

HELVETICA = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"


def page(drawing, *objects, catalog="", resources="", fonts="", entries=""):
    """A page of 600 points square. Further objects count from 5."""
    resources = f"<</Font<</F {HELVETICA}{fonts}>>{resources}>>"
    parts = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 600]/Contents 4 0 R/Resources{resources}{entries}>>",
        stream(drawing),
        *objects,
    ]
    body = "".join(f"{number} 0 obj\n{part}\nendobj\n" for number, part in enumerate(parts, 1))
    return read("a.pdf", f"%PDF-1.7\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode("latin-1"))


def stream(content):
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"


def at(x, y, text, size=12):
    return f" BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


FARE = at(50, 500, "The fare is six pounds.")


@pytest.mark.parametrize(
    "unseen",
    [
        at(700, 400, "It is nine."),
        "1 g" + at(50, 400, "It is nine."),
        "3 Tr" + at(50, 400, "It is nine."),
        at(50, 400, "It is nine.") + "48 396 60 16 re f",
        "/OC /L BDC" + at(50, 500, "It is nine.") + "EMC",
    ],
    ids=["off the page", "white", "no ink", "blacked out", "layer"],
)
def test_text_that_does_not_show_is_no_evidence(unseen):
    layers = "/OCProperties<</OCGs[5 0 R]/D<</OFF[5 0 R]>>>>"
    reading = page(FARE + unseen, "<</Type/OCG/Name(Draft)>>", catalog=layers, resources="/Properties<</L 5 0 R>>")
    assert (text_of(reading), reading.warning) == (
        "The fare is six pounds.",
        "text that does not show was left out (page 1)",
    )


@pytest.mark.parametrize(
    "drawing",
    [
        "40 490 200 30 re f 1 g" + FARE,
        FARE + "50 498.5 m 172 498.5 l S",
        FARE + "10 503.5 m 590 503.5 l S",
        "/OC /L BDC" + FARE + "EMC",
    ],
    ids=["white on black", "underlined", "on a grid", "layer"],
)
def test_text_that_shows_is_kept(drawing):
    layers = "/OCProperties<</OCGs[5 0 R]/D<<>>>>"
    reading = page(drawing, "<</Type/OCG/Name(Text)>>", catalog=layers, resources="/Properties<</L 5 0 R>>")
    assert (text_of(reading), reading.warning) == ("The fare is six pounds.", "")


def test_what_is_struck_out_by_a_line_or_by_a_reviewer_is_left_out():
    drawing = (
        at(50, 500, "It is") + at(76, 500, "4045 pounds,") + "76 503.5 m 89.3 503.5 l S" + at(152, 500, "no less now.")
    )
    struck = "<</Subtype/StrikeOut/Rect[152 497 191 510]/QuadPoints[152 510 191 510 152 497 191 497]>>"
    assert text_of(page(drawing, entries=f"/Annots[{struck}]")) == "It is 45 pounds, now."


def test_a_sign_that_its_font_does_not_name_is_a_minus_if_it_is_a_bar_and_else_is_said():
    glyphs = "/CharProcs<</g1 5 0 R/g2 6 0 R>>/Encoding<</Differences[3/g1/g2]>>/FirstChar 3/LastChar 4/Widths[800 800]"
    font = f"/M<</Type/Font/Subtype/Type3/FontBBox[0 0 800 800]/FontMatrix[.001 0 0 .001 0 0]{glyphs}>>"
    shapes = stream("800 0 100 300 700 350 d1 100 300 600 50 re f"), stream("800 0 0 0 700 600 d1 0 0 700 600 re f")
    drawing = r"BT /F 12 Tf 50 500 Td (It fell to ) Tj /M 12 Tf (\003) Tj /F 12 Tf (7.5, or ) Tj /M 12 Tf (\004) Tj"
    reading = page(drawing + " /F 12 Tf (2) Tj ET", *shapes, fonts=font)
    assert text_of(reading) == "It fell to -7.5, or \ufffd2"
    assert "(page 1)" in reading.warning


@pytest.mark.parametrize("rise", [0, -2])
def test_a_fraction_keeps_its_numerator(rise):
    drawing = f"BT /F 12 Tf 50 500 Td (It is 3) Tj /F 7 Tf 5 Ts (1) Tj /F 12 Tf 0 Ts (/) Tj /F 7 Tf {rise} Ts (4) Tj"
    assert text_of(page(drawing + " /F 12 Tf 0 Ts ( miles.) Tj ET")) == "It is 3 1/4 miles."


def test_a_stamp_in_the_margin_is_in_no_sentence():
    stamp = "BT /F 16 Tf 0 1 -1 0 30 440 Tm (Filed 4 May) Tj ET"
    drawing = at(50, 500, "The fare to the outer islands is") + stamp + at(50, 486, "six pounds in the summer months.")
    assert text_of(page(drawing)) == "The fare to the outer islands is six pounds in the summer months.\nFiled 4 May"


def test_a_form_with_xfa_a_list_and_text_typed_onto_the_page():
    choice = "<</Subtype/Widget/FT/Ch/Ff 131072/T(p)/Opt[[(E)(Eldby)][(U)(Ulvik)]]/V(U)/Rect[130 495 300 513]>>"
    typed = "<</Subtype/FreeText/Contents(Tern)/Rect[130 465 300 483]>>"
    form = "/AcroForm<</Fields[5 0 R]/XFA 6 0 R>>"
    drawing = at(50, 500, "Home port:") + at(50, 470, "Boat:")
    reading = page(drawing, choice, stream("<xdp/>"), catalog=form, entries=f"/Annots[5 0 R {typed}]")
    assert text_of(reading).endswith("Home port: Ulvik\nBoat: Tern")


def test_the_gaps_of_struck_words_make_no_table():
    lines = at(50, 500, "Fare is now nine six pounds") + at(50, 486, "Fare is now nine two pounds")
    reading = page(lines + "115 503.5 m 139 503.5 l S 115 489.5 m 139 489.5 l S")
    assert text_of(reading) == "Fare is now six pounds Fare is now two pounds"


def test_a_sign_that_is_drawn_after_its_line_goes_where_it_shows():
    font = "/S<</Type/Font/Subtype/Type1/BaseFont/Symbol>>"
    drawing = "BT /F 12 Tf 50 500 Td [(It fell to ) -549 (4 at night.)] TJ /S 12 Tf 42.02 0 Td (-) Tj ET"
    assert text_of(page(drawing, fonts=font)) == "It fell to −4 at night."


@pytest.mark.parametrize("position", ["TOP", "MIDDLE"])
def test_a_cell_that_spans_rows_belongs_to_each(position):
    rows = [
        ["Port", "Boat", "Fare"],
        ["Eldby", "Tern", "4"],
        ["", "Auk", "5"],
        ["Ulvik", "Skua", "6"],
        ["", "Gull", "7"],
    ]
    spans = [("SPAN", (0, 1), (0, 2)), ("SPAN", (0, 3), (0, 4)), ("VALIGN", (0, 0), (-1, -1), position)]
    table = Table(rows, colWidths=90, style=[("GRID", (0, 0), (-1, -1), 0.5, "black"), *spans])
    SimpleDocTemplate(file := io.BytesIO()).build([table])
    rows[2][0], rows[4][0] = "Eldby", "Ulvik"
    assert tables_of(read("a.pdf", file.getvalue())) == [rows]


def form(drawing, matrix="1 0 0 1 0 0"):
    return stream(drawing).replace("<<", f"<</Subtype/Form/BBox[0 0 1200 1200]/Matrix[{matrix}]", 1)


def picture(x, y, width, height):
    return f" q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID c0> EI Q "


@pytest.mark.parametrize("logo", [picture(500, 550, 30, 30), "/X Do"], ids=["picture", "form"])
@pytest.mark.parametrize("y", [400, 501], ids=["on nothing", "on other text"])
def test_a_logo_does_not_make_text_without_ink_evidence(logo, y):
    drawing = FARE + logo + " 3 Tr" + at(50, y, "It is nine.")
    reading = page(drawing, form("500 550 30 30 re f"), resources="/XObject<</X 5 0 R>>")
    assert (text_of(reading), reading.warning) == (
        "The fare is six pounds.",
        "text that does not show was left out (page 1)",
    )


@pytest.mark.parametrize("scan", [picture(40, 480, 200, 40), "q 1 0 0 1 40 480 cm /X Do Q"], ids=["bare", "in a form"])
def test_the_recognised_text_of_a_scan_is_read_where_it_lies_on_the_scan(scan):
    drawing = scan + " 3 Tr" + FARE + at(50, 20, "It is nine.")
    reading = page(drawing, form(picture(0, 0, 400, 80), ".5 0 0 .5 0 0"), resources="/XObject<</X 5 0 R>>")
    assert text_of(reading) == "The fare is six pounds."


@pytest.mark.parametrize("drawing", ["/X Do", "q 1 0 0 1 90 -200 cm /Y Do Q"], ids=["merged", "imposed"])
def test_what_is_struck_out_inside_a_form_is_left_out(drawing):
    struck = form(at(50, 500, "It is") + at(76, 500, "4045 pounds.") + "76 503.5 m 89.3 503.5 l S", "1 0 0 1 20 -50")
    sheet = form("q .8 0 0 .8 0 0 cm /X Do Q", "1 0 0 1 0 30")
    assert text_of(page(drawing, struck, sheet, resources="/XObject<</X 5 0 R/Y 6 0 R>>")) == "It is 45 pounds."


def test_a_hidden_layer_inside_a_form_is_no_evidence():
    merged = form(FARE + "/OC /L BDC" + at(50, 500, "It is nine.") + "EMC")
    layers, resources = "/OCProperties<</OCGs[5 0 R]/D<</OFF[5 0 R]>>>>", "/Properties<</L 5 0 R>>/XObject<</X 6 0 R>>"
    reading = page("/X Do", "<</Type/OCG/Name(Draft)>>", merged, catalog=layers, resources=resources)
    assert text_of(reading) == "The fare is six pounds."
