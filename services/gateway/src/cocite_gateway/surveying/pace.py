"""How long one page of a survey may work, and how much the whole may spend."""

import time

from cocite.v1 import survey_pb2 as pb
from cocite_gateway.settings import GatewaySettings
from cocite_runtime import calls
from cocite_runtime.errors import InvalidArgument

Key = tuple[str, str]
"""By which a survey's items are sorted and paged."""

_PAGE_SECONDS = 20.0


class Pace:
    def __init__(self, wanted: pb.Effort, settings: GatewaySettings) -> None:
        if not (wanted.page_seconds >= 0 and wanted.max_tokens >= 0):
            raise InvalidArgument("effort: give no negative number")
        seconds = calls.seconds_left(2 * (wanted.page_seconds or _PAGE_SECONDS)) / 2
        tokens = min(wanted.max_tokens or settings.max_survey_tokens, settings.max_survey_tokens)
        self.effort = pb.Effort(page_seconds=seconds, max_tokens=tokens)
        self._until = time.monotonic() + seconds

    @property
    def is_over(self) -> bool:
        return time.monotonic() >= self._until
