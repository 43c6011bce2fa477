"""Zip and gzip, under the limit on what they unpack to."""

import gzip
import io
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from cocite.files import is_clutter
from cocite_gateway.readers.model import TooLarge
from cocite_text.documents import Unreadable

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

GZIP_MARK = b"\x1f\x8b"
_PIECE_BYTES = 1 << 20
_BEST_DEFLATE_RATIO = 1032
_ENCRYPTED = 1


def open_zip(content: bytes | IO[bytes], max_unpacked_bytes: int) -> zipfile.ZipFile:
    """`zipfile` reads no more than a member declares, so the declared sizes bound the work."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content) if isinstance(content, bytes) else content)
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise Unreadable("it is damaged or was cut short; copy it again, or open it and save it anew") from error
    _check_size(sum(member.file_size for member in archive.infolist()), max_unpacked_bytes)
    return archive


def is_zipped_folder(archive: zipfile.ZipFile) -> bool:
    """Office files and books are zips too."""
    return not {"[Content_Types].xml", "mimetype"} & set(archive.namelist())


def files_in(archive: zipfile.ZipFile) -> Iterator[tuple[str, int, Iterator[bytes]]]:
    """The path, size and pieces of each file that a folder would show."""
    for member in archive.infolist():
        parts = [part for part in member.filename.replace("\\", "/").split("/") if part not in ("", ".", "..")]
        is_file = not member.filename.endswith(("/", "\\")) and not stat.S_ISLNK(member.external_attr >> 16)
        if is_file and parts and not any(map(is_clutter, parts)):
            yield "/".join(parts), member.file_size, _unzipped(archive, member)


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("it is encrypted; unpack it with its password, and add the folder")
    # The other methods can unpack to any size at once, whatever the member declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("it is packed by an unusual method; unpack it, and add the folder")
    try:
        with archive.open(member) as file:
            while piece := file.read(_PIECE_BYTES):
                yield piece
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise Unreadable("it is damaged or was cut short; copy it again") from error


def xml_in(archive: zipfile.ZipFile, name: str) -> "Element":
    from lxml import etree

    return etree.fromstring(
        archive.read(name), etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    )


def plain_attributes(element: "Element") -> dict[str, str]:
    """By their names without a namespace. Of two with one name the first counts: the second is an extension's."""
    return {name.rpartition("}")[2]: value for name, value in reversed(element.items())}


def refuse_oversized_zip(file: IO[bytes], max_unpacked_bytes: int) -> None:
    """Checks only the size. Whether the file is a sound zip is for its reader to say."""
    try:
        open_zip(file, max_unpacked_bytes).close()
    except TooLarge:
        raise
    except Unreadable:
        return


@contextmanager
def gunzipped(file: IO[bytes], max_unpacked_bytes: int) -> Iterator[IO[bytes]]:
    """The file itself, or what it unpacks to if it is gzipped."""
    file.seek(0)
    if file.read(2) != GZIP_MARK:
        yield file
        return
    # The last four bytes declare the size. They spare the work of measuring, but may wrap around or lie.
    packed_size = file.seek(0, io.SEEK_END)
    file.seek(max(packed_size - 4, 0))
    if max_unpacked_bytes < int.from_bytes(file.read(), "little") <= packed_size * _BEST_DEFLATE_RATIO:
        raise TooLarge(f"{_past_limit(max_unpacked_bytes)}, or copy it again if it was cut short")
    with tempfile.TemporaryFile() as plain:
        # Measuring first keeps an oversized file off the disk.
        size = 0
        for piece in _inflated(file):
            size += len(piece)
            _check_size(size, max_unpacked_bytes)
        plain.writelines(_inflated(file))
        yield plain


def _inflated(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            while piece := packed.read(_PIECE_BYTES):
                yield piece
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Unreadable("the gzip file is damaged or was cut short; copy it again") from error


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge(_past_limit(limit))


def _past_limit(limit: int) -> str:
    return f"it unpacks to more than the limit of {limit:,} bytes (COCITE_MAX_UNPACKED_BYTES); split it"
