import os
import uuid

import google.auth
import pytest
import sqlalchemy as sa
from hypothesis import HealthCheck, settings

import cocite

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

POSTGRES = os.environ.get("COCITE_TEST_POSTGRES")

# A developer's own settings must not send a test to their data or to a real service.
_KEPT = ("COCITE_TEST_", "COCITE_MODEL", "COCITE_OFFLINE")
_UNPREFIXED = ("PROJECT_ID", "DISCOVERY_SERVING_CONFIG", "GENERATION_MODEL", "VERTEX_LOCATION")
for name in list(os.environ):
    if (name.startswith("COCITE_") and not name.startswith(_KEPT)) or name in _UNPREFIXED:
        del os.environ[name]
os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Some tests load ONNX Runtime themselves.


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory):
    def refuse(*_args, **_kwargs):
        raise AssertionError("a test looked up Google's default credentials")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(google.auth, "default", refuse)
        patch.setenv("COCITE_DATA", str(tmp_path_factory.mktemp("default-data")))
        yield


@pytest.fixture
def postgres_url():
    """A new, empty PostgreSQL database."""
    server = sa.make_url(POSTGRES).set(drivername="postgresql+psycopg")
    engine = sa.create_engine(server, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    database = f"test_{uuid.uuid4().hex}"
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {database}")
    yield server.set(drivername="postgresql", database=database).render_as_string(hide_password=False)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {database} WITH (FORCE)")


@pytest.fixture(params=["sqlite", *([pytest.param("postgres", marks=pytest.mark.postgres)] if POSTGRES else [])])
def database_url(request, tmp_path):
    """An empty database for one service. PostgreSQL joins in when COCITE_TEST_POSTGRES names a server."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'service.db'}"


@pytest.fixture
def storage(database_url, tmp_path):
    """Settings that put a whole stack on each kind of database."""
    return {"data": tmp_path / "data", "database_url": None if database_url.startswith("sqlite") else database_url}


@pytest.fixture(scope="session")
def stack(tmp_path_factory):
    """The four services with the real models, shared by all tests."""
    import cocite_local

    with cocite_local.Stack(tmp_path_factory.mktemp("stack")) as running:
        yield running


@pytest.fixture
def collection():
    return f"test-{uuid.uuid4().hex}"


@pytest.fixture
def client(stack, collection):
    """A client of the shared stack, on a collection of its own."""
    with cocite.Client(stack.target, collection=collection) as connected:
        yield connected
