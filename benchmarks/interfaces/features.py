"""A generated collection, and each feature as every interface words it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.growing import reports as claims
from benchmarks.prose import ENGLISH, Prose
from benchmarks.surveying import reports
from cocite import Client
from tests.support.files import column, pdf

_PAGE = {"page_size": 1000}  # As the client asks.


@dataclass(frozen=True)
class Call:
    method: str
    route: str = ""
    """Its verb and path, if HTTP serves it."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    http_fields: Mapping[str, Any] | None = None
    """Where the route takes others."""
    content: bytes = b""


@dataclass(frozen=True)
class Feature:
    name: str
    calls: Sequence[Call]
    client: Callable[[], object]
    commands: Sequence[Sequence[str]] = ()
    tool: tuple[str, Mapping[str, Any]] | None = None


@dataclass(frozen=True)
class Desk:
    client: Client
    scratch: Path
    size: int
    """How many stories it has. Every other input grows with it."""

    def fill(self) -> None:
        client, prose = self.client, Prose()
        for name, text, metadata in reports(self.size):
            client.add_text(
                name, f"{text}\n\nThe Tarn ferry sailed on {len(text) % 28 + 1} May 2020.", metadata=metadata
            )
        rules = [f"Rule {n}: {prose.paragraph(1)[:-1]} costs £{{}}." for n in range(10 * self.size)]
        for name, fee in (("old", 5), ("new", 7)):
            text = "\n\n".join(rule.format(fee if n % 2 else 3) for n, rule in enumerate(rules))
            client.add_text(name, text, metadata=ENGLISH | {"title": "Rules", "date": f"201{fee}"})
        client.add_text("history", "Irene Rask founded Tarn Works in 1998. The kiln holds 40 pots.")
        client.add_file("sign.pdf", pdf(column(["The quay closes at dusk."] * self.size)))
        orders = (f"J-{n},{'Settled' if n % 3 else 'Late'},{n % 90}" for n in range(50 * self.size))
        client.add_text("jobs.csv", "\n".join(["Job,State,Amount", *orders]))
        client.import_file(self._claims(), name="claims.csv")

    def features(self) -> list[Feature]:
        return [*self._asking(), *self._surveying(), *self._inspecting(), *self._writing()]

    def _asking(self) -> list[Feature]:
        client, statement, evidence = self.client, "Irene Rask founded Tarn Works.", "Tarn Works was founded by Rask."
        draft, k = " ".join([statement] * min(self.size, 3)), min(5 * self.size, 50)
        (path := self.scratch / "draft.txt").write_text(draft)

        def ask(name: str, question: str) -> Feature:
            call = Call("Ask", "POST /chat", asked := {"question": question})
            return Feature(name, [call], lambda: client.ask(question), [["ask", question]], ("ask", asked))

        checked = {"claim": statement, "evidence": evidence}
        return [
            ask("ask, of facts", "Who founded Tarn Works?"),
            ask("ask, of passages", "How many pots does the kiln hold?"),
            ask("ask, of a table", "How many jobs are late?"),
            Feature(
                "corroborate",
                [Call("Corroborate", "POST /corroborate", stated := {"statement": statement})],
                lambda: client.corroborate(statement),
                [["corroborate", statement]],
                ("corroborate", stated),
            ),
            Feature(
                "corroborate a draft",
                [Call("CorroborateDraft", "POST /corroborate/draft", {"draft": draft})],
                lambda: list(client.corroborate_draft(draft)),
                [["corroborate", "--file", str(path)]],
            ),
            Feature(
                "search",
                [Call("Search", "GET /search", sought := {"query": "fire", "k": k})],
                lambda: client.search("fire", k=k),
                [["search", "fire", "--k", str(k)]],
                ("search", sought),
            ),
            Feature(
                "check",
                [Call("CheckCitations", fields={"claims": [checked]})],
                lambda: client.check(statement, evidence),
                [["check", statement, evidence]],
                ("check_claim", checked),
            ),
        ]

    def _surveying(self) -> list[Feature]:
        client, question, some = self.client, "How many workers were injured?", "document_id:0-Courier"

        def survey(name: str, call: Call, tool: Mapping[str, Any], *words: str) -> Feature:
            listing = getattr(client, name)
            return Feature(
                name, [call], lambda: list(listing(*words)), [[name, *words]], (name, {**tool, "limit": 1000})
            )

        topic, words, pair = {"topic": "Tarn ferry"}, {"words": "workers"}, {"old": "old", "new": "new"}
        ids = {f"{age}_document_id": name for age, name in pair.items()}
        return [
            survey("disputes", Call("ListDisputes", "GET /disputes", {"topic": "fire"}), {"topic": "fire"}, "fire"),
            survey("changes", Call("ListChanges", "GET /changes", ids | _PAGE), pair, "old", "new"),
            survey("timeline", Call("ListTimeline", "GET /timeline", topic), topic, topic["topic"]),
            survey("mentions", Call("ListMentions", "GET /mentions", words | _PAGE), words, words["words"]),
            Feature(
                "grid",
                [Call("FillGrid", "GET /grid", cells := {"questions": [question], "filter": some})],
                lambda: list(client.grid(question, filter=some)),
                [["grid", question, "--filter", some]],
                ("grid", cells),
            ),
        ]

    def _inspecting(self) -> list[Feature]:
        client, fact = self.client, next(self.client.facts(subject="Yard 0")).id
        triplet = {"subject": "Irene Rask", "predicate": "founded", "object": "Tarn Works"}

        def listing(name: str, method: str, page_size: int = 1000) -> Feature:
            call = Call(method, f"GET /{name}", {"page_size": page_size})
            return Feature(name, [call], lambda: list(getattr(client, name)()), [[name]])

        return [
            Feature(
                "facts",
                [Call("ListFacts", "GET /facts", _PAGE)],
                lambda: list(client.facts()),
                [["facts"]],
                ("list_facts", {"limit": 1000}),
            ),
            listing("conflicts", "ListConflicts", 100),
            listing("documents", "ListDocuments"),
            listing("sources", "ListSources"),
            Feature("stats", [Call("GetVerificationStats", "GET /stats")], client.stats, [["stats"]]),
            Feature(
                "explain",
                [Call("ExplainFact", f"GET /facts/{fact}", {"fact_id": fact}, {})],
                lambda: client.explain(fact),
                [["explain", fact]],
            ),
            Feature(
                "similar",
                [Call("FindSimilarTriplets", fields={"triplet": triplet})],
                lambda: client.similar(triplet),
                [["similar", *triplet.values()]],
            ),
            Feature(
                "a document's text",
                [Call("ListChunks", "GET /chunks", {"document_id": "new"} | _PAGE)],
                lambda: list(client.chunks("new")),
            ),
            Feature(
                "a PDF's page",
                [Call("GetDocumentPage", "GET /page", {"document_id": "sign.pdf", "page": 1})],
                lambda: client.page("sign.pdf", 1),
            ),
        ]

    def _writing(self) -> list[Feature]:
        client, settle = self.client, Call("Settle", "GET /progress", {"wait_seconds": 30})
        (note := self.scratch / "note.txt").write_text(
            "The tide was high, and the boats stayed in.\n\n" * 5 * self.size
        )
        (table := self.scratch / "claims.csv").write_bytes(self._claims())
        archive, names = self.scratch / "archive", {"name": "Yard 1", "other": "Yard 2"}
        return [
            Feature(
                "add and remove",
                [
                    Call("AddDocument", "PUT /documents/note.txt", {"document_id": "note.txt"}, {}, note.read_bytes()),
                    settle,
                    Call("RemoveDocuments", "DELETE /documents/note.txt", {"ids": ["note.txt"]}, {}),
                    settle,
                ],
                lambda: client.remove(*client.add(note)),
                [["add", str(note)], ["remove", "note.txt"]],
            ),
            Feature(
                "import",
                [
                    Call(
                        "ImportFile",
                        "PUT /imports/claims",
                        {"kind": "FILE_KIND_CLAIMS", "file_name": table.name},
                        {"file_name": table.name},
                        table.read_bytes(),
                    ),
                    settle,
                ],
                lambda: client.import_file(table),
                [["import", str(table)]],
            ),
            Feature(
                "join and undo",
                [
                    Call("DecideNames", "POST /names", names | {"join": True}, names | {"joined": True}),
                    settle,
                    Call("DecideNames", "DELETE /names", names | {"undo": True}, names),
                    settle,
                ],
                lambda: (client.join_names(**names), client.wait(), client.undo_names(**names), client.wait()),
                [["join", *names.values()], ["join", "--undo", *names.values()]],
            ),
            Feature(
                "export",
                [Call("ExportCollection")],
                lambda: client.export(archive),
                [["export", "--force", str(archive)]],
            ),
        ]

    def _claims(self) -> bytes:
        rows = (",".join(row[:4]) for row in claims(100 * self.size))
        return "\n".join(["source,subject,predicate,object", *rows]).encode()
