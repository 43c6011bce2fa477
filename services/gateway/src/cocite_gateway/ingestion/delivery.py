"""Bringing Synthesis and KnowledgeTier up to date, side by side."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace

from more_itertools import chunked

from cocite.v1 import common_pb2, knowledge_pb2, synthesis_pb2
from cocite_gateway.ingestion.messages import part_groups
from cocite_gateway.peers import Peers
from cocite_gateway.readers.model import Reading
from cocite_gateway.store.incoming import Job
from cocite_text.documents import Metadata

_IDS_IN_A_CALL = 2000


@dataclass(frozen=True)
class Delivery:
    """The jobs of one call belong to one collection."""

    peers: Peers

    def send(self, readings: Mapping[Job, Reading]) -> None:
        collection = next(iter(readings)).collection
        amended = part_groups(self._with_settings(collection, readings))
        to_index = (synthesis_pb2.IndexDocumentsRequest(collection=collection, parts=p) for p in amended)
        to_read = (knowledge_pb2.PutDocumentsRequest(collection=collection, parts=p) for p in part_groups(readings))
        _both(lambda: self.peers.synthesis.IndexDocuments(to_index), lambda: self.peers.knowledge.PutDocuments(to_read))

    def withdraw(self, jobs: Sequence[Job]) -> None:
        for batch in chunked(jobs, _IDS_IN_A_CALL):
            self._withdraw(batch)

    def settings(self, collection: str, ids: Sequence[str]) -> dict[str, common_pb2.Metadata]:
        """The date and origin that a user has set, for those that have either."""
        found: dict[str, common_pb2.Metadata] = {}
        for batch in chunked(ids, _IDS_IN_A_CALL):
            request = knowledge_pb2.GetSourceSettingsRequest(collection=collection, ids=batch)
            found.update(self.peers.knowledge.GetSourceSettings(request).settings)
        return found

    def _with_settings(self, collection: str, readings: Mapping[Job, Reading]) -> dict[Job, Reading]:
        """KnowledgeTier keeps the date and origin that a user has set. Search must go by the same."""
        settings = self.settings(collection, [job.id for job in readings])
        return {
            job: replace(reading, metadata=Metadata(date=own.date, origin=own.origin).over(reading.metadata))
            if (own := settings.get(job.id))
            else reading
            for job, reading in readings.items()
        }

    def _withdraw(self, jobs: Sequence[Job]) -> None:
        # One past the lease's sequence outranks whatever this same lease has sent.
        removals = [common_pb2.DocumentRemoval(document_id=job.id, sequence=job.sequence + 1) for job in jobs]
        unindex = synthesis_pb2.UnindexDocumentsRequest(collection=jobs[0].collection, removals=removals)
        remove = knowledge_pb2.RemoveSourcesRequest(collection=jobs[0].collection, removals=removals)
        _both(
            lambda: self.peers.synthesis.UnindexDocuments(unindex), lambda: self.peers.knowledge.RemoveSources(remove)
        )


def _both(first: Callable[[], object], second: Callable[[], object]) -> None:
    with ThreadPoolExecutor(1, thread_name_prefix="delivery") as helper:
        other = helper.submit(copy_context().run, second)
        first()
        other.result()
