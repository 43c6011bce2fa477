"""The one wording of who agrees and who says otherwise, for facts and for passages."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from cocite_synthesis.model.answers import Outcome
from cocite_synthesis.model.inquiry import Status
from cocite_synthesis.model.labels import defused
from cocite_synthesis.model.witnesses import Side, Witness
from cocite_synthesis.writing.citing import Citer
from cocite_text.english.lexicon import FUNCTION_WORDS
from cocite_text.values.dates import read_date

DISPUTE = "Sources disagree: by one account, "
_PREFACES = {
    Status.ACCEPTED: "",
    Status.DISPUTED: "By another account, ",
    Status.OVERRULED: "By an overruled account, ",
    Status.SUPERSEDED: "By an earlier account, since superseded, ",
    Status.OTHER: "Another answer: ",
}
_MOST_NAMED = 5
_LONGEST_NAME = 60


def outcome_of(sides: Sequence[Side]) -> Outcome:
    if any(side.status is Status.DISPUTED for side in sides):
        return Outcome.DISPUTED
    return Outcome.ANSWERED if standing_values(sides) else Outcome.NO_ANSWER


def standing_values(sides: Sequence[Side]) -> tuple[str, ...]:
    return tuple(side.value for side in sides if side.status.stands and not side.is_denial)


def prefaced(clause: str, status: Status, *, opens_dispute: bool = False, distinction: str = "") -> str:
    """The clause, after the words that say how it stands."""
    preface = DISPUTE if opens_dispute and status is Status.DISPUTED else _PREFACES[status]
    if distinction:
        preface = f"{preface.removesuffix(': ')} ({defused(distinction)}): "
    if preface.endswith(", ") and clause.partition(" ")[0].lower() in FUNCTION_WORDS - {"i"}:
        clause = clause[:1].lower() + clause[1:]
    return preface + clause


def accounts(sides: Sequence[Side], clause: Callable[[Side], str]) -> Iterator[tuple[Side, str]]:
    """Each side with its clause, prefaced. A clause is made only when its turn comes, so labels run in order."""
    opener = next((side for side in sides if side.status is Status.DISPUTED), None)
    for side in sides:
        yield side, prefaced(clause(side), side.status, opens_dispute=side is opener, distinction=side.distinction)


class Attribution:
    """Names a side's sources as people know them."""

    def __init__(self, sides: Sequence[Side], citer: Citer) -> None:
        self._citer = citer
        documents = {witness.evidence.document_id: witness for side in sides for witness in side.witnesses}
        self._uses = Counter(map(_dated_name, documents.values()))

    def of(self, side: Side, *remarks: str) -> str:
        """Such as "2 independent sources agree (Silver): The Courier, 12 September 2023 [C1]; Coast Radio [C2]."."""
        origins = [list(group) for _, group in groupby(side.witnesses, lambda witness: witness.origin)][:_MOST_NAMED]
        if not origins:
            return ""
        speaker = side.speaker
        # Only KnowledgeTier, which gives the tier, knows which sources are copies.
        agreeing = "independent sources agree" if side.tier and not speaker else "sources agree"
        count = "One source" if side.origin_count == 1 else f"{side.origin_count} {agreeing}"
        as_of = f"as of {period.spelled}" if side.status.stands and (period := read_date(side.time)) else ""
        standing = ", ".join(filter(None, [side.tier, *remarks, as_of, speaker and f"on the word of {speaker}"]))
        named = [self._cited(first, shows_speaker=not speaker) for first, *_ in origins]
        if (rest := side.origin_count - len(named)) > 0:
            named.append(f"and {rest} more among the witnesses")
        sentences = [f"{count}{f' ({standing})' if standing else ''}: {'; '.join(named)}."]
        for first, *others in origins:
            reprints = [witness for witness in others if witness.is_reprint]
            sentences += self._following(reprints, ("reprints", "reprint"), first)
            rest_of_origin = [witness for witness in others if not witness.is_reprint]
            sentences += self._following(rest_of_origin, ("counts with", "count with"), first)
        return " ".join(sentences)

    def _cited(self, witness: Witness, *, shows_speaker: bool) -> str:
        quoting = f", quoting {witness.speaker}" if shows_speaker and witness.speaker else ""
        return f"{self._name(witness)}{quoting} {self._citer.mention(witness.evidence)}"

    def _following(self, witnesses: Sequence[Witness], verbs: tuple[str, str], first: Witness) -> list[str]:
        if not witnesses:
            return []
        is_brief = _bare_name(witnesses[0]) != _bare_name(first)  # One publisher's are told apart by their dates.
        who = self._name(witnesses[0], is_brief=is_brief)
        if (others := len(witnesses) - 1) > 0:
            who += f" and {self._name(witnesses[1], is_brief=is_brief) if others == 1 else f'{others} others'}"
        return [f"{who} {verbs[others > 0]} {self._name(first, is_brief=is_brief)}."]

    def _name(self, witness: Witness, *, is_brief: bool = False) -> str:
        """With its file, if another source would go by the same words."""
        name = _dated_name(witness)
        if self._uses[name] > 1:
            name = f"{name} ({witness.evidence.document_id})"
        elif is_brief and witness.evidence.metadata.organization:
            name = _bare_name(witness)
        return defused(" ".join(name.split()))


def _bare_name(witness: Witness) -> str:
    metadata = witness.evidence.metadata
    title = metadata.title if len(metadata.title) <= _LONGEST_NAME else ""
    return metadata.organization or title or metadata.author or witness.evidence.document_id


def _dated_name(witness: Witness) -> str:
    period = read_date(witness.evidence.metadata.date)
    return f"{_bare_name(witness)}, {period.spelled}" if period else _bare_name(witness)
