"""What stands around a document's text: headers, footers and comments."""

import re
from collections.abc import Iterable

from cocite_gateway.readers.model import Block
from cocite_text.documents import Anchor

COMMENTS_LEFT_OUT = "its comments were left out; move them into the text to have them read"

_PAGE_NUMBER = re.compile(r"(?i)\bpage(?: \d+)?(?: ?(?:of|/)(?: \d+)?)?(?!\S)")


def running_text(lines: Iterable[str]) -> list[Block]:
    """Each line of the headers and footers once, without the number of the page."""
    bare = (" ".join(_PAGE_NUMBER.sub("", line).split()).strip(" |·•–—-") for line in lines)
    worded = (line for line in dict.fromkeys(bare) if any(map(str.isalpha, line)) or len(line) > 7)
    return [Block(line, Anchor(heading="Header or footer")) for line in worded]
