"""The Link call."""

import logging
from dataclasses import dataclass, field

import grpc

from cocite.v1 import knowledge_pb2
from cocite_knowledge.api.link_messages import mention_messages
from cocite_knowledge.jobs.scheduler import Background
from cocite_knowledge.linking.linker import link
from cocite_knowledge.linking.mentions import RelationMention
from cocite_knowledge.linking.paraphrases import Known, paraphrased
from cocite_knowledge.settings import KnowledgeSettings
from cocite_knowledge.store import Store
from cocite_knowledge.store.catalogue import Common, StoredCatalogue, common_relations
from cocite_models import LocalModels, ModelUnavailable
from cocite_runtime import validation
from cocite_text.english.tokens import Token

_log = logging.getLogger(__name__)
_MAX_CACHED_COLLECTIONS = 64


@dataclass(frozen=True)
class LinkingCalls:
    settings: KnowledgeSettings
    store: Store
    models: LocalModels
    background: Background
    _common_relations: dict[int, tuple[int, Common]] = field(default_factory=dict)
    """For each collection, as of a revision."""

    def Link(self, request: knowledge_pb2.LinkRequest, context: grpc.ServicerContext) -> knowledge_pb2.LinkResponse:
        validation.question("question", request.question, self.settings)
        self.background.extracting.give_way()
        with self.store.read(request.collection) as scope:
            vocabulary = scope.rules.vocabulary
            revision, common = self._common_relations.get(scope.id, (None, None))
            if common is None or revision != scope.revision:
                common = common_relations(scope.connection, scope.id, vocabulary.relations)
                if len(self._common_relations) >= _MAX_CACHED_COLLECTIONS:
                    self._common_relations.clear()
                self._common_relations[scope.id] = scope.revision, common
            catalogue = StoredCatalogue(scope.connection, scope.id, common)
            links = link(request.question, catalogue, vocabulary, scope.rules.aliases, self._paraphrase)
            roles = catalogue.roles({name.entity.id for name in links.names}, links.worded_relations(vocabulary))
        return knowledge_pb2.LinkResponse(mentions=mention_messages(request.question, links, roles, vocabulary, common))

    def _paraphrase(self, tokens: list[Token], span: range, known: list[Known]) -> list[RelationMention]:
        try:
            return list(paraphrased(self.models, tokens, span, known)) if known else []
        except ModelUnavailable as error:
            _log.warning("linking by the vocabulary alone: %s", error)
            return []
