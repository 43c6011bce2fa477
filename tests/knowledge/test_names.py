import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_knowledge.model.aliases import Aliases
from cocite_text.english.names import name_key, surname, without_titles

seeded = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.parametrize(
    "spellings",
    [
        ["Irene Rask", "IRÈNE RASK", "Dr. Irene Rask", "Rask, Irene", "Prof Dr Irene Rask, Ph.D.", " irene  rask "],
        [
            "Hesper Marine",
            "Hesper Marine Ltd.",
            "HESPER MARINE, INC",
            "The Hesper Marine Company",
            "Hesper Marine S.A.",
        ],
        ["Vidal & Lorch", "Vidal and Lorch & Co."],
        ["Piet van der Ast Jr.", "van der Ast, Piet, Jr."],
        ["J. R. Vale", "JR Vale", "Vale, J.R."],
        ["Søren O’Dwyer-Łęcki", "Soren ODwyer Lecki"],
        ["the Bank of Tavira", "Bank of Tavira"],
        ["The Long Tide", "Long Tide, The"],
        ["مُحَمَّد", "محمد"],
    ],
)
def test_spellings_of_one_name_meet(spellings):
    assert len({name_key(name) for name in spellings}) == 1


@pytest.mark.parametrize(
    "names",
    [
        ["Mr. Rask", "Mrs. Rask", "Rask"],
        ["Peter Vidal", "Peter W. Vidal", "Peter Vidal Jr.", "Vidal Peter"],
        ["The Long Tide", "Long Tide", "Long Tide 2", "Long Tide (1998)"],
        ["Ministry (North Ashby)", "Ministry (South Ashby)", "Governor (North Ashby)", "North Ashby"],
        ["President of North Ashby", "of North Ashby"],
        ["General Glass Works", "Glass Works"],
        ["Poor Company", "Poor"],
        ["C", "C++", "C#"],
        ["A", "A+", "A-"],
        ["Model 2.5", "Model 25", "Model -25"],
        ["काम", "कम", "कीम"],
        ["?", "!"],
    ],
)
def test_names_that_differ_stay_apart(names):
    assert len({name_key(name) for name in names}) == len(names)


@seeded
@given(st.text(min_size=1).filter(str.strip))
def test_every_name_has_a_key(name):
    assert name_key(name).strip()


@seeded
@given(st.lists(st.sampled_from(["The", "Dr.", "Rask", "Zoë", ",", "Ltd", "&", "Co", "J.", "of", "Bank"]), min_size=1))
def test_case_never_matters(words):
    name = " ".join(words)
    assert name_key(name) == name_key(name.upper()) == name_key(name.lower())


def test_titles_and_surnames():
    assert [without_titles(name) for name in ("King Alaric", "Dr. Rask", "King of Ashby", "Queen")] == [
        "Alaric",
        "Rask",
        "King of Ashby",
        "Queen",
    ]
    assert [surname(name) for name in ("Rask, Irène", "Peter Vidal Jr.", "Rask", "Bank of Tavira")] == [
        "rask",
        "vidal",
        None,
        None,
    ]


def test_an_alias_of_an_alias_leads_to_the_name():
    aliases = Aliases([("Runa", "the Red Queen"), ("The Red Queen", "Ragnhild")])
    assert aliases.key("RAGNHILD") == aliases.key("the red queen") == "runa"
    assert (aliases.name_of("runa"), aliases.key("Einar")) == ("Runa", "einar")


def test_an_alias_of_two_names_merges_neither():
    aliases = Aliases([("Runa", "Chief"), ("Einar", "Chief")])
    assert [aliases.key(name) for name in ("Runa", "Einar", "Chief")] == ["runa", "einar", "chief"]
    assert aliases.candidates("chief") == ["einar", "runa"]


def test_names_that_list_each_other_meet():
    aliases = Aliases([("Runa", "Einar"), ("Einar", "Runa")])
    assert aliases.key("Runa") == aliases.key("Einar")


@seeded
@given(st.lists(st.tuples(*[st.sampled_from("abcdef")] * 2)))
def test_aliases_settle_in_one_step_whatever_their_order(pairs):
    aliases = Aliases(pairs)
    assert aliases.keys == Aliases(reversed(pairs)).keys
    assert all(aliases.resolve(key) == key for key in aliases.keys.values())
