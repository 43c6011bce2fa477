"""Small pieces that several views share."""

from typing import Any

from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

from cocite.v1.common_pb2 import Anchor, Triplet
from cocite.v1.knowledge_pb2 import Fact
from cocite_cli.output import one_line
from cocite_cli.views.screen import Screen, Span

_STYLES = {
    "bronze": "dark_orange3",
    "silver": "cyan",
    "gold": "bold yellow",
    **dict.fromkeys(["accepted", "ready", "supported", "same", "resolved"], "green"),
    **dict.fromkeys(["disputed", "unsupported", "unresolved", "flagged", "queued", "indexing", "no answer"], "yellow"),
    **dict.fromkeys(["overruled", "failed", "contradicted", "conflict"], "red"),
    **dict.fromkeys(["superseded", "removing"], "dim"),
}


def label(message: Message, field: str) -> str:
    """An enum field in plain words: TIER_GOLD is "gold". Empty if it is unset."""
    enum: Any = message.DESCRIPTOR.fields_by_name[field].enum_type
    value = enum.values_by_number.get(number := getattr(message, field))
    if not number or value is None:
        return str(number or "")
    return str(value.name.removeprefix(enum.values[0].name.removesuffix("UNSPECIFIED")).lower().replace("_", " "))


def badge(message: Message, field: str) -> tuple[str, str]:
    word = label(message, field)
    return word.capitalize(), _STYLES.get(word, "")


def dotted(*spans: Span) -> list[Span]:
    """The spans that have text, with a dot between them."""
    present = [span for span in spans if (span if isinstance(span, str) else span[0])]
    return [part for span in present for part in ((" · ", "dim"), span)][1:]


def predicate(statement: Triplet | Fact) -> str:
    return f"not: {statement.predicate}" if statement.negated else statement.predicate


def when(said: Triplet | Fact) -> str:
    """The stated time, or how long a state that was replaced is known to have held."""
    if isinstance(said, Fact) and said.valid_until:
        return f"{said.valid_from} until {said.valid_until}".strip()
    return said.time


def statement(said: Triplet | Fact) -> list[Span]:
    time = [(f" ({when(said)})", "dim")] if when(said) else []
    return [(said.subject, "bold"), f" {predicate(said)} ", (said.object, "bold"), *time]


def moment(time: Timestamp) -> str:
    return time.ToDatetime().strftime("%Y-%m-%d %H:%M UTC") if time.seconds else ""


def place(anchor: Anchor) -> str:
    return ", ".join(filter(None, (anchor.attachment, anchor.sheet and f"sheet {anchor.sheet}", _spot(anchor))))


def _spot(anchor: Anchor) -> str:
    if anchor.HasField("start_sec"):
        minutes, seconds = divmod(int(anchor.start_sec), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    if anchor.page or anchor.slide:
        return f"page {anchor.page}" if anchor.page else f"slide {anchor.slide}"
    if anchor.heading:
        return anchor.heading
    return f"line {anchor.first_line}" if anchor.first_line else f"row {anchor.row}" if anchor.row else ""


def quote(screen: Screen, text: str, indent: int) -> None:
    if text:
        screen.line((f"“{one_line(text)}”", "italic"), indent=indent)
