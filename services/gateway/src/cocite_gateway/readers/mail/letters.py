"""Letters as one document: who wrote what and when, and what they attached."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.illustrations import warning_of
from cocite_gateway.readers.mail.replies import is_reply, mark_quotes, own_blocks, unquoted, with_quotes_marked
from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Block, Content, Grid, ReadingOptions, TooLarge
from cocite_gateway.readers.placing import moved
from cocite_gateway.readers.plain import unanchored_paragraphs
from cocite_gateway.readers.webpage import parsed, read_page
from cocite_text.documents import Anchor, Metadata, Unreadable

ReadFile = Callable[[str, bytes, ReadingOptions], Content]

# The parsers of addresses stop at the comma of "Müller, Hans", which is unquoted once it has been decoded.
_NAMED = re.compile(r"(?P<name>[^<]*)<(?P<address>[^<>]*)>.*|(?P<bare>\S+) \((?P<comment>.+)\)")
_QUOTES_LEFT_OUT = "the earlier letters that it quotes were left out; add them too, to have them read"
_SUFFIXES = frozenset({"Inc", "Ltd", "Jr", "Sr"})
_MOST_WARNINGS = 5


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: "bytes | Letter | None"
    """None for a link or an object, which is no file."""


@dataclass(slots=True)
class Letter:
    sender: str
    recipients: str
    subject: str
    date: str
    answers_a_letter: bool = False
    bodies: list[tuple[str, bool]] = field(default_factory=list)
    """Each text, and whether it is HTML."""
    attachments: list[Attachment] = field(default_factory=list)
    warning: str = ""

    def shows(self, content_id: str) -> bool:
        """Whether a part stands in its text, as a picture does. Any other is an attachment, whatever it is marked."""
        return bool(content_id) and any(is_html and f"cid:{content_id}" in text for text, is_html in self.bodies)

    @property
    def author(self) -> str:
        if not (found := _NAMED.fullmatch(self.sender)):
            return self.sender
        name = (found["name"] or found["comment"] or "").replace("\\", "").strip(" \"'") or found["address"] or ""
        last, _, first = name.partition(", ")
        # One person is one author, whichever way round their program writes them.
        return (
            f"{first} {last}"
            if first.isalpha() and first.istitle() and first not in _SUFFIXES and " " not in last
            else name
        )


def read_letters(letters: Iterable[Letter], options: ReadingOptions, read_file: ReadFile) -> Content:
    """An attachment that cannot be read is a warning, and costs nothing else."""
    blocks: list[Block | Grid] = []
    warnings: list[str] = []
    pictures: list[str] = []
    described = []
    for letter in letters:
        heading = one_line(", ".join(filter(None, (letter.author, letter.date, letter.subject))))
        own = _own_part(letter, options)
        attached = read_attachments(letter.attachments, options, read_file)
        blocks += (*moved(own.blocks, heading=heading), *attached.blocks)
        described.append(metadata_from({"title": letter.subject, "author": letter.author, "date": letter.date}))
        warnings += (letter.warning, attached.warning, own.warning)
        pictures += own.pictures
    return Content(blocks, described[0] if len(described) == 1 else Metadata(), _summary(warnings), pictures)


def read_attachments(attachments: Sequence[Attachment], options: ReadingOptions, read_file: ReadFile) -> Content:
    if len(attachments) > options.max_attachments:
        limit = f"the limit of {options.max_attachments:,} (COCITE_MAX_ATTACHMENTS)"
        raise TooLarge(f"it has more attachments than {limit}; save them, and add them as files")
    blocks: list[Block | Grid] = []
    warnings = []
    for attachment in attachments:
        name = one_line(attachment.name)
        try:
            found = _attached(attachment, options, read_file)
        except Unreadable as error:
            found = Content([], warning=f"it was left out: {error}")
        blocks += moved(found.blocks, attachment=name)
        if warning := warning_of(found):
            warnings.append(f"attachment {name}: {warning}")
    return Content(blocks, warning=_summary(warnings))


def _summary(warnings: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, warnings)))
    more = [f"and {len(distinct) - _MOST_WARNINGS} more"] * (len(distinct) > _MOST_WARNINGS)
    return "; ".join(distinct[:_MOST_WARNINGS] + more)


def _own_part(letter: Letter, options: ReadingOptions) -> Content:
    headers = {"From": letter.sender, "To": letter.recipients, "Subject": letter.subject}
    blocks: list[Block | Grid] = [Block(one_line(f"{name}: {value}")) for name, value in headers.items() if value]
    replies, has_quotes = is_reply(letter.subject, letter.answers_a_letter), False
    pictures: list[str] = []
    warnings = []
    for text, is_html in letter.bodies:
        if is_html:
            page = parsed(text)
            if replies:
                mark_quotes(page)
            shown = read_page(page, options)
            body = list(shown.blocks)
            pictures += shown.pictures
            warnings.append(shown.warning)
        else:
            body = list(with_quotes_marked(text) if replies else unanchored_paragraphs(unquoted(text), Anchor()))
        own = own_blocks(body) if replies else body
        blocks += own
        has_quotes |= own != body
    return Content(blocks, warning=_summary([_QUOTES_LEFT_OUT * has_quotes, *warnings]), pictures=pictures)


def _attached(attachment: Attachment, options: ReadingOptions, read_file: ReadFile) -> Content:
    if attachment.content is None:
        raise Unreadable("it is a link or an object; save it as a file, and add that")
    if not options.max_attachment_depth:
        raise TooLarge(
            "it is nested deeper than the limit (COCITE_MAX_ATTACHMENT_DEPTH); save it, and add it as a file"
        )
    deeper = replace(options, max_attachment_depth=options.max_attachment_depth - 1)
    if isinstance(attachment.content, Letter):
        return read_letters([attachment.content], deeper, read_file)
    return read_file(attachment.name, attachment.content, deeper)
