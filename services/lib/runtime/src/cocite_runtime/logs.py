"""Structured logs: one JSON object a line, on standard error.

An exception from Python or a library may quote the text that it choked on, so its message is never logged.
"""

import json
import logging
import traceback
from datetime import UTC, datetime

from cocite_runtime import calls


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _message(record),
            **getattr(record, "fields", {}),
        }
        if call := calls.current():
            entry["request_id"] = call.request_id
        if record.exc_info and record.exc_info[1]:
            entry["exception"] = _traceback(record.exc_info[1])
        return json.dumps(entry)


def _message(record: logging.LogRecord) -> str:
    if not record.args or not isinstance(record.args, tuple):
        return record.getMessage()
    return str(record.msg) % tuple(_summary(each) if isinstance(each, BaseException) else each for each in record.args)


def _summary(error: BaseException) -> str:
    name = type(error).__name__
    if type(error).__module__.startswith("cocite"):
        return f"{name}: {error}"
    return f"{name}: {error.strerror}" if isinstance(error, OSError) and error.strerror else name


def _traceback(error: BaseException) -> str:
    """The frames of an exception, and then those of its causes."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    return "Caused by ".join(f"{_summary(each)}\n{''.join(traceback.format_tb(each.__traceback__))}" for each in chain)


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    # Libraries log request bodies and URLs at lower levels.
    handler.addFilter(lambda record: record.name.startswith("cocite") or record.levelno >= logging.WARNING)
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.getLogger("sqlalchemy").setLevel(logging.WARNING)
