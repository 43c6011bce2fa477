import time

import pytest
from google.auth.credentials import AnonymousCredentials
from google.oauth2.credentials import Credentials as UserLogin
from grpc import StatusCode
from pydantic import ValidationError

from cocite_runtime.errors import DeadlineExceeded, FailedPrecondition, InvalidArgument, Unavailable
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_synthesis.search.vertex import exporting
from cocite_synthesis.search.vertex.client import VertexClient, host_for, with_quota_project
from cocite_text.documents import Anchor
from tests.support.retrieval import WORDS_ONLY, document, found, settle
from tests.support.vertex_search import BRANCH, VertexSearchServer

TALK = document(
    "talks/weir (final).vtt",
    ("The weir holds.", Anchor(start_sec=0.0, end_sec=30.5)),
    ("The mill turns.", Anchor(start_sec=30.5)),
    document_type="youtube",
    speaker='Irene "The Dam" Varga \\',
    date="2023-05",
    tags=("water",),
    extra={"desk": "north"},
)
NOTE = document("note", ("The weir leaks.", Anchor(page=5)), document_type="pdf", date="2024-01-02")


@pytest.fixture
def store():
    with VertexSearchServer() as server:
        yield server


@pytest.fixture
def vertex(store, start):
    return start(**store.settings)


@pytest.fixture
def external(store, start):
    return start(discovery_external_collection="c", **store.settings, **WORDS_ONLY)


def filled(retrieval, *documents):
    retrieval.put("c", documents)
    settle(retrieval)
    return retrieval


def test_both_tiers_come_back_with_their_anchors_and_metadata(vertex):
    results = filled(vertex, TALK, NOTE).search("c", "weir holds", k=1)
    (chunk,) = results.chunks
    assert (chunk.document_id, chunk.anchor, chunk.metadata) == (TALK.document_id, Anchor(0.0, 30.5), TALK.metadata)
    assert [summary.document_id for summary in results.summaries] == [TALK.document_id, "note"]
    assert vertex.search("c", "nothing").total == vertex.search("other", "weir").total == 0


def test_filters_are_translated_and_a_value_never_becomes_syntax(vertex, store):
    filled(vertex, TALK, NOTE)
    for written, expected in {
        "document_type:youtube": [TALK],
        r'speaker:"Irene \"The Dam\" Varga \\" tag:water': [TALK],
        "desk:north AND NOT (type:pdf OR id:note)": [TALK],
        "date>2023": [NOTE],
        "date:..2023-05": [TALK],
        r'author:"x\") OR type: ANY(\"chunk"': [],
    }.items():
        assert found(vertex, "weir", filter=written) == [each.document_id for each in expected]
    assert 'document_type: ANY("youtube")' in store.received("Search")[0].filter


def test_a_long_document_is_imported_in_hundreds_and_read_in_pages(vertex, store):
    filled(vertex, document("long", *(f"weir {n}" for n in range(250))))
    assert [len(request.inline_source.documents) for request in store.received("ImportDocuments")] == [100, 100, 51]
    store.largest_page = 40
    assert len({chunk.text for chunk in vertex.search("c", "weir", k=100).chunks}) == 100
    assert len(store.received("Search")) == 1 + 3  # Summaries, then no more pages than k needs.


def test_replacing_and_removing_leave_nothing_in_the_store(vertex, store):
    filled(vertex, TALK)
    filled(vertex, document(TALK.document_id, "The gate opened.", sequence=2))
    assert [data["text"] for data in store.entries.values()] == ["The gate opened."] * 2
    vertex.remove("c", {TALK.document_id: 3, "never-added": 1})
    settle(vertex)
    assert store.entries == {}


def test_what_a_lagging_index_still_holds_is_never_shown(vertex, store):
    filled(vertex, TALK, NOTE)
    store.frozen = dict(store.entries)
    vertex.remove("c", {"note": 2})
    vertex.put("c", [document(TALK.document_id, "The gate opened.", sequence=2)])
    assert vertex.search("c", "weir").total == 0


def test_a_document_that_changes_during_its_import_is_imported_again(vertex, store):
    def replace_once(_data):
        store.refuses = lambda data: False
        vertex.put("c", [document(TALK.document_id, "The gate opened.", sequence=2)])

    store.refuses = replace_once
    filled(vertex, TALK)
    assert [data["text"] for data in store.entries.values()] == ["The gate opened."] * 2


def test_documents_added_before_the_switch_are_exported(store, start):
    start(**WORDS_ONLY).put("c", [NOTE])
    settle(vertex := start(**store.settings))
    assert found(vertex, "weir") == ["note"]


