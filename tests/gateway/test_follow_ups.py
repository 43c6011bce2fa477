import pytest

from cocite_gateway.asking.follow_ups import in_full

KILLER = ("Who killed Baldwin?", ["Oswin"])
OWNER = ("Who founded Keld Works?", ["Ottla Venn"])
BIRTHPLACE = ("Where was Irene Rask born?", ["Lucca"])


@pytest.mark.parametrize(
    ("history", "question", "rewritten"),
    [
        ([KILLER], "And who killed him?", "Who killed Oswin?"),
        ([KILLER], "Who killed his son?", "Who killed Oswin's son?"),
        ([BIRTHPLACE], "When was she born?", "When was Irene Rask born?"),
        ([BIRTHPLACE], "Who hired her in 2020?", "Who hired Irene Rask in 2020?"),
        ([BIRTHPLACE], "What is her job?", "What is Irene Rask's job?"),
        ([("Who founded Lyric Bio?", ["Adaeze Obiora"])], "Where is it based?", "Where is Lyric Bio based?"),
        ([("What did Caldrin buy?", ["Orvane"])], "Who founded it?", "Who founded Orvane?"),
        ([("What is the filing deadline?", ["180 days"])], "Who set it?", "Who set the filing deadline?"),
        ([("Who killed Baldwin?", [])], "Where was he born?", "Where was Baldwin born?"),
        ([KILLER, ("Where was he born?", ["York"])], "When did he die?", "When did Oswin die?"),
        ([KILLER], "When did Irene Rask sell her firm?", "When did Irene Rask sell her firm?"),
        ([BIRTHPLACE], "How long does it take to dock?", "How long does it take to dock?"),
        ([BIRTHPLACE], "Is it true that she left?", "Is it true that Irene Rask left?"),
        ([(f"What is the {'x' * 3000} doing here at this hour?", [])], "Who made it?", "Who made it?"),
        ([("Who killed Baldwin?", ["x" * 5000])], "Who killed him?", "Who killed him?"),
        ([OWNER, ("What did she pay with?", ["two old sails"])], "Who is its manager?", "Who is Keld Works's manager?"),
        (
            [("Where does Piet Aarn work?", ["Sable Mills"]), ("Where is it?", ["Tarsk"])],
            "How old is he?",
            "How old is Piet Aarn?",
        ),
        ([OWNER], "When does the pier close, and is it lit?", "When does the pier close, and is it lit?"),
        ([OWNER], "Did Sable Mills hire her?", "Did Sable Mills hire Ottla Venn?"),
        ([OWNER], "Which sources say that?", "Who founded Keld Works?"),
        ([("?", [])], "Why?", "Why?"),
        ([], "And who killed him?", "And who killed him?"),
    ],
)
def test_a_pronoun_takes_an_entity_of_its_kind(history, question, rewritten):
    assert in_full(question, history).question == rewritten


SALE = ("Who acquired Tarn Works?", ["Veldt"])
FOUNDER = ("Who founded Lyric Bio?", ["Adaeze Obiora"])
CHIEF = ("And its chief executive?", ["Nils Ek"])


@pytest.mark.parametrize(
    ("history", "question", "rewritten"),
    [
        ([SALE], "When?", "When was Tarn Works acquired by Veldt?"),
        ([SALE, ("When?", ["2023"])], "Who founded it?", "Who founded Tarn Works?"),
        ([BIRTHPLACE], "and when", "When was Irene Rask born?"),
        ([("What did Caldrin buy?", ["Orvane"])], "Why?", "Why did Caldrin buy Orvane?"),
        ([FOUNDER], CHIEF[0], "Who is the chief executive of Lyric Bio?"),
        ([FOUNDER], "And its revenue?", "What is the revenue of Lyric Bio?"),
        ([FOUNDER, CHIEF], "And in 2020?", "Who was the chief executive of Lyric Bio in 2020?"),
        ([FOUNDER, CHIEF, ("And in 2020?", ["Bo"])], "2018?", "Who was the chief executive of Lyric Bio in 2018?"),
        ([FOUNDER], "What about Orla Glass?", "Who founded Orla Glass?"),
        ([("who founded lyric bio", ["Adaeze Obiora"])], "where is it based", "where is lyric bio based"),
        ([("WHEN WAS LYRIC BIO FOUNDED?", ["2001"])], "Who owns it?", "Who owns LYRIC BIO?"),
        ([FOUNDER], "How many nurses will lose their posts?", "How many nurses will lose their posts?"),
        ([FOUNDER], "When did the mill close its doors?", "When did the mill close its doors?"),
        ([FOUNDER], "harbour plan", "harbour plan"),
    ],
)
def test_a_fragment_keeps_the_subject_and_the_relation_and_a_new_question_is_left_alone(history, question, rewritten):
    assert in_full(question, history).question == rewritten


@pytest.mark.parametrize(
    ("history", "question", "names"),
    [
        ([("Whom did Piet Aarn hire?", ["Orla Venn"])], "Where was she born?", ["Piet Aarn", "Orla Venn"]),
        ([("What did Keld Works launch?", ["a steel barge"])], "How long is it?", ["Keld Works"]),
    ],
)
def test_an_unclear_subject_is_searched_for_and_never_guessed(history, question, names):
    assert in_full(question, history) == (question, names, False)


def test_a_conversation_through_the_gateway(client):
    client.add_text("a", "Adaeze Obiora founded Lyric Bio. Obiora was born in Lucca.")
    client.add_text("b", "Senna Voss founded Orla Glass. Voss was born in Namur.")
    for dangling in ("?", "Why?", "Which sources say that?"):
        assert "needs an earlier question" in client.ask(dangling).answer
    first = client.ask("who founded lyric bio")
    born = client.ask("where was she born", history=[first])
    assert born.values == ["Lucca"]
    [side] = client.ask("Says who?", history=[first, born]).sides
    assert (side.value, [witness.document_id for witness in side.witnesses]) == ("Lucca", ["a"])
