"""Deleting a collection, quotas and the audit log, through the client."""

import json
import time
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa

import cocite
import cocite_local
from cocite import errors
from cocite_gateway.store import collections
from cocite_knowledge.app import MIGRATIONS
from cocite_knowledge.store import tables
from cocite_runtime.database import Database
from cocite_runtime.errors import Unavailable

ADMIN_KEY = "an-admin-key-for-these-tests"
TEXT = "Adaeze Obiora founded Lyric Bio."
CLAIM = {"subject": "Brisa kettle", "predicate": "price", "object": "$35", "source": "shop"}


@pytest.fixture
def owner(storage):
    settings = {"require_keys": True, "admin_key": ADMIN_KEY, "search_vectors": False, "rerank_depth": 0}
    with cocite_local.Stack(**storage, **settings) as stack, cocite.Client(stack.target, api_key=ADMIN_KEY) as client:
        yield client.using(collection="ours")


@pytest.fixture
def tenant(owner):
    return owner.using(api_key=owner.create_key("tenant", "admin").secret)


def fill(client):
    client.put_aliases({"Lyric Bio": "Lyric"})
    client.add_triplets([CLAIM])
    client.add_text("founding", TEXT)


def test_a_deleted_collection_leaves_nothing_and_its_name_starts_afresh(owner, tenant, storage):
    fill(tenant)
    assert tenant.search("Lyric Bio").chunks
    assert [tenant.delete_collection("ours").existed for _ in range(2)] == [True, False]
    assert list(owner.collections()) == []
    with pytest.raises(errors.UnknownCollection):
        tenant.search("Lyric Bio")

    knowledge = Database(
        "knowledge", storage["database_url"] or f"sqlite:///{storage['data']}/knowledge.db", MIGRATIONS
    )
    with knowledge.read() as connection:
        held = {name for name, table in tables.metadata.tables.items() if connection.execute(sa.select(table)).first()}
    knowledge.close()
    assert held == {"knowledge_collections", "knowledge_sequences"}

    tenant.add_text("founding", "Tom Ek founded Lyric.")
    assert [chunk.text for chunk in tenant.search("Lyric Bio founded").chunks] == ["Tom Ek founded Lyric."]
    assert [(fact.subject, fact.object) for fact in tenant.facts()] == [("Tom Ek", "Lyric")]


def test_a_deletion_that_is_cut_short_hides_the_collection_and_can_be_repeated(owner, monkeypatch):
    def crash(*_):
        raise Unavailable("the database has gone")

    other = owner.using(collection="theirs")
    for client in (owner, other):
        fill(client)
    with monkeypatch.context() as patch, pytest.raises(errors.Unavailable):
        patch.setattr(collections, "end_deletion", crash)
        owner.delete_collection("ours")
    for call in (lambda: owner.search("Lyric"), lambda: owner.add_text("late", TEXT)):
        with pytest.raises(errors.FailedPrecondition, match="delete it again"):
            call()
    assert owner.delete_collection("ours").existed
    assert (list(owner.collections()), len(list(other.facts())), len(other.search("Lyric").chunks)) == (
        ["theirs"],
        2,
        1,
    )


def test_documents_that_are_still_on_their_way_do_not_outlive_a_deletion(owner):
    for number in range(30):
        owner.add_text(f"note-{number}", TEXT, wait=False)
    owner.delete_collection("ours")
    owner.add_text("other", "Herons nest beside lakes.")
    assert (list(owner.search("Lyric Bio").chunks), [source.id for source in owner.sources()]) == ([], ["other"])


