"""OpenTelemetry traces. Nothing is imported or sent until a setting names a collector."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cocite_runtime.errors import ServiceError

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

_tracer: "Tracer | None" = None


def export_to(endpoint: str, service: str) -> Callable[[], None]:
    """Starts tracing, and returns the function that sends what is left."""
    from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    global _tracer
    provider = TracerProvider(resource=Resource.create({"service.name": f"cocite-{service}"}))
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(endpoint)))
    _tracer = provider.get_tracer("cocite")
    return provider.shutdown


@contextmanager
def server_span(method: str, headers: Mapping[str, str]) -> Iterator[None]:
    if _tracer is None:
        yield
        return
    from opentelemetry import propagate, trace

    # An exception's message may quote the caller's text, so only its reason is recorded.
    with _tracer.start_as_current_span(
        method,
        propagate.extract(headers),
        trace.SpanKind.SERVER,
        {"rpc.system": "grpc"},
        record_exception=False,
        set_status_on_exception=False,
    ) as span:
        try:
            yield
        except Exception as error:
            span.set_status(trace.StatusCode.ERROR, error.reason if isinstance(error, ServiceError) else "INTERNAL")
            raise


def outgoing_headers() -> dict[str, str]:
    headers: dict[str, str] = {}
    if _tracer is not None:
        from opentelemetry import propagate

        propagate.inject(headers)
    return headers
