import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cocite_knowledge.model.vocabulary import Folded, Part, VocabularyError, general_vocabulary, parse_vocabulary
from cocite_text.english.inflection import past_tense

GENERAL = general_vocabulary()


@pytest.mark.parametrize(
    ("predicate", "expected"),
    [
        ("slew", Folded("KILL")),
        ("was slain by", Folded("KILL", inverted=True)),
        ("hasn't been bought by", Folded("ACQUIRE", inverted=True, negated=True)),
        ("was sold to", Folded("ACQUIRE", inverted=True)),
        ("written_by", Folded("WRITE", inverted=True)),
        ("birthPlace", Folded("BORN_IN")),
        ("based in", Folded("BASED_IN")),
        ("is no longer headquartered in", Folded("BASED_IN", negated=True)),
        ("has a population of", Folded("POPULATION")),
        ("is the CEO of", Folded("CHIEF_EXECUTIVE_OF")),
        ("founder", Folded("FOUND", inverted=True)),
        ("employees", Folded("EMPLOYEE_COUNT")),
        ("is an employee of", Folded("WORKS_FOR")),
        ("co-founded", Folded("FOUND")),
        ("did found", Folded("FOUND")),
        ("coach", Folded("COACH_OF", inverted=True)),
        ("coaches", Folded("COACH_OF")),
        ("the author is", Folded("WRITE", inverted=True)),
        ("was married by", Folded("MARRIED_TO")),
        ("is not", Folded("be", negated=True)),
        ("ENGAGED_IN_BATTLE", Folded("ENGAGED_IN_BATTLE")),
        ("blessed", Folded("BOON")),
    ],
)
def test_a_predicate_folds_by_lemma_voice_and_vocabulary(predicate, expected):
    assert GENERAL.fold(predicate) == expected


@pytest.mark.parametrize(
    "forms",
    [("sponsors", "sponsored", "has sponsored", "is sponsoring"), ("stirs", "stirred"), ("has_movies", "movie")],
)
def test_forms_of_an_unlisted_word_meet(forms):
    assert len({GENERAL.fold(form) for form in forms}) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("found", "founded"),
        ("will acquire", "acquired"),
        ("plans to acquire", "acquired"),
        ("agreed not to sue", "agreed to sue"),
        ("was appointed", "appointed"),
        ("was paid", "paid"),
        ("licensor", "licensee"),
        ("hoped", "hopped"),
        ("rating", "rate"),
        ("vice president", "president"),
        ("growth %", "growth"),
        ("vitamin A", "vitamin"),
        ("slaughtered", "killed"),
        (">", "<"),
    ],
)
def test_predicates_that_mean_different_things_stay_apart(one, other):
    assert GENERAL.fold(one).relation != GENERAL.fold(other).relation


def test_the_object_picks_between_a_place_and_a_date():
    assert GENERAL.fold("was born in").relation == "BORN_IN"
    assert GENERAL.fold("was born in", object_is_date=True).relation == "BORN_ON"


def test_every_general_wording_means_its_own_relation():
    for relation in GENERAL.relations.values():
        dated = relation.value == "date"
        forward = [*relation.wordings, *(f"is the {role} of" for role in relation.roles)]
        for wording in forward:
            assert GENERAL.fold(wording, object_is_date=dated, infinitive=True) == Folded(relation.name), wording
        for attribute in relation.attributes:
            assert GENERAL.fold(attribute, object_is_date=dated) == Folded(relation.name), attribute


def test_the_past_of_every_general_verb_folds_back():
    for relation in GENERAL.relations.values():
        verb, *rest = (relation.wordings or ("be",))[0].split()
        if verb != "be":
            past = " ".join([past_tense(verb, infinitive=True), *rest])
            assert GENERAL.fold(past, object_is_date=relation.value == "date") == Folded(relation.name), past


