"""Every gRPC method of every service, found in the protos, and a way to call any of them."""

import grpc
from google.protobuf.message_factory import GetMessageClass

from cocite.v1 import gateway_pb2
from cocite_gateway.peers import KNOWLEDGE, RESOLVER, SYNTHESIS
from cocite_runtime.handlers import collection_holder
from cocite_runtime.serving import streaming_kind

SERVICES = (gateway_pb2.DESCRIPTOR.services_by_name["GatewayService"], RESOLVER, KNOWLEDGE, SYNTHESIS)
METHODS = [method for service in SERVICES for method in service.methods]


def empty_request(method):
    request = GetMessageClass(method.input_type)()
    if (holder := collection_holder(request)) is not None:
        holder.collection = "ours"
    return request


def status_of(target, method, secret):
    request = empty_request(method).SerializeToString()
    with grpc.insecure_channel(target) as channel:
        send = getattr(channel, streaming_kind(method))(f"/{method.containing_service.full_name}/{method.name}")
        metadata = [("authorization", f"Bearer {secret}")] if secret else []
        try:
            reply = send(iter([request]) if method.client_streaming else request, metadata=metadata, timeout=60)
            if method.server_streaming:
                list(reply)
        except grpc.RpcError as error:
            return error.code()
    return grpc.StatusCode.OK
