"""Importing claims, and replacing the aliases, vocabulary and axioms."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

import grpc

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.fields import fraction_of, name_of, statement_of, storable, text_of
from cocite_knowledge.api.streams import opened
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.judging import parse_axioms
from cocite_knowledge.model.keys import Rules
from cocite_knowledge.model.records import DEFAULT_CONFIDENCE
from cocite_knowledge.model.vocabulary import Vocabulary, general_vocabulary, parse_vocabulary
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.imports import ImportedRow, add_claims, spooled
from cocite_knowledge.store.quota import imported_bytes, keeping_within
from cocite_knowledge.store.rulebooks import put_rules
from cocite_runtime.errors import InvalidArgument
from cocite_runtime.settings import Limits


@dataclass
class Intake:
    """Checks the claims of one import as they arrive."""

    limits: Limits
    count: int = 0
    origins: dict[str, str] = field(default_factory=dict)

    def rows(self, claims: Iterable[knowledge_pb2.ImportedClaim]) -> Iterator[ImportedRow]:
        for claim in claims:
            self.count += 1
            try:
                yield self._row(claim)
            except InvalidArgument as error:
                place = f"line {claim.row}" if claim.row > 0 else f"claim {self.count}"
                raise type(error)(f"{place}: {error}") from error

    def _row(self, claim: knowledge_pb2.ImportedClaim) -> ImportedRow:
        source = name_of("source", claim.source, self.limits)
        origin = claim.origin and text_of("origin", claim.origin, self.limits, required=False)
        if origin and self.origins.setdefault(source, origin) != origin:
            raise InvalidArgument("origin: differs from the one that an earlier row gave this source; a source has one")
        confidence = fraction_of("confidence", claim.confidence) if claim.HasField("confidence") else DEFAULT_CONFIDENCE
        return ImportedRow(source, statement_of("", claim.triplet, self.limits), confidence, max(claim.row, 0))


def checked_vocabulary(text: str, limits: Limits) -> Vocabulary:
    try:
        return parse_vocabulary(storable("vocabulary", text), max_nesting=limits.max_nesting)
    except ValueError as error:
        raise InvalidArgument(f"vocabulary: {error}") from error


def count_axioms(text: str, limits: Limits) -> int:
    try:
        return len(parse_axioms(storable("axioms", text), max_nesting=limits.max_nesting)) if text.strip() else 0
    except ValueError as error:
        raise InvalidArgument(f"axioms: {error}") from error


@dataclass(frozen=True)
class ImportCalls:
    settings: KnowledgeSettings
    store: Store
    background: Background

    def AddTriplets(
        self, requests: Iterator[knowledge_pb2.AddTripletsRequest], context: grpc.ServicerContext
    ) -> knowledge_pb2.AddTripletsResponse:
        first, messages = opened(requests)
        intake = Intake(self.settings)
        rows = intake.rows(claim for message in messages for claim in message.claims)
        with (
            spooled(rows) as batches,
            self.store.write(first.collection, create=True) as scope,
            keeping_within(scope, first.quota.max_bytes, first.quota.document_bytes),
        ):
            added = add_claims(scope, batches, intake.origins)
        self.background.wake()
        return knowledge_pb2.AddTripletsResponse(added=added, skipped=intake.count - added)

    def MeasureImports(
        self, request: knowledge_pb2.MeasureImportsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.MeasureImportsResponse:
        with self.store.read_or_empty(request.collection) as scope:
            return knowledge_pb2.MeasureImportsResponse(bytes=imported_bytes(scope))

    def PutAliases(
        self, request: knowledge_pb2.PutAliasesRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.PutAliasesResponse:
        pairs = {
            (
                text_of(f"aliases[{i}].name", pair.name, self.settings),
                text_of(f"aliases[{i}].alias", pair.alias, self.settings),
            )
            for i, pair in enumerate(request.aliases)
        }
        self._amend(request.collection, lambda old: Rules(old.vocabulary_text, pairs, old.axioms_text))
        return knowledge_pb2.PutAliasesResponse(count=len(pairs))

    def PutVocabulary(
        self, request: knowledge_pb2.PutVocabularyRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.PutVocabularyResponse:
        relations, general = checked_vocabulary(request.text, self.settings).relations, general_vocabulary().relations
        self._amend(request.collection, lambda old: Rules(request.text, old.alias_pairs, old.axioms_text))
        own = [name for name, relation in relations.items() if relation != general.get(name)]
        return knowledge_pb2.PutVocabularyResponse(count=len(own))

    def PutAxioms(
        self, request: knowledge_pb2.PutAxiomsRequest, context: grpc.ServicerContext
    ) -> knowledge_pb2.PutAxiomsResponse:
        count = count_axioms(request.text, self.settings)
        self._amend(request.collection, lambda old: Rules(old.vocabulary_text, old.alias_pairs, request.text))
        return knowledge_pb2.PutAxiomsResponse(count=count)

    def _amend(self, collection: str, amended: Callable[[Rules], Rules]) -> None:
        with self.store.write(collection, create=True) as scope:
            put_rules(scope, amended(scope.rules))
        self.background.wake()
