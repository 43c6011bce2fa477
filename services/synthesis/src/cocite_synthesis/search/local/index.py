"""One collection at one revision, in memory. A later revision is a new Index that shares most of this one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cocite_synthesis.search.local.postings import Mask, Postings, Rows

Keys = NDArray[np.int64]


class DocumentEntry(NamedTuple):
    key: int
    document_id: str
    language: str
    terms: bytes


class PassageEntry(NamedTuple):
    key: int
    document: int
    position: int
    language: str
    terms: bytes
    links: bytes


def _no_keys() -> Keys:
    return np.zeros(0, np.int64)


@dataclass(frozen=True)
class Tier:
    """The rows of one tier: their words, their keys in the database and their languages."""

    words: Postings = field(default_factory=Postings)
    keys: Keys = field(default_factory=_no_keys)
    language_of: NDArray[np.str_] = field(default_factory=lambda: np.zeros(0, "U3"))

    def changed(self, removed: Mask, added: Sequence[DocumentEntry] | Sequence[PassageEntry]) -> "Tier":
        return Tier(
            self.words.changed(removed, [entry.terms for entry in added]),
            _extended(self.keys, (entry.key for entry in added)),
            np.concatenate([self.language_of, np.array([entry.language for entry in added], np.str_)]),
        )

    @cached_property
    def languages(self) -> Counter[str]:
        """How many live rows each language has, in the order of the codes."""
        codes, counts = np.unique(self.language_of[self.words.alive], return_counts=True)
        return Counter(dict(zip(codes.tolist(), counts.tolist(), strict=True)))

    def locate(self, keys: Sequence[int] | Keys) -> tuple[Rows, Mask]:
        """The live rows with these keys, and which of the keys have one."""
        wanted = np.asarray(keys, np.int64)
        ordered, rows = self._by_key
        if not len(ordered):
            return rows, np.zeros(len(wanted), np.bool_)
        places = np.minimum(ordered.searchsorted(wanted), len(ordered) - 1)
        found = ordered[places] == wanted
        return rows[places[found]], found

    def having(self, keys: Sequence[int]) -> Mask:
        mask = np.zeros(len(self.keys), np.bool_)
        mask[self.locate(keys)[0]] = True
        return mask

    @cached_property
    def _by_key(self) -> tuple[Keys, Rows]:
        live = np.flatnonzero(self.words.alive)
        rows = live[np.argsort(self.keys[live], kind="stable")]
        return self.keys[rows], rows


@dataclass(frozen=True)
class Index:
    documents: Tier = field(default_factory=Tier)
    document_ids: tuple[str, ...] = ()
    passages: Tier = field(default_factory=Tier)
    links: Postings = field(default_factory=Postings)
    owners: Keys = field(default_factory=_no_keys)
    """For each passage, the row of its document."""
    positions: Keys = field(default_factory=_no_keys)

    def changed(
        self, outdated: Sequence[int], documents: Sequence[DocumentEntry], passages: Sequence[PassageEntry]
    ) -> "Index":
        """This index without the documents whose keys are `outdated`, and with these whole documents."""
        if not outdated and not documents:
            return self
        gone = self.documents.having(outdated)
        orphans = gone[self.owners]
        row_of = {entry.key: row for row, entry in enumerate(documents, start=len(self.document_ids))}
        return Index(
            self.documents.changed(gone, documents),
            self.document_ids + tuple(entry.document_id for entry in documents),
            self.passages.changed(orphans, passages),
            self.links.changed(orphans, [entry.links for entry in passages]),
            _extended(self.owners, (row_of[entry.document] for entry in passages)),
            _extended(self.positions, (entry.position for entry in passages)),
        )

    @property
    def is_mostly_removed(self) -> bool:
        return 2 * int(np.count_nonzero(self.passages.words.alive)) < len(self.owners)

    def best_first(self, scores: Mapping[int, float]) -> list[tuple[int, float]]:
        """Passages in order. Ties break by document id and position, never by row, which shows the order of adding."""
        return sorted(
            scores.items(),
            key=lambda hit: (-hit[1], self.document_ids[self.owners[hit[0]]], self.positions[hit[0]]),
        )


def _extended(keys: Keys, more: Iterable[int]) -> Keys:
    return np.concatenate([keys, np.fromiter(more, np.int64)])
