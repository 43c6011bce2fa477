"""One service's database, on SQLite or PostgreSQL."""

import hashlib
import sqlite3
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import sqlalchemy as sa
from filelock import FileLock

from cocite_runtime import calls, schema
from cocite_runtime.errors import FailedPrecondition, InvalidArgument, Unavailable
from cocite_runtime.leases import Backoff
from cocite_runtime.postgres import KEEPALIVE, advice_for, postgres_engine
from cocite_runtime.settings import StorageSettings

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

# Text that sorts by code point on both databases. Use it for whatever is ordered or compared by range.
Key = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
# SQLite numbers rows by itself only for a primary key that is declared INTEGER.
RowId = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# Another process may be in the middle of a large import.
_SQLITE_BUSY_SECONDS = 600
_SQLITE_PRAGMAS = (
    "synchronous = FULL",  # What was acknowledged survives a power cut.
    "secure_delete = ON",  # Removed text does not linger in free pages.
    "foreign_keys = ON",
    "cache_size = -32000",
    "journal_size_limit = 0",
)
_OLDEST_SQLITE = (3, 35)  # For RETURNING.
_LONGEST_LOCK_WAIT_SECONDS = 86_400
_GLANCE_SECONDS = 0.1
# How long writers are held off while readers finish. A reader may itself be waiting to write, so it starts short.
_READERS_PATIENCE = Backoff(0.05, 5)
_PRIVATE = 0o600


