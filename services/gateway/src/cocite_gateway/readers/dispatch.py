"""From a stored document to its passages. Each format's library loads when a file first needs it."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import PurePosixPath

from cocite_gateway.readers.boxes import with_boxes_in_words
from cocite_gateway.readers.captions import read_captions
from cocite_gateway.readers.datelines import dated
from cocite_gateway.readers.delimited import read_delimited
from cocite_gateway.readers.illustrations import warning_of
from cocite_gateway.readers.kinds import OLD_OFFICE_MARK, Kind, kind_of
from cocite_gateway.readers.metadata import is_identifier
from cocite_gateway.readers.model import Content, Progress, Reading, ReadingOptions, unheeded
from cocite_gateway.readers.passages import cut_into_passages
from cocite_gateway.readers.plain import read_plain
from cocite_gateway.readers.records import read_records
from cocite_gateway.readers.unpacking import files_in, open_zip
from cocite_runtime.garbage import collector_paused
from cocite_text.documents import Metadata, Unreadable
from cocite_text.encoding import doubt_about, encoding_of


@collector_paused()
def read_document(
    name: str, content: bytes, options: ReadingOptions, *, is_records: bool = False, progress: Progress = unheeded
) -> Reading:
    """Raises `Unreadable`. `is_records` says that `content` is one document's lines from a JSON Lines file."""
    kind = Kind.TEXT if is_records else kind_of(name, content, options)
    found = read_records(content) if is_records else _read(kind, content, options, progress)
    passages = cut_into_passages(with_boxes_in_words(found.blocks))
    if not any(character.isalnum() for passage in passages for character in passage.text):
        advice = "if its text is in pictures, save it as a PDF" if found.pictures else found.warning
        raise Unreadable(f"it holds no text; {advice or 'check that it is the right file, or remove it'}")
    metadata = dated(found.metadata, kind, passages).over(Metadata(document_type=kind.value))
    if not is_records and is_identifier(metadata.title):
        metadata = replace(metadata, title=PurePosixPath(name).name)
    return Reading(metadata, passages, warning_of(found))


def _read_attachment(name: str, content: bytes, options: ReadingOptions) -> Content:
    try:
        return _read(kind_of(name, content, options), content, options)
    except (Unreadable, MemoryError, ImportError):
        raise
    except Exception as error:  # The libraries meet a damaged file with errors of every kind.
        raise Unreadable(f"it is damaged ({type(error).__name__})") from error


def _read(kind: Kind, content: bytes, options: ReadingOptions, progress: Progress = unheeded) -> Content:
    match kind:
        case Kind.TEXT | Kind.TRANSCRIPT | Kind.CSV | Kind.MARKDOWN | Kind.RTF:
            encoding = encoding_of(content)
            found = _read_text(kind, content.decode(encoding, errors="replace"), options)
            doubts = (found.warning, doubt_about(encoding))
            return replace(found, warning="; ".join(filter(None, doubts)))
        case Kind.HTML:
            from cocite_gateway.readers.webpage import read_webpage

            return read_webpage(content, options)
        case Kind.PDF:
            from cocite_gateway.readers.pdf.document import read_pdf

            return read_pdf(content, options)
        case Kind.PICTURE:
            from cocite_gateway.readers.pictures import read_picture

            return read_picture(content, options)
        case Kind.DOCX:
            from cocite_gateway.readers.word.body import read_word

            return read_word(content, options)
        case Kind.PPTX:
            from cocite_gateway.readers.slides import read_slides

            return read_slides(content, options)
        case Kind.SPREADSHEET:
            from cocite_gateway.readers.workbooks.book import read_workbook

            return read_workbook(content, options)
        case Kind.ODT:
            from cocite_gateway.readers.open_document import read_open_document

            return read_open_document(content, options)
        case Kind.EPUB:
            from cocite_gateway.readers.ebook import read_ebook

            return read_ebook(content, options)
        case Kind.RECORDING:
            if not find_spec("faster_whisper"):
                raise Unreadable(
                    'it is a recording; run `pip install ".[speech]"` in the clone, and retry the document'
                )
            from cocite_gateway.readers.recordings import read_recording

            return read_recording(content, options, progress)
        case Kind.ZIP:
            from cocite_gateway.readers.mail.letters import Attachment, read_attachments

            with open_zip(content, options.max_unpacked_bytes) as archive:
                files = [Attachment(path, b"".join(pieces)) for path, _, pieces in files_in(archive)]
            return read_attachments(files, options, _read_attachment)
        case Kind.MAIL:
            from cocite_gateway.readers.mail import letters, mime, outlook

            opened = [outlook.letter_in(content)] if content.startswith(OLD_OFFICE_MARK) else mime.letters_in(content)
            return letters.read_letters(opened, options, _read_attachment)


def _read_text(kind: Kind, text: str, options: ReadingOptions) -> Content:
    match kind:
        case Kind.TRANSCRIPT:
            return read_captions(text)
        case Kind.CSV:
            return read_delimited(text, options)
        case Kind.MARKDOWN:
            from cocite_gateway.readers.markdown import read_markdown

            return read_markdown(text, options)
        case Kind.RTF:
            from cocite_gateway.readers.rich_text import read_rich_text

            return read_rich_text(text)
    return read_plain(text)