def test_a_quota_refuses_growth_names_its_limit_and_outlives_the_collection(owner, tenant):
    owner.set_quota(documents=2)
    owner.set_quota(bytes=20)
    for name in "ab":
        tenant.add_text(name, "12345678", wait=False)
    with pytest.raises(errors.LimitExceeded, match="3 documents, past its quota of 2"):
        tenant.add_text("c", "1", wait=False)
    with pytest.raises(errors.LimitExceeded, match="21 bytes, past its quota of 20"):
        tenant.add_text("a", "1234567890123", wait=False)
    owner.set_quota(bytes=5)
    tenant.add_text("a", "1234", wait=False)
    assert (tenant.quota().documents, tenant.quota().bytes) == (2, 12)

    with pytest.raises(errors.PermissionDenied, match="server's administrator"):
        tenant.set_quota(documents=0)
    tenant.delete_collection("ours")
    assert tenant.quota().max_documents == 2


def test_imported_claims_and_documents_share_the_quota_of_bytes(owner, tenant, tmp_path):
    owner.set_quota(bytes=40)
    tenant.add_triplets([CLAIM | {"object": "€35"}])
    tenant.add_text("a", "12345678", wait=False)
    assert tenant.quota().bytes == len("shopBrisa kettleprice€35".encode()) + 8 == 34
    (fact,) = tenant.facts()

    for write in (
        lambda: tenant.add_text("b", "1234567"),
        lambda: tenant.add_triplets([CLAIM]),
        lambda: tenant.import_file(b"source,subject,predicate,object\nshop,Brisa kettle,colour,red\n"),
        lambda: tenant.verify(fact.id, "market"),
    ):
        with pytest.raises(errors.LimitExceeded, match="bytes, past its quota of 40"):
            write()
    tenant.add_triplets([CLAIM | {"object": "€35"}])  # It is there already.
    assert tenant.quota().bytes == 34

    tenant.export(tmp_path / "ours.zip")
    small = owner.using(collection="small")
    small.set_quota(bytes=33)
    with pytest.raises(errors.LimitExceeded, match="34 bytes, past its quota of 33"):
        small.restore(tmp_path / "ours.zip")


def test_a_restore_past_a_quota_loads_nothing(owner, tmp_path):
    fill(owner)
    owner.export(tmp_path / "ours.zip")
    small = owner.using(collection="small")
    small.put_aliases({"Orla Works": "Orla"})
    small.set_quota(bytes=5)

    with pytest.raises(errors.LimitExceeded, match="past its quota of 5"):
        small.restore(tmp_path / "ours.zip")

    assert list(small.sources()) == []


def test_a_collections_rate_is_shared_by_its_keys(owner, tenant):
    owner.put_aliases({"Lyric Bio": "Lyric"})
    owner.set_quota(calls_per_minute=1)
    second = tenant.using(api_key=tenant.create_key("second").secret)
    tenant.stats()
    with pytest.raises(errors.RateLimited, match="collection is past its limit of 1 calls"):
        second.stats()
    owner.stats()


def test_the_audit_log_says_who_did_what_and_holds_no_text(owner, tenant):
    reader = owner.create_key("reader").secret
    fill(tenant)
    tenant.search("Lyric")
    with pytest.raises(errors.PermissionDenied):
        owner.using(api_key=reader).remove("founding")
    tenant.delete_collection("ours")

    entries = list(tenant.audit())
    assert [(entry.key, entry.action, entry.outcome) for entry in entries] == [
        ("tenant", "PutAliases", "OK"),
        ("tenant", "AddTriplets", "OK"),
        ("tenant", "AddDocument", "OK"),
        ("reader", "RemoveDocuments", "PERMISSION_DENIED"),
        ("tenant", "DeleteCollection", "OK"),
    ]
    assert json.loads(entries[3].details) == {"ids": ["founding"]}
    assert abs(entries[0].time.seconds - time.time()) < 600
    assert list(tenant.audit(since=datetime.now(UTC) + timedelta(hours=1))) == []

    everything = list(owner.audit(whole_server=True))
    assert [json.loads(entry.details)["key"]["name"] for entry in everything[:2]] == ["tenant", "reader"]
    assert not any(private in str(everything) for private in ("Lyric", "kettle", reader))
    with pytest.raises(errors.PermissionDenied):
        list(tenant.audit(whole_server=True))
