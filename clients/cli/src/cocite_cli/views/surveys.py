"""Disputes, changes, timelines, grids and mentions. Each view takes a whole list, as it groups or counts its items."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from cocite.v1.common_pb2 import SIDE_STATUS_DISPUTED, Side, Witness
from cocite.v1.survey_pb2 import (
    CHANGE_KIND_ADDED,
    CHANGE_KIND_CHANGED,
    Change,
    Dispute,
    GridCell,
    GridRow,
    PhraseMention,
    TimelineEvent,
)
from cocite_cli import output
from cocite_cli.output import count, one_line
from cocite_cli.views.facts import effects
from cocite_cli.views.screen import Screen, Span
from cocite_cli.views.words import badge, dotted, label, place

_Marked = Sequence[tuple[int, int]]

_AROUND = 90  # Characters of a long quote on each side of what matters in it.
_QUOTED_WITNESSES = 2
_DATE_WIDTH = len("2006-03-09  ")
_LISTED_VALUES = 4
_LONGEST_VALUE = 40


def disputes(screen: Screen, found: Iterable[Dispute]) -> None:
    number = 0
    for number, each in enumerate(found, 1):
        dispute(screen, each, f"{number}. ")
        screen.gap()
    output.note(f"{count(number, 'dispute')}. To settle one: cocite resolve ID --keep VALUE")


def dispute(screen: Screen, shown: Dispute, mark: str = "") -> None:
    screen.hanging((mark, "dim"), (one_line(shown.about), "bold"))
    for side in shown.sides:
        _side(screen, side, indent=len(mark))
    kind, settled = label(shown, "kind").capitalize(), "Settled" * shown.settled
    screen.line(*dotted((settled, "green"), (kind, "dim"), (shown.id, "dim")), indent=len(mark))
    if shown.HasField("decision"):
        made = shown.decision
        screen.line(
            *dotted(f"A person {made.choice}", made.reasoning, (f"decision {made.id}", "dim")), indent=len(mark)
        )
    effects(screen, shown.effects)


def _side(screen: Screen, side: Side, indent: int) -> None:
    status = "" if side.status == SIDE_STATUS_DISPUTED else badge(side, "status")
    origins = f"{side.origin_count} independent sources" if side.origin_count > 1 else ""
    screen.line(*dotted((side.value, "bold yellow"), (origins, "cyan"), status), indent=indent)
    for witness in side.witnesses[:_QUOTED_WITNESSES]:
        screen.line(
            "“", *_excerpt(witness.quote, _places_of(side.value, witness.quote), "bold"), "”", indent=indent + 2
        )
        screen.line(*_source(witness), indent=indent + 3)
    if others := side.witnesses[_QUOTED_WITNESSES:]:
        screen.line((f"Also {', '.join(each.document_id for each in others)}", "dim"), indent=indent + 3)


def changes(screen: Screen, found: Iterable[Change]) -> None:
    listed = list(found)
    for number, (where, own) in enumerate(groupby(zip(_sections(listed), listed, strict=True), lambda each: each[0])):
        if number:
            screen.gap()
        if where:
            screen.line((where, "bold"))
        for _, change in own:
            _change(screen, change)
    kinds = Counter(label(change, "kind") for change in listed)
    output.note(", ".join(f"{kinds[kind]:,} {kind}" for kind in ("changed", "added", "removed") if kinds[kind]) + ".")


def _sections(listed: Sequence[Change]) -> list[str]:
    """Where each stands. A removal amid the changes of one section is shown there, whatever that was called before."""
    places = [_section(change.after if change.after.quote else change.before) for change in listed]
    kept = [number for number, change in enumerate(listed) if change.after.quote]
    for first, last in pairwise(kept):
        if places[first] == places[last]:
            places[first:last] = [places[first]] * (last - first)
    return places


def _change(screen: Screen, change: Change) -> None:
    if change.kind != CHANGE_KIND_CHANGED:
        is_added = change.kind == CHANGE_KIND_ADDED
        mark, quote = (("Added    ", "green"), change.after) if is_added else (("Removed  ", "red"), change.before)
        screen.hanging(mark, one_line(quote.quote), indent=2)
        return
    values: list[Span] = []
    brief = [each for each in change.differences if max(len(each.before), len(each.after)) <= _LONGEST_VALUE]
    # Of many differences, those in figures are the ones to lead with.
    brief.sort(key=lambda each: len(brief) > _LISTED_VALUES and not re.search(r"\d", each.before + each.after))
    for each in brief[:_LISTED_VALUES]:
        values += [("; " * bool(values), "dim"), (f"{each.column}: " * bool(each.column), "dim")]
        old, new = one_line(each.before), one_line(each.after)
        if old and new:
            values += [(old, "red"), " → ", (new, "green")]
        else:
            values.append((f"without “{old}”", "red") if old else (f"with “{new}”", "green"))
    is_all = len(change.differences) == len(brief[:_LISTED_VALUES])
    screen.hanging(
        ("Changed  ", "yellow"), *values, ("" if is_all else "; …" if values else "reworded", "dim"), indent=2
    )
    before = [(each.before_start, each.before_start + len(each.before)) for each in change.differences]
    after = [(each.after_start, each.after_start + len(each.after)) for each in change.differences]
    screen.hanging(("- ", "red"), *_excerpt(change.before.quote, before, "bold red"), indent=9)
    screen.hanging(("+ ", "green"), *_excerpt(change.after.quote, after, "bold green"), indent=9)


def timeline(screen: Screen, events: Iterable[TimelineEvent]) -> None:
    for number, event in enumerate(events):
        if number:
            screen.gap()
        sentence = _styled(event.sentence, _places_of(event.date_words, event.sentence), "cyan")
        screen.hanging((event.date.ljust(_DATE_WIDTH), "bold cyan"), *sentence)
        if event.sides:
            screen.line(("The sources give different dates:", "yellow"), indent=_DATE_WIDTH)
            for side in event.sides:
                _side(screen, side, indent=_DATE_WIDTH)
            continue
        if event.origin_count > 1:
            screen.line((f"{event.origin_count} independent sources", "cyan"), indent=_DATE_WIDTH)
        for witness in event.witnesses:
            screen.line(*_source(witness), indent=_DATE_WIDTH)


def grid(screen: Screen, rows: Iterable[GridRow]) -> None:
    shown = ({"Document": row.document_id} | {cell.question: _cell(cell) for cell in row.cells} for row in rows)
    screen.table(shown, is_prose=True)


def _cell(cell: GridCell) -> Span:
    if not cell.value:
        return ("failed", "red") if cell.error else ("—", "dim")
    return " ".join((cell.value, *dict.fromkeys(each.anchor_text for each in cell.citations)))


def mentions(screen: Screen, found: Iterable[PhraseMention]) -> None:
    total = documents = 0
    for document_id, own in groupby(found, lambda mention: mention.place.document_id):
        if documents:
            screen.gap()
        documents += 1
        screen.line((document_id, "bold"))
        for _, group in groupby(own, lambda mention: mention.place.start):
            together = list(group)
            total += len(together)
            marked, where = [(each.start, each.start + len(each.text)) for each in together], together[0].place
            excerpt = _excerpt(where.quote, marked, "bold yellow")
            screen.line(*excerpt, (f" {where.anchor_text}", "green"), indent=2)
    output.note(f"{count(total, 'mention')} in {count(documents, 'document')}.")


def _places_of(words: str, quote: str) -> _Marked:
    found = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", quote) if words else None
    return [found.span()] if found else []


def _styled(quote: str, marked: _Marked, style: str) -> list[Span]:
    """The quote on one line, with some spans in a style."""
    spans: list[Span] = []
    quote, position = quote.replace("\n", " "), 0
    for start, end in sorted(marked):
        spans += [quote[position : max(start, position)], (quote[max(start, position) : end], style)]
        position = max(end, position)
    return [*spans, quote[position:]]


def _excerpt(quote: str, marked: _Marked, style: str) -> list[Span]:
    """The same, without the far ends of a long one."""
    spans = _styled(quote, marked, style)
    if marked and isinstance(opening := spans[0], str) and len(opening) > _AROUND * 3 // 2:
        spans[0] = "…" + opening[-_AROUND:].split(" ", 1)[-1]
    if marked and isinstance(closing := spans[-1], str) and len(closing) > _AROUND * 3 // 2:
        spans[-1] = closing[:_AROUND].rsplit(" ", 1)[0] + "…"
    return spans


def _source(witness: Witness) -> list[Span]:
    known = (witness.publisher, witness.date, "reprint" * witness.reprint)
    return dotted((witness.document_id, "dim"), (_place(witness), "green"), *((each, "dim") for each in known))


def _place(witness: Witness) -> str:
    return witness.anchor_text[1:-1] or place(witness.anchor)


def _section(witness: Witness) -> str:
    """Lines are too fine to group by."""
    anchor = witness.anchor
    return anchor.heading or anchor.sheet or (_place(witness) if anchor.page or anchor.slide else "")
