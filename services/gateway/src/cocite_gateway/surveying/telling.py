"""A survey's items as the lines of an answer, each with its citations."""

from collections.abc import Sequence

from cocite.v1 import common_pb2, synthesis_pb2
from cocite.v1 import survey_pb2 as pb

_WITNESSES_CITED = 3
_CITED_FIELDS = ("document_id", "version", "title", "anchor_text", "anchor", "start", "end", "quote", "url", "origin")


class Telling:
    def __init__(self) -> None:
        self.citations: list[synthesis_pb2.Citation] = []
        self._labels: dict[tuple[str, int, str], str] = {}

    def dispute(self, dispute: pb.Dispute) -> str:
        return f"“{dispute.about}”: {self._sides(dispute.sides)}."

    def change(self, change: pb.Change) -> str:
        before, after = change.before, change.after
        if change.kind == pb.CHANGE_KIND_CHANGED:
            return f"Changed: “{before.quote}” {self._cite([before])} is now “{after.quote}” {self._cite([after])}."
        word, witness = ("Added", after) if change.kind == pb.CHANGE_KIND_ADDED else ("Removed", before)
        return f"{word}: “{witness.quote}” {self._cite([witness])}."

    def event(self, event: pb.TimelineEvent) -> str:
        told = f"{event.date}: “{event.sentence}” {self._cite(event.witnesses)}."
        return f"{told} Sources differ on the date: {self._sides(event.sides)}." if event.sides else told

    def row(self, row: pb.GridRow) -> str:
        (cell,) = row.cells
        return (
            f"{row.document_id}: {cell.value or cell.error or 'no answer'} {self._cite(cell.citations)}".rstrip() + "."
        )

    def mention(self, mention: pb.PhraseMention) -> str:
        return f"{mention.place.document_id}: “{mention.place.quote}” {self._cite([mention.place])}."

    def _sides(self, sides: Sequence[common_pb2.Side]) -> str:
        return ", against ".join(f"{side.value} {self._cite(side.witnesses)}" for side in sides)

    def _cite(self, places: Sequence[common_pb2.Witness] | Sequence[synthesis_pb2.Citation]) -> str:
        labels = []
        for place in places[:_WITNESSES_CITED]:
            key = (place.document_id, place.start, place.quote)
            if key not in self._labels:
                label = self._labels[key] = f"C{len(self._labels) + 1}"
                fields = {name: getattr(place, name) for name in _CITED_FIELDS}
                self.citations.append(synthesis_pb2.Citation(label=label, support=1.0, **fields))
            labels.append(f"[{self._labels[key]}]")
        return "".join(labels)
