import sys
from contextlib import closing

import psutil
import pytest

from cocite_gateway.readers.model import ReadingOptions, TooLarge
from cocite_gateway.readers.sandbox import Caps, Sandbox
from cocite_runtime.subprocesses import Interrupted
from cocite_text.documents import Unreadable
from tests.support.files import text_of, zipped

SLOW = b"* a\n" * 2_000_000


def sandbox(seconds=60, memory_bytes=1 << 30):
    return closing(Sandbox(Caps(seconds, memory_bytes), ReadingOptions()))


@pytest.fixture
def children():
    """The processes that this test has started and that still run."""
    before = set(psutil.Process().children())
    return lambda: set(psutil.Process().children()) - before


def test_one_child_serves_many_files_good_and_bad(children):
    with sandbox() as reader:
        reader.read("a.txt", b"One.")
        (child,) = children()
        with pytest.raises(Unreadable, match="damaged"):
            reader.read("b.docx", zipped({"[Content_Types].xml": "<", "word/document.xml": "<"}))
        assert text_of(reader.read("c.txt", b"Three.")) == "Three."
        assert children() == {child}
    assert not children()


def test_a_slow_file_is_stopped_at_the_cap(children):
    with sandbox(seconds=0.3) as reader:
        with pytest.raises(TooLarge, match="COCITE_MAX_PARSE_SECONDS"):
            reader.read("a.md", SLOW)
        assert not children()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no cap on memory")
def test_a_hungry_file_is_stopped_at_the_cap_and_the_next_is_read():
    with sandbox(memory_bytes=100 << 20) as reader:
        with pytest.raises(Unreadable, match="COCITE_MAX_PARSE_MEMORY_BYTES"):
            reader.read("a.txt", b"ab\n" * 5_000_000)
        assert text_of(reader.read("b.txt", b"Two.")) == "Two."


def test_a_child_that_died_while_idle_costs_no_file(children):
    with sandbox() as reader:
        reader.read("a.txt", b"One.")
        (child,) = children()
        child.kill()
        child.wait()
        assert text_of(reader.read("b.txt", b"Two.")) == "Two."


def test_stopping_blames_no_file():
    with sandbox() as reader:
        reader.stopping.set()
        with pytest.raises(Interrupted):
            reader.read("a.md", SLOW)
