"""The export of a chat: a line for each message, with its time and its writer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cocite_gateway.readers.conventions import Conventions, Evidence
from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Block, Content
from cocite_text.documents import Anchor
from cocite_text.values.dates import DateError

_STAMPED = re.compile(
    r"\[?(?:(?P<date>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}),? )?(?P<time>(?P<hour>\d\d?):\d\d)(?::\d\d)?"
    r"(?P<half> ?[AaPp]\.? ?[Mm]\.?)?(?:\] | [-–] | )(?P<rest>.+)"
)
_WRITTEN = re.compile(
    r"(?:From (?P<to_all>[^:]{1,40}) [Tt]o [^:]{1,40}:|<(?P<nick>\S{1,40})>|~? ?(?P<name>[^:]{1,40}):)( .*)?"
)
_NOTHING_SAID = re.compile(r"<[^<>]+>|\w+ omitted|null")
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f"))
_FEWEST_MESSAGES = 3
_SAMPLE_LINES = 50


def read_chat(lines: Sequence[str]) -> Content | None:
    """Each message after its writer's name, under the time at which that hour's talk began. None if it is no chat."""
    if not _is_a_chat([line.translate(_DIRECTION_MARKS) for line in lines[:_SAMPLE_LINES] if line]):
        return None
    lines = [line.translate(_DIRECTION_MARKS) for line in lines]
    stamps, evidence = list(map(_STAMPED.fullmatch, lines)), Evidence()
    for written in {stamp["date"] for stamp in stamps if stamp and stamp["date"]}:
        evidence.note(written)
    conventions = evidence.conventions(Conventions(), None)
    blocks: list[Block] = []
    writers: dict[str, None] = {}
    anchor, hour, writer, days = Anchor(), None, "", []
    for number, (line, stamp) in enumerate(zip(lines, stamps, strict=True), 1):
        if stamp:
            if hour != (hour := (stamp["date"], stamp["hour"], stamp["half"])):
                days.append(_day(stamp["date"] or "", conventions))
                anchor = replace(anchor, heading=f"{days[-1]} {stamp['time']}{stamp['half'] or ''}".strip())
            writer, line = _message(stamp["rest"])
            writers[writer] = None
        if line and not _NOTHING_SAID.fullmatch(line):
            blocks.append(Block(f"{writer}: {line}" if writer else line, anchor, number))
    # One date would make a long chat's first messages look as new as its last.
    date = days[-1] if days[0][:7] == days[-1][:7] else ""
    return Content(blocks, metadata_from({"speaker": list(filter(None, writers)), "date": date}))


def _is_a_chat(lines: Sequence[str]) -> bool:
    """A log has stamps too, but levels or the names of programs where a chat has people."""
    stamps = list(filter(None, map(_STAMPED.fullmatch, lines)))
    writers = [writer for writer, _ in (_message(stamp["rest"]) for stamp in stamps) if writer]
    people = [writer for writer in writers if not re.search(r"[\[\]=_]|\b[A-Z]{4,}\b", writer)]
    is_dated = all(stamp["date"] or stamp[0][0] == "[" or stamp["rest"].startswith("From ") for stamp in stamps)
    is_mostly_talk = len(people) >= max(_FEWEST_MESSAGES, len(stamps) / 2, len(lines) / 5)
    return is_dated and is_mostly_talk and len(set(people)) > 1 and any(map(_STAMPED.fullmatch, lines[:3]))


def _message(text: str) -> tuple[str, str]:
    if found := _WRITTEN.fullmatch(text):
        return found["to_all"] or found["nick"] or found["name"], (found[4] or "").strip()
    return "", text


def _day(written: str, conventions: Conventions) -> str:
    try:
        return written and conventions.date(written)
    except DateError:
        return written