def test_refused_documents_are_named_and_starve_no_other(vertex, store):
    store.refuses = lambda data: data["source_id"].startswith("bad")
    filled(vertex, *(document(f"bad-{n}", "The weir fell.") for n in range(50)), TALK)
    assert found(vertex, "weir") == [TALK.document_id]
    assert len(store.received("ImportDocuments")) <= 53
    first, *_, last = vertex.problems("c")
    assert first.startswith("bad-0 is not in the store yet") and first.endswith("check the store's schema")
    assert (last.startswith("40 more"), vertex.problems("other")) == (True, [])


def test_a_refused_document_is_sent_again_when_it_changes_or_has_rested(vertex, store, monkeypatch):
    store.refuses = lambda data: "leaks" in data["text"]
    filled(vertex, NOTE)
    filled(vertex, document("note", "The weir is mended.", sequence=2))
    assert (found(vertex, "weir"), vertex.problems("c")) == (["note"], [])

    monkeypatch.setattr(exporting, "REST_SECONDS", 0)
    store.operation_errors = [StatusCode.INVALID_ARGUMENT]
    vertex.put("c", [TALK])
    while not found(vertex, "mill") or vertex.problems("c"):
        time.sleep(0.02)


def test_a_fault_inside_an_import_is_tried_again_and_not_blamed_on_the_schema(vertex, store):
    store.operation_errors = [StatusCode.INTERNAL] * 5
    filled(vertex, NOTE)
    assert vertex.problems("c") == [
        "note is not in the store yet: an import failed inside Vertex AI Search (a scripted fault)"
    ]
    assert found(filled(vertex, TALK), "weir") == [TALK.document_id]


def test_a_stalled_import_is_named_and_starves_no_other(store, start):
    store.stalls = lambda data: data["source_id"] == "note"
    patient = start(**store.settings, discovery_import_seconds=3, discovery_timeout_seconds=1)
    patient.put("c", [NOTE])
    while not store.received("GetOperation"):
        patient.settle("c", 0.05)
    patient.put("other", [TALK])
    settle(patient, "other")
    assert found(patient, "weir", "other") == [TALK.document_id]
    while not (problems := patient.problems("c")):
        time.sleep(0.02)
    assert "has been importing for" in problems[0]
    settle(patient)
    assert "did not finish an import within 3 s" in patient.problems("c")[0]


def test_the_sdk_adds_no_retries_of_its_own_to_an_import(store):
    store.fail("ImportDocuments", *[StatusCode.UNAVAILABLE] * 12, None)
    client = VertexClient(RetrievalSettings(discovery_timeout_seconds=0.3, **store.settings))
    with pytest.raises((Unavailable, DeadlineExceeded)):
        client.put([("a", {"text": "A weir."})], print)
    client.close()


def test_a_persons_login_is_given_a_quota_project_unless_it_has_one():
    assert with_quota_project(UserLogin(None), "p").quota_project_id == "p"
    assert with_quota_project(UserLogin(None, quota_project_id="own"), "p").quota_project_id == "own"
    assert with_quota_project(AnonymousCredentials(), "p").quota_project_id is None


def test_a_page_of_results_may_be_larger_than_grpcs_default(external, store):
    store.entries = {str(n): {"text": f"weir {'x' * 900_000}"} for n in range(6)}
    assert len(found(external, "weir")) == 6


def test_429_and_503_are_retried(vertex, store):
    for method in ("ImportDocuments", "GetOperation", "Search"):
        store.fail(method, StatusCode.RESOURCE_EXHAUSTED, StatusCode.UNAVAILABLE, None)
    assert found(filled(vertex, NOTE), "weir") == ["note"]
    assert len(store.received("ImportDocuments")) == 3


@pytest.mark.parametrize(
    ("fault", "error", "advice"),
    [
        (StatusCode.RESOURCE_EXHAUSTED, (Unavailable, DeadlineExceeded), "over its quota|did not answer"),
        ("stall", DeadlineExceeded, r"within 0\.5 s"),
        (StatusCode.PERMISSION_DENIED, FailedPrecondition, r"roles/discoveryengine\.viewer"),
        ((StatusCode.PERMISSION_DENIED, "The API requires a quota project"), FailedPrecondition, "_QUOTA_PROJECT"),
        ((StatusCode.PERMISSION_DENIED, "It has not been used or it is disabled"), FailedPrecondition, "enable disc"),
        (StatusCode.NOT_FOUND, FailedPrecondition, "COCITE_DISCOVERY_SERVING_CONFIG"),
    ],
)
def test_a_lasting_fault_says_what_to_do(store, start, fault, error, advice):
    store.fail("Search", fault)
    with pytest.raises(error, match=advice):
        start(discovery_timeout_seconds=0.5, **store.settings).search("c", "weir")


