import secrets
from urllib.parse import urlsplit

import pytest

from tests.companion.scorer import POSTGRES
from tests.real_server import RealServer


@pytest.fixture
def server(real_server):
    """With DATABASE_URL set, on a database of its own on that PostgreSQL."""
    if not POSTGRES:
        yield real_server
        return
    import psycopg

    name = f"test_faults_{secrets.token_hex(4)}"
    with psycopg.connect(POSTGRES, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        real_server.environment["DATABASE_URL"] = urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
        yield real_server
        real_server.kill()
        postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def second(tmp_path):
    (tmp_path / "second").mkdir()
    server = RealServer(tmp_path / "second")
    yield server
    server.kill()
