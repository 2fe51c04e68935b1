"""A script written for release 1.0's server and storage still runs."""

import asyncio
import sys

import pytest

from games import live
from tests.server.evening import long_game, phone, tap_next
from tests.server.mishaps import with_settings
from tests.server.streams import listen

OLD_SERVE = """
import os, sys, django
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
django.setup()
from games.management.commands.serve import Greeting
from scorekeeper import database, server, static
from scorekeeper.doorstep import Doorstep

port = int(sys.argv[-1])
with database.in_use():
    with database.setting_up():
        static.collect()
    greeting = Greeting(Doorstep("127.0.0.1", port), on_a_terminal=True)
    server.Server(ready=greeting.show).run_until_stopped(server.listen("127.0.0.1", port))
"""
OLD_SETTINGS = """
MIDDLEWARE[0] = "scorekeeper.middleware.guarded"
MIDDLEWARE.append("scorekeeper.middleware.DatabaseAway")
LOGGING["formatters"]["redacting"]["()"] = "scorekeeper.logs.Discreet"
"""


def test_a_server_put_together_from_the_old_names_serves(laptop):
    laptop.command = [sys.executable, "-c", OLD_SERVE]
    with_settings(laptop, OLD_SETTINGS)
    with phone(laptop.start().url) as keeper:
        game = long_game(keeper)
        stream = listen(keeper, game)
        assert tap_next(keeper, game) == stream.next("revision")
        assert keeper.http.get(game).headers["X-Robots-Tag"] == "noindex"
    assert laptop.stop() == 0


def test_the_old_stream_classes_send_events():
    from scorekeeper.stream import Stream, Streams, Table, listed

    streams, stream, sent = Streams(most=1), Stream(seat_ids=frozenset({7, 3})), []
    scope = {"path": live.stream_url(5, [3]), "method": "GET", "client": None}
    assert streams.admit(scope) == (5, {3})

    async def send(message):
        sent.append(message.get("body", b""))
        if b"event" in sent[-1]:
            stream.end()

    Table(streams={stream}).tell("presence", listed(stream.seat_ids))
    asyncio.run(streams.pour(stream=stream, receive=asyncio.Queue().get, send=send))
    assert b"event: presence\ndata: 3,7\n\n" in sent


def test_the_old_folder_keeps_a_key_and_a_lock(settings, tmp_path):
    from scorekeeper import database, folder

    settings.DATA_DIR = tmp_path
    folder.store_key(tmp_path, key := folder.new_key())
    assert folder.stored_key(tmp_path) == key
    in_use = folder.lock(tmp_path / "in-use.lock", shared=True, patience=0)
    with in_use, pytest.raises(folder.InUse), database.to_itself():
        pass
