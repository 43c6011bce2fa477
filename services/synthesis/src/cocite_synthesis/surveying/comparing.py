"""The local models' way of finding what two sections say differently of one thing."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from more_itertools import unique_everseen

from cocite_models import LocalModels
from cocite_synthesis.model.matters import DisputeKind, Matter
from cocite_synthesis.model.overlap import content_terms, coverage
from cocite_synthesis.model.records import Chunk
from cocite_synthesis.model.sources import Quote, Source
from cocite_synthesis.scoring.scorer import sigmoid
from cocite_synthesis.surveying.denials import denied
from cocite_synthesis.surveying.pairing import LEAST_OVERLAP, Pair, paired, sameness
from cocite_synthesis.surveying.rivalry import agree, are_of_different_occasions, kind_of_dispute, prior
from cocite_synthesis.surveying.sections import Section
from cocite_synthesis.surveying.slots import BLANK, Slot, Sort, slots_in
from cocite_text.english.names import name_words

_LEAST_LOGIT = 1.0
_BESIDE_A_DISPUTE = 1.0
_FOR_A_SPELLING = 3.0
_PARALLEL, _FOR_A_PARALLEL = 0.75, 2.5  # Nearly the same words around both make even unlike values rivals.
_LEAST_TERMS = 3  # "Yes, Ivo." states nothing.
_MOST_READ = 12  # Of the pairs of two sections. Each costs several runs of the models.
_WORTH_READING = -3.0  # The log of a pair's overlap, and its prior.
# A value is spoken for if the other section gives it too, in words that are this much as alike as its rival's.
_SPOKEN_FOR = 0.3
_PLAIN_WITNESS = 0.6  # The overlap from which the same value is of the same thing, unread.
_REORDERED, _FOR_A_REORDERING = 0.8, 1.5
_SPELLING_OVERLAP = 0.25
_SHARED_NAMES = 0.25
_NAMING = (Sort.NAME, Sort.LABEL)


class Account:
    """What one section says."""

    def __init__(self, section: Section, models: LocalModels) -> None:
        self.section = section
        self._is_common = models.checker.is_common_word
        readable = (each for each in section.sentences if models.reader.covers(each.source.language))
        self.sentences = [each for each in readable if len(content_terms(each.text)) >= _LEAST_TERMS]
        self.slots_of = {each: slots_in(each, self._is_common) for each in self.sentences}
        self.slots = [slot for own in self.slots_of.values() for slot in own]
        self._words = set(name_words(re.sub(r"['’]s\b", "", f"{section.metadata.title}\n{section.text}")))

    def knows(self, name: str) -> bool:
        return self._words.issuperset(name_words(name))

    def knows_of(self, slot: Slot) -> bool:
        """A person may go by their last name alone."""
        return self.knows(slot.written) or (slot.sort is Sort.NAME and self.knows(slot.written.split()[-1]))

    def names_beside(self, slot: Slot) -> list[Slot]:
        clause = slot.filled(BLANK)
        return [each for each in self.slots_of[slot.sentence] if each.sort in _NAMING and each.written in clause]

    @cached_property
    def full_names(self) -> list[Slot]:
        """Where each first stands."""
        names = (slot for slot in self.slots if slot.sort is Sort.NAME and len(name_words(slot.written)) > 1)
        return list(unique_everseen(names, lambda slot: slot.written))

    @cached_property
    def head(self) -> tuple[Quote, list[Slot]]:
        """Its title, or else its first sentence."""
        title = self.section.metadata.title
        head = Source("", Chunk("", title)).whole if title else self.section.sentences[0]
        return head, slots_in(head, self._is_common)


def compare(related: Iterable[tuple[Account, Account]], models: LocalModels) -> list[Matter]:
    """Their disputes, and the values on which they agree, which are further witnesses in disputes with others."""
    disputes, witnesses = list[Matter](), list[Pair]()
    for one, other in related:
        if not (one.sentences and other.sentences) or _are_of_a_series(one, other):
            continue
        pairs = paired(one.slots, other.slots, [*one.sentences, *other.sentences])
        agreeing = [
            each for each in pairs if each.overlap >= _SPOKEN_FOR * LEAST_OVERLAP and agree(each.one, each.other)
        ]
        witnesses += (each for each in agreeing if each.overlap >= LEAST_OVERLAP and _is_one_matter(each, one, other))
        rivals = (each for each in _rivals(pairs, agreeing, one, other) if _is_one_matter(each, one, other))
        disputes += _disputed([*islice(rivals, _MOST_READ), *_misspelled(one, other)], models)
        disputes += (*denied(one.sentences, other.sentences, models), *denied(other.sentences, one.sentences, models))
    disputed = {statement.key for dispute in disputes for statement in dispute.statements}

    def is_witness(pair: Pair) -> bool:
        is_needed = not disputed.isdisjoint((pair.one.statement.key, pair.other.statement.key))
        return pair.overlap >= _PLAIN_WITNESS or (is_needed and sameness(pair, models) > 0)

    return disputes + [Matter([each.one.statement, each.other.statement]) for each in witnesses if is_witness(each)]


def is_a_dispute(pair: Pair, models: LocalModels) -> bool:
    return _logit(pair, models) >= _LEAST_LOGIT


def _disputed(rivals: Sequence[Pair], models: LocalModels) -> Iterator[Matter]:
    logits = {pair: _logit(pair, models) for pair in rivals}
    # The checker takes a second difference between two sentences for a sign that they tell of different things.
    parallel = {(pair.one.sentence, pair.other.sentence) for pair in rivals if logits[pair] >= _LEAST_LOGIT}
    for pair, logit in logits.items():
        if logit >= _LEAST_LOGIT - _BESIDE_A_DISPUTE * ((pair.one.sentence, pair.other.sentence) in parallel):
            clearer = min(pair.one, pair.other, key=lambda slot: slot.vagueness)
            statements, kind = [pair.one.statement, pair.other.statement], kind_of_dispute(pair.one, pair.other)
            yield Matter(statements, kind, clearer.about, clearer.question, sigmoid(logit))


def _logit(pair: Pair, models: LocalModels) -> float:
    # Two names a letter apart, among the same words, need no reading.
    if kind_of_dispute(pair.one, pair.other) is DisputeKind.SPELLING and pair.overlap >= _SPELLING_OVERLAP:
        return _LEAST_LOGIT + _FOR_A_SPELLING * pair.overlap
    return sameness(pair, models) + prior(pair.one, pair.other) + _for_the_wording(pair)


def _for_the_wording(pair: Pair) -> float:
    """The fitted model goes by the nearest words, which a passive changes."""
    if pair.overlap >= _PARALLEL and len(pair.one.context.keys() & pair.other.context) > 1:
        return _FOR_A_PARALLEL
    shorter, longer = sorted((content_terms(slot.filled(" ")) for slot in (pair.one, pair.other)), key=len)
    is_reordered = len(shorter & longer) > _LEAST_TERMS and coverage(shorter, longer) >= _REORDERED
    return _FOR_A_REORDERING * is_reordered


def is_worth_reading(pair: Pair) -> bool:
    return pair.overlap >= LEAST_OVERLAP and math.log(pair.overlap) + prior(pair.one, pair.other) >= _WORTH_READING


def _rivals(pairs: Sequence[Pair], agreeing: Sequence[Pair], one: Account, other: Account) -> Iterator[Pair]:
    """Each value with the one that is most like it, so that two figures of one sentence cannot cross over."""
    agreement = defaultdict[Slot, float](float)
    for pair in reversed(agreeing):
        agreement[pair.one] = agreement[pair.other] = pair.overlap
    taken: set[Slot] = set()
    for pair in pairs:
        ours, theirs = pair.one, pair.other
        if pair.overlap < LEAST_OVERLAP:
            return
        if ours.sort is Sort.LABEL or not taken.isdisjoint((ours, theirs)):
            continue
        if max(agreement[ours], agreement[theirs]) > _SPOKEN_FOR * pair.overlap:
            continue
        if is_worth_reading(pair) and (ours.sort is not Sort.NAME or _are_strangers(pair, one, other)):
            taken |= {ours, theirs}
            yield pair


def _misspelled(one: Account, other: Account) -> Iterator[Pair]:
    """Full names whose last words are a letter apart are one name, wherever in two related sections they stand."""
    theirs = defaultdict(list)
    for slot in other.full_names:
        theirs[name_words(slot.written)[-2]].append(slot)
    for slot in one.full_names:
        for pair in (Pair(slot, each, _SPELLING_OVERLAP) for each in theirs[name_words(slot.written)[-2]]):
            is_last_word = not (other.knows_of(pair.one) or one.knows_of(pair.other))
            if is_last_word and kind_of_dispute(pair.one, pair.other) is DisputeKind.SPELLING:
                yield pair


def _are_strangers(pair: Pair, one: Account, other: Account) -> bool:
    """Whether each name is one that the other section never gives."""
    ours, theirs = (slot.written.split() for slot in (pair.one, pair.other))
    if name_words(ours[-1]) == name_words(theirs[-1]):  # Two of one family, or a mistake in a given name.
        return not (other.knows(pair.one.written) or one.knows(pair.other.written))
    return not (other.knows_of(pair.one) or one.knows_of(pair.other))


def _is_one_matter(pair: Pair, one: Account, other: Account) -> bool:
    """Like words may be said of another firm, another lease or another year."""
    if are_of_different_occasions(*_with_their_sentences(pair, one, other)):
        return False
    ours = [other.knows_of(name) for name in one.names_beside(pair.one)]
    theirs = [one.knows_of(name) for name in other.names_beside(pair.other)]
    if not (all(ours) or all(theirs)):
        return False
    return (any(ours) and any(theirs)) or max(_share_known(one, other), _share_known(other, one)) >= _SHARED_NAMES


def _share_known(account: Account, to: Account) -> float:
    known = [to.knows_of(slot) for slot in account.slots if slot.sort in _NAMING]
    return sum(known) / len(known) if len(known) > 1 else 1.0


def _with_their_sentences(pair: Pair, one: Account, other: Account) -> tuple[Slot, list[Slot], Slot, list[Slot]]:
    return pair.one, one.slots_of[pair.one.sentence], pair.other, other.slots_of[pair.other.sentence]


def _are_of_a_series(one: Account, other: Account) -> bool:
    """Whether they open in the same words, but for a number, a date or names of their own: two invoices or leases."""

    def frame(account: Account, beside: Account) -> tuple[str, bool]:
        head, slots = account.head
        strangers = [slot for slot in slots if not beside.knows(slot.written)]
        text = head.text
        for slot in slots:
            text = text.replace(slot.written, BLANK)
        sorts = [slot.sort for slot in strangers]
        is_its_own = (
            bool(sorts) if account.section.metadata.title else Sort.LABEL in sorts or sorts.count(Sort.NAME) > 1
        )
        return text, is_its_own and bool(content_terms(text))

    ours = frame(one, other)
    return ours[1] and ours == frame(other, one)
