"""A date or an origin that a user sets holds for search as it does for facts."""

import cocite

TEXT = "To descale the pump, flush it with citric acid."


def found(client, **options):
    client.wait()
    return [(chunk.metadata.date, chunk.metadata.origin) for chunk in client.search("descale", **options).chunks]


def test_search_follows_a_setting_until_it_is_cleared(client):
    client.add_text("manual.txt", TEXT, metadata={"date": "2024-05-01"})
    client.wait()
    client.update_source("manual.txt", date="2019", origin="maker")
    assert found(client, filter="origin:maker") == [("2019", "maker")]
    assert client.ask("What should the pump be flushed with?", as_of="2020").values[0] == "citric acid"
    client.add_text("manual.txt", f"{TEXT} Rinse it well.", metadata={"date": "2025-01-01"})
    assert found(client) == [("2019", "maker")]
    client.update_source("manual.txt", date="", origin="")
    assert found(client) == [("2025-01-01", "")]


def test_a_restored_collection_is_searched_with_its_settings(client, stack, tmp_path):
    client.add_text("manual.txt", TEXT)
    client.wait()
    client.update_source("manual.txt", date="2019")
    client.export(tmp_path / "saved.zip")
    with cocite.Client(stack.target, collection="restored-with-settings") as restored:
        restored.restore(tmp_path / "saved.zip")
        assert found(restored) == [("2019", "")]


def test_a_new_edition_warns_that_a_set_date_stays_until_that_is_changed(client):
    def warning():
        client.wait()
        return next(iter(client.documents())).warning

    client.add_text("manual.txt", TEXT)
    client.update_source("manual.txt", date="2018")
    assert warning() == ""
    client.add_text("manual.txt", f"{TEXT} Rinse it twice.", metadata={"date": "2025-02"})
    assert warning().startswith("its date stays 2018, as was set by hand, though this version is dated 2025-02")
    client.update_source("manual.txt", date="")
    assert (warning(), found(client)) == ("", [("2025-02", "")])
