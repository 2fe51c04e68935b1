"""Release 1.0's `scorekeeper.folder`, and what else of its storage the app has no use for."""

import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from django.db import connection, transaction
from filelock import ReadWriteLock, Timeout

from scorekeeper.storage import backups, data_dir, database

create = data_dir.create
stored_key = data_dir.stored_key


class InUse(Timeout):
    def __init__(self, lock_file: str = "") -> None:
        super().__init__(lock_file)


@contextmanager
def _raising_in_use(held: AbstractContextManager[None]) -> Iterator[None]:
    try:
        with held:
            yield
    except Timeout as error:
        raise InUse(error.lock_file) from error


def new_key() -> str:
    return secrets.token_urlsafe(48)


def store_key(folder: Path, key: str) -> None:
    with backups.draft_of(folder / "secret-key") as draft:
        draft.write_text(key + "\n", "ascii")


def lock(
    file: Path, *, shared: bool = False, patience: float = 120
) -> AbstractContextManager[None]:
    held = ReadWriteLock(file, patience, is_singleton=False)
    return _raising_in_use(held.read_lock() if shared else held.write_lock())


def setting_up() -> AbstractContextManager[None]:
    return _raising_in_use(data_dir.lock("set-up.lock"))


def to_itself() -> AbstractContextManager[None]:
    return _raising_in_use(database.exclusive())


@contextmanager
def all_or_nothing() -> Iterator[None]:
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def groups_counted(count: int) -> str:
    return "1 group" if count == 1 else f"{count} groups"
