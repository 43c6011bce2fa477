"""The three services that the gateway composes."""

from google.protobuf.descriptor import ServiceDescriptor
from google.protobuf.descriptor_pb2 import MethodOptions

from cocite.v1 import (
    knowledge_pb2,
    knowledge_pb2_grpc,
    resolver_pb2,
    resolver_pb2_grpc,
    survey_pb2,
    survey_pb2_grpc,
    synthesis_pb2,
    synthesis_pb2_grpc,
)
from cocite_gateway.settings import GatewaySettings
from cocite_runtime.downstream import Peer
from cocite_runtime.tls import channel_credentials

RESOLVER = resolver_pb2.DESCRIPTOR.services_by_name["AnswerResolverService"]
KNOWLEDGE = knowledge_pb2.DESCRIPTOR.services_by_name["KnowledgeTierService"]
SYNTHESIS = synthesis_pb2.DESCRIPTOR.services_by_name["SynthesisService"]
SURVEY = survey_pb2.DESCRIPTOR.services_by_name["SurveyService"]
_SURVEY_READING = survey_pb2.DESCRIPTOR.services_by_name["SurveyReadingService"]


class Peers:
    def __init__(self, settings: GatewaySettings) -> None:
        authority = settings.peer_tls_ca
        credentials = (
            channel_credentials(authority, settings.peer_tls_cert, settings.peer_tls_key) if authority else None
        )
        self._channels: list[Peer] = []

        def connect(name: str, target: str, service: ServiceDescriptor) -> Peer:
            self._channels.append(Peer(name, target, _safe_to_retry(service), settings.max_message_bytes, credentials))
            return self._channels[-1]

        self.resolver = connect("resolver", settings.resolver_target, RESOLVER).stub(
            resolver_pb2_grpc.AnswerResolverServiceStub
        )
        self.knowledge = connect("knowledge", settings.knowledge_target, KNOWLEDGE).stub(
            knowledge_pb2_grpc.KnowledgeTierServiceStub
        )
        self.synthesis = connect("synthesis", settings.synthesis_target, SYNTHESIS).stub(
            synthesis_pb2_grpc.SynthesisServiceStub
        )
        self.survey = connect("synthesis", settings.synthesis_target, _SURVEY_READING).stub(
            survey_pb2_grpc.SurveyReadingServiceStub
        )

    def close(self) -> None:
        for channel in self._channels:
            channel.close()


def _safe_to_retry(service: ServiceDescriptor) -> list[tuple[str, str]]:
    return [
        (service.full_name, method.name)
        for method in service.methods
        if method.GetOptions().idempotency_level != MethodOptions.IDEMPOTENCY_UNKNOWN
    ]
