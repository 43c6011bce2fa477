"""`cocite doctor`: uses each part once, and says what is wrong."""

from collections.abc import Iterator

from cocite_cli import output
from cocite_cli.doctor import services
from cocite_cli.doctor.check import Check, Doubt
from cocite_cli.output import Failure
from cocite_cli.session import Session
from cocite_cli.views.screen import Screen

_STYLES = {"ok": "green", "warning": "yellow", "failed": "bold red"}


def examine(session: Session) -> None:
    screen, failed = Screen(), []
    for title, check in _checks(session):
        try:
            status, detail = "ok", check()
        except Doubt as doubt:
            status, detail = "warning", str(doubt)
        except Exception as error:  # Whatever went wrong is the finding, and the other checks still matter.
            status, detail = "failed", output.describe(error)
            failed.append(title)
        if session.as_json:
            session.emit({"check": title, "status": status, "detail": detail})
        else:
            screen.line((f"{status:8}", _STYLES[status]), (f"{title:16}", "bold"), output.one_line(detail))
        if title in failed and title in ("settings", "gateway"):
            break  # Every later check would fail for the same reason.
    if failed:
        raise Failure(f"{output.count(len(failed), 'check')} failed: {', '.join(failed)}")


def _checks(session: Session) -> Iterator[tuple[str, Check]]:
    if session.server:
        yield from services.checks(session)
        return
    from cocite_cli.doctor import installation

    yield "settings", installation.settings
    yield from installation.checks(session.data)
    yield from services.checks(session)
