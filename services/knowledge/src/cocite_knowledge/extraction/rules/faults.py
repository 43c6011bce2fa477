"""A sentence that breaks a rule costs only its own claims."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from cocite_knowledge.extraction.extracted import PartlyRead

_log = logging.getLogger(__name__)


class Faults:
    """Those of one document."""

    def __init__(self) -> None:
        self._offsets: set[int] = set()

    @contextmanager
    def contained(self, offset: int) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            raise
        except Exception:
            if not self._offsets:
                _log.exception("the extractor failed on a sentence")
            self._offsets.add(offset)

    def report(self) -> None:
        if self._offsets:
            raise PartlyRead(
                f"no claims were read from {len(self._offsets)} of its sentences, the first at character "
                f"{min(self._offsets)}; the server's log has the details"
            )
