"""What the protos say about each method."""

from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.descriptor_pb2 import MethodDescriptorProto, MethodOptions
from google.protobuf.message import Message

from cocite.v1 import gateway_pb2, knowledge_pb2, resolver_pb2, survey_pb2, synthesis_pb2


@dataclass(frozen=True)
class Method:
    service: str
    name: str
    streams_requests: bool
    streams_replies: bool
    safe_to_retry: bool

    @property
    def path(self) -> str:
        return f"/{self.service}/{self.name}"


def _describe(method: MethodDescriptor) -> Method:
    declared = MethodDescriptorProto()
    method.CopyToProto(declared)
    return Method(
        service=method.containing_service.full_name,
        name=method.name,
        streams_requests=declared.client_streaming,
        streams_replies=declared.server_streaming,
        safe_to_retry=declared.options.idempotency_level != MethodOptions.IDEMPOTENCY_UNKNOWN,
    )


# Every method has a response message of its own, so that message's name identifies it.
METHODS: dict[str, Method] = {
    method.output_type.full_name: _describe(method)
    for module in (gateway_pb2, knowledge_pb2, resolver_pb2, survey_pb2, synthesis_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
}


def method_for(reply: type[Message]) -> Method:
    return METHODS[reply.DESCRIPTOR.full_name]


def bind(channel: Any, reply: type[Message]) -> Any:
    """The callable that a generated stub would hold, on a blocking or an asynchronous channel."""
    method = method_for(reply)
    if method.streams_requests:
        make = channel.stream_unary
    else:
        make = channel.unary_stream if method.streams_replies else channel.unary_unary
    return make(
        method.path,
        request_serializer=lambda request: request.SerializeToString(),
        response_deserializer=reply.FromString,
    )
