"""Checks on a question's fields. They are made here, so that a mistake is reported whichever route answers."""

from cocite.v1 import common_pb2
from cocite.v1 import gateway_pb2 as pb
from cocite_gateway.settings import GatewaySettings
from cocite_runtime import validation
from cocite_runtime.errors import InvalidArgument
from cocite_text.filters import parse_filter
from cocite_text.languages import validate_language
from cocite_text.values.dates import parse_date


def validate(request: pb.AskRequest, settings: GatewaySettings) -> None:
    """It also puts `as_of` in ISO form."""
    validation.question("question", request.question, settings)
    validation.history(request.history, settings)
    validation.chunk_count(request.k, settings)
    for turn in request.history:
        validation.within("history question length", len(turn.question), settings, "max_question_chars")
    if request.min_tier not in common_pb2.Tier.values():
        raise InvalidArgument("min_tier: is not a tier")
    field = "filter"
    try:
        # Only the service that applies a filter knows whether the collection takes Google's terms too.
        parse_filter(request.filter, settings.max_nesting, for_google=True)
        field = "language"
        validate_language(request.language or "en")
        field = "as_of"
        request.as_of = request.as_of and parse_date(request.as_of).iso
    except ValueError as error:
        raise InvalidArgument(f"{field}: {error}") from error
