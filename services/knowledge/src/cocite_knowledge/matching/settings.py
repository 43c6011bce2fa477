from pydantic import Field

from cocite_runtime.settings import Settings


class MatchSettings(Settings):
    max_matched_facts: int = Field(
        default=500, ge=1, description="The most facts that Match returns for each step of a plan."
    )
    max_mentions_per_fact: int = Field(
        default=20, ge=1, description="The most mentions of one fact that Match returns."
    )