class Database:
    def __init__(self, service: str, url: str, migrations: Path, connections: int = 20) -> None:
        self.service = service
        self.migrations = migrations
        self.engine = _engine(service, url, connections)
        self.is_postgres = self.engine.dialect.name == "postgresql"
        # Threads queue here, rather than poll for SQLite's one write lock.
        self._writer = threading.RLock()
        self._is_full = False

    @classmethod
    def open(cls, service: str, settings: StorageSettings, migrations: Path) -> Self:
        """Connects, and migrates if the settings allow. `migrations` holds Alembic's `versions` folder."""
        database = cls(service, settings.database_url_of(service), migrations, settings.database_connections)
        database.prepare(may_migrate=settings.migrate)
        return database

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A transaction that sees one snapshot."""
        calls.checkpoint()
        with self._connect() as connection:
            if self.is_postgres:
                connection.execution_options(isolation_level="REPEATABLE READ")
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self, lock: str | None = None) -> Iterator[sa.Connection]:
        """A transaction that commits on success. Those that name one `lock` take turns; on SQLite all do."""
        # Both wait no longer than the caller does, or a stalled writer would soon hold up every thread.
        with self._postgres_turn(lock) if self.is_postgres else self._sqlite_turn() as connection:
            yield connection
            calls.checkpoint()
            connection.commit()
        self._is_full = False

    @contextmanager
    def outside_transactions(self) -> Iterator[sa.Connection]:
        """For PostgreSQL's statements that run in none. They must name their schemas."""
        with self._connect() as connection:
            yield connection.execution_options(isolation_level="AUTOCOMMIT")

    def erase(self) -> None:
        """Takes all that has been deleted out of SQLite's files. On PostgreSQL that is for its operator.

        It rewrites the file: a page that was split keeps stale copies of rows, which `secure_delete` never clears.
        """
        if not self.is_postgres:
            with self._sqlite_writer(_SQLITE_BUSY_SECONDS) as connection:
                connection.exec_driver_sql("VACUUM")
            self.empty_log()

    def empty_log(self) -> None:
        """Cuts SQLite's write-ahead log to nothing, once nobody reads an older snapshot."""
        until, attempts = time.monotonic() + _SQLITE_BUSY_SECONDS, 0
        while not self.is_postgres:
            attempts += 1
            with self._sqlite_writer(_READERS_PATIENCE.after(attempts)) as connection:
                if not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
                    return
            calls.checkpoint()
            if time.monotonic() > until:
                raise Unavailable(f"a long read keeps deleted text in the log of the {self.service} database")
            time.sleep(_GLANCE_SECONDS)

    def is_locked(self, lock: str) -> bool:
        """Whether a write under this lock would wait for longer than a glance, where one under another would not."""
        until = time.monotonic() + _GLANCE_SECONDS
        while self.is_postgres:
            with self.read() as connection:
                if connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock(self._lock_number(lock)))):
                    break
            if time.monotonic() > until:
                return True
            time.sleep(_GLANCE_SECONDS / 10)
        return False

    def insert(self, table: sa.Table) -> "postgresql.Insert | sqlite.Insert":
        """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        if self.is_postgres:
            from sqlalchemy.dialects import postgresql

            return postgresql.insert(table)
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table)

    def ping(self) -> None:
        """Raises Unavailable unless the database answers and, after running out of space, takes a write again."""
        if self._is_full:
            with self.write() as connection:
                schema.rewrite_version(connection)
        with self.read() as connection:
            connection.execute(sa.select(1))

    def prepare(self, *, may_migrate: bool = True) -> None:
        """Makes sure that the tables are the ones that this code expects."""
        with self._setting_up():
            with self.read() as connection:
                if schema.is_current(connection, self.service, self.migrations):
                    return
            if not may_migrate:
                raise FailedPrecondition(
                    f"the {self.service} database needs migrating: run `python -m cocite_{self.service} migrate`"
                )
            # Schemas of one database share its extensions, so all services take the same lock.
            with self.write() as connection:
                if self.is_postgres:
                    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext("cocite migration"))))
                    # IF NOT EXISTS would need the right to create one, even where the owner has made it already.
                    if not sa.inspect(connection).has_schema(self.service):
                        connection.execute(sa.schema.CreateSchema(self.service))
                schema.upgrade(connection, self.service, self.migrations)

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _postgres_turn(self, lock: str | None) -> Iterator[sa.Connection]:
        with self._connect() as connection:
            patience = _milliseconds_left(_LONGEST_LOCK_WAIT_SECONDS)
            connection.exec_driver_sql(
                KEEPALIVE + (f"; SET LOCAL lock_timeout = {patience}" if calls.current() else "")
            )
            if lock is not None:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(self._lock_number(lock))))
            yield connection

    def _lock_number(self, lock: str) -> sa.ColumnElement[int]:
        digest = hashlib.sha256(f"{self.service}/{lock}".encode()).digest()
        return sa.literal(int.from_bytes(digest[:8], signed=True), sa.BigInteger)

    @contextmanager
    def _sqlite_turn(self) -> Iterator[sa.Connection]:
        with self._sqlite_writer(_SQLITE_BUSY_SECONDS) as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def _sqlite_writer(self, patience: float) -> Iterator[sa.Connection]:
        """A connection that no other thread writes beside, and that waits so many seconds for other processes."""
        while not self._writer.acquire(timeout=_GLANCE_SECONDS):
            calls.checkpoint()
        try:
            with self._connect() as connection:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {_milliseconds_left(patience)}")
                try:
                    yield connection
                finally:
                    if not connection.invalidated:
                        connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * _SQLITE_BUSY_SECONDS}")
        finally:
            self._writer.release()

    @contextmanager
    def _setting_up(self) -> Iterator[None]:
        if self.is_postgres:
            yield
            return
        path = Path(self.engine.url.database or "")
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Switching a new file to WAL fails at once, without waiting, if another process does the same.
            with FileLock(f"{path}.lock"):
                _make_private(path)
                with self._connect() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                yield
        except OSError as error:
            raise FailedPrecondition(f"cannot use the data folder {path.parent}: {error.strerror}") from error

    @contextmanager
    def _connect(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except sa.exc.DataError as error:
            raise InvalidArgument(f"a value cannot be stored: {_first_line(error.orig)}") from error
        except sa.exc.TimeoutError as error:
            raise Unavailable(f"the {self.service} database has no free connection") from error
        except sa.exc.DBAPIError as error:
            self._is_full |= _is_out_of_space(error.orig)
            if advice := advice_for(error.orig):
                raise FailedPrecondition(
                    f"the {self.service} database said: {_first_line(error.orig)}; {advice}"
                ) from error
            is_damaged = type(error.orig) is sqlite3.DatabaseError
            if isinstance(error, sa.exc.OperationalError) or error.connection_invalidated or is_damaged:
                raise Unavailable(f"the {self.service} database failed: {_first_line(error.orig)}") from error
            raise


def _make_private(path: Path) -> None:
    """SQLite gives a new log and its index the mode of the database, whatever the umask."""
    # A file that exists is never opened here, since closing it would drop this process's locks on it.
    with suppress(FileExistsError):
        path.touch(_PRIVATE, exist_ok=False)
    for file in (Path(f"{path}{ending}") for ending in ("", "-wal", "-shm", ".lock")):
        with suppress(FileNotFoundError, PermissionError):  # The mode of another user's file is for them to choose.
            if stat.S_IMODE(file.stat().st_mode) & ~_PRIVATE:
                file.chmod(_PRIVATE)


def _milliseconds_left(most_seconds: float) -> int:
    """Never 0, which PostgreSQL takes for no limit."""
    return 1 + int(1000 * calls.seconds_left(most_seconds))


def _is_out_of_space(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "") == "SQLITE_FULL" or getattr(error, "sqlstate", "") == "53100"


def _first_line(error: BaseException | None) -> str:
    return str(error).partition("\n")[0]


def _engine(service: str, url: str, connections: int) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        raise InvalidArgument(f"the {service} database URL is malformed") from None  # The cause shows the password.
    # Parameters hold documents' text, which must stay out of errors and logs.
    common: dict[str, Any] = {"hide_parameters": True, "pool_size": connections}
    if parsed.get_backend_name() in ("postgresql", "postgres"):
        return postgres_engine(service, parsed, **common)
    if parsed.get_backend_name() != "sqlite" or not parsed.database:
        raise InvalidArgument(f"the {service} database URL must start with postgresql:// or sqlite:///")
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise FailedPrecondition(
            f"this Python has SQLite {sqlite3.sqlite_version}, and cocite needs 3.35 or later: "
            "use a newer Python, or set COCITE_DATABASE_URL to a PostgreSQL database"
        )
    # Without an isolation level the driver leaves BEGIN to `read` and `write`.
    options = {"timeout": _SQLITE_BUSY_SECONDS, "isolation_level": None}
    engine = sa.create_engine(parsed, connect_args=options, max_overflow=-1, **common)
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in _SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
