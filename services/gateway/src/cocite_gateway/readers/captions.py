"""SRT and WebVTT, in windows of about half a minute.

One lenient grammar reads both, because real files mix them: a cue begins at each line of timings.
"""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from cocite_gateway.readers.cleaning import one_line, split_lines
from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Block, Content
from cocite_gateway.readers.wrapping import unwrapped
from cocite_text.documents import Anchor

_TIME = r"(\d{1,4}(?:: ?\d{1,2}){1,2})(?:[.,:，] ?(\d{1,9}))?"
TIMINGS = re.compile(rf"{_TIME} ?[-–—]{{1,3}} ?> ?{_TIME}", re.ASCII)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)? ([^<>]+)>")
_MARKUP = re.compile(r"<rt>[^<]*</rt>|</?[A-Za-z][^<>]*>|<\d[\d:.]*>|\{\\[^{}]*\}|\{/?[biu]\}")
_WORD_TIME = re.compile(r"<\d[\d:.]*>")
_NEW_TURN = re.compile(r"(?:>>|[-–]) ?(?=\D)")
_NAMED_TURN = re.compile(r"[A-Z][\w.'-]*(?: [A-Z0-9][\w.'-]*){0,2}:(?: |$)")
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"'”’)\]]*$")

# In seconds. A window ends at the first break after the short length, and without one at the longer.
_SHORT_WINDOW = 25
_UNPUNCTUATED_WINDOW = 30
_LONG_WINDOW = 40
_LONGEST_WINDOW = 60
_PAUSE = 2
_ROLLING_GAP = 0.1


@dataclass(frozen=True, slots=True)
class _Line:
    speaker: str
    text: str


@dataclass(frozen=True, slots=True)
class _Cue:
    start: float
    end: float
    lines: Sequence[_Line]
    has_word_times: bool


def read_captions(text: str) -> Content:
    lines = [one_line(line) for line in split_lines(text)]
    return _content(sorted(_cues(lines), key=lambda cue: cue.start), _header(lines))


def read_cues(said: Iterable[tuple[float, float, str]]) -> Content:
    """Each is a start, an end and words."""
    return _content([_Cue(start, end, [_Line("", one_line(text))], False) for start, end, text in said if text], {})


def _content(shown: Sequence[_Cue], header: dict[str, str]) -> Content:
    cues = list(_without_repeats(shown))
    # Without punctuation, only the pauses show where a sentence may end.
    is_punctuated = sum(bool(_SENTENCE_END.search(cue.lines[-1].text)) for cue in cues) * 10 >= len(cues)
    blocks = [block for window in _windows(cues, is_punctuated) for block in _turns(window, is_punctuated)]
    speakers = dict.fromkeys(line.speaker for cue in cues for line in cue.lines if line.speaker)
    return Content(blocks, metadata_from({**header, "speaker": [*speakers]}))


def _header(lines: Sequence[str]) -> dict[str, str]:
    if not lines[0].startswith("WEBVTT"):
        return {}
    fields = {"title": lines[0].removeprefix("WEBVTT").strip(" -")}
    for line in lines[1:]:
        if not line or TIMINGS.match(line):
            break
        key, _, value = line.partition(":")
        if key.lower() in ("title", "language", "date", "author", "url"):
            fields[key] = value
    return fields


def _cues(lines: Sequence[str]) -> Iterator[_Cue]:
    starts = [(index, match) for index, line in enumerate(lines) if (match := TIMINGS.match(line))]
    ends = [index for index, _ in starts[1:]] + [len(lines)]
    is_webvtt = lines[0].startswith("WEBVTT")
    for (index, timings), end in zip(starts, ends, strict=False):
        payload = _payload(lines[index + 1 : end], is_webvtt, is_last=end == len(lines))
        start, stop = _seconds(timings[1], timings[2]), _seconds(timings[3], timings[4])
        if spoken := list(_spoken(payload)):
            yield _Cue(start, max(start, stop), spoken, any(_WORD_TIME.search(line) for line in payload))


def _seconds(clock: str, fraction: str | None) -> float:
    whole: int = sum(int(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))
    return float(f"{whole}.{fraction or 0}")


