import pytest

from cocite_text.documents import Metadata
from tests.support.files import by_anchor, read, text_of


def test_content_stays_under_its_headings_and_furniture_goes():
    reading = read(
        "a.html",
        """<!doctype html><html lang="en-GB"><head><title>Routes</title><meta name="author" content="Ida Brandt">
        <meta property="article:published_time" content="2022-05-06T08:00:00Z"><style>p {}</style>
        <link rel="canonical" href="https://example.test/routes"></head><body>
        <header><a>Log in</a></header><nav>Home</nav><div class="breadcrumb">Home / Routes</div>
        <h1>North <em>route</em><a class="headerlink">#</a></h1>
        <p>It is <b>un</b>usually   calm.<sup>[3]</sup><script>track()</script> Boats &amp; crews
        rest.<!-- draft --><span hidden>Secret.</span><ul><li>Rope<li>Flares</ul>
        <h2>Fares</h2><table><tr><th>Route<th>Fare<tr><td><p>North</p><td>12</table>
        <pre>a[1] = 2\nb = 3</pre><footer>All rights reserved</footer></body></html>Last words.""",
    )
    assert by_anchor(reading, "heading") == {
        "North route": "North route\nIt is unusually calm. Boats & crews rest.\nRope\nFlares",
        "Fares": "Fares\nRoute | Fare\nNorth | 12\na[1] = 2\nb = 3\nLast words.",
    }
    assert reading.metadata == Metadata(
        "Routes",
        "Ida Brandt",
        date="2022-05-06",
        document_type="html",
        url="https://example.test/routes",
        language="en",
    )


def test_a_table_that_lays_out_the_page_is_not_one_row():
    page = "<table><tr><td><h2>Tides</h2>High at six.<td><h2>Winds</h2>Light.</table>"
    assert by_anchor(read("a.html", page), "heading") == {"Tides": "Tides\nHigh at six.", "Winds": "Winds\nLight."}


def test_only_the_main_part_is_read_where_there_is_one():
    assert text_of(read("a.html", "<div>Subscribe</div><main><p>The story.</p></main><div>More</div>")) == "The story."


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("koi8-r", "koi8_r", "Паром"),
        ("utf-8", "utf-16", "Паром"),
        ("iso-2022-jp", "iso2022_jp", "渡し船"),
        ("euc-kr", "cp949", "똠방각하"),
        ("big5", "big5hkscs", "渡輪嘅"),
        ("gbk", "gb18030", "渡轮𠀀"),
        ("iso-8859-1", "cp1252", "“Ferry” €4"),
    ],
)
def test_a_page_is_decoded_as_a_browser_does(declared, actual, text):
    assert text_of(read("a.html", f'<meta charset="{declared}"><p>{text}</p>'.encode(actual))) == text


def test_unclosed_tags_do_not_hide_the_end_of_a_page():
    assert text_of(read("a.html", "<div><font>Deeper. " * 400 + "The end.")).endswith("The end.")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("16^2; = 256", "16² = 256"),
        ("So 65,536 = 256^2;.", "So 65,536 = 256²."),
        ("It has 12^3; cells.", "It has 12³ cells."),
        ("Only $19^99; each.", "Only $19⁹⁹ each."),
        ("It grows by (1+r)^10; and (1 + r/12)^n;.", "It grows by (1+r)¹⁰ and (1 + r/12)ⁿ."),
        ("It falls at 9.8 m/sec^2;.", "It falls at 9.8 m/sec²."),
        ("It had revenue of 4,100^1; in 2019^3;.", "It had revenue of 4,100 in 2019."),
        ("It cost $19^12; million for 40^2; km (or so)^3;.", "It cost $19 million for 40 km (or so)."),
        ("45^2;", "45"),
    ],
)
def test_a_power_stays_raised_and_a_footnote_mark_changes_no_figure(written, shown):
    assert text_of(read("a.html", "<p>" + written.replace("^", "<sup>").replace(";", "</sup>"))) == shown
