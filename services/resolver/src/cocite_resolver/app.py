"""Wires the AnswerResolver service together."""

from cocite.v1 import resolver_pb2
from cocite_resolver.api.servicer import ResolverServicer
from cocite_resolver.settings import ResolverSettings
from cocite_runtime.handlers import handlers_of
from cocite_runtime.serving import Service


def build(settings: ResolverSettings) -> Service:
    handlers = handlers_of(
        resolver_pb2.DESCRIPTOR.services_by_name["AnswerResolverService"], ResolverServicer(settings)
    )
    return Service("resolver", settings, handlers)
