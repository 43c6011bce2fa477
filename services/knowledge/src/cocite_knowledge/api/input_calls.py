"""Reading out everything that was put into a collection, documents aside, and putting it back."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import grpc
from more_itertools import chunked
from pydantic import ValidationError

from cocite.v1 import common_pb2, knowledge_pb2
from cocite_knowledge.api import input_lines as records
from cocite_knowledge.api.fields import id_of, name_of, statement_of, text_of, time_of
from cocite_knowledge.api.import_calls import checked_vocabulary, count_axioms
from cocite_knowledge.api.streams import opened
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.model.aliases import NameDecision
from cocite_knowledge.model.ids import source_id
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import Decision
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Scope, Store
from cocite_knowledge.store.decisions import restore_decisions
from cocite_knowledge.store.imports import ImportedRow, add_claims, spooled
from cocite_knowledge.store.inputs import imported_sources, inputs_of, restore_judgments
from cocite_knowledge.store.name_decisions import put_name_decisions
from cocite_knowledge.store.quota import keeping_within
from cocite_knowledge.store.rulebooks import put_rules
from cocite_knowledge.store.sources import SourceSettings, put_settings
from cocite_runtime import calls
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.settings import Limits

_CHARACTERS_IN_A_MESSAGE = 500_000
_SOURCES_IN_A_MESSAGE = 500


@dataclass(frozen=True)
class InputCalls:
    settings: KnowledgeSettings
    store: Store
    background: Background

    def DumpInputs(
        self, request: knowledge_pb2.DumpInputsRequest, context: grpc.ServicerContext
    ) -> Iterator[knowledge_pb2.DumpInputsResponse]:
        with self.store.read_or_empty(request.collection) as scope:
            yield knowledge_pb2.DumpInputsResponse()  # The snapshot is taken, which the gateway's writers wait for.
            for names in chunked(imported_sources(scope), _SOURCES_IN_A_MESSAGE):
                yield knowledge_pb2.DumpInputsResponse(imported_sources=names)
            message, size = knowledge_pb2.DumpInputsResponse(), 0
            for record in inputs_of(scope):
                message.records.append(line := json.dumps(record, ensure_ascii=False))
                if (size := size + len(line)) >= _CHARACTERS_IN_A_MESSAGE:
                    calls.checkpoint()
                    yield message
                    message, size = knowledge_pb2.DumpInputsResponse(), 0
            yield message

    def LoadInputs(
        self, requests: Iterator[knowledge_pb2.LoadInputsRequest], context: grpc.ServicerContext
    ) -> knowledge_pb2.LoadInputsResponse:
        first, messages = opened(requests)
        load = _Load(self.settings)
        rows = load.claims(line for message in messages for line in message.records)
        with (
            spooled(rows) as batches,
            self.store.write(first.collection, create=True) as scope,
            keeping_within(scope, first.quota.max_bytes, first.quota.document_bytes),
        ):
            load.write_all_but_claims(scope)
            add_claims(scope, batches, {})
        self.background.wake()
        return knowledge_pb2.LoadInputsResponse()


@dataclass
class _Load:
    limits: Limits
    texts: dict[str, str] = field(default_factory=dict)
    aliases: list[tuple[str, str]] = field(default_factory=list)
    names: list[NameDecision] = field(default_factory=list)
    settings: list[SourceSettings] = field(default_factory=list)
    decisions: dict[int, Decision] = field(default_factory=dict)
    judgments: list[dict[str, object]] = field(default_factory=list)

    def claims(self, lines: Iterable[str]) -> Iterator[ImportedRow]:
        """Passes the claims on, and keeps the other records."""
        for number, line in enumerate(lines, 1):
            try:
                if row := self._take(records.RECORDS.validate_json(line)):
                    yield row
            except ValidationError as error:
                problem = error.errors()[0]
                place = "".join(f"{part}: " for part in problem["loc"])
                raise InvalidArgument(f"record {number}: {place}{problem['msg']}") from None
            except InvalidArgument as error:
                raise type(error)(f"record {number}: {error}") from error

    def _take(self, record: records.Record) -> ImportedRow | None:
        limits = self.limits
        match record:
            case records.ClaimRecord():
                triplet = common_pb2.Triplet(
                    subject=record.subject,
                    predicate=record.predicate,
                    object=record.object,
                    time=record.time,
                    negated=record.denied,
                )
                source = name_of("source", record.source, limits)
                return ImportedRow(source, statement_of("", triplet, limits), record.confidence, record.row)
            case records.RulesRecord():
                (count_axioms if record.kind == "axioms" else checked_vocabulary)(record.text, limits)
                self.texts[record.kind] = record.text
            case records.AliasRecord():
                self.aliases.append((text_of("name", record.name, limits), text_of("alias", record.alias, limits)))
            case records.NamesRecord():
                name, other = text_of("name", record.name, limits), text_of("other", record.other, limits)
                self.names.append(NameDecision(name, other, record.joined, record.reasoning, record.decided_at))
            case records.SourceRecord():
                name = name_of("name", record.name, limits)
                origin, date = text_of("origin", record.origin, limits, required=False), time_of("date", record.date)
                self.settings.append(SourceSettings(source_id(name), name, origin, date, record.trust))
            case records.DecisionRecord():
                kept = frozenset(id_of("kept", text) for text in record.kept.split())
                self.decisions[record.conflict_id] = Decision(
                    record.strategy, kept, record.reasoning, record.decided_at
                )
            case records.JudgmentRecord():
                self.judgments.append(record.model_dump())
        return None

    def write_all_but_claims(self, scope: Scope) -> None:
        """Settings, decisions and judgments wait for their sources and facts, which may come later."""
        old = scope.rules
        vocabulary = self.texts.get("vocabulary") or old.vocabulary_text
        put_rules(
            scope, Rules(vocabulary, self.aliases or old.alias_pairs, self.texts.get("axioms") or old.axioms_text)
        )
        put_name_decisions(scope, [*old.name_decisions, *self.names])
        put_settings(scope, self.settings)
        restore_decisions(scope, self.decisions)
        restore_judgments(scope, self.judgments)
