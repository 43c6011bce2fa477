import pytest

from cocite_text.values.sameness import kind_of, same_value

SAME = """
seven = 7; Seven people = 7; $2.5 million = USD 2,500,000; $2.5 million = 2,480,000 dollars; 1973 = 26 March 1973
in March 1973 = March 26, 1973; 26 March = March 26th, 1973; early 1973 = 1973; 1200 = 1,200; 48 pages = 48
2,500 employees = 2500 staff; about 50 = 48; more than 400 = 430 guests; 3 km = 3,000 metres; 5.4% = five per cent
5 to 10 km = 5-10 km; 7:45 pm = at 19:45; Helga = Helga Brandt; Dr. Brandt = Helga Brandt; H. Brandt = Brandt, Helga
Lund = in Lund, Sweden; the Tarn Works Ltd. = Tarn Works; RSA = Royal Society of Arts; a steel kiln = steel kilns
Ida Vane and Peter Vidal = P. Vidal and I. Vane; Zoë's mill = the mill of Zoe; north-west = northwest; القاهرة = القاهرة
"""
DIFFERENT = """
47 = 48; 5 = 5.5; 500 = 480; at least 47 = 48; more than 100 = 900; $5 = €5; 5 km = 5 kg; -4 = 4; 1973 = 1974
26 March 1973 = 27 March 1973; 26 March = 26 April 1973; before 1973 = 1972; 7:45 pm = 7:45 am; 5 to 10 km = 5 km
more than 50 = fewer than 50; Helga Brandt = Helga Voss; Mr Rask = Mrs Rask; Virginia = West Virginia; safe = not safe
president = vice president; Ivo Rask = Ivo Rask Jr.; Henry I = Henry II; Trinidad = Trinidad and Tobago; 11 = Apollo 11
Orla AG = Orla Ltd; 10⁶ = 106; 10⁶ cells = 10⁵ cells
"""


def pairs(table):
    return [pair.split(" = ") for line in table.strip().splitlines() for pair in line.split("; ")]


@pytest.mark.parametrize(("one", "other"), pairs(SAME))
def test_one_value_told_in_two_ways_is_the_same(one, other):
    assert same_value(one, other)
    assert same_value(other, one)


@pytest.mark.parametrize(("one", "other"), pairs(DIFFERENT))
def test_two_values_are_not(one, other):
    assert not same_value(one, other)
    assert not same_value(other, one)


@pytest.mark.parametrize(
    ("answer", "kind"),
    pairs("""
in 1973 = date; 26 March = date; 9 a.m. = clock; 1,973 = number count; 3400 = number count; £4bn = number money
about seven ships = number count; two weeks = number duration; 12 miles = number length; 4% = number share
Helga Brandt = text; Apollo 11 = text; Seven Sisters = text; the 1973 oil crisis = text; ? = text
"""),
)
def test_the_kind_of_an_answer(answer, kind):
    assert f"{kind_of(answer).kind.value} {kind_of(answer).dimension}".strip() == kind


def test_only_values_of_one_kind_may_be_rivals():
    assert kind_of("$5").may_rival(kind_of("six"))
    assert not kind_of("$5").may_rival(kind_of("6 km"))
    assert not kind_of("1973").may_rival(kind_of("Lund"))


def test_a_weekday_or_a_short_month_leaves_a_date_what_it_is():
    assert same_value("Friday, Oct. 6", "6 October 2023")
    assert not same_value("Friday October 6, 2013", "Friday October 6, 2023")
