from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.management.base import PlainCommand, storage_faults_explained
from games.wording import counted
from scorekeeper.storage import backups, data_dir, database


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
        with storage_faults_explained():
            try:
                with database.restorable(file) as restored, database.exclusive():
                    groups = backups.count_groups(restored)
                    self.make_way(database.sqlite_file(), force=force)
                    backups.replace_database(restored, database.sqlite_file())
                    data_dir.note_database(connection.vendor)
                    data_dir.note_backup(file.resolve())
            except backups.Unusable as fault:
                raise CommandError(f"{file} {fault}, so nothing was restored.") from None
        self.stdout.write(f"Restored {counted(groups, 'group')} from {file}.")

    def make_way(self, current: Path, *, force: bool) -> None:
        if not any(map(backups.has_contents, (current, backups.wal_of(current)))):
            return
        try:
            if not (groups := backups.count_groups(current)):
                return
            held = counted(groups, "group")
        except backups.Unusable:
            held = "a damaged database"
        if not force:
            raise CommandError(
                f"{settings.DATA_DIR} holds {held}; add --force to replace its data."
            )
        kept = database.new_backup_path("restore")
        try:
            backups.copy(current, kept)
            self.stderr.write(f"The data being replaced is kept as {kept}.")
        except backups.Unusable:
            backups.copy_raw(current, kept)
            self.stderr.write(f"The damaged data being replaced is kept as {kept}.")
