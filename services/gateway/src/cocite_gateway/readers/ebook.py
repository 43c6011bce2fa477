"""EPUB: its chapters, which are web pages, in reading order."""

import posixpath
import re
import zipfile
from urllib.parse import unquote

from lxml import html
from w3lib.encoding import html_to_unicode

from cocite_gateway.readers.metadata import metadata_from
from cocite_gateway.readers.model import Block, Content, Grid, ReadingOptions
from cocite_gateway.readers.unpacking import open_zip, xml_in
from cocite_gateway.readers.webpage import parsed, read_page
from cocite_text.documents import Unreadable

_FIELDS = {"title": "title", "author": "creator", "organization": "publisher", "date": "date", "language": "language"}
# XHTML may close any element in its opening tag, where HTML would take all that follows for its content.
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)(\w+)(\s[^<>]*?)?/>")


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
        pictures: list[str] = []
        hidden = ""
        for chapter in filter(names.__contains__, chapters):
            page = read_page(_chapter(archive, chapter), options)
            blocks += page.blocks
            pictures += page.pictures
            hidden = hidden or page.warning
    missing = len(chapters.keys() - names)
    fields = {field: package.findtext(f"{{*}}metadata/{{*}}{tag}") for field, tag in _FIELDS.items()}
    warning = f"{missing} of its chapters are missing; get the book again" * bool(missing)
    return Content(blocks, metadata_from(fields), "; ".join(filter(None, (warning, hidden))), pictures)


def _chapter(archive: zipfile.ZipFile, path: str) -> html.HtmlElement:
    def linked(address: str) -> str:
        name = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(address)))
        return archive.read(name).decode(errors="replace") if name in archive.NameToInfo else ""

    page = parsed(_EMPTY_ELEMENT.sub(r"<\1\2></\1>", html_to_unicode(None, archive.read(path))[1]), linked)
    for element in page.iter("aside", "header", "footer"):  # In a book these hold text, and not a site's furniture.
        element.tag = "div"
    return page