@pytest.mark.parametrize(
    ("predicate", "is_date", "relation"),
    [
        ("founded", True, "FOUNDED_ON"),
        ("founded", False, "FOUND"),
        ("born", True, "BORN_ON"),
        ("died", True, "DIED_ON"),
        ("lives in", False, "LIVES_IN"),
    ],
)
def test_a_short_heading_folds_by_what_stands_under_it(predicate, is_date, relation):
    assert GENERAL.fold(predicate, object_is_date=is_date) == Folded(relation)


def test_a_user_extends_a_general_relation():
    vocabulary = parse_vocabulary("relations:\n  acquire:\n    wordings: swallow\n    once: yes\n")
    assert vocabulary.fold("swallowed") == vocabulary.fold("bought") == Folded("ACQUIRE")
    assert vocabulary.relation("ACQUIRE").once
    assert not GENERAL.relation("ACQUIRE").once
    assert vocabulary.digest != GENERAL.digest


def test_a_users_relation_is_a_wording_and_outranks_the_general_ones():
    vocabulary = parse_vocabulary("relations: {audited_by: {inverse: [investigate]}, Demote: {opposite: promote}}")
    assert vocabulary.fold("was audited by") == Folded("audited_by")
    assert vocabulary.fold("audits") == vocabulary.fold("investigated") == Folded("audited_by", inverted=True)
    assert vocabulary.relation("PROMOTE").opposite == "Demote"


def test_a_loose_wording_links_questions_and_merges_nothing():
    assert Folded("CHIEF_EXECUTIVE_OF") in GENERAL.asked("runs")
    assert GENERAL.fold("runs").relation == "run"


def test_a_vocabulary_can_stand_alone():
    vocabulary = parse_vocabulary("extends: none\nrelations: {PROMOTE: {parts: [benefit]}}")
    assert vocabulary.playing(Part.BENEFIT) == ("PROMOTE",)
    assert vocabulary.fold("slew").relation == "slay"


def test_a_file_saved_on_windows_reads_the_same():
    text = "relations:\n  LICENSE:\n    wordings: [license, on]\n"
    saved = parse_vocabulary("\ufeff" + text.replace("\n", "\r\n"))
    assert saved.relations == parse_vocabulary(text).relations


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("relations:\n  A:\n    wording: [x]", "line 3: 'A' has no field 'wording'; did you mean 'wordings'"),
        ("relations:\n  A:\n    once: often", "line 3: 'often' is not one of true"),
        ("relations:\n  A:\n    wordings: [[x]]", "line 3: expected a word or phrase"),
        ("relations:\n  A:\n  a:", "line 3: 'a' is given twice"),
        ("relations:\n  Up:\n    opposite: Down", "line 2: 'Up': opposite must name another relation"),
        ("relations:\n  X: {wordings: [lend]}\n  Y: {wordings: [lent]}", "line 3: 'lent' is a wording of both"),
        ("relations: [A]", "line 1: relations must be a mapping"),
        ("relations:\n\tA:", "line 2: not valid YAML"),
        ("relations: " + "[" * 40 + "]" * 40, "nesting is deeper than the limit of 32"),
        ("relations: {A: &a {}, B: *a}", "aliases are not supported"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(VocabularyError, match=message):
        parse_vocabulary(text)


PIECES = [
    "relations:",
    "\n",
    "  ",
    "A:",
    "KILL:",
    "wordings:",
    "when:",
    " ",
    "[",
    "]",
    "{",
    "}",
    "- ",
    "not",
    "by",
    "?",
]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | st.text())
def test_any_text_is_a_vocabulary_or_a_clear_error(text):
    with suppress(VocabularyError):
        assert "KILL" in parse_vocabulary(text).relations


@given(st.text(min_size=1).filter(str.strip))
def test_any_predicate_has_a_relation(predicate):
    assert GENERAL.fold(predicate).relation


def test_folding_loads_neither_the_parser_nor_its_rules():
    code = (
        "import sys, cocite_knowledge.extraction.settings, cocite_knowledge.model.vocabulary as v;"
        "v.general_vocabulary().fold('slew');"
        "sys.exit(bool({'spacy', 'numpy', 'cocite_knowledge.extraction.rules.patterns.clauses'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
