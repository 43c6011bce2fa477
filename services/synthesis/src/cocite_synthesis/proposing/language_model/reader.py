"""The rounds in which a language model reads, and asks for more to read."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from more_itertools import interleave_longest, unique_everseen

from cocite_models import LocalModels
from cocite_models.llm import LanguageModel, LanguageModelError, TooLong, estimate_tokens, time_for_the_model
from cocite_runtime import calls
from cocite_runtime.errors import ServiceError
from cocite_synthesis.checking.checker import Checker
from cocite_synthesis.checking.inventions import Particulars
from cocite_synthesis.checking.second_opinion import FAILED_CALLS
from cocite_synthesis.model.answers import LANGUAGE_MODEL
from cocite_synthesis.model.fencing import fitting, source_block
from cocite_synthesis.model.inquiry import Inquiry
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.records import Chunk, Results
from cocite_synthesis.model.sources import Source, Sources, position_in
from cocite_synthesis.model.witnesses import Found
from cocite_synthesis.proposing.cells.proposing import answers_in_tables
from cocite_synthesis.proposing.language_model.forms import LookAgain, OnAQuestion, OnAStatement, rules_for, task_for
from cocite_synthesis.proposing.language_model.readings import found_for_a_question, found_for_a_statement
from cocite_synthesis.proposing.language_model.table_queries import needs_a_query, queried, unqueried
from cocite_synthesis.proposing.language_model.yes_or_no import confirmed
from cocite_synthesis.search.shelf import Shelf

_log = logging.getLogger(__name__)

_MOST_REQUESTS = 3  # Of each sort, in a round.
_LONGEST_QUERY = 300
_PASSAGES_OF_A_SEARCH = 5
_FURTHER_DOCUMENTS = 2  # Beyond the first k passages, since a further witness is often far down the list.
_MOST_EVIDENCE = 10
_TOKENS_OF_A_PASSAGE = 350


@dataclass(frozen=True)
class ModelReader:
    model: LanguageModel
    models: LocalModels
    prompt_tokens: int
    rounds: int

    def read(
        self, inquiry: Inquiry, results: Results, evidence: Sequence[Chunk], shelf: Shelf | None, *, is_statement: bool
    ) -> tuple[Found, dict[str, str]]:
        """With what it had to do without. Raises LanguageModelError if not even the first round could be had.

        `evidence` is that of stored facts. Without a `shelf` there is nothing more to read.
        """
        rounds = _Rounds(self, inquiry, Sources(results), shelf, OnAStatement if is_statement else OnAQuestion)
        found = rounds.run(evidence)
        try:
            found = confirmed(found, inquiry.question, self.model, Checker(self.models.checker))
        except FAILED_CALLS as error:
            rounds.degraded[LANGUAGE_MODEL] = str(error)
            found = replace(found, notes=(*found.notes, "The language model's yes or no could not be checked."))
        return found, rounds.degraded


@dataclass
class _Rounds:
    reader: ModelReader
    inquiry: Inquiry
    sources: Sources
    shelf: Shelf | None
    form: type[OnAQuestion] | type[OnAStatement]
    degraded: dict[str, str] = field(default_factory=dict)
    searched: list[str] = field(default_factory=list)
    seen: dict[Source, None] = field(default_factory=dict)
    opened: set[str] = field(default_factory=set)
    of_facts: set[Source] = field(default_factory=set)

    def run(self, evidence: Sequence[Chunk]) -> Found:
        deadline = time.monotonic() + time_for_the_model()
        offered, languages = self._first_offer(evidence), self._languages()
        found, rounds_left = Found(reason="the search found nothing"), self.reader.rounds if self.shelf else 1
        if not offered and not (languages and rounds_left > 1):
            return found
        while rounds_left:
            calls.checkpoint()
            rounds_left -= 1
            try:
                found, wanted = self._round(offered, languages, deadline, may_look_again=rounds_left > 0)
                if wanted.table_query or needs_a_query(found):
                    found = self._queried(found, deadline)
                more = self._fetched(wanted) if rounds_left and not (wanted.table_query and found.working) else []
            except LanguageModelError as error:
                if not found.reader:
                    raise
                _log.warning("the language model could not read on: %s", type(error).__name__)
                self.degraded[LANGUAGE_MODEL] = str(error)
                break
            used = [quote.source for quote in found.quotes if quote.source in self.seen]
            if not set(more) - set(self.seen):
                if used or not more:
                    break
                rounds_left = 1  # It waited for a document that it had been shown whole.
            offered = [*used, *more]
        return replace(found, read=[source.chunk for source in self.seen if source.chunk.has_span])

    def _round(
        self, offered: Sequence[Source], languages: Sequence[str], deadline: float, *, may_look_again: bool
    ) -> tuple[Found, LookAgain]:
        reader, question = self.reader, self.inquiry.question
        rules = rules_for(self.form, languages, may_look_again=may_look_again)
        task = task_for(self.form, question, self.inquiry.names, self.searched)
        blocks = {source_block(source): source for source in offered}
        kept = fitting(blocks, reader.prompt_tokens - estimate_tokens(rules + task))
        if blocks and not kept:
            raise TooLong("no passage fits beside the rules for reading")
        shown = [source for block, source in blocks.items() if block in kept]
        prompt = "\n\n".join([rules, *(block for block in blocks if block in kept), task])
        reply: OnAQuestion | OnAStatement
        reply = reader.model.generate_json(prompt, self.form, timeout=deadline - time.monotonic())
        names = "\n".join(name for seed in self.inquiry.names for name in seed.names)
        particulars = Particulars([*self.seen, *shown], names, reader.models.checker.is_common_word)
        if isinstance(reply, OnAQuestion):
            found = found_for_a_question(reply, question, shown, particulars)
        else:
            found = found_for_a_statement(reply, question, shown, particulars)
        self.seen |= dict.fromkeys(shown)
        return replace(found, reader=reader.model.name), reply.look_again

    def _queried(self, found: Found, deadline: float) -> Found:
        quoted = (each.source for each in found.quotes if each.source.chunk.tables)
        question, sources = self.inquiry.question, [*quoted, *self.sources.retrieved]
        try:
            return queried(found, question, sources, self.reader.model, deadline - time.monotonic())
        except LanguageModelError as error:
            self.degraded[LANGUAGE_MODEL] = str(error)
            by_grammar = answers_in_tables(question, sources)
            if by_grammar.is_sure:
                return replace(by_grammar.found(), reader=found.reader)
            return unqueried(found, "no query on the table could be had")

    def _first_offer(self, evidence: Sequence[Chunk]) -> list[Source]:
        """In the order in which they get room."""
        chunks, k = list(self.sources.chunks), self.inquiry.k if self.shelf else len(self.sources.chunks)
        heard = {source.chunk.document_id for source in chunks[:k]}
        unheard = (source for source in chunks[k:] if source.chunk.document_id not in heard)
        further = list(unique_everseen(unheard, key=lambda source: source.chunk.document_id))[:_FURTHER_DOCUMENTS]
        contested = _in_contests_with([source.chunk for source in chunks[:k]], self.inquiry)
        of_facts = [self.sources.admit(each).source for each in [*evidence, *contested][:_MOST_EVIDENCE]]
        self.of_facts = set(self.sources.chunks) - set(chunks)
        # A passage has the title and date of its document, which leaves a summary little to add.
        summaries = self.sources.summaries if not (chunks and self.shelf) else self.sources.summaries[:1]
        # That of a sheet is its first rows, which would pass for all of them.
        tabled = {each.chunk.document_id for each in chunks if each.chunk.table}
        sheets = tabled - {each.chunk.document_id for each in chunks if not each.chunk.table}
        summaries = [each for each in summaries if each.chunk.document_id not in sheets]
        return list(dict.fromkeys([*chunks[:k], *of_facts, *further, *summaries]))

    def _languages(self) -> list[str]:
        """The documents' languages, if the question is in none of them."""
        if self.shelf is None or self.sources.results.is_filtered_out:
            return []
        languages = self.shelf.languages() or ["en"] * self.shelf.retrieval.is_remote(self.shelf.collection)
        return languages if languages and likely_language(self.inquiry.question, languages[0]) not in languages else []

    def _fetched(self, wanted: LookAgain) -> list[Source]:
        """Each request gets its turn at the room that there is."""
        if (shelf := self.shelf) is None:
            return []
        queries = [query for query in (" ".join(each.split())[:_LONGEST_QUERY] for each in wanted.searches) if query]
        queries = [query for query in dict.fromkeys(queries) if query not in self.searched][:_MOST_REQUESTS]
        self.searched += queries
        named = {chunk.document_id: chunk for chunk in self._named(wanted.documents)}
        wholes = [chunk for name, chunk in named.items() if name not in self.opened]
        self.opened |= named.keys()
        room = max(1, self.reader.prompt_tokens // _TOKENS_OF_A_PASSAGE // (len(wholes) or 1) - 2)
        try:
            parts: list[Sequence[Chunk]] = [shelf.around(chunk) for chunk in self._named(wanted.around)]
            found = interleave_longest(*(shelf.search(query, _PASSAGES_OF_A_SEARCH) for query in queries))
            parts += [list(found), *(shelf.document(chunk, room) for chunk in wholes)]
        except ServiceError as error:
            calls.checkpoint()
            self.degraded["further search"] = str(error)
            return []
        return list(dict.fromkeys(self.sources.admit(chunk).source for part in parts for chunk in part))

    def _named(self, labels: Iterable[str]) -> list[Chunk]:
        """Only a search has held its results to the filter."""
        named = (self.sources.get(label.strip("[] ")) for label in labels)
        return [source.chunk for source in named if source in self.seen and source not in self.of_facts][
            :_MOST_REQUESTS
        ]


def _in_contests_with(chunks: Sequence[Chunk], inquiry: Inquiry) -> Iterator[Chunk]:
    """The evidence of what is said against a fact in these chunks, so that the better reader hears both."""

    def is_shown(evidence: Chunk) -> bool:
        return any(position_in(chunk, evidence) is not None for chunk in chunks)

    conflicts = {fact.conflict for fact in inquiry.facts if any(map(is_shown, fact.evidence))}
    return (each for fact in inquiry.facts if fact.conflict in conflicts - {""} for each in fact.evidence[:1])
