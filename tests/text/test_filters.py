from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_text.filters import And, DateRange, Equals, FilterError, Not, Or, parse_filter

A, B, C = Equals("a", "1"), Equals("b", "2"), Equals("c", "3")


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (" ", None),
        ("Type:youtube", Equals("document_type", "youtube")),
        ("url:https://example.org/a?b=c", Equals("url", "https://example.org/a?b=c")),
        (r'author: "Irene \"OR\" (Varga) \\"', Equals("author", 'Irene "OR" (Varga) \\')),
        ("a:1 b:2 OR c:3", Or((And((A, B)), C))),
        ("a:1 and (b:2 or c:3)", And((A, Or((B, C))))),
        ("NOT a:1 AND NOT(b:2)", And((Not(A), Not(B)))),
        ("note:x order:y", And((Equals("note", "x"), Equals("order", "y")))),
        ("date:2024-02", DateRange(date(2024, 2, 1), date(2024, 2, 29))),
        ("date:2020..2021-06", DateRange(date(2020, 1, 1), date(2021, 6, 30))),
        ("date:[2020-03-09 TO *]", DateRange(date(2020, 3, 9), None)),
        ("date:..2020", DateRange(None, date(2020, 12, 31))),
        ("date>2020", DateRange(date(2021, 1, 1), None)),
        ("date:>=2020", DateRange(date(2020, 1, 1), None)),
        ("date < 2020", DateRange(None, date(2019, 12, 31))),
    ],
)
def test_grammar(text, tree):
    assert parse_filter(text) == tree


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("youtube", "write field:value"),
        ("author:Irene Varga", "'Varga' at character 14"),
        ('author:"Irene', "both quotes"),
        ("author: AND a:1", "author has no value"),
        ("a:1 AND", "ends where a term"),
        ("OR a:1", "OR at character 1"),
        ("(a:1", "never closed"),
        ("a:1)", "closes nothing"),
        ("date:2023-02-30", "is not a date"),
        ("date:2024..2020", "ends before it starts"),
        ("date>9999", "no date is"),
        ("page>3", "only date takes a range"),
        ("(" * 33 + "a:1" + ")" * 33, "limit of 32"),
        ("NOT " * 1500 + "a:1", "limit of 32"),
        ("a:1 " * 201, "limit of 200 terms"),
        ("a:" + "x" * 8000, "limit of 8000 characters"),
    ],
    ids=lambda value: value[:24],
)
def test_a_malformed_filter_names_its_fault(text, cause):
    with pytest.raises(FilterError, match=cause):
        parse_filter(text)


PIECES = [*'()":\\[]<> *', "a", "date", "2020", "-13", "..", " TO ", "AND", "OR", "NOT", "a:1", "date:"]


@settings(derandomize=True, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_gives_a_tree_or_a_filter_error(text):
    with suppress(FilterError):
        assert (parse_filter(text) is None) == (not text.strip())
