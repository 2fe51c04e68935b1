import pytest

from games import bots


@pytest.fixture(scope="session")
def warm():
    """Without this, `basic` would stand in and the test would say nothing about `strong`."""
    assert bots.wait_until_warm()
