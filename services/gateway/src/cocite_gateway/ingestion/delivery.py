"""Bringing Synthesis and KnowledgeTier up to date, side by side."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass

from more_itertools import chunked

from cocite.v1 import common_pb2, knowledge_pb2, synthesis_pb2
from cocite_gateway.ingestion.incoming import Job
from cocite_gateway.ingestion.messages import part_groups
from cocite_gateway.peers import Peers
from cocite_gateway.readers.model import Reading

_REMOVALS_IN_A_CALL = 2000


@dataclass(frozen=True)
class Delivery:
    """The jobs of one call belong to one collection."""

    peers: Peers

    def send(self, readings: Mapping[Job, Reading]) -> None:
        collection = next(iter(readings)).collection
        to_index = (synthesis_pb2.IndexDocumentsRequest(collection=collection, parts=p) for p in part_groups(readings))
        to_read = (knowledge_pb2.PutDocumentsRequest(collection=collection, parts=p) for p in part_groups(readings))
        _both(lambda: self.peers.synthesis.IndexDocuments(to_index), lambda: self.peers.knowledge.PutDocuments(to_read))

    def withdraw(self, jobs: Sequence[Job]) -> None:
        for batch in chunked(jobs, _REMOVALS_IN_A_CALL):
            self._withdraw(batch)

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
