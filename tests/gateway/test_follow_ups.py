import pytest

from cocite_gateway.asking.follow_ups import in_full

KILLER = ("Who killed Baldwin?", ["Oswin"])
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
        ([], "And who killed him?", "And who killed him?"),
    ],
)
def test_a_pronoun_becomes_the_last_answer_or_seed(history, question, rewritten):
    assert in_full(question, history) == rewritten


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
    assert in_full(question, history) == rewritten
