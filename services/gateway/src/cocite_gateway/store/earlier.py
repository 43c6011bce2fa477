"""The version of a document that stays in service until a later one has been read."""

from collections.abc import Sequence

import sqlalchemy as sa

from cocite_gateway.store.incoming import State
from cocite_gateway.store.tables import contents, documents, earlier_contents, earlier_versions

IS_OF_THE_DOCUMENT = sa.and_(
    earlier_versions.c.collection == documents.c.collection, earlier_versions.c.id == documents.c.id
)
PIECES = (
    sa.select(earlier_contents.c.piece)
    .where(earlier_contents.c.collection == sa.bindparam("collection"))
    .where(earlier_contents.c.document_id == sa.bindparam("id"))
    .order_by(earlier_contents.c.position)
)


def keep(connection: sa.Connection, collection: str, ids: Sequence[str]) -> None:
    """Sets aside those of the documents that are ready. Any other keeps the earlier version that it has."""
    is_ready = (documents.c.collection == collection, documents.c.id.in_(ids), documents.c.state == State.READY)
    if ready := connection.scalars(sa.select(documents.c.id).where(*is_ready)).all():
        drop(connection, collection, ready)
        names = earlier_versions.c.keys()
        rows = sa.select(*(documents.c[name] for name in names)).where(*is_ready)
        connection.execute(earlier_versions.insert().from_select(names, rows))
        pieces = sa.select(contents).where(contents.c.collection == collection, contents.c.document_id.in_(ready))
        connection.execute(earlier_contents.insert().from_select(earlier_contents.c.keys(), pieces))


def drop(connection: sa.Connection, collection: str, ids: Sequence[str], *only_if: sa.ColumnElement[bool]) -> None:
    own = (earlier_versions.c.collection == collection, earlier_versions.c.id.in_(ids))
    connection.execute(earlier_versions.delete().where(*own, *only_if))


def drop_if_replaced(connection: sa.Connection, collection: str, ids: Sequence[str]) -> None:
    drop(connection, collection, ids, sa.exists().where(IS_OF_THE_DOCUMENT, documents.c.state == State.READY))
