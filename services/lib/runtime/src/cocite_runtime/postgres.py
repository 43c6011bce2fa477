"""Connecting to PostgreSQL, directly or through a pooler such as PgBouncer.

A pooler refuses start-up options and gives each transaction any of its connections, so nothing is set for a session.
"""

from typing import Any

import sqlalchemy as sa

_DEFAULTS = {"connect_timeout": "5", "tcp_user_timeout": "15000"}
_POOLER_FLAG = "pgbouncer"
VECTOR_SCHEMA = "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'"
# By default the server would keep the locks of a vanished machine for two hours.
KEEPALIVE = (
    "SET LOCAL tcp_keepalives_idle = 30; SET LOCAL tcp_keepalives_interval = 10; SET LOCAL tcp_keepalives_count = 3"
)


def postgres_engine(service: str, url: sa.URL, **options: Any) -> sa.Engine:
    """Each transaction finds its tables in the service's own schema."""
    # Before 1.21, PgBouncer cannot follow a prepared statement from one connection to the next.
    arguments = {"prepare_threshold": None} if url.query.get(_POOLER_FLAG) == "true" else {}
    url = url.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **url.query})
    engine = sa.create_engine(
        url.difference_update_query([_POOLER_FLAG]),
        connect_args=arguments,
        pool_pre_ping=True,
        max_overflow=0,
        **options,
    )

    @sa.event.listens_for(engine, "begin")
    def set_search_path(connection: sa.Connection) -> None:
        if connection.get_execution_options().get("isolation_level") == "AUTOCOMMIT":
            return
        if "search_path" not in connection.info:
            # Hosted databases often come with pgvector in a schema of their own.
            elsewhere = connection.exec_driver_sql(VECTOR_SCHEMA).scalars()
            connection.info["search_path"] = ", ".join([service, *elsewhere, "public"])
        connection.exec_driver_sql(f"SET LOCAL search_path = {connection.info['search_path']}")

    return engine


def advice_for(error: BaseException | None) -> str:
    """What to do about an error that the database's set-up causes; else empty."""
    match getattr(error, "sqlstate", ""):
        case "42P05" | "26000":  # A prepared statement exists already, or is unknown.
            return f"behind a pooler, add ?{_POOLER_FLAG}=true to the database's URL"
        case "42501":
            return (
                "grant the role that right, or have the database's owner create the extension vector, and the schemas "
                "gateway, knowledge and synthesis with AUTHORIZATION for the role"
            )
        case "42704" if "halfvec" in str(error):  # The type came with 0.7.
            return "install pgvector 0.7 or later on the server, and run ALTER EXTENSION vector UPDATE"
        case "0A000" if "extension" in str(error):
            return "install pgvector 0.7 or later on the server"
    return ""
