"""Finding disputes, beside loading the same documents; and the first page of mentions, beside a search. In CPU time.

python -m benchmarks.surveying [desk] [growth] [mentions] [--folder FILES]
"""

import argparse
import random
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import psutil

import cocite
import cocite_local
import cocite_synthesis
from benchmarks.prose import Prose
from benchmarks.search import COLLECTION, fill
from benchmarks.serving import cpu_seconds
from cocite_models import local_models
from cocite_runtime.database import Database
from cocite_synthesis.search.retrieval import Retrieval
from cocite_synthesis.search.settings import RetrievalSettings
from cocite_synthesis.surveying.phrases import mentions_in

OUTLETS = ("Courier", "Gazette", "Herald")
STORIES = 14
PASSAGES = 100_000
_FACTS = (
    ("The fire at {firm} injured {n} workers.", "{n} workers were injured in the fire at {firm}."),
    ("{firm} opened its {word} plant in {year}.", "The {word} plant of {firm} was opened in {year}."),
    ("A court in {place} fined {firm} ${n},000.", "{firm} was fined ${n},000 by a court in {place}."),
    ("{person} has run {firm} for {n} years.", "For {n} years, {firm} has been run by {person}."),
)


def reports(stories: int) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each story from each outlet, in its own words. One outlet has one value wrong."""
    prose, chance = Prose(), random.Random(0)
    for story in range(stories):
        names = {part: prose.name() for part in ("firm", "place", "person")} | {"word": prose.name().split()[0].lower()}
        numbers, wrong = [chance.randint(20, 90) for _ in _FACTS], chance.randrange(len(_FACTS))
        for outlet in OUTLETS:
            told = [number + (outlet == OUTLETS[0] and fact == wrong) for fact, number in enumerate(numbers)]
            said = (
                chance.choice(forms).format(n=n, year=1900 + n, **names) for forms, n in zip(_FACTS, told, strict=True)
            )
            text = "\n\n".join(f"{sentence} {prose.paragraph(5)}" for sentence in said)
            yield f"{story}-{outlet}", text, {"organization": outlet, "date": "2021-06-04", "language": "en"}


def cost(work: Callable[[], object]) -> float:
    before = cpu_seconds(psutil.Process())
    work()
    return cpu_seconds(psutil.Process()) - before


def load(client: cocite.Client, stories: int) -> None:
    for name, text, metadata in reports(stories):
        client.add_text(name, text, metadata=metadata, wait=False)
    client.wait()


def desk(scratch: Path, folder: Path | None) -> None:
    """Each in services that have just started, as the command runs them."""
    with cocite_local.open(scratch) as client:
        loading = cost(partial(client.add, folder) if folder else partial(load, client, STORIES))
    runs, found = [], list[object]()
    for _ in range(2):
        with cocite_local.open(scratch) as client:
            runs.append(cost(lambda: found.append(len(list(client.disputes())))))
    first, second = runs
    print(f"{found[0]} disputes: {first:.1f} s, loading {loading:.1f} s, ratio {first / loading:.2f} (target 2)")
    print(f"a second run: {second:.2f} s, ratio {second / first:.3f} (target 0.1)")


def growth(scratch: Path, _: Path | None) -> None:
    with cocite_local.open(scratch, search_vectors=False) as client:
        costs = []
        for stories in (1, 4, 40):  # The first only loads the models.
            own = client.using(collection=f"of-{stories}")
            load(own, stories)
            costs.append(cost(lambda: list(own.disputes())))  # noqa: B023
    _warm_up, small, large = costs
    print(f"ten times the documents: {large:.1f} s, against {small:.1f} s, ratio {large / small:.1f} (target 15)")


def mentions(scratch: Path, _: Path | None) -> None:
    prose, settings = Prose(), RetrievalSettings()
    models, texts = local_models(settings), [prose.paragraph() for _ in range(PASSAGES)]
    matrix = np.random.default_rng(0).standard_normal((PASSAGES, models.embedder.dimensions), np.float32)
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    migrations = Path(cocite_synthesis.__file__).parent / "migrations"
    with closing(Database("synthesis", f"sqlite:///{scratch}/synthesis.db", migrations)) as database:
        database.prepare()
        fill(database, prose, texts, matrix, models.embedder.name)
        retrieval = Retrieval(settings, database, models)
        retrieval.search(COLLECTION, prose.question(texts[0]))
        search = statistics.mean(
            cost(partial(retrieval.search, COLLECTION, prose.question(each))) for each in texts[:20]
        )
        for what, phrases in (("a name", [prose.name() for _ in range(20)]), ('"the"', ["the"])):
            pages = (partial(mentions_in, retrieval.holdings(COLLECTION), [each], 101) for each in phrases)
            page = statistics.mean(map(cost, pages))
            print(f"mentions of {what}: {page:.3f} s, a search {search:.3f} s, ratio {page / search:.2f} (target 3)")


def main() -> None:
    parts = {part.__name__: part for part in (desk, growth, mentions)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--folder", type=Path, help="English documents, in place of generated ones")
    options = parser.parse_args()
    for name in options.parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch), options.folder)


if __name__ == "__main__":
    main()
