from importlib.util import find_spec

import pytest

from games import bots

collect_ignore = [] if find_spec("numba") else ["test_kernels.py"]  # it can't even be imported


@pytest.fixture(scope="session")
def warm():
    """Without this, `basic` would stand in and the test would say nothing about `strong`."""
    pytest.importorskip("numba", reason="numba has no build for this platform")
    assert bots.wait_until_warm()
    # A small part of its usual work, which is plenty for the clear cases that tests put to it.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("games.bots.strong.oh_shit.CARE", 5_000)
        patch.setattr("games.bots.strong.oh_shit.ROUNDS", 2)
        yield
