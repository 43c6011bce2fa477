"""Facts from tables."""


def facts(client):
    return {(each.subject, each.object, each.time): each for each in client.facts()}


def test_a_row_of_a_named_thing_confirms_or_disputes_prose(client):
    client.add_text("report.txt", "Tern Line was founded in 1911. Auk Ferries was founded in 1950.")
    client.add_text("firms.csv", "Firm,Founded,Revenue 2023 (£m)\nTern Line,1911,4.5\nAuk Ferries,1952,\nTotal,,4.5")
    assert facts(client)["Tern Line", "1911", ""].origin_count == 2
    assert ("Tern Line", "£4.5 million", "2023") in facts(client)
    assert {each[:2] for each in facts(client)} == {
        *(("Tern Line", "1911"), ("Tern Line", "£4.5 million"), ("Auk Ferries", "1950"), ("Auk Ferries", "1952"))
    }
    assert len(list(client.conflicts())) == 1


def test_statements_logs_and_quarters_give_none(client):
    client.add_text("accounts.csv", ",2024,2023\nFares,5,4\nHarbour dues,2,1")
    client.add_text("log.csv", "Customer,Amount\nNorrby,7\nNorrby,12")
    client.add_text("quarters.csv", "Firm,Revenue Q1 2024\nTern Line,7\nAuk Ferries,12")
    assert facts(client) == {}


def test_a_date_in_a_cell_does_not_take_the_year_of_the_title(client):
    client.add_text("piers.csv", "Piers in 2024,,\nPier,Berths,Rebuilt\nEldby,4,2011-05-02\nNorrby,2,2016-08-30")
    assert {each[1:] for each in facts(client) if each[0] == "Eldby"} == {("4", "2024"), ("2011-05-02", "")}