def _payload(lines: Sequence[str], is_webvtt: bool, is_last: bool) -> list[str]:
    """The lines between two timings, less comments, styles and the next cue's number or name."""
    groups = [list(group) for is_text, group in groupby(lines, key=bool) if is_text]
    if groups and not is_last:
        stands_apart = len(groups[-1]) == 1 and "" in lines[:-1]
        is_name = is_webvtt and stands_apart and lines[-1] and not _WORD_TIME.search(lines[-1])
        is_number = groups[-1][-1].isdecimal() and ((len(groups) > 1 and stands_apart) or (not is_webvtt and lines[-1]))
        if is_name or is_number:
            groups[-1].pop()
    # A comment is a block of its own. The same word right under the timings is speech.
    comments = ("NOTE", "STYLE", "REGION") if is_webvtt else ()
    spoken = groups[:1] if lines and lines[0] else []
    later = (group for group in groups[len(spoken) :] if group and group[0].partition(" ")[0] not in comments)
    return [line for group in (*spoken, *later) for line in group]


def _spoken(payload: Iterable[str]) -> Iterator[_Line]:
    speaker = ""
    for line in payload:
        # Splitting on a group gives the text before the first voice, and then each name and its text.
        parts = _VOICE.split(line)
        for name, words in zip([speaker, *parts[1::2]], parts[::2], strict=True):
            speaker = one_line(html.unescape(name))
            if text := one_line(html.unescape(_MARKUP.sub("", words)).replace("\\N", " ").replace("\\h", " ")):
                yield _Line(speaker, text)


def _without_repeats(cues: Sequence[_Cue]) -> Iterator[_Cue]:
    """Rolling captions show a line again as it scrolls up, or as it grows word by word."""
    is_timed_by_word = any(cue.has_word_times for cue in cues)
    held: _Cue | None = None
    for before, cue in zip([None, *cues], cues, strict=False):
        follows_at_once = before and (is_timed_by_word or cue.start - before.end <= _ROLLING_GAP)
        fresh = _fresh_lines(before.lines, cue.lines) if before and follows_at_once else cue.lines
        if fresh:
            if held:
                yield held
            held = replace(cue, lines=fresh)
        elif held and cue.end - held.start <= _LONGEST_WINDOW:
            held = replace(held, end=max(held.end, cue.end))
    if held:
        yield held


def _fresh_lines(shown: Sequence[_Line], lines: Sequence[_Line]) -> Sequence[_Line]:
    for count in range(min(len(shown), len(lines), 4), 0, -1):
        last, again = shown[-1], lines[count - 1]
        if shown[-count:-1] != lines[: count - 1] or last.speaker != again.speaker:
            continue
        if last.text == again.text:
            return lines[count:]
        if again.text.startswith(last.text + " ") and not _SENTENCE_END.search(last.text):
            return [_Line(again.speaker, again.text[len(last.text) + 1 :]), *lines[count:]]
    return lines


def _windows(cues: Iterable[_Cue], is_punctuated: bool) -> Iterator[list[_Cue]]:
    window: list[_Cue] = []
    for cue in cues:
        if window:
            last, start = window[-1], window[0].start
            is_break = _SENTENCE_END.search(last.lines[-1].text) or cue.start - last.end >= _PAUSE
            enough = _SHORT_WINDOW if is_break else _LONG_WINDOW if is_punctuated else _UNPUNCTUATED_WINDOW
            if cue.start - start >= enough or cue.end - start > _LONGEST_WINDOW:
                yield window
                window = []
        window.append(cue)
    if window:
        yield window


def _turns(window: Sequence[_Cue], is_punctuated: bool) -> Iterator[Block]:
    """A paragraph for each turn of speech, led by its speaker's name."""
    anchor = Anchor(start_sec=window[0].start, end_sec=max(cue.end for cue in window))
    turns: list[list[str]] = []
    speaker, silent_since = "", window[0].start
    for cue in window:
        has_paused = not is_punctuated and cue.start - silent_since >= _PAUSE
        for line in cue.lines:
            dash = _NEW_TURN.match(line.text)
            if not turns or has_paused or dash or line.speaker != speaker or _NAMED_TURN.match(line.text):
                turns.append([f"{line.speaker}:"] if line.speaker else [])
            turns[-1].append(line.text[dash.end() :].strip() if dash else line.text)
            speaker, has_paused = line.speaker, False
        silent_since = cue.end
    return (Block(unwrapped(turn, anchor).text, anchor) for turn in turns)
