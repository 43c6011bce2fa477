"""Fits the weights by which a survey tells that two values are of the same thing.

python -m training.pairing DATA

It needs no labels. A faithful summary or claim repeats values of its source in other words, so two equal values are
nearly always of one thing, and two unequal ones never are. The features do not see whether the values are equal.
"""

import argparse
import gzip
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from cocite_models import LocalModels, local_models
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Source
from cocite_synthesis.surveying.pairing import LEAST_OVERLAP, WEIGHTS, Pair, features, paired
from cocite_synthesis.surveying.slots import Sort, slots_in
from cocite_text.values.sameness import same_value
from training.scorer.regression import Row, fit, held_out_loss
from training.scorer.remembering import remember_outputs

_CACHE = Path(".tools/fit")
_SUMMARISED = ("news", "ectsum", "sales_email", "sales_call", "qmsumm", "podcast")
_OF_EACH_LABEL = {Sort.FIGURE: 200, Sort.DATE: 90, Sort.NAME: 90}


def retellings(data: Path) -> Iterator[tuple[str, str]]:
    """Each with the text that it retells."""
    for name in _SUMMARISED:
        rows = json.loads(gzip.decompress((data / f"summedits/summedits_{name}.json.gz").read_bytes()))
        yield from {row["original_summary"]: row["doc"] for row in rows}.items()
    for path in sorted(data.glob("fool_me_twice/*.jsonl.gz")):
        for row in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
            if row["label"] == "SUPPORTS":
                evidence = (each["text"] for each in row["gold_evidence"] + row["retrieved_evidence"])
                yield row["text"], "\n".join(dict.fromkeys(evidence))


def examples(data: Path, models: LocalModels) -> Iterator[tuple[Pair, bool, str]]:
    """For each value of a retelling, the closest equal one and the closest unequal one."""
    groups = defaultdict(list)
    for retelling, source in retellings(data):
        ours, theirs = (Source("", Chunk("", text)).sentences for text in (retelling, source))
        slots = (
            [slot for each in own for slot in slots_in(each, models.checker.is_common_word)] for own in (ours, theirs)
        )
        closest = {}
        for pair in paired(*slots, ours + theirs):
            if pair.overlap >= LEAST_OVERLAP:
                closest.setdefault((pair.one, same_value(pair.one.value, pair.other.value)), pair)
        for (slot, label), pair in closest.items():
            groups[slot.sort, label].append((pair, label, source))
    chance = random.Random(0)
    for (sort, _), own in groups.items():
        yield from chance.sample(own, min(len(own), _OF_EACH_LABEL.get(sort, 0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    _CACHE.mkdir(parents=True, exist_ok=True)
    remember_outputs(_CACHE / "outputs.db")
    models, data = local_models(), parser.parse_args().data
    rows = [Row(features(pair, models), label, story) for pair, label, story in examples(data, models)]
    weights = fit(rows).weights
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    print(f"{len(rows)} pairs; held-out log loss {held_out_loss(rows):.3f}, where chance has 0.693")
    for name in rows[0].features:
        print(f"{name:28} {weights[name]:6.2f}   without it {held_out_loss(rows, [name]):.3f}")


if __name__ == "__main__":
    main()
