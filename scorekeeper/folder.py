"""The data folder: its secret key, and the locks by which processes share it."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


class InUse(Exception):
    pass


def create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def stored_key(folder: Path) -> str:
    try:
        return (folder / "secret-key").read_text("ascii").strip()
    except (OSError, ValueError):
        return ""


def new_key() -> str:
    return secrets.token_urlsafe(48)


def store_key(folder: Path, key: str) -> None:
    draft = folder / "secret-key.new"
    draft.touch(mode=0o600)
    draft.write_text(key + "\n", "ascii")
    draft.replace(folder / "secret-key")


@contextmanager
def lock(file: Path, *, shared: bool = False, patience: float = 120) -> Iterator[None]:
    """An empty SQLite file is a lock that works on every platform and ends with its process."""
    with closing(sqlite3.connect(file, timeout=patience, isolation_level=None)) as held:
        try:
            held.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            held.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse from error
            raise
        yield
