import pytest

from cocite_gateway.asking.follow_ups import in_full

KILLER = ("Who killed Berengar?", ["Osmund"])
BIRTHPLACE = ("Where was Ines Roy born?", ["Lyon"])


@pytest.mark.parametrize(
    ("history", "question", "rewritten"),
    [
        ([KILLER], "And who killed him?", "Who killed Osmund?"),
        ([KILLER], "Who killed his son?", "Who killed Osmund's son?"),
        ([BIRTHPLACE], "When was she born?", "When was Ines Roy born?"),
        ([BIRTHPLACE], "Who hired her in 2020?", "Who hired Ines Roy in 2020?"),
        ([BIRTHPLACE], "What is her job?", "What is Ines Roy's job?"),
        ([("Who founded Lumen Bio?", ["Amara Okafor"])], "Where is it based?", "Where is Lumen Bio based?"),
        ([("What did Corvane buy?", ["Ostrel"])], "Who founded it?", "Who founded Ostrel?"),
        ([("What is the filing deadline?", ["180 days"])], "Who set it?", "Who set the filing deadline?"),
        ([("Who killed Berengar?", [])], "Where was he born?", "Where was Berengar born?"),
        ([KILLER, ("Where was he born?", ["York"])], "When did he die?", "When did Osmund die?"),
        ([KILLER], "When did Ines Roy sell her firm?", "When did Ines Roy sell her firm?"),
        ([BIRTHPLACE], "How long does it take to dock?", "How long does it take to dock?"),
        ([BIRTHPLACE], "Is it true that she left?", "Is it true that Ines Roy left?"),
        ([(f"What is the {'x' * 3000} doing here at this hour?", [])], "Who made it?", "Who made it?"),
        ([("Who killed Berengar?", ["x" * 5000])], "Who killed him?", "Who killed him?"),
        ([], "And who killed him?", "And who killed him?"),
    ],
)
def test_a_pronoun_becomes_the_last_answer_or_seed(history, question, rewritten):
    assert in_full(question, history) == rewritten
