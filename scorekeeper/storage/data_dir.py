"""The data folder: what it remembers, and the locks by which processes share it."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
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


def note_database(folder: Path, vendor: str) -> None:
    (folder / f"used-{vendor}").touch()


def had_sqlite(folder: Path) -> bool:
    """Whether a SQLite database was ever ready here, which tells a loss from a first start."""
    if (folder / "used-sqlite").exists():
        return True
    # Release 1.0 leaves no note, but writes this file only once its database is ready.
    return (folder / "last-served.json").exists() and not (folder / "used-postgresql").exists()


def noted_backups(folder: Path) -> set[Path]:
    try:
        lines = (folder / "backup-paths").read_bytes().splitlines()
    except FileNotFoundError:
        return set()
    return {Path(os.fsdecode(line)) for line in lines}


def note_backup(folder: Path, file: Path) -> None:
    # A full disk here must not stop a backup to another one.
    with suppress(OSError):
        if file not in noted_backups(folder):
            with (folder / "backup-paths").open("ab") as notes:
                notes.write(os.fsencode(file) + b"\n")


@contextmanager
def lock(file: Path, *, shared: bool = False, patience: float = 120) -> Iterator[None]:
    """An empty SQLite file is a lock that works on every platform and ends with its process."""
    with closing(sqlite3.connect(file, timeout=patience, isolation_level=None)) as held:
        try:
            # A journal would need room on the disk.
            held.execute("PRAGMA journal_mode=OFF")
            held.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            held.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse from error
            raise
        yield
