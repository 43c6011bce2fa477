import importlib
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from cocite_runtime import calls
from cocite_runtime.database import Database
from cocite_runtime.errors import Cancelled, DeadlineExceeded, FailedPrecondition, InvalidArgument, Unavailable

FIRST = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "0001", None
def upgrade():
    op.create_table("counter", sa.Column("value", sa.Integer))
    op.execute("INSERT INTO counter VALUES (0)")
"""
SECOND = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "0002", "0001"
def upgrade():
    op.add_column("counter", sa.Column("note", sa.Text))
"""
counter = sa.table("counter", sa.column("value"))


@pytest.fixture
def database(database_url, tmp_path):
    (tmp_path / "versions").mkdir()
    (tmp_path / "versions/0001_first.py").write_text(FIRST)
    database = Database("sample", database_url, tmp_path)
    database.prepare()
    yield database
    database.close()


def value_in(database):
    with database.read() as connection:
        return connection.scalar(sa.select(counter.c.value))


def set_value(database, value):
    with database.write() as connection:
        connection.execute(counter.update().values(value=value))


@pytest.mark.parametrize("service", ["gateway", "knowledge", "synthesis"])
def test_migrations_build_the_declared_tables(service, database_url):
    package = Path(str(importlib.import_module(f"cocite_{service}").__file__)).parent
    tables = importlib.import_module(f"cocite_{service}.{'search' if service == 'synthesis' else 'store'}.tables")
    database = Database(service, database_url, package / "migrations")
    database.prepare()
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    database.close()


def test_a_migration_keeps_the_data_and_older_code_then_refuses_it(database):
    set_value(database, 7)
    (second := database.migrations / "versions/0002_second.py").write_text(SECOND)
    with pytest.raises(FailedPrecondition, match="needs migrating"):
        database.prepare(may_migrate=False)
    database.prepare()
    assert value_in(database) == 7
    second.unlink()
    with pytest.raises(FailedPrecondition, match=r"has format 0002.*upgrade cocite"):
        database.prepare()


def test_another_applications_migrations_in_the_same_database_are_left_alone(database):
    if not database.is_postgres:
        pytest.skip("a SQLite file is never shared")
    with database.write() as connection:
        connection.exec_driver_sql("CREATE TABLE public.alembic_version AS SELECT 'theirs' AS version_num")
    other = Database("other", database.engine.url.render_as_string(hide_password=False), database.migrations)
    other.prepare()
    with other.read() as connection:
        assert connection.exec_driver_sql("SELECT * FROM public.alembic_version").all() == [("theirs",)]
    assert value_in(other) == 0
    other.close()


def test_a_migration_that_fails_changes_nothing(database):
    (database.migrations / "versions/0002_second.py").write_text(SECOND + "    raise RuntimeError('power cut')\n")
    with pytest.raises(RuntimeError):
        database.prepare()
    with database.read() as connection:
        assert [column["name"] for column in sa.inspect(connection).get_columns("counter")] == ["value"]


def test_writers_under_one_lock_lose_no_update(database):
    def increment(_):
        with database.write(lock="counter") as connection:
            connection.execute(counter.update().values(value=connection.scalar(sa.select(counter.c.value)) + 1))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(increment, range(40)))
    assert value_in(database) == 40


@pytest.mark.parametrize("holder", ["thread", "process"])
def test_a_call_stops_waiting_for_a_lock_at_its_deadline(database, database_url, holder):
    def write_in_a_hurry():
        call = calls.Call("id", time.monotonic() + 0.1, lambda: True, lambda _: None)
        with calls.serving(call), database.write(lock="counter"):
            pass

    other = database if holder == "thread" else Database("sample", database_url, database.migrations)
    with ThreadPoolExecutor(1) as pool, other.write(lock="counter"):
        error = pool.submit(write_in_a_hurry).exception(30)
    assert isinstance(error, DeadlineExceeded) or (isinstance(error, Unavailable) and "lock" in str(error))
    other.close()
    set_value(database, 1)


def test_a_read_sees_one_snapshot(database):
    with database.read() as connection:
        assert connection.scalar(sa.select(counter.c.value)) == 0
        (writer := threading.Thread(target=set_value, args=(database, 1))).start()
        writer.join()
        assert connection.scalar(sa.select(counter.c.value)) == 0
    assert value_in(database) == 1


def test_a_cancelled_call_commits_nothing(database):
    with calls.serving(calls.Call("id", float("inf"), lambda: False, lambda _: None)), pytest.raises(Cancelled):
        set_value(database, 1)
    assert value_in(database) == 0


def test_a_full_disk_fails_clearly_and_service_resumes(tmp_path):
    (tmp_path / "versions").mkdir()
    (tmp_path / "versions/0001_first.py").write_text(FIRST)
    database = Database("sample", f"sqlite:///{tmp_path}/full.db", tmp_path)
    database.prepare()
    with pytest.raises(Unavailable, match="disk is full"), database.write() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 8")
        connection.exec_driver_sql("UPDATE counter SET value = zeroblob(1000000)")
    assert value_in(database) == 0
    database.ping()
    set_value(database, 2)
    assert value_in(database) == 2


def test_erasing_clears_the_copies_that_split_pages_keep(tmp_path):
    (tmp_path / "versions").mkdir()
    (tmp_path / "versions/0001_first.py").write_text(FIRST)
    database = Database("sample", f"sqlite:///{tmp_path}/notes.db", tmp_path)
    database.prepare()
    chance = random.Random(1)
    rows = [(chance.getrandbits(60), n, f"mark{n}:" + "y" * chance.randrange(20, 600)) for n in range(3000)]
    with database.write() as connection:
        connection.exec_driver_sql("CREATE TABLE notes (id INTEGER PRIMARY KEY, number, text)")
        connection.exec_driver_sql("INSERT INTO notes VALUES (?, ?, ?)", rows)
        connection.exec_driver_sql("DELETE FROM notes WHERE number % 5 = 0")

    database.erase()

    content = b"".join(file.read_bytes() for file in tmp_path.glob("notes.db*"))
    assert {int(n) for n in re.findall(rb"mark(\d+):", content)} == {n for n in range(3000) if n % 5}


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "junk.db").write_text("not a database" * 100)
    with pytest.raises(Unavailable, match="the sample database failed: file is not a database"):
        Database("sample", f"sqlite:///{tmp_path}/junk.db", tmp_path).prepare()


@pytest.mark.parametrize("url", ["mysql://user:hunter2@host/db", "hunter2"])
def test_a_bad_url_is_refused_without_showing_it(url, tmp_path):
    with pytest.raises(InvalidArgument, match="database URL") as refusal:
        Database("sample", url, tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_an_old_sqlite_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(FailedPrecondition, match=r"needs 3\.35"):
        Database("sample", f"sqlite:///{tmp_path}/old.db", tmp_path)
