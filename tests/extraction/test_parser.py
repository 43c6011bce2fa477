import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from cocite_knowledge.extraction import CLEAR, DOUBTFUL, LIKELY
from cocite_knowledge.extraction.extracted import PartlyRead, Passage
from cocite_knowledge.extraction.rules import pipeline
from cocite_knowledge.model.vocabulary import EntityType, general_vocabulary, parse_vocabulary

GROUPS = yaml.safe_load(Path(__file__).with_name("sentences.yaml").read_text(encoding="utf-8"))
CASES = [(text, set(expected)) for group in GROUPS.values() for text, expected in group.items()]
TEXTS = [text for text, _ in CASES]


@pytest.mark.parametrize(("text", "expected"), CASES, ids=TEXTS)
def test_a_text_gives_what_it_states_and_no_more(facts, text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize("victim", ["the son of Runa", "Runa's son", "Runa’s son", "the Grey Wolf", "Ulf"])
def test_an_epithet_among_the_aliases_is_the_person(facts, victim):
    aliases = dict.fromkeys(["son of Runa", "the grey wolf", "Ulf"], "Wulfric")
    assert facts(f"Then Brenna slew {victim}.", aliases=aliases) == {"Brenna|KILL|Wulfric"}


def test_the_relative_of_an_epithet_is_not_the_person(facts):
    found = facts("Then Brenna slew the son of Runa's friend.", aliases={"son of Runa": "Wulfric"})
    assert found == set()


def test_a_users_wordings_are_read(facts):
    vocabulary = parse_vocabulary("relations: {LICENSE: {wordings: [grant a licence to], roles: [licensor]}}")
    assert facts("Veltra granted a licence to Pellin.", vocabulary=vocabulary) == {"Veltra|LICENSE|Pellin"}
    assert facts("Veltra is the licensor of Pellin.", vocabulary=vocabulary) == {"Veltra|LICENSE|Pellin"}


def test_confidence_falls_with_each_guess(claims):
    texts = ["Brenna killed Sigrid.", "Brenna rode out. She killed Sigrid.", "Brenna saw Runa. She killed Sigrid."]
    assert [[claim.confidence for claim in claims(text)] for text in texts] == [[CLEAR], [LIKELY], [DOUBTFUL]]


def test_a_claim_points_at_its_sentence_in_the_document(claims):
    texts = ["A quiet 😀 morning.", "It rained. Brenna killed Wulfric. It cleared."]
    whole = " ".join(texts)
    [claim] = claims(*texts)
    assert (claim.passage, whole[claim.start : claim.end]) == (1, "Brenna killed Wulfric.")
    assert whole[claim.position :].startswith("killed")


def test_a_pronoun_reaches_into_the_passage_before(facts):
    assert facts("Lotte Maes is a chemist.", "She was born in Ghent.") == {"Lotte Maes|BORN_IN|Ghent"}


def test_types_come_from_names_and_relations(claims):
    [hired] = claims("Inkwell Press hired Tom Ek.")
    assert (hired.subject_type, hired.object_type) == (EntityType.ORGANIZATION, EntityType.PERSON)


@pytest.mark.parametrize("cause", ["because he owed him a debt", "because of an old debt", "out of loyalty"])
def test_a_stated_cause_is_kept_word_for_word(claims, cause):
    assert claims(f"Hakon supported Cedric {cause}.")[0].cause == cause


@pytest.mark.parametrize(
    "link",
    [
        ", so Hakon",
        ". It was for this that Hakon",
        ". That is why Hakon",
        ". For that reason Hakon",
        ". Hakon therefore",
    ],
)
def test_a_cause_may_come_before_its_effect(claims, link):
    text = f"The debt was old{link} supported Cedric."
    [claim] = claims(text)
    assert (claim.cause.rstrip("."), text[claim.start : claim.end]) == ("The debt was old", text)


def test_whom_a_deed_was_for_is_not_its_cause(claims):
    [claim] = claims("Cedric fought for the sake of Hakon.")
    assert (claim.object, claim.cause) == ("Hakon", "")


def test_a_speakers_verb_agrees_with_their_name(claims):
    [claim] = claims('Anna Berg said, "I own Pellin."')
    assert (claim.subject, claim.predicate, claim.object) == ("Anna Berg", "owns", "Pellin")


def test_a_reply_that_takes_a_side_keeps_its_reason(claims):
    plea = "The bard said, \"Then Cedric addressed Hakon, saying, 'Will you lead us?'\""
    [claim] = claims(plea, "\"Hakon said, 'I shall fight for thee, having given thee my pledge.'\"")
    assert (claim.subject, claim.object, claim.cause) == ("Hakon", "Cedric", "having given thee my pledge")


def test_a_speech_goes_on_into_a_paragraph_that_opens_it_anew(facts):
    assert facts('Anna Berg said, "It was hard.', '"I founded Pellin."') == {"Anna Berg|FOUND|Pellin"}
    assert facts('Anna Berg said, "It was hard."', '"I founded Pellin."') == set()


def test_a_description_is_the_only_one_whom_the_document_calls_so(facts):
    introduction = "Hakon's son Cedric spoke. Then Cedric, the son of Hakon, left."
    assert "Cedric|KILL|Wulfric" in facts(
        introduction, "The rain fell on the hills. " * 80, "Hakon's son slew Wulfric."
    )


def test_an_event_that_a_comparison_takes_for_granted_has_less_confidence(claims):
    told, granted = claims("Then Cedric slew Sigrid, even as Brenna had slain Wulfric.")
    assert (told.confidence, granted.confidence) == (CLEAR, LIKELY)


def test_a_role_is_no_part_of_the_story(claims):
    role, event = claims("Hakon's son Cedric attacked Sigrid.")
    assert role.narration == 0 < event.narration


def test_the_telling_of_a_death_outranks_a_recollection(claims):
    recalled = 'The bard said, "I heard that Brenna had slain Wulfric long ago."'
    told = "Wulfric rode out. Wulfric drew his sword. Then Brenna slew Wulfric."
    first, second = claims(recalled, *["The rain fell on the hills. " * 30] * 20, told)
    assert first.narration < second.narration


def test_another_language_gives_no_claims(claims):
    assert claims("Die Firma Veltra kaufte Pellin im Jahr 2018, und seitdem ist sie in Bergen zu Hause.") == []


def test_claims_do_not_depend_on_batches_or_on_other_documents(claims, monkeypatch):
    before = claims(*TEXTS[:30])
    claims(*TEXTS[30:60], aliases={"Veltra": "Other"})
    monkeypatch.setattr(pipeline, "_BATCH", 3)
    monkeypatch.setattr(pipeline, "_HELD_CHARACTERS", 0)
    assert claims(*TEXTS[:30]) == before != []


def test_threads_and_processes_can_share_the_work(claims):
    vocabulary = pickle.loads(pickle.dumps(general_vocabulary()))
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda text: claims(text, vocabulary=vocabulary), TEXTS[:12]))
    assert pickle.loads(pickle.dumps(together)) == [claims(text) for text in TEXTS[:12]]


