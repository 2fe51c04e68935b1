"""Getting the data folder and the database ready, whoever else is doing the same."""

import errno
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from filelock import Timeout

from scorekeeper import environment
from scorekeeper.storage import backups, data_dir
from scorekeeper.storage.own_copies import own_copies

# Any number will do, so long as every process takes the same one.
MIGRATION_LOCK = 7_654_567
POSTGRES_DISK_FULL = "53100"
# How SQLite reports a quota, or no room for its index of the log; but a broken disk too.
FAILED_WRITES = ("SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC", "SQLITE_IOERR_SHMSIZE")


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def in_use(*, thorough: bool = False) -> Iterator[None]:
    """Hold the database ready, and keep `restore` from replacing it meanwhile.

    Raises `backups.Unusable` if it is damaged or lost.
    """
    with data_dir.lock("in-use.lock", shared=True):
        with data_dir.lock("set-up.lock"):
            clear_drafts()
            check(thorough=thorough)
            keep_secret_key()
            migrate()
            data_dir.note_database(connection.vendor)
        yield


@contextmanager
def exclusive() -> Iterator[None]:
    """Raises `filelock.Timeout` while a server or another command has the database."""
    with data_dir.lock("in-use.lock", timeout=0.5):
        clear_drafts()
        yield


@contextmanager
def only_server(origin: str = "") -> Iterator[None]:
    """SQLite can't tell one process of another's taps, so its folder takes one server."""
    with ExitStack() as held:
        if connection.vendor == "sqlite":
            address = data_dir.path("serve.address")
            # So that whoever finds the lock taken also finds its holder's address.
            with data_dir.lock("set-up.lock"):
                try:
                    held.enter_context(data_dir.lock("serve.lock", timeout=0.5))
                except Timeout:
                    raise CommandError(
                        f"Scorekeeper is already serving {settings.DATA_DIR} at "
                        f"{address.read_text('utf-8')}, so use that one or stop it first."
                    ) from None
                address.write_text(origin, "utf-8")
        yield


def clear_drafts() -> None:
    """Wherever a killed backup, restore or upgrade may have left one."""
    own = {settings.DATA_DIR, settings.DATA_DIR / "backups"}
    others = {file.parent for file in data_dir.noted_backups()}
    for parent in {*own, *others, Path(tempfile.gettempdir())}:
        backups.clear_drafts(parent)
    # Release 1.0's are plain files, which elsewhere can't be told from someone else's.
    for parent in own:
        for draft in filter(Path.is_file, parent.glob(".draft-????????*")):
            draft.unlink(missing_ok=True)


def is_new() -> bool:
    return not (backups.has_contents(sqlite_file()) or data_dir.had_sqlite())


def is_lost() -> bool:
    """Quick enough to ask before every request."""
    return connection.vendor == "sqlite" and not (backups.has_contents(sqlite_file()) or is_new())


def check(*, thorough: bool = False) -> None:
    """Raises `backups.Unusable` unless the database is sound, or has yet to be made."""
    if connection.vendor != "sqlite" or is_new():
        return
    with backups.opened(sqlite_file()) as file:
        backups.check_integrity(file, thorough=thorough)
        # A first start that was killed leaves no tables either.
        if not backups.tables(file) and data_dir.had_sqlite():
            raise backups.Unusable("is empty")


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """Django wraps the driver's error, and tidying up after one may raise another."""
    while error:
        yield error
        error = error.__context__


def caused_by_damage(error: BaseException | None) -> bool:
    return any(map(backups.is_damage, causes(error)))


def disk_fault(error: BaseException | None) -> str:
    """Completes "The disk …" if that is what caused the error, and is empty otherwise."""
    for cause in causes(error):
        name = getattr(cause, "sqlite_errorname", "")
        if (
            name == "SQLITE_FULL"
            or getattr(cause, "sqlstate", "") == POSTGRES_DISK_FULL
            or getattr(cause, "errno", 0) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        ):
            return "is full"
        if name in FAILED_WRITES:
            return "is full or failing"
    return ""


def keep_secret_key() -> None:
    if environment.text("SCOREKEEPER_SECRET_KEY"):
        return
    # Another process may have stored its key since this one read the settings.
    if stored := data_dir.stored_key(settings.DATA_DIR):
        settings.SECRET_KEY = stored
    else:
        with backups.draft_of(data_dir.path("secret-key")) as draft:
            draft.write_text(settings.SECRET_KEY + "\n", "ascii")


def migrate() -> None:
    if connection.vendor == "sqlite":
        # It holds every link, and the folder may be one that others can read.
        sqlite_file().touch(mode=0o600)
        apply_migrations()
        return
    # Processes on other hosts don't see this folder's lock. Closing the connection ends this one.
    with closing(connection), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        apply_migrations()


def apply_migrations() -> None:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    if from_a_newer_release(applied):
        raise CommandError("The database is from a newer Scorekeeper, so upgrade this one first.")
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    with ExitStack() as atomic:
        if connection.vendor == "sqlite":
            if applied:
                copy = new_backup_path("upgrade")
                backups.copy(sqlite_file(), copy)
                print(f"Upgrading the database; the old one is kept as {copy}.", file=sys.stderr)
            # Django notes a migration after committing it, and a laptop may be shut in between.
            atomic.enter_context(connection.constraint_checks_disabled())
            atomic.enter_context(transaction.atomic())
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def from_a_newer_release(applied: Iterable[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).disk_migrations
    return any(app == "games" and (app, name) not in known for app, name in applied)


@contextmanager
def restorable(backup: Path) -> Iterator[Path]:
    """As `backups.checked`, for a backup that this release can open."""
    with backups.checked(backup) as restored:
        if from_a_newer_release(backups.migrations(restored)):
            raise backups.Unusable("is from a newer Scorekeeper than this one")
        yield restored


def newest_good_copy() -> Path | None:
    """Among those in backups/, the automatic ones, and what `backup` wrote or `restore` read."""
    automatic = (copy.file for copy in own_copies())
    known = {*settings.DATA_DIR.glob("backups/*"), *automatic, *data_dir.noted_backups()}
    # Unlike Path.is_file, this passes over a file that is out of reach.
    for file in sorted(filter(os.path.isfile, known), key=os.path.getmtime, reverse=True):
        try:
            with restorable(file):
                return Path(file)
        except (backups.Unusable, OSError) as error:
            if disk_fault(error):
                raise
    return None


def new_backup_path(occasion: str) -> Path:
    """A new name for a copy of the database as it was before an upgrade or a restore."""
    data_dir.create(data_dir.path("backups"))
    return data_dir.path(f"backups/before-{occasion}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3")


def checkpoint_wal() -> None:
    """Leave everything in the one file, for a host who copies it by hand once the app stops."""
    if connection.vendor == "sqlite" and not is_lost():
        with suppress(sqlite3.Error), closing(sqlite3.connect(sqlite_file(), timeout=0)) as file:
            file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
