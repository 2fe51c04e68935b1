"""Copies of a SQLite database that are whole or not there at all."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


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


def copy(database: Path, target: Path) -> None:
    """The database as it is at one moment, however many phones are writing to it."""
    with (
        draft_of(target) as draft,
        closing(sqlite3.connect(database, timeout=20)) as source,
        closing(sqlite3.connect(draft)) as backup,
    ):
        source.backup(backup)
        # One file, with no write-ahead log to be left behind when it is moved.
        backup.execute("PRAGMA journal_mode=DELETE")
