import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from games.management.base import PlainCommand, groups_counted, storage_faults_explained
from scorekeeper import backups, database


class Command(PlainCommand):
    help = "Copy all data to one file. It is safe to do this in the middle of a game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="where to write the backup")
        parser.add_argument("--force", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, file: Path, force: bool, **_: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL puts the data in PostgreSQL, so use its pg_dump.")
        with storage_faults_explained():
            check_target(file, force=force)
            with database.in_use():
                try:
                    backups.copy(database.sqlite_file(), file.resolve())
                except (OSError, sqlite3.OperationalError) as error:
                    cause = str(getattr(error, "strerror", error)).lower()
                    raise CommandError(f"Can’t write {file}: {cause}.") from None
        self.stdout.write(f"Backed up {groups_counted(backups.count_groups(file))} to {file}.")


def check_target(file: Path, *, force: bool) -> None:
    live = database.sqlite_file().resolve()
    if str(file.resolve()) in (str(live), f"{live}-wal", f"{live}-shm"):
        raise CommandError(f"{file} is the database itself, so choose another name.")
    if file.is_dir():
        raise CommandError(f"{file} is a folder, so name a file, such as {file / 'cards.backup'}.")
    if file.exists() and not file.is_file():
        raise CommandError(f"{file} isn’t an ordinary file, which a backup has to be.")
    if not file.parent.is_dir():
        raise CommandError(f"Can’t write {file}: there is no folder {file.parent}.")
    if file.exists() and file.stat().st_size and not force:
        raise CommandError(f"{file} exists already, so choose another name or add --force.")
