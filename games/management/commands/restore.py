import shutil
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.management.base import PlainCommand, groups_counted, storage_faults_explained
from scorekeeper import backups, database


class Command(PlainCommand):
    help = "Bring a backup back. Stop the app first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file that `backup` wrote")
        parser.add_argument(
            "--force", action="store_true", help="replace existing data, keeping a copy of it"
        )

    def handle(self, *args: Any, file: Path, force: bool, **_: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL puts the data in PostgreSQL, so use its pg_restore.")
        try:
            with storage_faults_explained(), backups.checked(file) as restored:
                if database.from_a_newer_release(backups.migrations(restored)):
                    raise backups.Unusable("is from a newer Scorekeeper than this one")
                groups = backups.count_groups(restored)
                with database.to_itself():
                    self.make_way(database.sqlite_file(), force=force)
                    backups.put_in_place(restored, database.sqlite_file())
        except backups.Unusable as fault:
            raise CommandError(f"{file} {fault}, so nothing was restored.") from None
        self.stdout.write(f"Restored {groups_counted(groups)} from {file}.")

    def make_way(self, current: Path, *, force: bool) -> None:
        if not current.exists():
            return
        try:
            if not (groups := backups.count_groups(current)):
                return
            held = groups_counted(groups)
        except sqlite3.DatabaseError:
            held = "a damaged database"
        if not force:
            raise CommandError(
                f"{settings.DATA_DIR} holds {held}; add --force to replace its data."
            )
        kept = database.set_aside("restore")
        try:
            backups.copy(current, kept)
        except sqlite3.DatabaseError:
            # Too damaged to read, but somebody may yet salvage a game from it.
            shutil.copy(current, kept)
            if backups.log_of(current).exists():
                shutil.copy(backups.log_of(current), backups.log_of(kept))
        self.stderr.write(f"The data being replaced is kept as {kept}.")
