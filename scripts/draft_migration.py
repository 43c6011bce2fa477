"""Writes the Alembic revision that takes a service's database from its last revision to its declared tables.

    python scripts/draft_migration.py knowledge "add the witness column"

Read the draft before committing it: Alembic sees a renamed column as one dropped and one added.
"""

import importlib
import subprocess
import sys
from pathlib import Path
from typing import Any, Literal

import sqlalchemy as sa
from alembic import autogenerate
from alembic.runtime.migration import MigrationContext

from cocite_runtime import schema

TEMPLATE = '''"""{title}."""

import sqlalchemy as sa
from alembic import op
{imports}
revision = "{revision}"
down_revision = {previous!r}


def upgrade() -> None:
    {steps}
'''


def draft(service: str, title: str) -> Path:
    package = Path(str(importlib.import_module(f"cocite_{service}").__file__)).parent
    tables = importlib.import_module(f"cocite_{service}.{'search' if service == 'synthesis' else 'store'}.tables")
    migrations = package / "migrations"
    (migrations / "versions").mkdir(parents=True, exist_ok=True)
    count = len(list(migrations.glob("versions/[0-9]*.py")))
    imports: set[str] = set()

    def note_import(kind: str, item: Any, _context: object) -> Literal[False]:
        for column_type in (item, *item._variant_mapping.values()) if kind == "type" else ():
            module = type(column_type).__module__
            if module.startswith("sqlalchemy.dialects"):
                imports.add(f"from sqlalchemy.dialects import {module.split('.')[2]}\n")
            elif not module.startswith("sqlalchemy"):
                imports.add(f"import {module}\n")
        return False

    with sa.create_engine("sqlite://").begin() as connection:
        schema.upgrade(connection, service, migrations)
        changes = autogenerate.produce_migrations(MigrationContext.configure(connection), tables.metadata).upgrade_ops
    assert changes is not None
    code = autogenerate.render_python_code(changes, render_as_batch=count > 0, render_item=note_import)
    path = migrations / "versions" / f"{count + 1:04}_{title.lower().replace(' ', '_')}.py"
    path.write_text(
        TEMPLATE.format(
            title=title.capitalize(),
            imports="".join(sorted(imports)),
            revision=f"{count + 1:04}",
            previous=f"{count:04}" if count else None,
            steps="\n".join(line for line in code.splitlines() if "###" not in line).strip(),
        )
    )
    for command in (["check", "--select", "I", "--fix"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *command, "--quiet", path], check=True)
    return path


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(draft(*sys.argv[1:]))
