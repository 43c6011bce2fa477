"""PostgreSQL as it is often hosted: behind a real PgBouncer, and with pgvector in a schema of its own."""

import os
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager, suppress

import pytest
import sqlalchemy as sa

import cocite
import cocite_local
from cocite_runtime.database import Database
from cocite_runtime.errors import FailedPrecondition
from tests.support.processes import eventually, free_port
from tests.support.retrieval import MIGRATIONS


def run_sql(url, *statements):
    engine = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool)
    with engine.begin() as connection:
        *_, last = map(connection.exec_driver_sql, statements)
        return last.scalars().all() if last.returns_rows else None


@contextmanager
def pgbouncer(url, folder, connections):
    """In transaction mode, with no start-up parameter ignored."""
    server, port = sa.make_url(url), free_port()
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={server.host} port={server.port} user={server.username}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        f"pool_mode = transaction\ndefault_pool_size = {connections}\n"
    )
    program = (
        shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin") or pytest.fail("install PgBouncer")
    )
    user = ["--user", "nobody"] if os.geteuid() == 0 else []

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen([program, "--quiet", *user, folder / "pgbouncer.ini"]) as process:
        try:
            eventually(listens, 30)
            yield server.set(port=port).render_as_string(hide_password=False)
        finally:
            process.kill()


def test_all_services_share_a_few_pooled_connections(postgres_url, tmp_path):
    run_sql(postgres_url, "CREATE SCHEMA extensions", "CREATE EXTENSION vector SCHEMA extensions")
    with (
        pgbouncer(postgres_url, tmp_path, connections=4) as url,
        cocite_local.open(tmp_path / "data", database_url=f"{url}?pgbouncer=true") as client,
    ):
        client.add_text("founding", "Adaeze Obiora founded Lyric Bio.")
        for _ in range(8):  # Often enough for the driver to prepare its statements, if it were allowed to.
            assert client.ask("Who founded Lyric Bio?").values == ["Adaeze Obiora"]
            assert client.search("Lyric Bio").chunks[0].document_id == "founding"
    schemas = run_sql(postgres_url, "SELECT DISTINCT schemaname FROM pg_stat_user_tables ORDER BY 1")
    assert schemas == ["gateway", "knowledge", "synthesis"]


def test_a_pooler_that_loses_prepared_statements_is_named(postgres_url, tmp_path):
    with pgbouncer(postgres_url, tmp_path, connections=1) as url:
        if subprocess.check_output([shutil.which("pgbouncer"), "--version"], text=True).split()[1] >= "1.21":
            pytest.skip("this PgBouncer may keep them")
        with pytest.raises(FailedPrecondition, match=r"add \?pgbouncer=true"):
            for _ in range(2):
                with closing(Database("synthesis", url, MIGRATIONS)) as database, database.write() as connection:
                    for _ in range(10):
                        connection.execute(sa.select(1))


def test_the_users_own_options_are_kept(postgres_url):
    url = f"{postgres_url}?options=-c%20statement_timeout%3D4321"
    with closing(Database("synthesis", url, MIGRATIONS)) as database, database.read() as connection:
        assert connection.exec_driver_sql("SHOW statement_timeout").scalar() == "4321ms"


def test_a_role_that_may_not_migrate_is_told_what_it_lacks(postgres_url, tmp_path):
    role = sa.make_url(postgres_url).database
    run_sql(postgres_url, f"CREATE ROLE {role} LOGIN")
    url = sa.make_url(postgres_url).set(username=role).render_as_string()
    with pytest.raises(cocite.errors.FailedPrecondition, match=r"permission denied.*grant the role"):
        cocite_local.Stack(tmp_path, database_url=url).__enter__()

    schemas = (f"CREATE SCHEMA {name} AUTHORIZATION {role}" for name in ("gateway", "knowledge", "synthesis"))
    run_sql(postgres_url, "CREATE EXTENSION vector", *schemas)
    with cocite_local.open(tmp_path, database_url=url) as client:
        assert client.put_aliases({"Lyric Bio": "Lyric"}).count == 1


def test_a_pgvector_without_half_vectors_is_named(postgres_url):
    run_sql(postgres_url, "CREATE EXTENSION vector", "ALTER TYPE halfvec RENAME TO not_yet_invented")
    with (
        closing(Database("synthesis", postgres_url, MIGRATIONS)) as database,
        pytest.raises(FailedPrecondition, match=r"install pgvector 0\.7 or later"),
    ):
        database.prepare()
