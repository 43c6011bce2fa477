"""A cross-encoder's second opinion on the first few chunks."""

from dataclasses import replace

from cocite_models.reranker import Reranker
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.question import to_the_point
from cocite_synthesis.search.local.queries import Query

# A chunk this far behind the best is seldom the better one, so it is not worth the model's time.
_WITHIN_REACH = 0.85
_WEIGHT_OF_A_LOGIT = 0.1
_MANY_ROWS = 10


def reranked(reranker: Reranker, query: Query, chunks: list[Chunk], depth: int) -> list[Chunk]:
    """`chunks`, best first, with a close contest at the top decided anew. The places keep their scores."""
    close = [chunk for chunk in chunks[:depth] if chunk.score >= _WITHIN_REACH * chunks[0].score]
    languages = {query.language, *(chunk.language for chunk in close)}
    if len(close) < 2 or _are_of_one_list(close) or not all(map(reranker.covers, languages)):
        return chunks
    logits = reranker.score(to_the_point(query.text), [chunk.in_context for chunk in close])
    judged = sorted(zip(close, logits, strict=True), key=lambda pair: -(pair[0].score + _WEIGHT_OF_A_LOGIT * pair[1]))
    moved = [
        replace(chunk, score=place.score, relevance=logit) for place, (chunk, logit) in zip(close, judged, strict=True)
    ]
    return moved + chunks[len(close) :]


def _are_of_one_list(chunks: list[Chunk]) -> bool:
    """The passages of one table of short rows are all alike to the model, which is slow on digits."""
    tables = {(chunk.document_id, chunk.table and chunk.table.number) for chunk in chunks}
    return len(tables) == 1 and any(chunk.table and len(chunk.table.rows) >= _MANY_ROWS for chunk in chunks)
