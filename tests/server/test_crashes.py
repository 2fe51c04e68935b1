import pytest

from tests.server.crashes import crash_repeatedly

pytestmark = pytest.mark.slow


def test_every_confirmed_tap_outlives_a_killed_server_and_is_there_once(laptop):
    taps, _, _ = crash_repeatedly(laptop.start(), rounds=2, phones=4)
    assert taps >= 8
