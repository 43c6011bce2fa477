"""What a passage needs of its surroundings, to be read alone."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cocite_gateway.readers.model import Block, Grid, Passage
from cocite_gateway.readers.wrapping import LIST_MARK
from cocite_text.documents import SECTION_MARK, Anchor
from cocite_text.sentences import sentences

_LONGEST_LEAD_IN = 200
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_CAPTION = re.compile(r"(?i)(?:fig(?:ure|\.)?|table|chart|exhibit|image|photo)(?: \d[\d.]*[.:]?|:)(?: .{0,100})?")
_TURN = re.compile(r"^([^\W\d_][\w.'’-]*(?: [\w.'’-]+){0,3}): ", re.MULTILINE)
_FEWEST_TURNS = 3
_FULL_CHARACTERS = 1500  # A list of nothing but addresses is still cut into passages.


def under_their_headings(blocks: Iterable[Block | Grid]) -> Iterator[Block | Grid]:
    """Each with the headings above its own."""
    path: list[Block] = []

    def placed(anchor: Anchor) -> Anchor:
        # A mail or a book holds several texts, and the headings of one end with it.
        is_under = len(path) > 1 and anchor.attachment == path[-1].anchor.attachment
        if not (is_under and anchor.heading.startswith(path[-1].anchor.heading)):
            return anchor
        return replace(anchor, sections=SECTION_MARK.join(heading.text for heading in path[:-1]))

    for block in blocks:
        if isinstance(block, Block) and block.level and block.text:
            outer = (each for each in path if each.anchor.attachment == block.anchor.attachment)
            path = [*(each for each in outer if each.level < block.level), block]
        if len(path) < 2:
            yield block
        elif isinstance(block, Grid):
            yield replace(block, rows=[replace(row, anchor=placed(row.anchor)) for row in block.rows])
        else:
            yield replace(block, anchor=placed(block.anchor))


def list_depth(block: Block) -> int:
    return block.depth or bool(LIST_MARK.match(block.text))


def leads_on(block: Block) -> bool:
    """A heading, a question or an introduction says little without what follows."""
    return bool(block.level) or block.text.endswith((":", "?", "：", "？", "؟"))


def with_lead_ins(blocks: Iterable[Block]) -> Iterator[tuple[Block, str]]:
    """Each with the introduction of the list that it is in, or the question that it answers."""
    outer: list[Block] = []
    for block in blocks:
        depth = list_depth(block)
        above = [each for each in outer if list_depth(each) < depth]
        lead = next(reversed(above if depth else outer), None)
        is_lead = lead and not lead.level and (leads_on(lead) or (depth and list_depth(lead)))
        yield block, lead.text if lead and is_lead else ""
        outer = [*above, block]


def led_in_by(lead_in: str, anchor: Anchor) -> Anchor:
    lead_in = "".join(sentences(lead_in[-2 * _LONGEST_LEAD_IN :])[-1:])
    if not lead_in or len(lead_in) > _LONGEST_LEAD_IN:
        return anchor
    return replace(anchor, sections=SECTION_MARK.join(filter(None, (anchor.sections, lead_in))))


def without_scraps(passages: Iterable[Passage]) -> Iterator[Passage]:
    """A bare heading joins what follows it. A caption, an address or a stray mark joins what it follows.

    Alone they would match a question's words, and take the place of a passage that answers it.
    """
    last: Passage | None = None
    for passage in passages:
        if last is None:
            last = passage
        elif _share_a_page(last, passage) and _is_bare_heading(last):
            last = _after(last, passage)
        elif last.anchor == passage.anchor and _is_scrap(passage) and len(last.text) < _FULL_CHARACTERS:
            last = replace(last, text=f"{last.text}\n{passage.text}", last_line=passage.last_line)
        else:
            yield last
            last = passage
    if last:
        yield last


def with_speakers(passages: Iterable[Passage]) -> list[Passage]:
    """In a transcript, a passage that begins in the middle of a turn says whose it is."""
    whole = list(passages)
    turns = [[] if passage.table else list(_TURN.finditer(passage.text)) for passage in whole]
    counts = Counter(turn[1] for own in turns for turn in own)
    speakers = {name for name, count in counts.items() if count >= _FEWEST_TURNS and name[0].isupper()}
    # A manual has a "Note:" here and there. A transcript has a turn in most passages.
    if len(speakers) < 2 or 2 * sum(any(turn[1] in speakers for turn in own) for own in turns) < len(whole):
        return whole
    speaker, heading = "", ""
    for index, (passage, own) in enumerate(zip(whole, turns, strict=True)):
        speaker, heading = speaker * (passage.anchor.heading == heading), passage.anchor.heading
        if speaker and not (own and own[0].start() == 0):
            whole[index] = replace(passage, anchor=replace(passage.anchor, speaker=speaker))
        speaker = next((turn[1] for turn in reversed(own) if turn[1] in speakers), speaker)
    return whole


def _is_bare_heading(passage: Passage) -> bool:
    return not passage.table and set(passage.text.split("\n")) <= set(passage.anchor.headings)


def _is_scrap(passage: Passage) -> bool:
    lines = _ADDRESS.sub("", passage.text).split("\n")
    return not passage.table and all(_CAPTION.fullmatch(line) or not any(map(str.isalpha, line)) for line in lines)


def _share_a_page(one: Passage, other: Passage) -> bool:
    ours, theirs = (replace(each.anchor, heading="", sections="") for each in (one, other))
    return ours == theirs


def _after(heading: Passage, passage: Passage) -> Passage:
    table, shift = passage.table, len(heading.text) + 1
    if table:
        table = replace(table, rows=tuple(replace(row, start=row.start + shift) for row in table.rows))
    return replace(passage, text=f"{heading.text}\n{passage.text}", first_line=heading.first_line, table=table)
