"""A timeline: the events that Synthesis has read, with their dates as KnowledgeTier weighs them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cocite.v1 import common_pb2
from cocite.v1 import survey_pb2 as pb
from cocite_gateway.peers import Peers
from cocite_gateway.surveying.contested import id_of, weigh
from cocite_gateway.surveying.pace import Key
from cocite_text.values.dates import read_date


@dataclass(frozen=True)
class Dated:
    peers: Peers
    request: pb.ListTimelineRequest

    def weighed(self, read: Sequence[pb.Matter], after: Key) -> Iterator[tuple[Key, pb.TimelineEvent]]:
        """An event with one date has its place already, and is weighed only when its page comes."""
        placed: list[tuple[Key, pb.Matter, pb.TimelineEvent | None]] = []
        for matter in read:
            first = matter.candidates[0]
            name = f"{first.evidence.document_id}\0{first.evidence.start:012}\0{id_of(matter)}"
            if all(first.value.startswith(each.value) for each in matter.candidates):
                placed.append(((first.value, name), matter, None))
            else:
                placed += (((event.date, name), matter, event) for event in self._events(matter))
        # A stored fact may show two reports to be of one event, so a page starts with the whole of its first day.
        told: set[tuple[str, str, int]] = set()
        for key, matter, event in sorted((each for each in placed if each[0][0] >= after[0]), key=lambda each: each[0]):
            for each in [event] if event else self._events(matter):
                reports = {(each.date, witness.document_id, witness.start) for witness in each.witnesses}
                if key > after and not reports <= told:
                    yield key, each
                told |= reports

    def _events(self, matter: pb.Matter) -> list[pb.TimelineEvent]:
        """Dates that are no rivals, such as those of a series, are events of their own."""
        sides = weigh(self.peers, self.request, matter).sides
        rivals = [side for side in sides if side.status != common_pb2.SIDE_STATUS_OTHER]
        groups = [rivals, *([side] for side in sides if side.status == common_pb2.SIDE_STATUS_OTHER)]
        return [event for group in groups if group and (event := _event(matter, group))]


def _event(matter: pb.Matter, sides: Sequence[common_pb2.Side]) -> pb.TimelineEvent | None:
    leading, period = sides[0], read_date(sides[0].value)
    quotes = [witness.quote for witness in leading.witnesses]
    if not (period and quotes):
        return None
    return pb.TimelineEvent(
        date=period.iso,
        sentence=matter.about if matter.about in quotes else quotes[0],
        date_words=matter.cue if matter.about in quotes else "",
        origin_count=leading.origin_count,
        witnesses=leading.witnesses,
        sides=sides if len(sides) > 1 else None,
    )
