"""The Match call."""

from collections.abc import Iterable, Set
from dataclasses import dataclass

import grpc

from cocite.v1 import knowledge_pb2, resolver_pb2
from cocite_knowledge.api.fields import filter_of
from cocite_knowledge.api.match_messages import contest_messages, entity_messages, event_messages
from cocite_knowledge.api.plan_query import identify, read_query
from cocite_knowledge.matching.matcher import match
from cocite_knowledge.matching.query import Intent
from cocite_knowledge.matching.search_words import wordings_for
from cocite_knowledge.model.aliases import Aliases
from cocite_knowledge.model.ids import NOBODY, entity_id, public_id
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.documents import has_documents
from cocite_knowledge.store.finder import StoredFinder
from cocite_knowledge.store.rivals import unsettled_about
from cocite_runtime.errors import LimitExceeded
from cocite_runtime.plans import checked_time

_MAX_ENTITIES = 500


@dataclass(frozen=True)
class MatchingCalls:
    settings: KnowledgeSettings
    store: Store

    def Match(self, request: knowledge_pb2.MatchRequest, context: grpc.ServicerContext) -> knowledge_pb2.MatchResponse:
        if len(request.known_facts_about) > _MAX_ENTITIES:
            raise LimitExceeded(
                f"known_facts_about: {len(request.known_facts_about)} is past the limit of {_MAX_ENTITIES}"
            )
        as_of = checked_time("as_of", request.as_of)
        source_filter = filter_of(request.filter, request.collection, self.settings)
        response = knowledge_pb2.MatchResponse()
        with self.store.read(request.collection) as scope:
            vocabulary, aliases = scope.rules.vocabulary, scope.rules.aliases
            caps = self.settings.max_matched_facts, self.settings.max_mentions_per_fact
            finder = StoredFinder(scope.connection, scope.id, vocabulary, *caps, request.min_tier, as_of, source_filter)
            if request.HasField("plan"):
                query = read_query(request.plan, vocabulary, aliases)
                events, response.truncated = match(finder, query)
                seeds = {query.seed, query.other or NOBODY}
                involved = {entity for _, link in events for entity in (link.agent, link.patient)}
                response.events.extend(event_messages(scope, finder, events))
                response.entities.extend(entity_messages(scope, (involved | seeds) - {NOBODY}))
                _add_aliases(response.entities, seeds, aliases)
                if query.intent is not Intent.FACT:
                    response.wordings.extend(wordings_for(query.steps[0].relations, vocabulary))
            response.has_documents = bool(response.events) and has_documents(scope)
            unsettled = unsettled_about(finder, {identify(entity, aliases) for entity in request.known_facts_about})
            for side in contest_messages(scope, finder, unsettled).values():
                response.known_facts.extend(side)
        return response


def _add_aliases(entities: Iterable[resolver_pb2.Entity], seeds: Set[int], aliases: Aliases) -> None:
    by_id = {entity.id: entity for entity in entities}
    for alias in sorted(alias for alias, key in aliases.keys.items() if entity_id(key) in seeds):
        if entity := by_id.get(public_id(entity_id(aliases.keys[alias]))):
            entity.aliases.append(alias)
