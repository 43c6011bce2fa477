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


@pytest.mark.parametrize(
    "style",
    [
        "font-size:0",
        "font: 0/0 a",
        "opacity: 0.0 !important",
        "position:absolute;left:-9999px",
        "max-height:0px;overflow:hidden",
    ],
)
@pytest.mark.parametrize("page", ["<div style='{}'>", "<style>.a {{{}}}</style><div class=a style='margin-left:0'>"])
def test_text_that_a_style_puts_out_of_sight_is_named_and_not_read(page, style):
    reading = read(
        "a.html", page.format(style) + "The old fare was <b style='font-size:2em'>£9</b> once.</div>It is £7."
    )
    assert text_of(reading) == "It is £7."
    assert "The old fare was £9" in reading.warning


@pytest.mark.parametrize(
    "page",
    [
        "<div style='font-size:0'>No.<i style='font-size:14px'>It is</i> <i style='font:1rem a'>£7.</i>No.</div>",
        "<style>li {font-size:14px}</style><ul style='font-size:0'><li>It is £7.</ul>",
        "<link rel=stylesheet href=far.css><ul style='font-size:0'><li class=fare>It is £7.</ul>",
        "<style>p {opacity:0} .a {animation:appear 1s forwards}</style><p class=a>It is £7.",
        "<p style='opacity:0' data-aos=fade-up>It is £7.",
        "<p style='opacity:0.5;font-size:0.9em;line-height:0;overflow:hidden;left:-9999px'>It is £7.",
        "<p style='position:absolute;left:-10px;max-height:0'>It is £7.",
        "<p style='height:0;padding-bottom:50%;overflow:hidden'>It is £7.",
    ],
)
def test_text_that_only_seems_hidden_is_read(page):
    assert text_of(read("a.html", page)) == "It is £7."


@pytest.mark.parametrize("opening", ["<span hidden>", "<span style='font-size:0'>"])
def test_markdown_hides_what_its_tags_hide(opening):
    note = f"It is {opening}<span>£9</span> or *£8*</span> <img hidden><b style='color:red'>£7</b> now."
    assert text_of(read("a.md", note)) == "It is £7 now."


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("<div id=menu>Soup £6</div>", "Soup £6"),
        ("<aside>Fares rise to £9 on <a href=x>1 May</a>.</aside>", "Fares rise to £9 on 1 May."),
        ("<h3><button>How long is delivery?</button></h3>", "How long is delivery?"),
        ("<h3>Fares<button>Copy link</button></h3><button>Buy</button>", "Fares"),
        ("Remarks<textarea>Two dogs\nOne cat</textarea>", "Remarks\nTwo dogs\nOne cat"),
        ("<div id=menu>Go to <a href=x>Timetables</a><script>var a = 'a long script'</script></div>Go.", "Go."),
        ("<aside><h2>More</h2><a href=x>Winter fares</a></aside>Go.", "Go."),
        ("<aside id=cookies>We value your privacy.</aside>Go.", "Go."),
        ("<aside>This site uses cookies to count visits. <button>OK</button></aside>Go.", "Go."),
    ],
)
def test_what_a_visitor_reads_is_told_from_what_they_click(page, shown):
    assert text_of(read("a.html", page)) == shown


@pytest.mark.parametrize(
    ("page", "is_named"),
    [
        ("<aside>{}</aside><main>Go.</main>", True),
        ("<aside>{}</aside>Go.", False),
        ("<main>Go.<aside>{}</aside></main>", False),
        ("<aside><main>{}</main></aside>", False),
        ("<section><aside><a href=x>{}</a></aside><main>Go.</main></section>", False),
        ("<main>Go.</main><footer><aside>{}</aside></footer>", False),
    ],
)
def test_a_notice_beside_the_main_part_is_named_and_not_read(page, is_named):
    reading = read("a.html", page.format("Fares rise to £9 in May."))
    assert ("Fares rise" in reading.warning) == is_named
    assert not (is_named and "Fares" in text_of(reading))
