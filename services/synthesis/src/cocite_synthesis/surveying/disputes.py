"""The steps that look for disputes, and how their findings are put together."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import combinations

from cocite_models import LocalModels
from cocite_models.llm import LanguageModel, estimate_tokens
from cocite_synthesis.model.matters import DisputeKind, Matter, Statement
from cocite_synthesis.model.sources import Source
from cocite_synthesis.search.holdings import Holdings
from cocite_synthesis.surveying.comparing import Account, compare
from cocite_synthesis.surveying.model_comparing import TOKENS_BESIDE_THE_TEXT, disputes_by_model
from cocite_synthesis.surveying.sections import Section, neighbours, sections_of
from cocite_synthesis.surveying.steps import Step
from cocite_text.values.dates import read_date

# Sections of this likeness are worth a language model's reading in full. Less will do for two of the same days.
_CLOSE, _CLOSE_IF_CONTEMPORARY = 0.1, 0.05
_CONTEMPORARY = timedelta(days=7)
_MOST_IN_A_GROUP = 5
_SHORT_TABLE = 2  # In passages.

_Place = tuple[str, int, int]
_Pair = tuple[int, int]


@dataclass(frozen=True)
class _Comparison:
    """It holds no text, as the steps of a large collection stay in memory between pages."""

    holdings: Holdings
    models: LocalModels
    places: Mapping[int, _Place]
    pairs: Sequence[_Pair]
    is_close: bool

    def locally(self) -> list[Matter]:
        accounts = {number: Account(section, self.models) for number, section in self._sections().items()}
        pairs = ((accounts[one], accounts[other]) for one, other in self.pairs if {one, other} <= accounts.keys())
        return compare(pairs, self.models)

    def by_model(self, model: LanguageModel) -> list[Matter]:
        """Of sections that have little in common, it reads only the passages that the local models point to."""
        texts = [section.sources for section in self._sections().values()]
        if not self.is_close:
            disputed = [each.evidence for matter in self.locally() if matter.confidence for each in matter.statements]
            places = {(each.document_id, each.start) for each in disputed}
            texts = [[source for source in own if _holds_any(source, places)] for own in texts]
        texts = [own for own in texts if own]
        return disputes_by_model(texts, model) if len(texts) > 1 else []

    def _sections(self) -> dict[int, Section]:
        """Without that of a document that has just been removed."""
        read = {number: _readable(self.holdings, *place) for number, place in self.places.items()}
        return {number: Section(sources) for number, sources in read.items() if sources}


def dispute_steps(
    holdings: Holdings, models: LocalModels, prompt_tokens: int, is_wanted: Callable[[Section], bool]
) -> list[Step]:
    """The steps are the same for every topic, so that one survey's findings serve the next."""
    sections = list(sections_of(source.chunk for name in holdings.documents for source in _readable(holdings, name)))
    likeness, sizes = neighbours(sections), [estimate_tokens(section.text) for section in sections]
    wanted = {number for number, section in enumerate(sections) if is_wanted(section)}
    is_close = {pair: _are_close(sections[pair[0]], sections[pair[1]], likeness[pair]) for pair in likeness}
    close = sorted(filter(is_close.__getitem__, likeness), key=lambda pair: -likeness[pair])
    groups = [(pairs, True) for pairs in _grouped(close, sizes, prompt_tokens - TOKENS_BESIDE_THE_TEXT)]
    groups += (([pair], False) for pair in likeness if not is_close[pair])
    steps = []
    for pairs, in_full in groups:
        places = {number: sections[number].place for number in sorted({*sum(pairs, ())})}
        if wanted.isdisjoint(places):
            continue
        names = sorted({name for name, _, _ in places.values()})
        identity = json.dumps([holdings.digest(names), in_full, sorted([places[n] for n in pair] for pair in pairs)])
        tokens = (TOKENS_BESIDE_THE_TEXT + sum(map(sizes.__getitem__, places))) * in_full
        comparison = _Comparison(holdings, models, places, sorted(pairs), in_full)
        steps.append(Step(names, identity, tokens, comparison.locally, comparison.by_model))
    return steps


def gathered(matters: Iterable[Matter]) -> list[Matter]:
    """Disputes that share a statement are one, and those that agree with a statement witness it. The surest first."""
    agreeing, disputes = defaultdict[object, list[Statement]](list), []
    for matter in matters:
        if matter.kind is not DisputeKind.NONE:
            disputes.append(matter)
            continue
        for statement in matter.statements:
            agreeing[statement.key] += matter.statements
    joined: list[Matter] = []
    homes: dict[tuple[str, int, str], int] = {}
    for matter in sorted(disputes, key=lambda each: (-each.confidence, each.statements[0].key)):
        said = list(matter.statements)
        for statement in said:
            said += agreeing.pop(statement.key, ())
        home = min((homes[each.key] for each in said if each.key in homes), default=len(joined))
        if home == len(joined):
            joined.append(replace(matter, statements=[]))
        fresh = {each.key: each for each in said if each.key not in homes}
        homes |= dict.fromkeys(fresh, home)
        joined[home] = replace(joined[home], statements=[*joined[home].statements, *fresh.values()])
    return joined


def _are_close(one: Section, other: Section, likeness: float) -> bool:
    ours, theirs = read_date(one.metadata.date), read_date(other.metadata.date)
    are_contemporary = ours and theirs and abs(ours.first - theirs.first) <= _CONTEMPORARY
    return likeness >= (_CLOSE_IF_CONTEMPORARY if are_contemporary else _CLOSE)


def _grouped(pairs: Sequence[_Pair], sizes: Sequence[int], room: int) -> Iterator[list[_Pair]]:
    """Sections that are each other's neighbours are read together, as far as one prompt holds them."""
    left, partners = set(pairs), defaultdict(list)
    for pair in pairs:
        for one, other in (pair, pair[::-1]):
            partners[one].append(other)
    for pair in pairs:
        if pair not in left:
            continue
        members = [*pair]
        for other in dict.fromkeys(partners[pair[0]] + partners[pair[1]]):
            links = sum((min(each, other), max(each, other)) in left for each in members)
            fits = len(members) < _MOST_IN_A_GROUP and sum(sizes[each] for each in (*members, other)) <= room
            if other not in members and fits and 2 * links > len(members):
                members.append(other)
        covered = [each for each in combinations(sorted(members), 2) if each in left]
        left.difference_update(covered)
        yield covered


def _readable(holdings: Holdings, document_id: str, *span: int) -> list[Source]:
    """Without long tables, whose cells a language model would read at great cost and to little end."""
    chunks = holdings.chunks(document_id, *span)
    sizes = Counter(chunk.table.number for chunk in chunks if chunk.table)
    return [Source("", chunk) for chunk in chunks if not chunk.table or sizes[chunk.table.number] <= _SHORT_TABLE]


def _holds_any(source: Source, places: Iterable[tuple[str, int]]) -> bool:
    chunk = source.chunk
    return any(name == chunk.document_id and 0 <= start - chunk.start < len(chunk.text) for name, start in places)