def test_the_check_tries_the_store_and_its_indexable_fields(vertex, store):
    assert vertex.check().startswith("Vertex AI Search at projects/")
    store.indexable.remove("origin")
    with pytest.raises(InvalidArgument, match=r"origin.*must be indexable"):
        vertex.check()
    store.fail("ListDocuments", StatusCode.PERMISSION_DENIED)
    with pytest.raises(FailedPrecondition, match=r"roles/discoveryengine\.editor"):
        vertex.check()


def test_a_store_that_others_fill_is_read_as_one_collection(external, store):
    store.entries = {
        "summary_1": {"text": "About a weir.", "title": "Weirs"},
        "a": {"text": "The weir holds.", "source_uri": "gs://files/a.pdf", "page": 5, "document_type": "pdf"},
        "b": {"text": "The weir leaks.", "source_id": "talk", "start_sec": 753, "end_sec": 788},
    }
    results = external.search("c", "weir")
    assert [summary.metadata.title for summary in results.summaries] == ["Weirs"]
    anchors = {chunk.document_id: chunk.anchor for chunk in results.chunks}
    assert anchors == {"gs://files/a.pdf": Anchor(page=5), "talk": Anchor(753, 788)}
    assert found(external, "weir", filter="document_type:pdf") == ["gs://files/a.pdf"]
    with pytest.raises(FailedPrecondition, match="others fill"):
        external.put("c", [NOTE])
    external.put("mine", [NOTE])
    assert (found(external, "weir", "mine"), len(store.entries)) == (["note"], 3)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("type:slides", "a"),
        ("courseCode:W1", "a"),
        ('courseCode: ANY("W1", "W2")', "ab"),
        ("about.river:Ems", "b"),
        ("page>=3 AND NOT type:slides", "b"),
        ('(page <= 2 OR courseCode: ANY("W2")) date>=2024', "b"),
        ("id:a", "a"),
    ],
)
def test_a_filter_on_a_store_that_others_fill_keeps_its_names_and_may_be_googles(external, store, written, expected):
    store.indexable |= {"courseCode", "about.river", "page"}
    store.entries = {
        "a": {"source_id": "a", "type": "slides", "courseCode": "W1", "page": 1},
        "b": {"source_id": "b", "courseCode": "W2", "page": 3, "about": {"river": "Ems"}, "date": "2024-05-01"},
        "c": {"source_id": "c"},
    }
    for data in store.entries.values():
        data["text"] = "The weir holds."
    assert found(external, "weir", filter=written) == list(expected)


def test_googles_terms_are_refused_elsewhere(external):
    with pytest.raises(InvalidArgument, match="only date takes a range"):
        external.search("mine", "weir", filter="page>=3")


def test_results_without_struct_data(external, store):
    segments = {"link": "gs://files/a.pdf", "extractive_segments": [{"content": "A segment.", "pageNumber": "2"}]}
    chunk = {"name": f"{BRANCH}/documents/b/chunks/c1", "content": "A chunk.", "page_span": {"page_start": 3}}
    bare = {"id": "c", "document": {"id": "c"}}
    store.canned = [bare, {"id": "a", "document": {"derived_struct_data": segments}}, {"chunk": chunk}]
    results = external.search("c", "weir")
    assert results.degraded["search results"].startswith("1 of them have no text")
    chunks = results.chunks
    assert [(each.document_id, each.text, each.anchor.page) for each in chunks] == [
        ("gs://files/a.pdf", "A segment.", 2),
        ("b", "A chunk.", 3),
    ]
    store.canned = [bare]
    with pytest.raises(FailedPrecondition, match="retrievable"):
        external.search("c", "weir")


@pytest.mark.parametrize("mode", ["segments", "chunks"])
def test_parts_of_files_are_asked_for_by_a_setting(store, start, mode):
    start(discovery_external_collection="c", discovery_results=mode, **store.settings).search("c", "weir")
    asked = store.received("Search")[0].content_search_spec
    assert (asked.HasField("extractive_content_spec"), asked.search_result_mode == asked.CHUNKS) == (
        mode == "segments",
        mode == "chunks",
    )


def test_settings(monkeypatch):
    with pytest.raises(ValidationError, match="needs COCITE_DISCOVERY_SERVING_CONFIG"):
        RetrievalSettings(search_backend="vertex")
    parent = "projects/p/locations/eu/collections/default_collection"
    monkeypatch.setenv("DISCOVERY_SERVING_CONFIG", f"{parent}/engines/app/servingConfigs/default_search")
    with pytest.raises(ValidationError, match="COCITE_DISCOVERY_DATA_STORE"):
        RetrievalSettings(search_backend="vertex")
    settings = RetrievalSettings(search_backend="vertex", discovery_data_store="notes")
    assert settings.discovery_branch == f"{parent}/dataStores/notes/branches/default_branch"
    assert host_for(settings.discovery_location) == "eu-discoveryengine.googleapis.com"
    assert host_for("global") == "discoveryengine.googleapis.com"
