"""What Word and PowerPoint files share: the zip package and its properties."""

import io
import re
import zipfile
from datetime import datetime
from typing import TYPE_CHECKING, Protocol

from cocite_gateway.readers.metadata import metadata_from, unless_a_placeholder
from cocite_gateway.readers.unpacking import open_zip
from cocite_text.documents import Metadata

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_PLAIN_DOCUMENT = b"application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
_PLAIN_DECK = b"application/vnd.openxmlformats-officedocument.presentationml.presentation.main+xml"
_VARIANTS = {
    re.compile(rb"application/[\w.-]*word[\w.]*\.main\+xml"): _PLAIN_DOCUMENT,
    re.compile(rb"application/[\w.-]*(?:powerpoint|presentationml)[\w.]*\.main\+xml"): _PLAIN_DECK,
}


class Properties(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def author(self) -> str: ...
    @property
    def keywords(self) -> str: ...
    @property
    def language(self) -> str: ...
    @property
    def created(self) -> datetime | None: ...


def ordinary_package(content: bytes, max_unpacked_bytes: int) -> io.BytesIO:
    """The package as the libraries expect it: not strict, a template or a show, and with its media emptied."""
    ordinary = io.BytesIO()
    with open_zip(content, max_unpacked_bytes) as source, zipfile.ZipFile(ordinary, "w") as target:
        for name in dict.fromkeys(source.namelist()):
            part = source.read(name) if name.lower().endswith((".xml", ".rels")) else b""
            if name == "[Content_Types].xml":
                for variant, plain in _VARIANTS.items():
                    part = variant.sub(plain, part)
            target.writestr(name, _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part))
    return ordinary


def metadata_of(properties: Properties) -> Metadata:
    created = properties.created
    return metadata_from(
        {
            "title": unless_a_placeholder(properties.title),
            "author": unless_a_placeholder(properties.author),
            "tags": properties.keywords,
            "language": properties.language,
            "date": created.date().isoformat() if created else "",
        }
    )


def is_hidden_shape(shape: "Element") -> bool:
    return any(each.get("hidden") in ("1", "true") for each in shape.iterfind("*/{*}cNvPr"))
