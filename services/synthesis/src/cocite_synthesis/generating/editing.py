"""Putting a model's vetted sentences together as an answer, with how each stands and who stands behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from cocite_synthesis.checking.second_opinion import Doubt, Opinion
from cocite_synthesis.generating.telling import belies, sides_told
from cocite_synthesis.generating.vetting import Vetted
from cocite_synthesis.model.answers import Answer, Outcome, no_answer
from cocite_synthesis.model.inquiry import Inquiry, Status
from cocite_synthesis.model.labels import defused
from cocite_synthesis.model.overlap import likely_language
from cocite_synthesis.model.sources import Sources
from cocite_synthesis.model.witnesses import Found, Side
from cocite_synthesis.sides.standing import Contest, Standing
from cocite_synthesis.writing.citing import Citer
from cocite_synthesis.writing.draft import Draft, Mark, Statement
from cocite_synthesis.writing.quoting import quoted
from cocite_synthesis.writing.sides import Attribution, outcome_of, prefaced, standing_values
from cocite_text.languages import primary_language

_MOST_SIDES_IN_WORDS = 4


class Editor:
    """Gives sentences out in order. It holds them behind a doubt, and until the one that answers has passed."""

    def __init__(
        self,
        inquiry: Inquiry,
        found: Found,
        sides: Sequence[Side],
        sources: Sources,
        standing: Standing,
        *,
        keep_unsupported: bool,
    ) -> None:
        self._inquiry = inquiry
        self._found = found
        self._sides = sides
        self._standing = standing
        self._keep_unsupported = keep_unsupported
        self._citer = Citer(sources)
        self._draft = Draft(self._citer)
        self._held: list[Vetted] = []
        self._given: list[Vetted] = []
        self._told: list[Side] = []
        self._contests: list[Contest] = []

    @property
    def doubts(self) -> list[Doubt]:
        return [each.doubt for each in self._held if each.doubt]

    @property
    def has_answered(self) -> bool:
        return bool(self._given)

    @property
    def has_dropped(self) -> bool:
        return any(not each.is_kept for each in (*self._given, *self._held))

    def take(self, vetted: Vetted) -> str:
        """The text that can now be sent, if any."""
        self._held.append(vetted.rejected() if belies(vetted.statement, self._sides) else vetted)
        return self._release()

    def settle(self, opinions: Sequence[Opinion] | None, *, has_failed: bool = False) -> str:
        """The same. Without `opinions` the local verdicts stand, unless the call for them `has_failed`."""
        answers = iter(opinions or ())

        def settled(vetted: Vetted) -> Vetted:
            if has_failed:
                return vetted.unheard()
            return vetted.after(next(answers)) if opinions else replace(vetted, doubt=None)

        self._held = [settled(each) if each.doubt else each for each in self._held]
        return self._release()

    def answer(self) -> Answer:
        if not self._given:
            return self._no_answer()
        wanted, text = self._inquiry.language, self._draft.text
        written = likely_language(" ".join(each.statement.text for each in self._given), wanted)
        disputes = [contest for contest in self._contests if contest.is_disputed]
        outcome, values = (Outcome.DISPUTED, disputes[0].standing_values) if disputes else (Outcome.ANSWERED, ())
        # Sides from a weaker reader may be of another answer than the model's, or of what is left of it.
        is_ours = self._found.reader or (self._given[0].is_kept and any(side.status.stands for side in self._told))
        sides = self._sides if is_ours else ()
        if sides:
            outcome, values = outcome_of(sides), standing_values(sides)
        lines, notes = [*self._untold(sides)], self._notes()
        remarks = [*self._remarks(sides)]
        if written == "en":
            lines += remarks
        else:  # They are in English.
            notes += tuple(remarks)
        labelled = tuple(map(self._citer.labelled, sides))
        language = wanted if written == primary_language(wanted) else written
        citations = self._citer.citations()
        return Answer(outcome, "\n".join([text, *lines]), values, citations, "", language, notes, sides=labelled)

    def _release(self) -> str:
        ready = list(takewhile(lambda each: not each.doubt, self._held))
        if not (self._given or any(map(self._answers, ready))):
            return ""
        del self._held[: len(ready)]
        self._given += ready
        return "".join(self._draft.add(statement) for each in ready for statement in self._set_out(each))

    def _answers(self, vetted: Vetted) -> bool:
        if not (self._sides and self._found.reader):
            return vetted.is_kept
        return vetted.is_kept and bool(sides_told(vetted.statement, self._sides, self._inquiry.language))

    def _set_out(self, vetted: Vetted) -> list[Statement]:
        """With its standing made plain, so that a value that lost is never the plain answer."""
        statement = vetted.statement
        if not vetted.is_kept:
            return [statement] if self._keep_unsupported else []
        if told := sides_told(statement, self._sides, self._inquiry.language):
            return self._among_its_rivals(statement, told)
        if contest := self._standing.contest_in(statement):
            self._contests.append(contest)
            return self._standing.set_out(statement, contest)
        origins = {quote.source.chunk.metadata.origin for quote in statement.quotes}
        is_counted = vetted.each_alone and not self._sides and len(origins) > 1 and "" not in origins
        return [replace(statement, remark=f"{len(origins)} independent sources") if is_counted else statement]

    def _among_its_rivals(self, statement: Statement, told: Sequence[Side]) -> list[Statement]:
        side, is_first, is_new = told[0], not self._told, any(each not in self._told for each in told)
        self._told += told
        if side.status is Status.ACCEPTED or (side.status is Status.DISPUTED and (len(told) > 1 or not is_new)):
            return [statement]
        text = prefaced(statement.text, side.status, opens_dispute=is_first, distinction=side.distinction)
        winners = [each for each in self._sides if each.status is Status.ACCEPTED and each.witnesses][:1]
        before = winners if is_first else []
        self._told += before
        admit = self._citer.sources.admit
        return [
            *(Statement.quoting(admit(each.witnesses[0].evidence)) for each in before),
            replace(statement, text=text),
        ]

    def _untold(self, sides: Sequence[Side]) -> Iterator[str]:
        """A side that the model left out is quoted."""
        for side in [side for side in sides if side.witnesses and side not in self._told][:_MOST_SIDES_IN_WORDS]:
            yield prefaced(quoted(side, self._citer), side.status, distinction=side.distinction)

    def _remarks(self, sides: Sequence[Side]) -> Iterator[str]:
        found = self._found
        if found.working and found.reader:
            quotes = [*(each.quote for each in found.candidates[:1]), *found.steps]
            yield f"Working: {defused(found.working)} {self._citer.cite(each.as_evidence() for each in quotes)}".strip()
        if found.missing:
            yield f"The sources do not answer this part: “{defused(found.missing)}”."
        named = [side for side in sides if side.origin_count > found.asked.many][:_MOST_SIDES_IN_WORDS]
        attribution = Attribution(named, self._citer)
        for side in named:
            if side.tier:
                yield f"{defused(side.value)}. " * (len(sides) > 1) + attribution.of(side)

    def _no_answer(self) -> Answer:
        dropped = [each.statement for each in self._held if not each.is_kept]
        reason = "the passages support nothing that the language model wrote"
        if len(dropped) < len(self._held):
            reason = "the passages do not support what the language model gave as the answer"
        answer = no_answer(reason if self._held else "the language model found none in the passages")
        marked = "".join(map(self._draft.add, dropped)) if self._keep_unsupported else ""
        return replace(answer, text=marked or answer.text, notes=self._notes())

    def _notes(self) -> tuple[str, ...]:
        vetted = [*self._given, *self._held]
        counts = {
            "Corrected the labels of {}.": sum(each.is_repaired for each in self._given),
            f"{'Marked' if self._keep_unsupported else 'Dropped'} {{}} that no passage supports.": sum(
                not each.is_kept for each in vetted
            ),
            "Could not check {}.": sum(each.statement.mark is Mark.UNCHECKED for each in self._given),
        }
        return tuple(note.format(counted(count, "sentence")) for note, count in counts.items() if count)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
