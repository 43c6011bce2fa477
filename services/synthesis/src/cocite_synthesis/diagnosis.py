"""What `cocite doctor` asks of Synthesis."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from cocite_models import local_models
from cocite_runtime.database import Database
from cocite_synthesis.app import MIGRATIONS
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.settings import SynthesisSettings


def checks(settings: SynthesisSettings) -> dict[str, Callable[[], str]]:
    """Each check returns a line of detail, or raises a ServiceError that says what to do."""
    return {"search": partial(_search_back_end, settings)}


def _search_back_end(settings: SynthesisSettings) -> str:
    with (
        closing(Database.open("synthesis", settings, MIGRATIONS)) as database,
        closing(Retrieval(settings, database, local_models(settings))) as retrieval,
    ):
        return retrieval.check()
