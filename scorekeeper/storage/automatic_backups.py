"""The copies that `serve` makes by itself, at its start and once a day."""

import filecmp
import logging
import secrets
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import groupby, islice
from pathlib import Path

from django.conf import settings
from django.db import connection

from scorekeeper.storage import backups, data_dir, database
from scorekeeper.storage.own_copies import Copy, own_copies, store_own_copies

logger = logging.getLogger(__name__)

LATEST = 3
# How many days, weeks and months keep their last copy. Only those with a copy count.
PERIODS = {"%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12}
LOOK_SECONDS = 600
# A slow disk holds the start up no longer than this.
START_SECONDS = 3


@dataclass
class Schedule:
    done_on: date | None = None
    trouble: str = ""  # why the last attempt failed; it names no path, since phones see it
    tried: threading.Event = field(default_factory=threading.Event)

    @property
    def offered(self) -> bool:
        return connection.vendor == "sqlite"

    @property
    def last_made(self) -> datetime | None:
        return next((copy.made for copy in own_copies()[::-1]), None)

    def run(self) -> None:
        while True:
            self.back_up_if_due(datetime.now().astimezone())
            self.tried.set()
            time.sleep(LOOK_SECONDS)

    def back_up_if_due(self, now: datetime) -> None:
        if now.date() == self.done_on:
            return
        try:
            if backups.count_groups(database.sqlite_file()):
                back_up(now)
                self.done_on, self.trouble = now.date(), ""
        except (OSError, sqlite3.Error, backups.Unusable) as error:
            if (trouble := cause_of(error)) != self.trouble:
                logger.warning("No backup was made in %s: %s.", settings.BACKUP_DIR, trouble)
            self.trouble = trouble


schedule = Schedule()


def start() -> None:
    if schedule.offered:
        threading.Thread(target=schedule.run, name="backups", daemon=True).start()
        schedule.tried.wait(START_SECONDS)


def back_up(now: datetime) -> None:
    """Unless the last copy is still there, and is just what a new one would be."""
    folder: Path = settings.BACKUP_DIR
    known = own_copies()
    used = [copy for copy in known if copy.file.parent == folder]
    # One that has held copies and is gone may be on a disk that isn't plugged in.
    if not used or folder.parent == settings.DATA_DIR:
        folder.mkdir(mode=0o700, exist_ok=True)
    here = [copy for copy in used if copy.file.is_file()]
    new = Copy(folder / f"auto-{now:%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}.sqlite3", now)
    with backups.draft_in(settings.DATA_DIR) as checked:
        backups.copy(database.sqlite_file(), checked)
        if here and filecmp.cmp(checked, here[-1].file, shallow=False):
            return
        with backups.draft_of(new.file) as draft:
            shutil.copyfile(checked, draft)
            if not filecmp.cmp(checked, draft, shallow=False):
                raise OSError(0, "the copy didn’t read back as it was written")
    store_own_copies([*known, new])
    prune([*here, new])


def prune(copies: list[Copy]) -> None:
    # A file that was given to `backup` or `restore` is the host's.
    spared = data_dir.noted_backups()
    surplus = {copy for copy in set(copies) - to_keep(copies) if copy.file.resolve() not in spared}
    deleted = set()
    for copy in surplus:
        try:
            copy.file.unlink()
            deleted.add(copy)
        except OSError as error:
            logger.warning("The old backup %s can’t be deleted: %s.", copy.file, cause_of(error))
    store_own_copies([copy for copy in own_copies() if copy not in deleted])


def to_keep(copies: list[Copy]) -> set[Copy]:
    """By the order of their making and never by their age, which a wrong clock would change."""
    newest_first = copies[::-1]
    kept = set(newest_first[:LATEST])
    for period, count in PERIODS.items():
        kept.update(islice(last_of_each(period, newest_first), count))
    return kept


def last_of_each(period: str, newest_first: list[Copy]) -> Iterator[Copy]:
    for _, within in groupby(newest_first, lambda copy: copy.made.strftime(period)):
        yield next(within)


def cause_of(error: Exception) -> str:
    if isinstance(error, backups.Unusable):
        return f"the database {error}"
    if isinstance(error, FileNotFoundError):
        return "the backup folder is missing"
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "the backup folder isn’t a folder"
    if fault := database.disk_fault(error):
        return f"the disk {fault}"
    return str(getattr(error, "strerror", error)).lower()
