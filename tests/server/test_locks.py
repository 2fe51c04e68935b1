import sqlite3
from contextlib import closing

import pytest
from filelock import Timeout

from scorekeeper.storage import data_dir
from tests.server.refused import refusal


def test_a_lock_is_shared_or_exclusive_and_takes_no_room(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    # As a USB stick may be, on which nothing can be linked either.
    tmp_path.chmod(0o777)
    shared = data_dir.lock("x", shared=True), data_dir.lock("x", shared=True, timeout=0)
    with shared[0], shared[1], pytest.raises(Timeout), data_dir.lock("x", timeout=0.05):
        pass
    with data_dir.lock("x"):
        with pytest.raises(Timeout), data_dir.lock("x", shared=True, timeout=0):
            pass
        assert [(file.name, file.stat().st_size) for file in tmp_path.iterdir()] == [("x", 0)]


def test_nothing_is_restored_under_a_running_release_1(used_laptop):
    used_laptop.run("backup", "good", check=True)
    with closing(sqlite3.connect(used_laptop.data / "in-use.lock")) as as_it_locks:
        as_it_locks.execute("BEGIN")
        as_it_locks.execute("SELECT count(*) FROM sqlite_master").fetchall()
        assert "stop it first" in refusal(used_laptop.run("restore", "good", "--force"))
