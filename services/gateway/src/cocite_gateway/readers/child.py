"""The process that `sandbox` starts. Its arguments are its end of the pipe and its cap on memory."""

import os
import resource
import signal
import sys
import threading
from multiprocessing.connection import Connection

from cocite_gateway.readers.dispatch import read_document
from cocite_gateway.readers.model import Reading, ReadingOptions, Unreadable


def serve(pipe: "Connection[object, tuple[str, bytes, ReadingOptions, bool]]") -> None:
    while True:
        try:
            pipe.send(_read(*pipe.recv()))
            continue
        except MemoryError:
            pass  # The reply needs memory too, which the traceback holds until this block ends.
        pipe.send(MemoryError())


def _read(name: str, content: bytes, options: ReadingOptions, is_records: bool) -> Reading | Unreadable:
    try:
        return read_document(name, content, options, is_records=is_records)
    except Unreadable as error:
        return error
    except MemoryError:
        raise
    except ImportError as error:
        return Unreadable(f"its reader cannot be loaded ({error}); repair the installation and retry the document")
    except Exception as error:  # The libraries meet a damaged file with errors of every kind.
        return Unreadable(f"it is damaged ({type(error).__name__}); open it, save it anew and add it again")


def _die_with_parent() -> None:
    """The parent holds standard input open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)


def _cap_memory(size: int) -> None:
    if sys.platform != "darwin":  # macOS has no such cap.
        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (size if most == resource.RLIM_INFINITY else min(size, most), most))


if __name__ == "__main__":
    threading.Thread(target=_die_with_parent, daemon=True).start()
    _cap_memory(int(sys.argv[2]))
    serve(Connection(int(sys.argv[1])))
