"""What a language model said about each passage, and what the collection's jobs have spent on one."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from cocite_knowledge.model.ids import content_id
from cocite_knowledge.store.scope import Scope
from cocite_knowledge.store.tables import replies, spending


class StoredReply(NamedTuple):
    source_id: int
    passage_id: int
    extractor: str
    reply: str = ""
    """Empty until a usable one has come."""
    failures: int = 0
    limits: str = ""
    """The settings under which those failures happened."""
    problem: str = ""


def passage_id(text: str) -> int:
    """By content, so that an edit elsewhere in the document does not lose the passage its reply."""
    return content_id("passage", text)


def replies_of(scope: Scope, source_ids: Iterable[int], extractor: str) -> dict[tuple[int, int], StoredReply]:
    """By source and passage."""
    rows = map(StoredReply._make, scope.lookup(replies.c.source_id, source_ids, extractor=extractor))
    return {(row.source_id, row.passage_id): row for row in rows}


def put_reply(scope: Scope, reply: StoredReply) -> None:
    scope.put(replies, [reply])


def forget_other_replies(scope: Scope, source_ids: Collection[int], kept: Iterable[tuple[int, str]]) -> None:
    """A reply quotes its passage, and must not outlive it. `kept` gives the source and text of those that stay."""
    if stored := list(scope.lookup(replies.c.source_id, source_ids, "source_id", "passage_id", "extractor")):
        present = {(source, passage_id(text)) for source, text in kept}
        scope.delete_keys(replies, [row for row in stored if row[:2] not in present])


def tokens_spent(scope: Scope) -> dict[str, tuple[int, int]]:
    """The input and output tokens of each job."""
    return {job: (sent, received) for job, sent, received in scope.rows(scope.select(spending).order_by("job"))}


def add_spending(scope: Scope, job: str, input_tokens: int, output_tokens: int) -> None:
    if input_tokens or output_tokens:
        sent, received = tokens_spent(scope).get(job, (0, 0))
        scope.put(spending, [(job, sent + input_tokens, received + output_tokens)])
