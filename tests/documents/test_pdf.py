import shutil

import pytest

from cocite_text.documents import Unreadable
from tests.support.files import by_anchor, column, pdf, read, text_of

LEFT = [
    "The northern route was opened in the",
    "spring, when the ice had cleared and",
    "the pilots could see the channel marks",
    "from the deck of the smallest boats.",
]
RIGHT = [
    "Fares on the southern route were held",
    "down by a grant from the islands, which",
    "the council renewed in every year but",
    "the one after the great autumn storm.",
]

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")


def test_pages_count_from_one_and_blank_ones_count():
    reading = read("a.pdf", pdf(column(["The tale begins and"]), [], column(["then it ends."])))
    assert by_anchor(reading, "page") == {1: "The tale begins and", 3: "then it ends."}


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns_are_read_one_after_the_other(row_by_row):
    lines = [*column(LEFT), *column(RIGHT, x=320)]
    page = [
        (150, 80, "A heading that runs right across both of the columns"),
        *(sorted(lines, key=lambda line: line[1]) if row_by_row else lines),
    ]
    assert " ".join(text_of(read("a.pdf", pdf(page))).split()) == " ".join([page[0][2], *LEFT, *RIGHT])


def test_a_table_is_read_row_by_row():
    rows = [
        ("Northern route in winter", "Closed until the ice clears"),
        ("Southern route in winter", "Open on each weekday"),
        ("Harbour shuttle all year", "Open at every high tide"),
    ]
    page = [
        (x, 120 + 14 * index, cell) for index, row in enumerate(rows) for x, cell in zip((72, 320), row, strict=True)
    ]
    assert text_of(read("a.pdf", pdf(page))).split("\n") == [" | ".join(row) for row in rows]


def test_only_the_typesetters_hyphens_are_removed():
    lines = [
        "A deep-water berth needs careful navi-",
        "gation, for ships that use the deep-",
        "water channel pass the old Anglo-",
        "Danish fort.",
    ]
    assert text_of(read("a.pdf", pdf(column(lines)))) == (
        "A deep-water berth needs careful navigation, for ships that use the deep-water "
        "channel pass the old Anglo-Danish fort."
    )


def test_a_numbered_footer_is_read_once_wherever_the_page_ends():
    texts = ["The quay was built.", "The crane was sold.", "The light was moved.", "The pier was closed."]
    pages = [[(72, 100, text), (72, 200 + 90 * n, f"Orla Ferries | Report | {n}")] for n, text in enumerate(texts, 1)]
    texts[0] += "\nOrla Ferries | Report"
    assert by_anchor(read("a.pdf", pdf(*pages)), "page") == dict(enumerate(texts, 1))


def test_running_lines_are_read_once_without_the_number_of_the_page():
    bodies = [f"The total for this quarter was {total}." for total in (450, 120, 985)]
    pages = [
        [(72, 40, "Harbour Review"), (72, 90, body), (280, 770, f"Review, page {17 + index}")]
        for index, body in enumerate(bodies)
    ]
    bodies[0] = f"Harbour Review\n{bodies[0]}\nReview"
    assert list(by_anchor(read("a.pdf", pdf(*pages)), "page").values()) == bodies


@pytest.mark.parametrize("number", ["{}", "Page {} of 2", "- {} -", "{} of 2"])
@pytest.mark.parametrize("y", [756, 770], ids=["beside it", "under it"])
def test_a_footer_is_in_no_sentence_that_crosses_the_page(number, y):
    footer, halves = "Prices exclude VAT. Valid until 31 May", ["The fare to the outer islands is", "six pounds."]
    pages = [[(72, 300, half), (72, 756, footer), (480, y, number.format(n))] for n, half in enumerate(halves, 1)]
    assert text_of(read("a.pdf", pdf(*pages))).split("\n") == [" ".join(halves), footer]


@pytest.mark.parametrize(("name", "first"), [("Invoice {}", 1001), ("Lot {}", 1), ("INV-{}", 1)])
def test_a_heading_that_counts_with_the_pages_stays_on_each(name, first):
    texts = [(name.format(first), "The total is 40 pounds."), (name.format(first + 1), "The total is 75 pounds.")]
    reading = read("a.pdf", pdf(*([(72, 40, top), (72, 200, body)] for top, body in texts)))
    assert list(by_anchor(reading, "page").values()) == list(map("\n".join, texts))


def test_arabic_comes_in_reading_order_with_its_ligatures():
    # Drawn from left to right, as it looks: meem, the ligature of lam and alef, seen.
    letters = b"3 beginbfchar <61> <0645> <62> <06440627> <63> <0633> endbfchar"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R "
        b"/Resources << /Font << /F 5 0 R >> >> >>",
        b"<< >> stream\nBT /F 12 Tf 72 400 Td (abc) Tj ET\nendstream",
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 6 0 R >>",
        b"<< >> stream\nbegincmap " + letters + b" endcmap\nendstream",
    ]
    body = b"".join(b"%d 0 obj %s endobj\n" % pair for pair in enumerate(objects, start=1))
    assert text_of(read("a.pdf", b"%PDF-1.4\n" + body + b"trailer << /Root 1 0 R >>\n%%EOF")) == "سلام"


def test_an_encrypted_file_says_what_to_do():
    with pytest.raises(Unreadable, match="encrypted; save a copy without the password"):
        read("a.pdf", pdf(column(LEFT), encrypt="secret"))


def test_a_truncated_file_says_what_to_do():
    with pytest.raises(Unreadable, match="damaged or was cut short"):
        read("a.pdf", pdf(column(LEFT))[:300])


@needs_tesseract
def test_a_scanned_page_is_read_in_its_place():
    reading = read("a.pdf", pdf(column(["A typed cover."]), "The lighthouse opened in spring."))
    assert by_anchor(reading, "page") == {1: "A typed cover.", 2: "The lighthouse opened in spring."}


@needs_tesseract
def test_a_missing_language_names_the_setting():
    with pytest.raises(Unreadable, match="COCITE_OCR_LANGUAGES"):
        read("a.pdf", pdf("Some words."), ocr_languages="nonesuch")


def test_without_tesseract_a_scan_fails_and_a_partial_scan_warns(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Unreadable, match="install Tesseract"):
        read("a.pdf", pdf("Some words."))
    assert "left out (2); install Tesseract" in read("a.pdf", pdf(column(LEFT), "Some words.")).warning
