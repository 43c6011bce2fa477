import pytest
from hypothesis import given
from hypothesis import strategies as st

from cocite_gateway.readers.model import Block
from cocite_gateway.readers.passages import LONGEST_SENTENCE, cut_into_passages, size_of
from cocite_text.documents import Anchor, Metadata, Unreadable
from tests.support.files import by_anchor, read, text_of

words = st.text("abcdefghijklmnopqrstuvwxyzé", min_size=2, max_size=9)
sentences = st.lists(words, min_size=3, max_size=40).map(lambda some: f"Then {' '.join(some)} ended.")


def test_hard_wraps_become_spaces_and_footnote_marks_go():
    text = (
        "The keeper climbed the tower at dusk,[12] and lit the great\n"
        "Fresnel lamp. She wrote in the log that the night was storm-\n"
        "tossed.[13] For the tides, see [4].\n\nMorning came.\n"
    )
    (passage,) = read("log.txt", text).passages
    assert passage.text == (
        "The keeper climbed the tower at dusk, and lit the great Fresnel lamp. "
        "She wrote in the log that the night was storm-tossed. For the tides, see [4].\nMorning came."
    )
    assert (passage.first_line, passage.last_line) == (1, 5)


def test_lists_and_short_lines_keep_their_breaks():
    text = "Stores\nThe boat carries these stores on each of its longer winter crossings:\n- rope\n- flares\n"
    assert text_of(read("a.txt", text)).split("\n") == text.splitlines()


def test_wrapped_chinese_gains_no_spaces():
    assert text_of(read("a.txt", "渡轮每天早上七点从港口\n出发前往外岛。")) == "渡轮每天早上七点从港口出发前往外岛。"


@pytest.mark.parametrize(
    ("heading", "label"),
    [
        ("SECTION XLII\n\n", "Section XLII"),
        ("  Chapter 7: The Gale\n\n", "Chapter 7"),
        ("ARTICLE IV\n", "Article IV"),
        ("SECTION II\n\nTHE GALE\n\n", "Section II"),
        ("Winter routes\n-------------\n", "Winter routes"),
        ("SAFETY AT SEA\n\n", "SAFETY AT SEA"),
        ("section 4 says little.\n\n", ""),
        ("1984\n\n", ""),
    ],
)
def test_plain_text_headings(heading, label):
    reading = read("a.txt", f"It began calmly.\n\n{heading}The wind rose at noon.\n")
    assert reading.passages[-1].anchor.heading == label
    assert reading.passages[-1].text.endswith("The wind rose at noon.")


def test_lone_numbers_that_count_up_are_sections():
    reading = read("a.txt", "1\n\nThe first tale.\n\n2\n\nThe total was\n\n450\n\nSo it ended.")
    assert by_anchor(reading, "heading") == {
        "Section 1": "The first tale.",
        "Section 2": "The total was\n450\nSo it ended.",
    }


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        (
            "Zoë's café – “open” since 1999",
            ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"],
        ),
        ("Müller & Söhne built it.", ["cp1252"]),
        ("It costs £5.", ["cp1252"]),
        ("Zoë's boat, 20 °C, Ørsted, £420", ["cp1252"]),
        ("Přívoz odplouvá z přístavu každé ráno v sedm hodin.", ["cp1250"]),
        ("Vapur her sabah yedide iskeleden ayrılır ve doğuya gider.", ["cp1254"]),
        ("São Paulo is far from Besançon and from A Coruña.", ["cp1252"]),
        ("Le bateau quitte le port à sept heures, même en été.", ["cp1252", "mac_roman"]),
        ("Die Fähre fährt täglich über die Förde, außer bei Sturm.", ["cp1252", "mac_roman"]),
        ("Prom odpływa z portu o siódmej, jeśli pogoda będzie sprzyjać żegludze.", ["cp1250", "iso8859_2"]),
        ("Паром отходит от причала в семь часов утра каждый день.", ["cp1251", "koi8_r", "utf-16-le"]),
        ("تغادر العبارة الميناء في الساعة السابعة صباحا كل يوم", ["cp1256"]),
        ("Το πλοίο φεύγει από το λιμάνι κάθε πρωί στις επτά.", ["cp1253"]),
        ("渡轮每天早上七点从港口出发，前往外面的小岛。", ["gb18030"]),
        ("フェリーは毎朝七時に港を出発して、島へ向かいます。", ["cp932", "euc_jp"]),
    ],
)
def test_common_encodings(text, encodings):
    assert {each: text_of(read("a.txt", text.encode(each))) for each in encodings} == dict.fromkeys(encodings, text)


