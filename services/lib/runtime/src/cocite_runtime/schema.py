"""Alembic migrations. A revision's id is the number that its file name starts with."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa

from cocite_runtime.errors import FailedPrecondition

_VERSION = sa.table("alembic_version", sa.column("version_num"))


def is_current(connection: sa.Connection, service: str, migrations: Path) -> bool:
    """Decided from file names, because importing Alembic would slow every start."""
    if not sa.inspect(connection).has_table(_VERSION.name, _own_schema(connection, service)):
        return False
    known = sorted(path.name.partition("_")[0] for path in migrations.glob("versions/[0-9]*.py"))
    stored = connection.scalar(sa.select(_VERSION.c.version_num))
    if stored is not None and stored not in known:
        raise FailedPrecondition(
            f"the {service} database has format {stored}, and this cocite reads up to {known[-1]}: upgrade cocite"
        )
    return bool(stored == known[-1])


def rewrite_version(connection: sa.Connection) -> None:
    """A write that changes nothing, to learn whether writing works."""
    version = connection.scalar(_VERSION.delete().returning(_VERSION.c.version_num))
    connection.execute(_VERSION.insert().values(version_num=version))


def upgrade(connection: sa.Connection, service: str, migrations: Path) -> None:
    """Migrates inside the connection's transaction, so a crash leaves the old format whole."""
    from alembic.config import Config
    from alembic.runtime.environment import EnvironmentContext
    from alembic.script import ScriptDirectory

    scripts = ScriptDirectory(str(migrations))

    def steps(revision: Any, _context: object) -> Any:
        return scripts._upgrade_revs("head", revision)

    with EnvironmentContext(Config(), scripts, fn=steps) as environment:
        own = _own_schema(connection, service)
        environment.configure(connection=connection, transactional_ddl=True, version_table_schema=own)
        environment.run_migrations()


def _own_schema(connection: sa.Connection, service: str) -> str | None:
    """`public` is on the search path, and may hold another application's Alembic history."""
    return service if connection.dialect.name == "postgresql" else None
