import pytest

from tests.postgres import Postgres
from tests.servers import Server


@pytest.fixture
def laptop():
    """A machine on which `serve` has never run."""
    server = Server()
    yield server
    server.close()


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running