def test_nul_bytes_and_lone_surrogates_are_cleaned():
    assert (
        text_of(read("a.txt", b"The boat waited. " * 20 + b"The bell\0 rang twice.\x1a"))
        == "The boat waited. " * 20 + "The bell rang twice."
    )
    text_of(read("a.txt", "The \ud800bell".encode("utf-16", "surrogatepass"))).encode()


@pytest.mark.parametrize("content", [b"", b" \n\t\n", b"\xef\xbb\xbf", b"---\ntitle: Empty\n---\n", b"* * *"])
def test_a_file_without_text_is_refused(content):
    with pytest.raises(Unreadable, match="holds no text"):
        read("a.md", content)


def test_markdown_loses_its_marks_and_keeps_its_places():
    reading = read(
        "a.md",
        "---\ntitle: Ports: a history\ndate: 3 March 2021\nlang: no\nshelf: B2\n---\n"
        "# Ports\n\nA **deep** [harbour](http://example.test)\nopened.[^1] It ~~sank~~ thrived.\n\n"
        "Fares\n-----\n\n"
        "| route | fare |\n| --- | --- |\n| north | 12 |\n\n```\n# not a heading\n```\n\n[^1]: Reportedly.\n",
    )
    assert by_anchor(reading, "heading") == {
        "Ports": "Ports\nA deep harbour opened. It thrived.",
        "Fares": "Fares\nroute | fare\nnorth | 12\n# not a heading\nReportedly.",
    }
    assert (reading.passages[0].first_line, reading.passages[0].last_line) == (7, 10)
    assert reading.metadata == Metadata(
        "Ports: a history", date="2021-03-03", document_type="markdown", language="no", extra={"shelf": "B2"}
    )


def test_prose_between_two_rules_is_not_front_matter():
    assert "She left at dawn" in text_of(
        read("a.md", "---\nShe left at dawn and said this: never again.\n\n---\nLater.")
    )


def test_an_ambiguous_date_in_front_matter_is_not_guessed():
    metadata = read("a.md", "---\ndate: 03/04/2020\ntags: [sea, ice]\n---\nText.").metadata
    assert (metadata.date, metadata.tags, metadata.extra) == ("", ("sea", "ice"), {"date_as_written": "03/04/2020"})


@given(st.lists(st.lists(sentences, min_size=1, max_size=15), min_size=1, max_size=4))
def test_passages_are_whole_sentences_that_tile_the_text(paragraphs):
    passages = cut_into_passages(
        Block(" ".join(each), Anchor(page=index // 2)) for index, each in enumerate(paragraphs)
    )
    whole = "\n".join(passage.text for passage in passages)
    assert whole.split() == " ".join(map(" ".join, paragraphs)).split()
    for passage in passages:
        assert whole[passage.offset :].startswith(passage.text)
        assert passage.text.startswith("Then ")
        assert passage.text.endswith(" ended.")
        page = paragraphs[passage.anchor.page * 2 :][:2]
        assert passage.text.replace("\n", " ") in " ".join(map(" ".join, page))


@pytest.mark.parametrize("text", ["word " * 5000, "x" * 50_000, "字" * 9000])
def test_text_that_never_ends_a_sentence_is_still_cut(text):
    passages = read("a.txt", text).passages
    assert max(size_of(passage.text) for passage in passages) <= LONGEST_SENTENCE * 1.5
    assert "".join(passage.text for passage in passages).replace(" ", "") == text.replace(" ", "")


@given(st.integers(3, 9), st.integers(1, 150), st.sampled_from(["\n", "\r\n", "\r"]))
def test_line_numbers_are_true(per_line, count, ending):
    lines = [" ".join([f"Line{number}"] * per_line) + "." for number in range(1, count + 1)]
    for passage in read("a.txt", ending.join(lines)).passages:
        assert passage.text.startswith(f"Line{passage.first_line} ")
        assert passage.text.endswith(f"Line{passage.last_line}.")


def test_an_edit_changes_only_nearby_passages():
    paragraphs = [f"Entry {number} of the log records a calm sea and a light wind." for number in range(2000)]
    before = {passage.text for passage in read("a.txt", "\n\n".join(paragraphs)).passages}
    after = {
        passage.text
        for passage in read("a.txt", "\n\n".join(["A new opening was written later.", *paragraphs[3:]])).passages
    }
    assert len(after - before) < len(after) / 10
