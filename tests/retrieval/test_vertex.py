import pytest
from grpc import StatusCode
from pydantic import ValidationError

from cocite_runtime.errors import DeadlineExceeded, FailedPrecondition, InvalidArgument, Unavailable
from cocite_synthesis.model.records import Anchor
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_synthesis.search.vertex.client import host_for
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


def test_a_refused_document_is_named_and_holds_back_no_other(vertex, store):
    store.refuses = lambda data: data["source_id"] == "note"
    with pytest.raises(FailedPrecondition, match=r"^note: .*refused an import"):
        filled(vertex, NOTE, TALK)
    assert (found(vertex, "weir"), vertex.pending("c")) == ([TALK.document_id], 1)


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
    assert found(external, "weir", filter="type:pdf") == ["gs://files/a.pdf"]
    with pytest.raises(FailedPrecondition, match="others fill"):
        external.put("c", [NOTE])
    external.put("mine", [NOTE])
    assert (found(external, "weir", "mine"), len(store.entries)) == (["note"], 3)


def test_results_without_struct_data(external, store):
    segments = {"link": "gs://files/a.pdf", "extractive_segments": [{"content": "A segment.", "pageNumber": "2"}]}
    chunk = {"name": f"{BRANCH}/documents/b/chunks/c1", "content": "A chunk.", "page_span": {"page_start": 3}}
    bare = {"id": "c", "document": {"id": "c"}}
    store.canned = [bare, {"id": "a", "document": {"derived_struct_data": segments}}, {"chunk": chunk}]
    chunks = external.search("c", "weir").chunks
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
