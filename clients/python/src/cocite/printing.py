"""Showing a document's text outside a page."""

import re

# Overrides and isolates of direction can make a line read as something else. The harmless marks stay.
_DIRECTION = r"\u202a-\u202e\u2066-\u2069"
UNSAFE = re.compile(rf"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff{_DIRECTION}]")


def harmless(text: str) -> str:
    """`text` with every control character but tabs and line feeds replaced by a visible mark."""
    return UNSAFE.sub("\ufffd", text.replace("\r\n", "\n"))
