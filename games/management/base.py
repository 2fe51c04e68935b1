"""What the commands share: bad input gets one sentence and exit status 1."""

import os
import re
import shlex
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, OperationalError, connection, connections
from django.db.models import F, QuerySet
from filelock import Timeout

from games.models import Group
from games.names import fold
from games.wording import listed
from scorekeeper import environment
from scorekeeper.storage import backups, database


class PlainCommand(BaseCommand):
    """A command that needs no database. Raise `CommandError` with the sentence to print."""

    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def needs(self) -> AbstractContextManager[object]:
        """What must be in place while the command runs from the command line."""
        return nullcontext()

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            options = self.read_options(argv)
            with self.needs():
                self.execute(*options.pop("args", ()), **options)
            sys.stdout.flush()
        except CommandError as error:
            print(error, file=sys.stderr)
            sys.exit(error.returncode)
        except OSError as error:
            if fault := database.disk_fault(error):
                print(f"The disk {fault}, so make room and try again.", file=sys.stderr)
            # A broken pipe means that the reader, such as `head`, has seen enough.
            elif not isinstance(error, BrokenPipeError):
                raise
            # Python would try to write the rest as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        finally:
            connections.close_all()

    def read_options(self, argv: list[str]) -> dict[str, Any]:
        parser = self.create_parser(argv[0], argv[1])
        # Unless Django's own run_from_argv made it, it raises rather than printing its usage.
        try:
            return vars(parser.parse_args(argv[2:]))
        except CommandError as error:
            raise CommandError(f"{parser.prog}: {str(error).removeprefix('Error: ')}.") from None


class DatabaseCommand(PlainCommand):
    """A command for which the data folder and the database are first created or upgraded."""

    @contextmanager
    def needs(self) -> Iterator[None]:
        with storage_faults_explained(), database.in_use():
            yield


@contextmanager
def storage_faults_explained() -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise CommandError(
            f"Scorekeeper is running on {settings.DATA_DIR}; stop it first."
        ) from None
    except backups.Unusable as fault:
        raise CommandError(how_to_restore(str(fault))) from None
    except (DatabaseError, sqlite3.DatabaseError) as error:
        place = f"in {settings.DATA_DIR}" if connection.vendor == "sqlite" else "at DATABASE_URL"
        if disk := database.disk_fault(error):
            raise CommandError(f"The database {place} can’t be used: its disk {disk}.") from None
        if database.caused_by_damage(error):
            raise CommandError(how_to_restore("is damaged")) from None
        # The other kinds, such as IntegrityError, are bugs and deserve their traceback.
        outside = (DatabaseError, OperationalError, sqlite3.DatabaseError, sqlite3.OperationalError)
        if type(error) not in outside:
            raise
        cause = str(error).partition("\n")[0].rstrip(".")
        raise CommandError(f"The database {place} can’t be used: {cause}.") from None
    except OSError as error:
        if error.filename is None or database.disk_fault(error):
            raise
        cause = "it isn’t a folder" if isinstance(error, FileExistsError) else str(error.strerror)
        raise CommandError(f"Can’t use {error.filename}: {cause.lower()}.") from None


def how_to_restore(fault: str) -> str:
    trouble = f"The database in {settings.DATA_DIR} {fault} and can’t be used"
    if copy := database.newest_good_copy():
        made = datetime.fromtimestamp(copy.stat().st_mtime)
        return (
            f"{trouble}, so bring back the newest good copy, from {made:%Y-%m-%d}, "
            f"with `{restore_command(str(copy))}`."
        )
    return (
        f"{trouble}, and no good copy is known, so bring a backup back with "
        f"`{restore_command('FILE')}`, or move that folder away to start afresh."
    )


def restore_command(file: str) -> str:
    """To paste into a shell, which may have neither this program on its path nor its settings."""
    program = Path(sys.argv[0]).absolute()
    python = [sys.executable] if program.suffix == ".py" else []
    words = [*python, str(program), "restore", "--force", file]
    data = str(settings.DATA_DIR) if environment.text("SCOREKEEPER_DATA") else ""
    if os.name == "nt":
        return for_powershell(words, data)
    return (f"SCOREKEEPER_DATA={shlex.quote(data)} " if data else "") + shlex.join(words)


def for_powershell(words: list[str], data: str) -> str:
    def quoted(word: str) -> str:
        # It takes curly quotes for straight ones.
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"

    command = " ".join(["&", *map(quoted, words)])
    return f"$env:SCOREKEEPER_DATA = {quoted(data)}; {command}" if data else command


def group_if_any(name: str) -> Group | None:
    """The one group of this name, whatever the case. `#3` names the group with that id."""
    groups = list(Group.objects.order_by("pk"))
    found = [group for group in groups if fold(group.name) == fold(name)] or [
        group for group in groups if f"#{group.pk}" == name.strip()
    ]
    if len(found) > 1:
        numbers = " or ".join(f"“#{group.pk}”" for group in found[:5])
        raise CommandError(
            f"{len(found)} groups are called “{name}”, so give {numbers} as the name instead "
            "(`scorekeeper links` shows which is which)."
        )
    return found[0] if found else None


def find_group(name: str) -> Group:
    if group := group_if_any(name):
        return group
    groups = Group.objects.order_by("name")
    names = [f"“{group.name}”" for group in groups[:6]]
    if not names:
        others = f"there are no groups in {settings.DATA_DIR} yet"
    elif len(names) > 5:
        others = "`scorekeeper links` lists them"
    else:
        others = f"there {'is only' if len(names) == 1 else 'are'} {listed(names)}"
    raise CommandError(f"No group is called “{name}”; {others}.")


def groups_by_last_play() -> QuerySet[Group]:
    return Group.objects.order_by(F("played_at").desc(nulls_last=True), "-pk")
