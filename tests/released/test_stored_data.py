"""What users stored with a release opens whole."""

import json
import lzma
import os
import subprocess
import tarfile
from pathlib import Path

import pytest

import cocite
import cocite_local
from cocite import errors
from tests.conftest import POSTGRES
from tests.released.make_data import shown

RELEASE = Path(__file__).with_name("5cabbec")
SHOWN = json.loads((RELEASE / "shown.json").read_text())
OTHER_FIRMS = ("Halden Ltd", "Veltra Ltd")  # The release took them for Halden AG and Veltra AG, and overruled them.
ADMIN_KEY = "an-admin-key-for-these-tests"
FORMS = ["folder", "archive", *([pytest.param("dump", marks=pytest.mark.postgres)] if POSTGRES else [])]


def stated(fact):
    return fact["subject"], fact["predicate"], fact["object"]


def decisions(conflicts):
    """For each reason that a person gave, the state of the conflict and the facts that they kept."""
    return {
        conflict["resolution"]["reasoning"]: (
            conflict["state"],
            {stated(fact["triplet"]) for fact in conflict["facts"] if fact["status"] == "FACT_STATUS_ACCEPTED"},
        )
        for conflict in conflicts
        if conflict["resolution"].get("by_person")
    }


def unpack(form, data, request):
    """Gives the settings that lead to the data."""
    if form == "folder":
        with tarfile.open(RELEASE / "folder.tar.xz") as packed:
            packed.extractall(data.parent, filter="data")
    if form != "dump":
        return {}
    url = request.getfixturevalue("postgres_url")
    psql = Path(os.environ["COCITE_TEST_CLUSTER_BIN"], "psql")
    dump = lzma.decompress((RELEASE / "dump.sql.xz").read_bytes())
    subprocess.run([psql, "--quiet", "--set=ON_ERROR_STOP=1", url], input=dump, check=True, capture_output=True)
    return {"database_url": url}


def assert_same_contents(now):
    for name, fields in (("documents", ("version", "state", "size_bytes")), ("sources", ("origin", "date", "trust"))):
        before, after = ({item["id"]: list(map(item.get, fields)) for item in each[name]} for each in (SHOWN, now))
        assert after == before
    for before, after in zip(SHOWN["documents"], now["documents"], strict=True):
        assert before["metadata"].items() <= after["metadata"].items()

    # A later extractor may find more, but each fact keeps its standing.
    standing = {stated(fact): (fact["tier"], fact["status"], fact["origin_count"]) for fact in now["facts"]}
    for fact in SHOWN["facts"]:
        status = "FACT_STATUS_ACCEPTED" if fact["subject"] in OTHER_FIRMS else fact["status"]
        assert standing[stated(fact)] == (fact["tier"], status, fact["origin_count"]), stated(fact)
    assert decisions(now["conflicts"]) == decisions(SHOWN["conflicts"])


def assert_same_behaviour(client):
    assert list(client.ask("Who founded the Works?").values) == ["Irene Rask"]  # by an alias
    assert list(client.ask("When was Tarn Works founded?").values) == ["1996"]  # by a person's decision
    assert not client.judge(("Urn", "price", "900")).passes  # by an axiom
    assert client.detect_conflicts(("Tarn Works", "depot", "Hull"))  # by the vocabulary
    for query, document in (("kilns fired", "history.txt"), ("Glasuren", "ofen.txt"), ("horno", "horno.txt")):
        assert client.search(query, k=1).chunks[0].document_id == document


@pytest.mark.parametrize("form", FORMS)
def test_stored_data_opens_whole(form, tmp_path, request):
    settings = unpack(form, tmp_path / "data", request)
    with (
        cocite_local.Stack(tmp_path / "data", require_keys=True, admin_key=ADMIN_KEY, **settings) as stack,
        cocite.Client(stack.target, api_key=ADMIN_KEY) as client,
    ):
        if form == "archive":
            client.restore(RELEASE / "archive.cocite")
        assert not client.wait().problems
        assert_same_contents(shown(client))
        assert_same_behaviour(client)

        if form != "archive":  # An archive holds no keys.
            with cocite.Client(stack.target, api_key=SHOWN["secrets"][form]) as reader:
                assert len(list(reader.documents())) == len(SHOWN["documents"])
                with pytest.raises(errors.PermissionDenied):
                    reader.remove("history.txt")
