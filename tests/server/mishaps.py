"""What can befall a data folder, done to one that a test has made."""

import sqlite3
from contextlib import closing

import pytest

SHEET = "date,hand,cards,player,bid,tricks\n2024-12-26,1,1,Ann,1,1\n2024-12-26,1,1,Bo,1,0\n"


def database_of(server):
    return server.data / "scorekeeper.sqlite3"


def zero_a_page(file, table="games_entry"):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(size,)] = database.execute("PRAGMA page_size")
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with file.open("r+b") as damaged:
        damaged.seek((page - 1) * size)
        damaged.write(bytes(size))


def cut_to_nothing(file):
    file.write_bytes(b"")


def room_for(size):
    """Options for a command, all of whose writes past this size of file then fail."""
    resource = pytest.importorskip("resource", reason="Windows can’t limit a file’s size")
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def with_settings(server, source):
    """Its commands run this after the usual settings."""
    (server.scratch / "altered.py").write_text(f"from scorekeeper.settings import *\n{source}")
    server.env |= {"DJANGO_SETTINGS_MODULE": "altered", "PYTHONPATH": str(server.scratch)}


def with_usual_settings(server):
    del server.env["DJANGO_SETTINGS_MODULE"]
