"""Pairs drawn from the public sets that `training/README.md` credits. A set that is not in the folder gives none."""

import gzip
import json
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from cocite_synthesis.checking.places import places_like
from cocite_synthesis.checking.reading import closest_first
from cocite_synthesis.model.overlap import content_terms, coverage
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Source
from cocite_text.documents import Anchor, Metadata
from cocite_text.sentences import sentences
from training.checker.examples import (
    NOT_SUPPORTED,
    SILENT,
    SUPPORTED,
    Example,
    answered,
    evidence_in,
    example,
)
from training.checker.twins import with_and_without_an_aside, with_twins

_STANCES = {"completely-support": SUPPORTED, "partially-support": SILENT, "irrelevant": SILENT, "refute": NOT_SUPPORTED}
_LEAST_OVERLAP = 0.6  # With less, a pair is too easy to teach anything, or its evidence was not found.
# The scorer is fitted on these, where the checker's opinion must be as it is on new text.
_SCORERS_QUERIES = 500
_SCORERS_ARTICLES = {*range(14), 22, 24, 27, 29, 37, 41, 42}
_LONGEST_VALUE = 6
_LONGEST_SENTENCE = 40
_LONGEST_PREMISE = 130  # In words. A longer one costs as much as three others.


def public_examples(data: Path, chance: random.Random) -> Iterator[Example]:
    """A fresh draw each time."""
    counts = {
        _deceiving_claims: 700,
        _web_claims: 200,
        _edited_summaries: 250,
        _witnesses: 700,
        _altered_sentences: 400,
    }
    for draw, count in counts.items():
        yield from islice((each for each in draw(data, chance) if len(each.premise.split()) <= _LONGEST_PREMISE), count)


def _deceiving_claims(data: Path, chance: random.Random) -> Iterator[Example]:
    for row in shuffled(_rows(data, "fool_me_twice/*"), chance):
        page, evidence = row["wikipedia_page"], row["gold_evidence"]
        anchor = Anchor(heading=evidence[0]["section_header"].rpartition(" | ")[2])
        chunk = Chunk(page, " ".join(each["text"] for each in evidence), metadata=Metadata(title=page), anchor=anchor)
        label = SUPPORTED if row["label"] == "SUPPORTS" else NOT_SUPPORTED
        yield example(row["text"], [Source("", chunk).whole], label, "fool_me_twice")


def _web_claims(data: Path, chance: random.Random) -> Iterator[Example]:
    for row in shuffled(_rows(data, "factcheck/*"), chance):
        claim, source = row["claim"], Source("", Chunk(row["claim"], row["evidence"]))
        if source.sentences and _is_close(
            pair := example(claim, evidence_in(source, claim), _STANCES[row["stance"]], "factcheck")
        ):
            yield pair


def _edited_summaries(data: Path, chance: random.Random) -> Iterator[Example]:
    """The one sentence that an edit made false, and the same sentence as it was."""
    for row in shuffled(_rows(data, "summedits/*"), chance):
        was, now = sentences(row["original_summary"]), sentences(row["summary"])
        changed = [(old, new) for old, new in zip(was, now, strict=False) if old != new]
        if len(changed) == 1 and len(was) == len(now) and row["edit_types"] and not row["label"]:
            [(old, new)], source = changed, Source("", Chunk(row["doc"], row["doc"]))
            evidence = evidence_in(source, old)
            if _is_close(true := example(old, evidence, SUPPORTED, "summedits")):
                yield from (true, example(new, evidence, NOT_SUPPORTED, "summedits"))


def _witnesses(data: Path, chance: random.Random) -> Iterator[Example]:
    """A question's answer in its sentence, and the likeliest other value of its sort in the same passage."""
    for question, values, source in shuffled(list(_questions(data)), chance):
        value = values[0]
        start = source.chunk.text.find(value)
        if start < 0 or not 0 < len(value.split()) <= _LONGEST_VALUE or source.chunk.text.count(value) > 1:
            continue
        given = content_terms(" ".join(values))
        rivals = (
            (sentence.text[slice(*place)], sentence)
            for sentence in closest_first(question, source.sentences)
            for place in places_like(value, sentence.text, question)
        )
        rival = next((each for each in rivals if given.isdisjoint(content_terms(each[0]))), None)
        if rival and (own := source.sentences_over(start, start + len(value))):
            true = example(answered(question, value), [own.tied_to(question)], SUPPORTED, "public witnesses")
            false = example(answered(question, rival[0]), [rival[1].tied_to(question)], NOT_SUPPORTED, true.origin)
            yield from (true, false) if _is_close(true) else ()


def _altered_sentences(data: Path, chance: random.Random) -> Iterator[Example]:
    """Real sentences are longer than written ones, and have more names and clauses to mix up."""
    for source in shuffled(list(dict.fromkeys(source for _, _, source in _questions(data))), chance):
        sentence = chance.choice(source.sentences)
        if len(sentence.text.split()) <= _LONGEST_SENTENCE:
            whole = example(" ".join(sentence.text.split()), [sentence], SUPPORTED, "altered sentences")
            for pair in with_and_without_an_aside(whole, chance):
                yield from list(with_twins(pair, chance)) or [pair] if pair.label == SUPPORTED else [pair]


def _questions(data: Path) -> Iterator[tuple[str, list[str], Source]]:
    for row in _rows(data, "nq_open/*")[_SCORERS_QUERIES:]:
        title, text = row["ctxs"][0]["title"], row["ctxs"][0]["text"]
        yield f"{row['question']}?", row["answers"], Source("", Chunk(title, text, metadata=Metadata(title=title)))
    for number, article in enumerate(_rows(data, "squadshifts/new_wiki*")):
        for paragraph in article["paragraphs"] if number not in _SCORERS_ARTICLES else ():
            metadata = Metadata(title=article.get("title", "").replace("_", " "))
            source = Source("", Chunk(paragraph["context"], paragraph["context"], metadata=metadata))
            for asked in paragraph["qas"]:
                yield asked["question"], [answer["text"] for answer in asked["answers"]], source


def _is_close(pair: Example) -> bool:
    return coverage(content_terms(pair.statement), content_terms(pair.premise)) >= _LEAST_OVERLAP


def _rows(data: Path, pattern: str) -> list[Any]:
    rows = []
    for path in sorted(data.glob(f"{pattern}.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as file:
            read = list(map(json.loads, file)) if ".jsonl" in path.name else json.load(file)
        rows += read["data"] if isinstance(read, dict) else read
    return rows


def shuffled(rows: list[Any], chance: random.Random) -> list[Any]:
    return chance.sample(rows, len(rows))
