"""States that end, series, and lists that passages complete, through the gateway."""

import pytest


def fill(client, *documents):
    for number, (text, date) in enumerate(documents):
        client.add_text(f"d{number}", text, metadata={"date": date}, wait=number == len(documents) - 1)


@pytest.mark.parametrize(
    ("earlier", "later", "question", "values"),
    [
        ("The Keld lock is closed for repairs.", "The Keld lock reopened today.", "Is the Keld lock closed?", ["no"]),
        ("The Keld lock is closed for repairs.", "The Keld lock is very old.", "Is the Keld lock closed?", ["yes"]),
        (
            "Piet Aarn is the Lock Keeper.",
            "Lock Keeper Orla Venn rang the bell.",
            "Is Piet Aarn the Lock Keeper?",
            ["no"],
        ),
        (
            "Piet Aarn is the Lock Keeper.",
            "Orla Venn thanked the Lock Keeper.",
            "Is Piet Aarn the Lock Keeper?",
            ["yes"],
        ),
    ],
)
def test_a_yes_stands_until_a_later_source_ends_the_state(client, earlier, later, question, values):
    fill(client, (earlier, "2021-05-01"), (later, "2024-05-01"))
    assert client.ask(question).values == values


def test_each_bill_has_its_own_value_and_disputes_no_other(client):
    bill = "Keld Water\nBill number: {}\nBill date: {} 2024\nTotal payable: £{}\nWrite to us if the meter is wrong."
    fill(client, (bill.format(77, "9 May", 41), ""), (bill.format(93, "9 August", 58), ""))
    assert client.ask("What is the total payable on bill 77?").values == ["£41"]
    assert client.ask("What was the total payable in May 2024?").values == ["£41"]
    assert client.ask("What is the total payable on the latest Keld Water bill?").values == ["£58"]
    assert not client.ask("What is the total payable on bill 12?").values


def test_passages_complete_a_list_that_the_graph_began(client):
    more = "The other two founders of Keld Works, Anna Berg and Peter Vidal, retired last spring."
    fill(client, ("Orla Venn co-founded Keld Works in 1999.", ""), (more, ""))
    assert client.ask("Who founded Keld Works?").values == ["Orla Venn", "Anna Berg", "Peter Vidal"]


@pytest.mark.parametrize(("remark", "count"), [("The ice was thin that year.", 2), ("The crew went home.", 1)])
def test_reasons_are_a_dispute_only_if_they_exclude_each_other(client, remark, count):
    second = f"The ferry stopped because its engine broke. {remark}"
    fill(client, ("The ferry stopped because the ice was too thick.", ""), (second, ""))
    assert len(client.ask("Why did the ferry stop?").values) == count
