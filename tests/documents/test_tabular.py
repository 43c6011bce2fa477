import csv
import io
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cocite_gateway.readers.conventions import Conventions
from cocite_gateway.readers.lines import LineLimits
from cocite_gateway.readers.model import TooLarge
from cocite_gateway.tabular.claims import read_aliases, read_claims
from cocite_text.documents import Unreadable

HEADER = "source,subject,predicate,object,time,confidence\n"
CLEAN = HEADER + "log,Zoë's boat,length,12.5,2020-04-03,0.9\nlog,Zoë's boat,weight,1234.125,2020-04-25,\n"


def claims(content, **stated):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return list(read_claims(file, Conventions(**stated), LineLimits(), max_field_chars=100))


def meaning(content, **stated):
    return [claim._replace(line=0) for claim in claims(content, **stated)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "```csv\n" + CLEAN.replace("log", "\x1b[32mlog\x1b[0m") + "```\n",
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
        "Fleet survey, spring\n,,,\n"
        + CLEAN.replace("\n", ",,\n\n,,,,,\n")
        + HEADER.replace("\n", ",,\n")
        + "# checked\n",
        'Confidence; TIME ;Object;Notes;Predicate;Subject;Source\n90%;03/04/2020;12,5;"a; b";length;Zoë\'s boat;log\n'
        "N/A;25/04/2020;1.234,125;;weight;Zoë's  boat;log",
        CLEAN.replace("2020-04-03", "4/3/2020 0:00").replace("2020-04-25", "4/25/2020 0:00"),
        CLEAN.replace("2020-04-03", '"April 3, 2020"').replace("2020-04-25", "25.04.2020").replace("time", "Date"),
        '{"source": "log", "subject": "Zoë\'s boat", "predicate": "length", '
        '"object": 12.5, "time": "3/4/2020", "confidence": 0.9}\n'
        '{"source": "log", "subject": "Zoë\'s boat", "predicate": "weight", '
        '"object": 1234.125, "time": "25/4/2020", "confidence": null}',
    ],
    ids=range(10),
)
def test_a_spreadsheets_file_means_what_the_clean_one_does(content):
    assert [(claim.object, claim.time, claim.confidence) for claim in claims(CLEAN)] == [
        ("12.5", "2020-04-03", 0.9),
        ("1234.125", "2020-04-25", None),
    ]
    assert meaning(content) == meaning(CLEAN)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("log,Boat,length,12,03/04/2020,", "time: '03/04/2020' may be 3 April 2020 or 4 March 2020"),
        ("log,Boat,launched,03/04/2020,,", "object: '03/04/2020' may be"),
        ("log,Boat,length,12,43924,", "time: '43924' is not a date"),
        ("log,Boat,length,12,,high", "confidence: 'high' is not a number from 0 to 1"),
        ("log,Boat,length,12,,nan0", "confidence"),
        ("log,,length,12,,", "subject: is empty"),
        ("log,Boat,length", "object: is empty"),
        ("log,Boat,length,12,5,2020,0.9", "has more cells than the header"),
        ('log,"Boat,length,12,,\nlog,Raft,length,3,,', "a quote is not closed"),
        ("log,Boat,length,#REF!,,", "a cell holds the spreadsheet's error"),
    ],
)
def test_a_bad_row_is_named_by_its_line(row, cause):
    with pytest.raises(Unreadable, match=f"^line 5: {cause}"):
        claims(f'Title\n{HEADER}log,"Two\nlines",is,fine,,\n{row}\n')


def test_a_file_that_writes_dates_both_ways_settles_nothing():
    rows = "".join(f"log,Boat,seen,here,{day},\n" for day in ("25/04/2020", "04/25/2020", "03/04/2020"))
    with pytest.raises(Unreadable, match="line 4: time"):
        claims(HEADER + rows)
    assert claims(HEADER + rows, date_order="mdy")[-1].time == "2020-03-04"


def test_an_ambiguous_number_needs_evidence_or_the_callers_word():
    content = "source;subject;predicate;object\nlog;Boat;weight;1.234\n"
    with pytest.raises(Unreadable, match=r"line 2: object: '1.234' may have decimals or thousands"):
        claims(content)
    assert [claims(content, decimal_mark=mark)[0].object for mark in ".,"] == ["1.234", "1234"]
    assert claims(content + "log;Boat;length;7,5 m")[0].object == "1234"


@pytest.mark.parametrize(
    "value", ["007", "1.2.10", "10.0.0.1", "1,234", "3,4,5", "Smith, J.", "12/02/2011 6:55 a.m.", "99/99/2020"]
)
def test_other_values_stay_as_written(value):
    assert claims(f'{HEADER}log,Boat,code,"{value}"')[0].object == value


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("log,Boat,length,12", "needs a header row with the columns source, subject, predicate, object"),
        (HEADER.replace("confidence", "confidance"), "did you mean confidence"),
        (HEADER.replace("time", "Object"), "two object columns"),
        (b"PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_a_bad_header_says_what_is_needed(content, cause):
    with pytest.raises(Unreadable, match=cause):
        claims(content)


def test_a_long_cell_names_the_limit():
    with pytest.raises(TooLarge, match=r"line 2: object: .*COCITE_MAX_FIELD_CHARS"):
        claims(f"{HEADER}log,Boat,is,{'x' * 101}")


def test_aliases():
    content = 'Names in the saga\n\nAlias;Name\n"Red; the elder";Eyvind\n'.encode("utf-16")
    assert list(read_aliases(io.BytesIO(content), LineLimits(), 100)) == [("Eyvind", "Red; the elder")]


names = st.text("ab é,;\t|\"'", max_size=8).map(lambda text: " ".join(f"x{text}".split()))
rows = st.tuples(names, names, names, names, st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.integers(0, 100))


@given(
    st.lists(rows, min_size=1, max_size=5),
    st.permutations(range(6)),
    st.sampled_from(",;\t|"),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %B %Y"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_no_way_of_saving_is_misread(rows, order, delimiter, date_format, encoding):
    cells = [(*row[:4], row[4].strftime(date_format), str(row[5] / 100).replace(".", ",")) for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [row[index] for index in order] for row in [HEADER.strip().split(","), *cells]
    )
    is_ambiguous = (
        "/" in date_format and all(row[4].day <= 12 for row in rows) and any(row[4].day != row[4].month for row in rows)
    )
    if is_ambiguous:
        with pytest.raises(Unreadable, match="may be"):
            claims(text.getvalue().encode(encoding))
    else:
        read = [claim[1:7] for claim in claims(text.getvalue().encode(encoding))]
        assert read == [(*row[:4], row[4].isoformat(), row[5] / 100) for row in rows]


@given(st.sampled_from([HEADER.encode(), b"{", b""]), st.binary() | st.text('a1,;."\n/{}:\0').map(str.encode))
def test_any_bytes_give_whole_claims_or_a_refusal(start, rest):
    with suppress(Unreadable):
        assert all(all(claim[:5]) for claim in claims(start + rest))
