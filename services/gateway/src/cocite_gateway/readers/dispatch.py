"""From a stored document to its passages. Each format's library loads when a file first needs it."""

from cocite_gateway.readers.captions import read_captions
from cocite_gateway.readers.encoding import decode
from cocite_gateway.readers.kinds import Kind, kind_of
from cocite_gateway.readers.model import Content, Metadata, Reading, ReadingOptions, Unreadable
from cocite_gateway.readers.passages import cut_into_passages
from cocite_gateway.readers.plain import read_plain
from cocite_gateway.readers.records import read_records
from cocite_runtime.garbage import collector_paused


@collector_paused()
def read_document(name: str, content: bytes, options: ReadingOptions, *, is_records: bool = False) -> Reading:
    """Raises `Unreadable`. `is_records` says that `content` is one document's lines from a JSON Lines file."""
    kind = Kind.TEXT if is_records else kind_of(name, content, options)
    found = read_records(content) if is_records else _read(kind, content, options)
    passages = cut_into_passages(found.blocks)
    if not any(character.isalnum() for passage in passages for character in passage.text):
        advice = "; if its text is in pictures, save it as a PDF" if kind in (Kind.DOCX, Kind.PPTX, Kind.HTML) else ""
        raise Unreadable("it holds no text" + (advice or "; check that it is the right file, or remove it"))
    return Reading(found.metadata.over(Metadata(type=kind.value)), passages, found.warning)


def _read(kind: Kind, content: bytes, options: ReadingOptions) -> Content:
    match kind:
        case Kind.TEXT:
            return read_plain(decode(content))
        case Kind.TRANSCRIPT:
            return read_captions(decode(content))
        case Kind.MARKDOWN:
            from cocite_gateway.readers.markdown import read_markdown

            return read_markdown(decode(content))
        case Kind.HTML:
            from cocite_gateway.readers.webpage import read_webpage

            return read_webpage(content)
        case Kind.PDF:
            from cocite_gateway.readers.pdf.document import read_pdf

            return read_pdf(content, options)
        case Kind.DOCX:
            from cocite_gateway.readers.word import read_word

            return read_word(content, options)
        case Kind.PPTX:
            from cocite_gateway.readers.slides import read_slides

            return read_slides(content, options)
