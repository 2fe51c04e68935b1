"""Backups: ordinary SQLite files that are whole or not there at all, and know their checksum.

SQLite's own check finds a broken structure, but not a 7 that a bad USB stick turned into a 3.
So a backup carries a CRC in the two fields of the header that SQLite leaves to applications.
"""

import os
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

SQLITE = b"SQLite format 3\0"
HEADER_BYTES = 100
CHECKSUM = slice(60, 64)  # PRAGMA user_version
MARK = slice(68, 72)  # PRAGMA application_id
SEALED = b"SkBk"


class Unusable(Exception):
    """Its text completes "The file …"."""


def copy(database: Path, target: Path) -> None:
    """Back the database up as it is at one moment, however many phones are writing to it."""
    with draft_of(target) as draft:
        with (
            closing(sqlite3.connect(database, timeout=20)) as source,
            closing(sqlite3.connect(draft)) as backup,
        ):
            source.backup(backup)
            # One file, with no write-ahead log to be left behind when it is moved.
            backup.execute("PRAGMA journal_mode=DELETE")
        with draft.open("r+b") as file:
            stamp(file, SEALED, checksum(file))


@contextmanager
def checked(backup: Path) -> Iterator[Path]:
    """A sound database made from a backup, or from a database file that was copied by hand."""
    with backup.open("rb") as file:
        header = file.read(HEADER_BYTES)
        sealed = header[MARK] == SEALED
        if not (sealed or header.startswith(SQLITE)):
            raise Unusable("isn’t a Scorekeeper backup" if header else "is empty")
        if (sealed or any(header[CHECKSUM])) and header[CHECKSUM] != checksum(file):
            raise Unusable("is damaged" if sealed else "isn’t a Scorekeeper backup")
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(shutil.copyfile(backup, Path(scratch, "database")))
        with database.open("r+b") as file:
            stamp(file, bytes(4), bytes(4))
        if not sealed and log_of(backup).exists():
            shutil.copyfile(log_of(backup), log_of(database))
        examine(database)
        yield database


def examine(database: Path) -> None:
    try:
        with closing(sqlite3.connect(database)) as file:
            file.execute("PRAGMA journal_mode=DELETE")
            if file.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise Unusable("is damaged")
            if not {"django_migrations", "games_group"} <= tables(file):
                raise Unusable("isn’t a Scorekeeper backup")
            if file.execute("PRAGMA foreign_key_check").fetchone():
                raise Unusable("is damaged")
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        raise Unusable("is damaged") from None


def tables(file: sqlite3.Connection) -> set[str]:
    return {name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type='table'")}


def count_groups(database: Path) -> int:
    with closing(sqlite3.connect(database)) as file:
        if "games_group" not in tables(file):
            return 0
        return int(file.execute("SELECT count(*) FROM games_group").fetchone()[0])


def migrations(database: Path) -> list[tuple[str, str]]:
    with closing(sqlite3.connect(database)) as file:
        return file.execute("SELECT app, name FROM django_migrations").fetchall()


def put_in_place(restored: Path, database: Path) -> None:
    with draft_of(database) as draft:
        shutil.copyfile(restored, draft)
        # SQLite would play the old database's log into the new one.
        log_of(database).unlink(missing_ok=True)
        Path(f"{database}-shm").unlink(missing_ok=True)


def log_of(database: Path) -> Path:
    return Path(f"{database}-wal")


def checksum(file: BinaryIO) -> bytes:
    file.seek(0)
    header = bytearray(file.read(HEADER_BYTES))
    header[CHECKSUM] = header[MARK] = bytes(4)
    crc = zlib.crc32(header)
    while part := file.read(2**20):
        crc = zlib.crc32(part, crc)
    return crc.to_bytes(4)


def stamp(file: BinaryIO, mark: bytes, crc: bytes) -> None:
    for field, value in ((MARK, mark), (CHECKSUM, crc)):
        file.seek(field.start)
        file.write(value)


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A private file that takes the target's place only if all goes well."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".draft-")
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
