"""Gives evidence its labels, in the order in which an answer cites it."""

from collections.abc import Iterable

from cocite.v1 import common_pb2
from cocite_synthesis.api.search_messages import anchor_from
from cocite_synthesis.model.anchors import anchor_text
from cocite_synthesis.model.answers import Citation


class Citer:
    def __init__(self) -> None:
        self._cited: dict[tuple[str, int, int, str], Citation] = {}

    @property
    def citations(self) -> tuple[Citation, ...]:
        return tuple(self._cited.values())

    def cite(self, evidence: Iterable[common_pb2.Evidence], most: int) -> str:
        """Labels with their anchors. Other origins are cited before a second word from the same one."""
        first: dict[str, common_pb2.Evidence] = {}
        again = []
        for each in evidence:
            if first.setdefault(each.origin or each.document_id, each) is not each:
                again.append(each)
        citations = dict.fromkeys(self._citation(each) for each in [*first.values(), *again][:most])
        return "".join(f"[{citation.label}]{anchor_text(citation.anchor)}" for citation in citations)

    def _citation(self, evidence: common_pb2.Evidence) -> Citation:
        place = (evidence.document_id, evidence.start, evidence.end, evidence.quote)
        if place not in self._cited:
            self._cited[place] = Citation(
                label=f"C{len(self._cited) + 1}",
                document_id=evidence.document_id,
                quote=evidence.quote,
                version=evidence.version,
                title=evidence.title,
                anchor=anchor_from(evidence.anchor),
                start=evidence.start,
                end=evidence.end,
                url=evidence.url,
                origin=evidence.origin,
            )
        return self._cited[place]
