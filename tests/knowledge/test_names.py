import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_knowledge.names import Aliases, name_key, surname, without_titles

seeded = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.parametrize(
    "spellings",
    [
        ["Ines Roy", "INÈS ROY", "Dr. Ines Roy", "Roy, Ines", "Prof Dr Ines Roy, Ph.D.", " ines  roy "],
        [
            "Halden Marine",
            "Halden Marine Ltd.",
            "HALDEN MARINE, INC",
            "The Halden Marine Company",
            "Halden Marine S.A.",
        ],
        ["Voss & Lind", "Voss and Lind & Co."],
        ["Piet van der Ast Jr.", "van der Ast, Piet, Jr."],
        ["J. R. Vale", "JR Vale", "Vale, J.R."],
        ["Søren O’Dwyer-Łęcki", "Soren ODwyer Lecki"],
        ["the Bank of Tessel", "Bank of Tessel"],
        ["The Long Tide", "Long Tide, The"],
        ["مُحَمَّد", "محمد"],
    ],
)
def test_spellings_of_one_name_meet(spellings):
    assert len({name_key(name) for name in spellings}) == 1


@pytest.mark.parametrize(
    "names",
    [
        ["Mr. Roy", "Mrs. Roy", "Roy"],
        ["Peter Voss", "Peter W. Voss", "Peter Voss Jr.", "Voss Peter"],
        ["The Long Tide", "Long Tide", "Long Tide 2", "Long Tide (1998)"],
        ["Ministry (North Arden)", "Ministry (South Arden)", "Governor (North Arden)", "North Arden"],
        ["President of North Arden", "of North Arden"],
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
@given(st.lists(st.sampled_from(["The", "Dr.", "Roy", "Inès", ",", "Ltd", "&", "Co", "J.", "of", "Bank"]), min_size=1))
def test_case_never_matters(words):
    name = " ".join(words)
    assert name_key(name) == name_key(name.upper()) == name_key(name.lower())


def test_titles_and_surnames():
    assert [without_titles(name) for name in ("King Aldric", "Dr. Roy", "King of Arden", "Queen")] == [
        "Aldric",
        "Roy",
        "King of Arden",
        "Queen",
    ]
    assert [surname(name) for name in ("Roy, Inès", "Peter Voss Jr.", "Roy", "Bank of Tessel")] == [
        "roy",
        "voss",
        None,
        None,
    ]


def test_an_alias_of_an_alias_leads_to_the_name():
    aliases = Aliases([("Ragna", "the Red Queen"), ("The Red Queen", "Ragnhild")])
    assert aliases.key("RAGNHILD") == aliases.key("the red queen") == "ragna"
    assert (aliases.name_of("ragna"), aliases.key("Eirik")) == ("Ragna", "eirik")


def test_an_alias_of_two_names_merges_neither():
    aliases = Aliases([("Ragna", "Chief"), ("Eirik", "Chief")])
    assert [aliases.key(name) for name in ("Ragna", "Eirik", "Chief")] == ["ragna", "eirik", "chief"]
    assert aliases.candidates("chief") == ["eirik", "ragna"]


def test_names_that_list_each_other_meet():
    aliases = Aliases([("Ragna", "Eirik"), ("Eirik", "Ragna")])
    assert aliases.key("Ragna") == aliases.key("Eirik")


@seeded
@given(st.lists(st.tuples(*[st.sampled_from("abcdef")] * 2)))
def test_aliases_settle_in_one_step_whatever_their_order(pairs):
    aliases = Aliases(pairs)
    assert aliases.keys == Aliases(reversed(pairs)).keys
    assert all(aliases.resolve(key) == key for key in aliases.keys.values())
