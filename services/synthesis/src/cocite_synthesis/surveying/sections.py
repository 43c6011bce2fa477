"""Documents in sections of an article's length, and which sections tell of the same things."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from heapq import nlargest
from itertools import groupby

from cocite_runtime import calls
from cocite_synthesis.model.overlap import content_terms
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_text.documents import Metadata
from cocite_text.english.instruments import particulars_of
from cocite_text.publishers import publisher_of

_SECTION_CHARACTERS = 9000
_KEYWORDS = 60
_LOOK_AHEAD = 30  # Among a keyword's holders. It keeps the work in proportion to the collection.
_NEIGHBOURS = 4
_LEAST_LIKENESS = 0.03
_MUCH_OF_A_TEXT = 0.15
_LONG_SENTENCE = re.compile(r"[^.!?\n]{25,}")


@dataclass(frozen=True, eq=False)
class Section:
    sources: Sequence[Source]

    @property
    def document_id(self) -> str:
        return self.sources[0].chunk.document_id

    @property
    def place(self) -> tuple[str, int, int]:
        """Its document, and where its first and its last passage start."""
        return self.document_id, self.sources[0].chunk.start, self.sources[-1].chunk.start

    @property
    def metadata(self) -> Metadata:
        return self.sources[0].chunk.metadata

    @cached_property
    def sentences(self) -> list[Quote]:
        """Of its prose."""
        return [sentence for source in self.sources if not source.chunk.table for sentence in source.sentences]

    @cached_property
    def text(self) -> str:
        return "\n".join(source.chunk.text for source in self.sources)

    @cached_property
    def particulars(self) -> list[str]:
        """If it opens a lease, a contract or the like."""
        return particulars_of(self.metadata.title, self.text)


def sections_of(chunks: Iterable[Chunk]) -> Iterator[Section]:
    """`chunks` are in the order of their documents. Those of one document are shared out evenly."""
    for _, group in groupby(chunks, lambda chunk: chunk.document_id):
        own = list(group)
        length = sum(len(chunk.text) for chunk in own)
        share, read = length / math.ceil(length / _SECTION_CHARACTERS or 1) or 1, 0
        parts = defaultdict(list)
        for chunk in own:
            parts[read // share].append(Source("", chunk))
            read += len(chunk.text)
        yield from map(Section, parts.values())


def neighbours(sections: Sequence[Section]) -> dict[tuple[int, int], float]:
    """For each section, the few that are most like it, by their numbers and with their likeness."""
    wording = defaultdict[str, set[int]](set)
    openings: dict[str, Section] = {}
    for section in sections:
        openings.setdefault(section.document_id, section)
        wording[section.document_id].update(map(hash, _LONG_SENTENCE.findall(section.text)))

    @cache
    def share_much_text(one: str, other: str) -> bool:
        return len(wording[one] & wording[other]) > _MUCH_OF_A_TEXT * min(len(wording[one]), len(wording[other]))

    nearest = defaultdict(list)
    for pair, likeness in _likenesses(sections).items():
        one, other = (sections[number] for number in pair)
        # KnowledgeTier would set every difference between these aside, and a pair of reports has hundreds.
        if likeness < _LEAST_LIKENESS or (
            _may_follow_one_another(one.metadata, other.metadata)
            and share_much_text(one.document_id, other.document_id)
        ):
            continue
        if _are_separate_instruments(openings[one.document_id], openings[other.document_id]):
            continue
        for number in pair:
            nearest[number].append((likeness, pair))
    return dict(sorted((pair, likeness) for own in nearest.values() for likeness, pair in nlargest(_NEIGHBOURS, own)))


def _are_separate_instruments(one: Section, other: Section) -> bool:
    """Each has a party, a place or a number that the other never gives."""

    def has_its_own(section: Section, beside: Section) -> bool:
        known = f"{beside.metadata.title}\n{beside.text}"
        return any(not re.search(rf"(?i)\b{re.escape(each)}\b", known) for each in section.particulars)

    return has_its_own(one, other) and has_its_own(other, one)


def _may_follow_one_another(one: Metadata, other: Metadata) -> bool:
    """As editions do, or forms that were filled in from one template. Another publisher's copy does not."""
    is_later = bool(one.date and other.date) and one.date != other.date
    return (is_later or one.title != other.title) and len({publisher_of(one), publisher_of(other)} - {""}) < 2


def _likenesses(sections: Sequence[Section]) -> dict[tuple[int, int], float]:
    """The cosine, by TF-IDF over their keywords, of sections of different documents that share a keyword."""
    counts = [
        Counter(term for source in section.sources for term in content_terms(source.chunk.text, source.language))
        for section in sections
    ]
    holders = Counter(term for own in counts for term in own)
    postings = defaultdict(list)
    for number, own in enumerate(counts):
        calls.checkpoint()
        weights = {
            term: (1 + math.log(count)) * math.log(1 + len(sections) / holders[term]) for term, count in own.items()
        }
        norm = math.hypot(*weights.values())
        shared = ((weight, term) for term, weight in weights.items() if holders[term] > 1)
        for weight, term in nlargest(_KEYWORDS, shared):
            postings[term].append((number, weight / norm))
    cosines = defaultdict[tuple[int, int], float](float)
    for holding in postings.values():
        for place, (one, weight) in enumerate(holding, 1):
            for other, theirs in holding[place : place + _LOOK_AHEAD]:
                if sections[one].document_id != sections[other].document_id:
                    cosines[one, other] += weight * theirs
    return cosines
