"""Fits the scorer and reports on it: `python -m training.scorer DATA`."""

import argparse
import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from cocite_models import LocalModels, local_models
from cocite_runtime.cores import default_workers
from cocite_synthesis.scoring.scorer import PARTS, WEIGHTS, Logistic, Scorer
from training.scorer.collecting import Trial, library
from training.scorer.examples import Collection, collections
from training.scorer.fitting import rows_of
from training.scorer.remembering import remember_outputs
from training.scorer.reporting import report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the public sets; without them, only the invented cases")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--cache", type=Path, default=Path(".tools/fit"), help="for collections and models' outputs")
    parser.add_argument("--most", type=int, help="use only so many collections")
    options = parser.parse_args()

    options.cache.mkdir(parents=True, exist_ok=True)
    remember_outputs(options.cache / "outputs.db")
    models = local_models()
    trials = _trials(list(collections(options.data))[: options.most], models, options.cache)
    rows = rows_of(trials)
    options.output.write_text(as_json(rows.fitted(), models), encoding="utf-8")
    print(*report(trials, rows), sep="\n")


def as_json(scorer: Scorer, models: LocalModels) -> str:
    fitted = {"models": {"reader": models.reader.name, "reranker": models.reranker.name}}
    return json.dumps(fitted | {part: getattr(scorer, part).weights for part in PARTS}, indent=2) + "\n"


def _trials(chosen: list[Collection], models: LocalModels, cache: Path) -> list[Trial]:
    """The weights in use choose what is read. They need not know a new feature, nor be for these models."""
    in_use = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    scorer = Scorer(*(Logistic(defaultdict(float, in_use[part])) for part in PARTS))
    trials: list[Trial] = []
    with library(cache / "collections", models) as shelves, ThreadPoolExecutor(default_workers()) as pool:
        for collection in chosen:
            if not shelves.has(collection):
                shelves.load(collection)
            trials += pool.map(partial(shelves.ask, collection, scorer=scorer), collection.examples)
    return trials


if __name__ == "__main__":
    main()
