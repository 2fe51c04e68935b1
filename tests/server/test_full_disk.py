"""No disk is filled here: SQLite is given a last page, or the process a largest file."""

import subprocess

import psutil
import pytest
from django.db import OperationalError

from scorekeeper.middleware import DatabaseUnavailable
from tests.server.evening import long_game, next_tap, phone
from tests.server.mishaps import SHEET, database_of, room_for, with_settings, with_usual_settings
from tests.server.refused import refusal

pytestmark = pytest.mark.slow

# SQLite takes a limit below the database's size to mean that size.
NO_MORE_PAGES = "SQLITE['OPTIONS']['init_command'] += '; PRAGMA max_page_count=1'"
needs_linux = pytest.mark.skipif(not psutil.LINUX, reason="limits another process, as Linux can")


def limit_files(server, size):
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))


def assert_full(answer, kind):
    assert (answer.status_code, "disk is full" in answer.text) == (503, True), answer.text
    assert answer.headers["Content-Type"].startswith(f"text/{kind}")
    if kind == "plain":
        assert "X-Scorekeeper" in answer.headers
        assert (answer.text.count("."), "<" in answer.text) == (1, False)


def test_a_tap_and_a_page_are_told_and_the_tap_can_be_sent_again(laptop):
    with phone(laptop.start().url) as keeper:
        game = long_game(keeper)
        with_settings(laptop, NO_MORE_PAGES)
        laptop.restart()
        for number in range(200):
            _, verb, fields = next_tap(keeper.look(game))
            fields["command"] = f"tap-{number}"
            if (answer := keeper.tap(game, verb, fields)).status_code != 204:
                break
        assert_full(answer, "plain")
        assert_full(keeper.post(f"{game}/{verb}", fields), "html")
        assert "disk is full" in laptop.log
        revision = keeper.look(game).revision

        with_usual_settings(laptop)
        laptop.restart()
        assert keeper.tap(game, verb, fields).headers["X-Revision"] == str(revision + 1)


@needs_linux
def test_the_server_is_unhealthy_until_there_is_room_and_needs_no_restart(laptop):
    with phone(laptop.start().url) as keeper:
        game = long_game(keeper)
        _, verb, fields = next_tap(keeper.look(game))
        limit_files(laptop, 1)
        assert_full(keeper.tap(game, verb, fields), "plain")
        assert_full(keeper.http.get("/healthz"), "html")
        limit_files(laptop, psutil.RLIM_INFINITY)
        assert keeper.tap(game, verb, fields).status_code == 204
        assert keeper.http.get("/healthz").status_code == 200


def upload(keeper, size, **headers):
    fields = {"csrfmiddlewaretoken": keeper.http.cookies["csrftoken"]}
    files = {"file": ("sheet.csv", b"x" * size)}
    return keeper.http.post("/groups/1/import", data=fields, files=files, headers=headers)


@needs_linux
def test_an_upload_that_cannot_wait_on_disk_is_told(laptop):
    with phone(laptop.start().url) as keeper:
        long_game(keeper)
        limit_files(laptop, 100_000)
        assert_full(upload(keeper, 400_000), "html")
        assert_full(upload(keeper, 400_000, **{"X-Live": "1"}), "plain")
    assert "Traceback" not in laptop.log


@needs_linux
def test_so_is_one_that_django_cannot_write_down(laptop):
    with_settings(laptop, "FILE_UPLOAD_MAX_MEMORY_SIZE = 0")
    with phone(laptop.start().url) as keeper:
        long_game(keeper)
        limit_files(laptop, 100_000)
        assert_full(upload(keeper, 200_000), "html")


def test_postgresqls_full_disk_is_named_too(rf):
    psycopg = pytest.importorskip("psycopg")
    error = OperationalError()
    error.__context__ = psycopg.errors.DiskFull()
    answer = DatabaseUnavailable(print).process_exception(
        rf.post("/", headers={"X-Live": "1"}), error
    )
    assert_full(answer, "plain")


def test_an_import_names_the_cause(used_laptop):
    with_settings(used_laptop, NO_MORE_PAGES)
    sheet = SHEET + "".join(f"{year}-01-01,1,1,Ann,1,1\n" for year in range(1950, 2020))
    sheet += "".join(f"{year}-01-01,1,1,Bo,1,0\n" for year in range(1950, 2020))
    done = used_laptop.run("import_games", "-", "--group", "Us", input=sheet)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert done.stderr.endswith("its disk is full.\n")


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_backup_or_a_restore_names_the_cause_and_replaces_nothing(used_laptop, command):
    used_laptop.run("backup", "good", check=True)
    files = used_laptop.scratch / "good", database_of(used_laptop)
    before = [file.read_bytes() for file in files]
    done = used_laptop.run(command, "good", "--force", **room_for(50_000))
    assert "disk is full" in refusal(done)
    assert [file.read_bytes() for file in files] == before


def test_a_first_start_names_the_cause_and_works_once_there_is_room(laptop):
    done = laptop.run("serve", "--host", "127.0.0.1", "--port", 0, timeout=30, **room_for(10))
    assert "disk is full" in refusal(done)
    with phone(laptop.start().url) as keeper:
        assert keeper.start(["Ann", "Bo"]) == "/games/1"


def test_output_that_does_not_fit_names_the_cause(used_laptop):
    export = used_laptop.scratch / "export"
    export.write_bytes(bytes(50_000))
    with export.open("ab") as output:
        done = subprocess.run(
            [*used_laptop.command, "export_games", "--group", "Us"],
            env=used_laptop.env,
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            timeout=120,
            **room_for(50_000),
        )
    assert (done.returncode, done.stderr) == (1, "The disk is full, so make room and try again.\n")
