"""The two documents that a question about changes means."""

from collections.abc import Sequence
from itertools import permutations
from pathlib import PurePosixPath

from cocite.v1 import common_pb2, gateway_pb2, survey_pb2, synthesis_pb2
from cocite_gateway.peers import Peers
from cocite_gateway.surveying.asked_for import AskedFor
from cocite_text.english.tokens import NO_CONTENT
from cocite_text.folding import fold, words
from cocite_text.topics import is_about

_MOST_IDS = 100_000
_DEPTH = 30
_OF_A_VERSION = NO_CONTENT | {"version", "versions", "edition", "editions", "one", "old", "new", "latest"}


def versions_meant(
    peers: Peers, request: gateway_pb2.AskRequest, asked: AskedFor, filter: str
) -> tuple[str, str] | None:
    """By their ids, or else the best-ranked two that share a title or a file name, and fit the question."""
    if asked.old:
        listing = survey_pb2.ListReadableRequest(collection=request.collection, filter=filter, count=_MOST_IDS)
        ids = peers.survey.ListReadable(listing).document_ids
        old, new = (_with_the_id(name, ids) for name in (asked.old, asked.new))
        if len(old) == len(new) == 1 and old != new and _means_all_of(asked.topic, peers, request, old[0], filter):
            return old[0], new[0]
    known = _found(peers, request, filter)
    fitting = [
        (old, new)
        for old, new in permutations(known, 2)
        if (_file_name(old) == _file_name(new) or known[old].title == known[new].title != "")
        and (known[old].date, old) < (known[new].date, new)
        and _fits(asked.topic, new, known[new])
        and _fits(asked.old, old, known[old])
        and _fits(asked.new, new, known[new])
    ]
    # Of three editions, the last two.
    own = [pair for pair in fitting if {*pair} & {*fitting[0]}]
    return max(own, key=lambda pair: [(known[name].date, name) for name in reversed(pair)], default=None)


def _means_all_of(topic: str, peers: Peers, request: gateway_pb2.AskRequest, name: str, filter: str) -> bool:
    """ "What changed in sales between 2022 and 2023?" is not about two files, though they have those names."""
    return not topic or _fits(topic, name, _found(peers, request, filter).get(name, common_pb2.Metadata()))


def _found(peers: Peers, request: gateway_pb2.AskRequest, filter: str) -> dict[str, common_pb2.Metadata]:
    search = synthesis_pb2.SearchRequest(collection=request.collection, query=request.question, k=_DEPTH, filter=filter)
    found = peers.synthesis.Search(search)
    summarised = {each.document_id: each.metadata for each in found.summaries}
    return summarised | {each.document_id: each.metadata for each in found.chunks}


def _with_the_id(name: str, ids: Sequence[str]) -> list[str]:
    if name in ids:
        return [name]
    return [each for each in ids if fold(name) in (fold(each), _file_name(each), PurePosixPath(fold(each)).stem)]


def _fits(naming: str, document_id: str, metadata: common_pb2.Metadata) -> bool:
    wanted = " ".join(word for word in words(naming) if word not in _OF_A_VERSION)
    return not wanted or is_about(wanted, f"{document_id} {metadata.title} {metadata.organization} {metadata.date}")


def _file_name(document_id: str) -> str:
    return PurePosixPath(fold(document_id)).name
