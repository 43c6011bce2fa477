"""The pairs in `pairs/`, which a language model wrote and labelled, on invented passages.

A file holds passages, with an empty line between them:

    # publisher | date | title | heading | speaker
    The passage, on any number of lines.
    + A supported statement {as it is|put otherwise|!contradicted|~left unsaid|^one or the other}.
    - A contradicted statement.
    ? A statement on which the passage is silent.
    Q A question? {its answer|!a wrong one}

A statement varies in one pair of braces at a time, while the others keep their first choice.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from cocite_synthesis.checking.reading import closest_first
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Source
from cocite_text.documents import Anchor, Metadata
from training.checker.examples import (
    CONTRADICTED,
    NOT_CONTRADICTED,
    NOT_SUPPORTED,
    SILENT,
    SUPPORTED,
    Example,
    Label,
    answered,
    evidence_in,
    example,
)

PAIRS = Path(__file__).with_name("pairs")
_CHOICES = re.compile(r"\{([^}]*)\}")
_LINES = {"+ ": SUPPORTED, "- ": CONTRADICTED, "? ": SILENT, "Q ": SUPPORTED}
_MARKS = {"!": CONTRADICTED, "~": SILENT, "^": NOT_SUPPORTED}
_SHARE_SHOWN_ELSEWHERE = 0.2
_SHARE_AS_PLAIN_TEXT = 0.25
_LONGEST_QUOTED = 60  # In words.


def written_examples(folder: Path, chance: random.Random) -> Iterator[Example]:
    for file in sorted(folder.glob("*.txt")):
        for block in file.read_text(encoding="utf-8").strip().split("\n\n"):
            heading, *lines = block.splitlines()
            text = "\n".join(line for line in lines if line[:2] not in _LINES)
            for line in lines[text.count("\n") + 1 :]:
                source = _source(heading, text, as_plain_text=line[0] != "Q" and chance.random() < _SHARE_AS_PLAIN_TEXT)
                yield from _examples(line, source, file.stem, chance)
            # Most statements that are so close to their passage are twins, and the model must not learn that all are.
            whole = _source(heading, text, as_plain_text=False).whole
            if len(text.split()) <= _LONGEST_QUOTED and len(whole.source.sentences) > 1:
                yield example(chance.choice(whole.source.sentences).text, [whole], SUPPORTED, file.stem)


def _source(heading: str, text: str, *, as_plain_text: bool) -> Source:
    """A caller of CheckCitations has no fields for what it knows of a document, and puts that in the first line."""
    publisher, date, title, section, speaker = [part.strip() for part in f"{heading[1:]}||||".split("|")][:5]
    if as_plain_text and date and not speaker:
        return Source("", Chunk(text, f"{', '.join(filter(None, [publisher, date, title]))}.\n{section}\n{text}"))
    metadata = Metadata(title=title, organization=publisher, date=date, speaker=speaker)
    return Source("", Chunk(text, text, metadata=metadata, anchor=Anchor(heading=section)))


def _examples(line: str, source: Source, origin: str, chance: random.Random) -> Iterator[Example]:
    for statement, label in _variants(line[2:], _LINES[line[:2]]):
        if line[0] == "Q":
            question, _, value = statement.partition("? ")
            stated = answered(f"{question}?", value)
            yield example(stated, evidence_in(source, stated), label, "written witnesses")
            continue
        yield example(statement, evidence_in(source, statement), label, origin)
        # A search also finds the sentences around the one that says it, and those contradict nothing that is true.
        if label == SUPPORTED and chance.random() < _SHARE_SHOWN_ELSEWHERE:
            for other in closest_first(statement, source.sentences)[1:2]:
                yield example(statement, [other], NOT_CONTRADICTED, origin)


def _variants(pattern: str, label: Label) -> Iterator[tuple[str, Label]]:
    parts = [part.split("|") if at % 2 else [part] for at, part in enumerate(_CHOICES.split(pattern))]
    first = [choices[0] for choices in parts]
    others = ([*first[:at], choice, *first[at + 1 :]] for at, choices in enumerate(parts) for choice in choices[1:])
    for chosen in (first, *others):
        marks = [_MARKS[part[0]] for part in chosen[1::2] if part[:1] in _MARKS]
        text = "".join(part.lstrip("".join(_MARKS)) if at % 2 else part for at, part in enumerate(chosen))
        yield text, marks[0] if marks else label
