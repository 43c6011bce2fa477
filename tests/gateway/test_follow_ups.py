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
