"""EPUB: its chapters, which are web pages, in reading order."""

import posixpath
import re
from urllib.parse import unquote

from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Block, Content, Grid, ReadingOptions
from cocite_gateway.readers.unpacking import open_zip, xml_in
from cocite_gateway.readers.webpage import read_webpage
from cocite_text.documents import Unreadable

_FIELDS = {"title": "title", "author": "creator", "organization": "publisher", "date": "date", "language": "language"}
# XHTML may close these in their opening tag, where HTML would take all that follows for their content.
_EMPTY_ELEMENT = re.compile(rb"<(?:title|script|style)\b[^<>]*/>")


def read_ebook(content: bytes, options: ReadingOptions) -> Content:
    with open_zip(content, options.max_unpacked_bytes) as archive:
        names = set(archive.namelist())
        path = next(xml_in(archive, "META-INF/container.xml").iter("{*}rootfile")).get("full-path", "")
        package = xml_in(archive, path)
        files = {
            item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
            for item in package.iterfind("{*}manifest/{*}item")
        }
        chapters = dict.fromkeys(files.get(each.get("idref"), "") for each in package.iterfind("{*}spine/{*}itemref"))
        if "META-INF/encryption.xml" in names:
            locked = xml_in(archive, "META-INF/encryption.xml").iter("{*}CipherReference")
            if any(unquote(each.get("URI", "")) in chapters for each in locked):
                raise Unreadable("the book is protected against copying; add a copy without DRM")
        blocks: list[Block | Grid] = []
        for chapter in filter(names.__contains__, chapters):
            blocks += read_webpage(_EMPTY_ELEMENT.sub(b"", archive.read(chapter)), options).blocks
    missing = len(chapters.keys() - names)
    fields = {field: package.findtext(f"{{*}}metadata/{{*}}{tag}") for field, tag in _FIELDS.items()}
    return Content(
        blocks, metadata_from(fields), f"{missing} of its chapters are missing; get the book again" * bool(missing)
    )
