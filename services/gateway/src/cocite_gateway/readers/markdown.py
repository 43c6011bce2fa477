"""Markdown, as its reader sees it: without the marks, under its headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from cocite_gateway.readers.cleaning import one_line, split_lines, without_footnote_marks
from cocite_gateway.readers.front_matter import split_front_matter
from cocite_gateway.readers.illustrations import picture_name
from cocite_gateway.readers.model import Block, Content, Grid, GridRow, ReadingOptions
from cocite_gateway.readers.placing import moved
from cocite_gateway.readers.scripts import as_shown, lowered, raised
from cocite_gateway.readers.wrapping import unwrapped
from cocite_text.documents import Anchor, Metadata

# Left alone, a footnote of one word would be taken for a link's address and vanish.
_FOOTNOTE_LABEL = re.compile(r"^\[\^[\w-]{1,20}\]: ?")
# What Obsidian and its kind add to Markdown. Code comes first, so that it is passed over.
_NOTE_MARKUP = re.compile(
    r"""^[ ]*(?P<fence>`{3,}|~{3,})(?s:.*?)(?:^[ ]*(?P=fence)|\Z) | (?P<ticks>`+)[^\n]+?(?P=ticks)
      | (?P<comment>(?<![\d%])%%(?s:.*?)%%)
      | (?P<embed>!)?\[\[(?P<target>[^\s\[\]|][^\[\]|\n]*?)(?:\\?\|(?P<alias>[^\[\]\n]+))?\]\](?!\()
      | (?<![=\w])==(?P<marked>[^\s=](?:[^=\n]*[^\s=])?)==(?![=\w])
      | (?P<callout>^(?:>[ ]?)+)\[!\w+\][-+]?(?P<title>[^\n]*)
      | (?P<block_id>[ ]\^[a-z\d][a-z\d-]{3,}$)""",
    re.MULTILINE | re.VERBOSE,
)
_PICTURE_FILES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg")
_TAG = re.compile(r"<(/?)(\w+)")
_MAY_HIDE = re.compile(r"(?i)\s(?:hidden|style)\b")
_EMPTY_TAGS = frozenset({"br", "hr", "img", "input", "source", "wbr"})


def read_markdown(text: str, options: ReadingOptions) -> Content:
    metadata, lines = split_front_matter(split_lines(text))
    source = "\n".join(_FOOTNOTE_LABEL.sub("", line.replace("\0", "").replace("\xa0", " ")) for line in lines)
    embedded = (found["target"] for found in _NOTE_MARKUP.finditer(source) if found["embed"])
    pictures = [picture_name(name) for name in embedded if name.lower().endswith(_PICTURE_FILES)]
    source = _NOTE_MARKUP.sub(_as_in_a_note, source)
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
    blocks: list[Block | Grid] = []
    anchor, title = Anchor(), ""
    cells: list[str] = []
    rows: list[GridRow] = []
    line = depth = 0
    for opening, token in zip([None, *tokens], tokens, strict=False):
        line = token.map[0] + 1 if token.map else line
        pictures += _pictures(token, options)
        match token.type, opening.type if opening else "":
            case "inline", "heading_open":
                heading = unwrapped(_lines(token), anchor).text
                anchor = Anchor(heading=heading)
                title = title or (heading if opening and opening.tag == "h1" else "")
                blocks.append(Block(heading, anchor, line, level=int(opening.tag[1:]) if opening else 1))
            case "list_item_open" | "list_item_close", _:
                depth += token.nesting
            case "inline", "th_open" | "td_open":
                cells.append(" ".join(_lines(token)))
            case "inline", _:
                blocks += (replace(block, depth=depth) for block in _paragraphs(token, anchor, line))
            case "tr_close", _:
                rows.append(GridRow(cells, anchor, line, is_heading=not rows))
                cells = []
            case "table_close", _:
                blocks.append(Grid(rows))
                rows = []
            case "fence" | "code_block", _:
                code = enumerate(token.content.split("\n"), start=line + (token.type == "fence"))
                blocks += (Block(one_line(code_line), anchor, number) for number, code_line in code)
            case "html_block", _:
                fragment = _read_markup(token, options)
                blocks += moved(fragment.blocks, line, heading=anchor.heading)
                pictures += fragment.pictures
    return Content(blocks, metadata.over(Metadata(title=title)), pictures=pictures)


def _read_markup(token: Token, options: ReadingOptions) -> Content:
    from cocite_gateway.readers.webpage import read_fragment

    return read_fragment(token.content, options)


def _pictures(inline: Token, options: ReadingOptions) -> Iterator[str]:
    for token in inline.children or ():
        if token.type == "image":
            yield picture_name(token.content, str(token.attrs["src"]))
        elif token.type == "html_inline" and token.content.lower().startswith("<img"):
            yield from _read_markup(token, options).pictures


def _as_in_a_note(found: re.Match[str]) -> str:
    if found["comment"]:
        return "\n" * found["comment"].count("\n")  # The lines keep their numbers.
    if found["embed"] or found["block_id"]:
        return ""
    if target := found["target"]:
        note, _, heading = target.partition("#")
        return found["alias"] or note.rpartition("/")[2].removesuffix(".md") or heading
    if found["callout"]:
        return f"{found['callout']}{found['title'].strip()}  "  # Two spaces end the title's line.
    return found["marked"] or found[0]


def _paragraphs(inline: Token, anchor: Anchor, first_line: int) -> Iterator[Block]:
    """One paragraph, or several where the author forced a line break."""
    for part in "".join(_words(inline.children or ())).split("\r"):
        lines = [without_footnote_marks(as_shown(line)) for line in part.split("\n")]
        yield unwrapped(lines, anchor, first_line)
        first_line += len(lines)


def _lines(inline: Token) -> list[str]:
    return [without_footnote_marks(as_shown(line)) for line in split_lines("".join(_words(inline.children or ())))]


def _shown(tokens: Sequence[Token]) -> Iterator[Token]:
    """Without the text that HTML tags hide."""
    opened: list[tuple[str, str]] = []
    shows = True
    for token in tokens:
        tag = _TAG.match(token.content.lower()) if token.type == "html_inline" else None
        if tag and tag[2] not in _EMPTY_TAGS and (opened or _MAY_HIDE.search(token.content)):
            from cocite_gateway.readers.webpage import read_fragment

            if not tag[1]:
                opened.append((tag[2], token.content))
            elif same := [at for at, (name, _) in enumerate(opened) if name == tag[2]]:
                del opened[same[-1] :]
            sample = "".join(opening for _, opening in opened) + "Some words"
            shows = not opened or bool(read_fragment(sample, ReadingOptions()).blocks)
        if shows or token.type not in ("text", "code_inline", "image"):
            yield token


def _words(tokens: Sequence[Token]) -> Iterator[str]:
    """Struck-out text is left out, since its author took it back."""
    struck, script = 0, None
    for token in _shown(tokens):
        tag = _TAG.match(token.content.lower()) if token.type == "html_inline" else None
        name, step = (tag[2], -1 if tag[1] else 1) if tag else ("", 0)
        struck = max(0, struck + {"s_open": 1, "s_close": -1}.get(token.type, step * (name in ("s", "del", "strike"))))
        if token.type in ("softbreak", "hardbreak"):
            yield "\n" if token.type == "softbreak" else "\r"
        elif name == "br":
            yield " "
        elif name in ("sup", "sub"):
            script = None if step < 0 else raised if name == "sup" else lowered
        elif token.type in ("text", "code_inline", "image") and not struck:
            yield script(token.content) if script else token.content
