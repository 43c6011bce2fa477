"""Questions with known answers, and the collections that they are asked of."""

import gzip
import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from more_itertools import map_reduce

from cocite_synthesis.model.sources import Quote
from cocite_text.documents import Metadata
from cocite_text.english.lexicon import ARTICLES
from cocite_text.folding import words

OWN = Path(__file__).with_name("questions")

_ARTICLES = {"wiki": "squadshifts/new_wiki_v1.0.json.gz", "policy": "policy_qa/dev.json.gz"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LONGEST_VALUE = 20
_NEIGHBOURS = 10  # Factcheck-GPT's claims from one reply lie together, and their passages are on one subject.


@dataclass(frozen=True)
class Text:
    name: str
    text: str
    metadata: Metadata = field(default_factory=Metadata)


@dataclass(frozen=True)
class Example:
    question: str
    story: str
    """Examples of one story are held out together."""
    documents: frozenset[str]
    """Those that answer, wherever they have a right value."""
    pattern: str = ""
    """For a right value, or for a sentence that answers."""
    answers: tuple[str, ...] = ()
    """A public set's, in place of a pattern. With neither, the question has no answer."""
    paragraph: str = ""
    """If only this part of the documents is known to answer."""
    related: frozenset[str] = frozenset()
    """Other documents that may well answer too."""
    is_hidden: bool = False
    """The sentences that answer are taken out of the passages, which leaves the question unanswerable."""

    @property
    def is_answerable(self) -> bool:
        return bool(self.pattern or self.answers) and not self.is_hidden

    def is_right(self, value: str) -> bool:
        if self.pattern:
            return len(value.split()) <= _LONGEST_VALUE and self.is_in(value)
        return any(_is_near(value, answer) for answer in self.answers)

    def is_in(self, text: str) -> bool:
        pattern = self.pattern or "|".join(rf"(?<!\w){re.escape(answer.strip(' .'))}" for answer in self.answers)
        return bool(pattern) and re.search(pattern, text, re.IGNORECASE) is not None

    def answers_in(self, sentence: Quote) -> bool | None:
        """For a sentence that has a right value: whether it answers, or None where the labels do not say."""
        document = sentence.source.chunk.document_id
        if document not in self.documents:
            return None if document in self.related else False
        return not self.paragraph or " ".join(sentence.text.split())[:40] in self.paragraph or None


@dataclass(frozen=True)
class Collection:
    name: str
    texts: Sequence[Text]
    examples: Sequence[Example]


def collections(data: Path | None) -> Iterator[Collection]:
    """Without the public data, only the invented cases."""
    for number, story in enumerate(_stories("cases")):
        yield replace(_own(f"case-{number}", [story], data), name=f"cases {number}")
    if data is not None:
        yield _own("desk", _stories("desk"), data)
        yield _own("long", _stories("long"), data)
        yield replace(_own("wiki", _stories("premises"), data), name="premises")
        yield _web(data)
        yield _squad("wiki", data / _ARTICLES["wiki"], articles=14, questions=110)
        yield _squad("papers", data / "covid_qa/200423_covidQA.json.gz", articles=5, questions=25)
        yield _queries(data, passages=500, questions=110)


def _stories(name: str) -> Any:
    return yaml.load((OWN / f"{name}.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)


def _own(name: str, stories: Sequence[Mapping[str, Any]], data: Path | None) -> Collection:
    texts, examples = [], []
    for number, story in enumerate(stories):
        own = [_text(f"{name}-{number}-{n}", each, data) for n, each in enumerate(story["documents"])]
        texts += own
        documents = frozenset(each.name for each in own)
        for question, gold in story["questions"].items():
            # A pattern, or a pattern and the places in the story of the only documents that answer.
            pattern, *places = [gold] if isinstance(gold, str) else gold
            answering = frozenset(own[int(place)].name for place in places) or documents
            examples.append(Example(question, f"{name}-{number}", answering, pattern))
    return Collection(name, texts, examples)


def _text(name: str, given: str | Mapping[str, str], data: Path | None) -> Text:
    fields = {"text": given} if isinstance(given, str) else dict(given)
    for key, column in (("article", "doc"), ("summary", "original_summary")):
        if key in fields and data:
            genre, number = fields.pop(key).split()
            fields["text"] = _summedits(data, genre)[int(number)][column]
    for key, path in _ARTICLES.items():
        if key in fields and data:
            return _whole(name, _articles(data / path)[int(fields[key])])
    return Text(name, fields.pop("text"), Metadata(**fields))  # type: ignore[arg-type]


@cache
def _articles(path: Path) -> Any:
    """Of a file in SQuAD's format."""
    return json.loads(_unzipped(path))["data"]


def _whole(name: str, article: Mapping[str, Any]) -> Text:
    text = "\n\n".join(each["context"] for each in article["paragraphs"])
    return Text(name, text, Metadata(title=article.get("title", "").replace("_", " ")))


@cache
def _summedits(data: Path, genre: str) -> list[dict[str, str]]:
    """The first row on each document."""
    rows = json.loads(_unzipped(data / f"summedits/summedits_{genre}.json.gz"))
    return [own[0] for own in map_reduce(rows, lambda row: row["doc"]).values()]


def _web(data: Path) -> Collection:
    """Our questions on Factcheck-GPT's claims. Its labels say which of a claim's passages are witnesses."""
    rows = map(json.loads, _unzipped(data / "factcheck/subtask3_claim_evidence_stance.jsonl.gz").splitlines())
    claims = list(map_reduce(rows, lambda row: row["claim"]).values())
    asked = {int(number): questions for number, questions in _stories("web").items()}
    names: dict[str, str] = {}
    passages = {
        number: {names.setdefault(row["evidence"], f"web-{len(names)}"): row["stance"] for row in claims[number]}
        for number in asked
    }
    examples = []
    for number, questions in asked.items():
        supporting = frozenset(name for name, stance in passages[number].items() if stance == "completely-support")
        near = frozenset(name for other in asked if abs(other - number) <= _NEIGHBOURS for name in passages[other])
        story = f"web-{number // _NEIGHBOURS}"
        examples += [Example(text, story, supporting, pattern, related=near) for text, pattern in questions.items()]
    return Collection("web", [Text(name, _CONTROL.sub(" ", text)) for text, name in names.items()], examples)


def _squad(name: str, path: Path, articles: int, questions: int) -> Collection:
    texts, examples = [], []
    for number, article in enumerate(_articles(path)[:articles]):
        document, paragraphs = f"{name}-{number}", article["paragraphs"]
        texts.append(_whole(document, article))
        examples += [
            Example(
                asked["question"].strip(),
                document,
                frozenset({document}),
                answers=tuple(answer["text"] for answer in asked["answers"]),
                paragraph=" ".join(paragraph["context"].split()),
            )
            for paragraph in paragraphs
            for asked in paragraph["qas"]
            if len(asked["answers"][0]["text"].split()) <= _LONGEST_VALUE
        ]
    return Collection(name, texts, _sampled(examples, questions))


def _queries(data: Path, passages: int, questions: int) -> Collection:
    rows = list(map(json.loads, _unzipped(data / "nq_open/nq-open-oracle.jsonl.gz").splitlines()[:passages]))
    texts = [
        Text(f"queries-{number}", row["ctxs"][0]["text"], Metadata(title=row["ctxs"][0]["title"]))
        for number, row in enumerate(rows)
    ]
    titled = map_reduce(texts, lambda each: each.metadata.title, lambda each: each.name, frozenset)
    examples = [
        Example(
            row["question"],
            text.metadata.title,
            frozenset({text.name}),
            answers=tuple(row["answers"]),
            related=titled[text.metadata.title],
        )
        for row, text in zip(rows, texts, strict=True)
    ]
    return Collection("queries", texts, _sampled(examples, questions))


def _sampled(examples: Sequence[Example], count: int) -> list[Example]:
    """One in four is asked again, with its answer hidden."""
    chosen = random.Random(0).sample(examples, min(count, len(examples)))
    return [*chosen, *(replace(each, is_hidden=True) for each in chosen[::4])]


def _is_near(value: str, answer: str) -> bool:
    """Half of their words are shared, or the value is the answer and a few words more."""
    ours, theirs = (Counter(word for word in words(text) if word not in ARTICLES) for text in (value, answer))
    shared = (ours & theirs).total()
    return bool(shared) and (4 * shared >= ours.total() + theirs.total() or (theirs <= ours and ours.total() <= 8))


def _unzipped(path: Path) -> bytes:
    return gzip.decompress(path.read_bytes())
