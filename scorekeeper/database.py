"""Getting the data folder and the database ready, whoever else is doing the same."""

import os
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from scorekeeper import backups, environment, folder

# Any number will do, so long as every process takes the same one.
MIGRATION_LOCK = 7_654_567


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def in_use() -> Iterator[None]:
    """Hold the database ready, and keep `restore` from replacing it meanwhile."""
    folder.create(settings.DATA_DIR)
    with folder.lock(settings.DATA_DIR / "in-use.lock", shared=True):
        with setting_up():
            keep_secret_key()
            migrate()
        yield


@contextmanager
def to_itself() -> Iterator[None]:
    """Raises `folder.InUse` while a server or another command has the database."""
    folder.create(settings.DATA_DIR)
    with folder.lock(settings.DATA_DIR / "in-use.lock", patience=0.5):
        yield


@contextmanager
def setting_up() -> Iterator[None]:
    with folder.lock(settings.DATA_DIR / "set-up.lock"):
        yield


def keep_secret_key() -> None:
    if environment.text("SCOREKEEPER_SECRET_KEY"):
        return
    # Another process may have stored its key since this one read the settings.
    if stored := folder.stored_key(settings.DATA_DIR):
        settings.SECRET_KEY = stored
    else:
        folder.store_key(settings.DATA_DIR, settings.SECRET_KEY)


def migrate() -> None:
    if connection.vendor == "sqlite":
        if not sqlite_file().exists():
            # It holds every link, and the folder may be one that others can read.
            os.close(os.open(sqlite_file(), os.O_CREAT | os.O_WRONLY, 0o600))
        apply_migrations()
        return
    # Processes on other hosts don't see this folder's lock. Closing the connection ends this one.
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        apply_migrations()
    finally:
        connection.close()


def apply_migrations() -> None:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    if from_a_newer_release(applied):
        raise CommandError("The database is from a newer Scorekeeper, so upgrade this one first.")
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if applied and connection.vendor == "sqlite":
        copy = set_aside("upgrade")
        backups.copy(sqlite_file(), copy)
        print(f"Upgrading the database; the old one is kept as {copy}.", file=sys.stderr)
    with all_or_nothing() if connection.vendor == "sqlite" else nullcontext():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Django notes a migration after committing it, and a laptop may be shut in between."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def from_a_newer_release(applied: Iterable[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).disk_migrations
    return any(app == "games" and (app, name) not in known for app, name in applied)


def set_aside(occasion: str) -> Path:
    """A new name for a copy of the database as it was before an upgrade or a restore."""
    shelf: Path = settings.DATA_DIR / "backups"
    folder.create(shelf)
    return shelf / f"before-{occasion}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"


def fold_in_the_log() -> None:
    """Leave everything in the one file, for a host who copies it by hand once the app stops."""
    if connection.vendor == "sqlite":
        with suppress(sqlite3.Error), closing(sqlite3.connect(sqlite_file(), timeout=0)) as file:
            file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
