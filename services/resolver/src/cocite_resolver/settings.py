"""AnswerResolver's settings."""

from pydantic import PositiveInt

from cocite_runtime.settings import ServerSettings


class ResolverSettings(ServerSettings):
    # Each of these is for one call.
    max_events: PositiveInt = 100_000
    max_entities: PositiveInt = 200_000
    max_mentions: PositiveInt = 2_000
