"""What users stored with a release opens whole."""

import json
import lzma
import os
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

import cocite
import cocite_local
from cocite import errors
from cocite_gateway.readers.model import READERS_VERSION
from tests.conftest import POSTGRES
from tests.released.make_data import ADMIN_KEY, shown

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/shown.json"))
OTHER_FIRMS = ("Halden Ltd", "Veltra Ltd")  # 0.1.0 took them for Halden AG and Veltra AG, and overruled them.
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


def unpack(release, form, data, request):
    """Gives the settings that lead to the data."""
    if form == "folder":
        with tarfile.open(release / "folder.tar.xz") as packed:
            packed.extractall(data.parent, filter="data")
    if form != "dump":
        return {}
    url = request.getfixturevalue("postgres_url")
    psql = Path(os.environ["COCITE_TEST_CLUSTER_BIN"], "psql")
    dump = lzma.decompress((release / "dump.sql.xz").read_bytes())
    subprocess.run([psql, "--quiet", "--set=ON_ERROR_STOP=1", url], input=dump, check=True, capture_output=True)
    return {"database_url": url}


def assert_same_contents(then, now):
    for name, fields in (("documents", ("version", "state", "size_bytes")), ("sources", ("origin", "date", "trust"))):
        before, after = ({item["id"]: list(map(item.get, fields)) for item in each[name]} for each in (then, now))
        assert after == before
    for before, after in zip(then["documents"], now["documents"], strict=True):
        assert before["metadata"].items() <= after["metadata"].items()

    # A later extractor may find more, but each fact keeps its standing.
    standing = {stated(fact): (fact["tier"], fact["status"], fact["origin_count"]) for fact in now["facts"]}
    for fact in then["facts"]:
        status = "FACT_STATUS_ACCEPTED" if fact["subject"] in OTHER_FIRMS else fact["status"]
        assert standing[stated(fact)] == (fact["tier"], status, fact["origin_count"]), stated(fact)
    assert decisions(now["conflicts"]) == decisions(then["conflicts"])


def assert_same_behaviour(client):
    assert list(client.ask("Who founded the Works?").values) == ["Irene Rask"]  # by an alias
    assert list(client.ask("When was Tarn Works founded?").values) == ["1996"]  # by a person's decision
    assert not client.judge(("Urn", "price", "900")).passes  # by an axiom
    assert client.detect_conflicts(("Tarn Works", "depot", "Hull"))  # by the vocabulary
    for query, document in (("kilns fired", "history.txt"), ("Glasuren", "ofen.txt"), ("horno", "horno.txt")):
        assert client.search(query, k=1).chunks[0].document_id == document


def assert_same_tables_and_mail(client):
    assert list(client.ask("How many pieces were fired in the Raku kiln?").values) == ["35"]
    [row] = client.search("teapot", k=1).chunks
    assert (row.document_id, list(row.table.columns)) == ("prices.md", ["Item", "Price ($)"])
    [terms] = client.search("pallets returned", k=1).chunks
    assert (terms.document_id, terms.anchor.attachment, terms.metadata.date) == ("order.eml", "terms.txt", "2021-05-04")


def assert_same_quota_and_audit_log(then, now):
    limits = ("max_documents", "max_bytes", "calls_per_minute")
    assert [now["quota"][0][name] for name in limits] == [then["quota"][0][name] for name in limits]

    def deeds(entries):
        # Only the folder was exported.
        return [(e["key"], e["action"], e["outcome"]) for e in entries if e["action"] != "ExportCollection"]

    assert deeds(now["audit"]) == deeds(then["audit"])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_stored_data_opens_whole(release, form, tmp_path, request):
    then = json.loads((release / "shown.json").read_text())
    settings = unpack(release, form, tmp_path / "data", request)
    with (
        cocite_local.Stack(tmp_path / "data", require_keys=True, admin_key=ADMIN_KEY, **settings) as stack,
        cocite.Client(stack.target, api_key=ADMIN_KEY) as client,
    ):
        if form == "archive":
            client.restore(release / "archive.cocite")
        assert not client.wait().problems
        assert_same_contents(then, shown(client))
        assert_same_behaviour(client)
        if "order.eml" in {document["id"] for document in then["documents"]}:
            assert_same_tables_and_mail(client)

        if form != "archive":  # An archive holds no keys, quota or audit log.
            if "quota" in then:
                assert_same_quota_and_audit_log(then, shown(client))
            with cocite.Client(stack.target, api_key=then["secrets"][form]) as reader:
                assert len(list(reader.documents())) == len(then["documents"])
                with pytest.raises(errors.PermissionDenied):
                    reader.remove("history.txt")


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_stored_files_are_read_again(release, tmp_path, request):
    unpack(release, "folder", data := tmp_path / "data", request)
    with cocite_local.Stack(data) as stack, cocite.Client(stack.target) as client:
        for name in client.collections():
            client.using(collection=name).wait()
    with closing(sqlite3.connect(data / "gateway.db")) as database:
        read = database.execute("select distinct readers_version, due_at from documents where not is_records")
        assert read.fetchall() == [(READERS_VERSION, None)]