WORDS = sorted({word for text in TEXTS for word in text.split()} | set("()[]\"',;:!—\n") | {"O", "--", "that", "'s"})


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join) | st.text(max_size=40))
def test_any_text_gives_well_formed_claims(claims, text):
    for claim in claims(text, aliases={"the": "Hakon", "son of Hakon": "Cedric", "...": "Sigrid"}):
        assert claim.subject
        assert 0 <= claim.start <= claim.position < claim.end <= len(text)
        assert 0 <= claim.narration <= 1


@pytest.mark.parametrize("step", ["pipeline.claims_of", "prepare.sentences.without_manner"])
def test_a_sentence_that_breaks_a_rule_costs_only_itself(extractor, monkeypatch, step):
    module, _, name = f"cocite_knowledge.extraction.rules.{step}".rpartition(".")
    rule = getattr(sys.modules[module], name)

    def faulty(first, *rest):
        words = first if isinstance(first, list) else first.sentence.words
        return 1 / 0 if any(word.text == "Orla" for word in words) else rule(first, *rest)

    monkeypatch.setattr(sys.modules[module], name, faulty)
    found = []
    with pytest.raises(PartlyRead, match="1 of its sentences, the first at character 22"):
        text = "Veltra bought Pellin. Orla bought Senna. Dorset bought Moorland."
        found.extend(extractor.extract([Passage(text, 0)], {}, general_vocabulary()))
    assert [claim.subject for claim in found] == ["Veltra", "Dorset"]


def test_a_title_gives_the_subject_that_the_text_leaves_out(extractor):
    def subjects(title):
        passages = [Passage("The company was founded in 1998.", 0, title=title)]
        return [claim.subject for claim in extractor.extract(passages, {}, general_vocabulary())]

    assert (subjects("Veltra Optics"), subjects("Annual Report"), subjects("Veltra Bought Pellin")) == (
        ["Veltra Optics"],
        [],
        [],
    )


def test_a_report_is_surer_from_a_party_than_from_another(claims):
    texts = ["Veltra said that Veltra bought Pellin.", "Tom Ek said that Veltra bought Pellin."]
    assert [claims(text)[0].confidence for text in texts] == [CLEAR, LIKELY]


@pytest.mark.parametrize(
    ("text", "predicate"),
    [
        ("Veltra also attacked Tom Ek.", "attacked"),
        ("Tom Ek is a former Veltra executive.", "was formerly the executive of"),
    ],
)
def test_a_fact_is_worded_as_a_person_would_say_it(claims, text, predicate):
    assert [claim.predicate for claim in claims(text)] == [predicate]
