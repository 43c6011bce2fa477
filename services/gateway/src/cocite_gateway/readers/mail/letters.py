"""Letters as one document: who wrote what and when, and what they attached."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from email.utils import parseaddr

from cocite_gateway.readers.cleaning import one_line
from cocite_gateway.readers.mail.replies import own_blocks, own_text, with_quotes_hidden
from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Block, Content, Grid, ReadingOptions, TooLarge
from cocite_gateway.readers.placing import moved
from cocite_gateway.readers.plain import unanchored_paragraphs
from cocite_gateway.readers.webpage import fragment_blocks
from cocite_text.documents import Anchor, Metadata, Unreadable

ReadFile = Callable[[str, bytes, ReadingOptions], Content]

_FORWARDED = re.compile(r"(?i)(?:fwd?|wg|tr|rv):")
_MOST_WARNINGS = 5


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: bytes | None
    """None for an Outlook item or a link, which is no file."""


@dataclass(slots=True)
class Letter:
    sender: str
    recipients: str
    subject: str
    date: str
    bodies: list[tuple[str, bool]] = field(default_factory=list)
    """Each text, and whether it is HTML."""
    attachments: list[Attachment] = field(default_factory=list)

    @property
    def author(self) -> str:
        name, address = parseaddr(self.sender)
        return name or address or self.sender


def read_letters(letters: Iterable[Letter], options: ReadingOptions, read_file: ReadFile) -> Content:
    """An attachment that cannot be read is a warning, and costs nothing else."""
    blocks: list[Block | Grid] = []
    warnings, described = [], []
    for letter in letters:
        if len(letter.attachments) > options.max_attachments:
            limit = f"the limit of {options.max_attachments:,} (COCITE_MAX_ATTACHMENTS)"
            raise TooLarge(f"a message has more attachments than {limit}; save them, and add them as files")
        heading = one_line(", ".join(filter(None, (letter.author, letter.date, letter.subject))))
        blocks += moved(_own_blocks(letter, options), heading=heading)
        described.append(metadata_from({"title": letter.subject, "author": letter.author, "date": letter.date}))
        for attachment in letter.attachments:
            name = one_line(attachment.name)
            try:
                found = _attached(attachment, options, read_file)
            except Unreadable as error:
                found = Content([], warning=f"it was left out: {error}")
            blocks += moved(found.blocks, attachment=name)
            warnings += [f"attachment {name}: {found.warning}"] * bool(found.warning)
    more = [f"and {len(warnings) - _MOST_WARNINGS} more"] * (len(warnings) > _MOST_WARNINGS)
    return Content(
        blocks, described[0] if len(described) == 1 else Metadata(), "; ".join(warnings[:_MOST_WARNINGS] + more)
    )


def _own_blocks(letter: Letter, options: ReadingOptions) -> Iterator[Block | Grid]:
    headers = {"From": letter.sender, "To": letter.recipients, "Subject": letter.subject}
    yield from (Block(one_line(f"{name}: {value}")) for name, value in headers.items() if value)
    # What is forwarded is the point of the letter, and the reader has no other copy.
    keeps_quotes = bool(_FORWARDED.match(letter.subject))
    for text, is_html in letter.bodies:
        if is_html:
            yield from (
                fragment_blocks(text, options)
                if keeps_quotes
                else own_blocks(fragment_blocks(with_quotes_hidden(text), options))
            )
        else:
            yield from unanchored_paragraphs(
                re.sub(r"(?m)^>[> ]*", "", text) if keeps_quotes else own_text(text), Anchor()
            )


def _attached(attachment: Attachment, options: ReadingOptions, read_file: ReadFile) -> Content:
    if attachment.content is None:
        raise Unreadable("it is an Outlook item or a link; save it as a file, and add that")
    if not options.max_attachment_depth:
        raise TooLarge(
            "it is nested deeper than the limit (COCITE_MAX_ATTACHMENT_DEPTH); save it, and add it as a file"
        )
    return read_file(
        attachment.name, attachment.content, replace(options, max_attachment_depth=options.max_attachment_depth - 1)
    )
