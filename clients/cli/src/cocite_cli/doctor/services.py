"""One call to each service, as any client would make it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from cocite import Client
from cocite.errors import UnknownCollection
from cocite_cli.doctor.check import Check, Doubt
from cocite_cli.output import count
from cocite_cli.session import Session

_STATEMENT = ("The kiln", "is", "hot")


def checks(session: Session) -> Iterator[tuple[str, Check]]:
    @cache
    def client() -> Client:
        return session.connect(needs_data=False)

    def gateway() -> str:
        return f"answers, with {count(len(list(client().collections())), 'collection')} to read"

    def resolver() -> str:
        client().plan("Who lit the kiln?", [])
        return "answers"

    def knowledge() -> str:
        client().compare(_STATEMENT, _STATEMENT)
        return "answers"

    def synthesis() -> str:
        client().check("The kiln is hot.", "The kiln is hot.")
        return "answers"

    def collection() -> str:
        facts = 0
        try:
            degraded = client().search("kiln", k=1).degraded
            failed = sum(1 for _ in client().documents(state="failed"))
            with suppress(UnknownCollection):  # KnowledgeTier knows nothing of a store that others fill.
                facts = client().stats().facts
        except UnknownCollection:
            raise Doubt(f'"{session.collection}" is empty: start it with `cocite add`') from None
        if failed:
            raise Doubt(f"{count(failed, 'document')} failed: see `cocite documents list --state failed`")
        if degraded:
            raise Doubt(f"search does without {degraded[0].missing}: {degraded[0].reason}")
        return f'"{session.collection}" can be searched, and holds {count(facts, "fact")}'

    return ((check.__name__, check) for check in (gateway, resolver, knowledge, synthesis, collection))
