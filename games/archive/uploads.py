"""A file that came from the web: kept for its preview, then imported while the page looks on."""

import logging
import threading
import zlib
from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta

from django.db import connections
from django.utils import timezone

from games.archive.files import read_file
from games.archive.importing import leftovers, run_import, sweep
from games.archive.past import Choices, History
from games.archive.refusals import Unreadable
from games.models import Game, Group, Import
from games.rights import Actor
from games.stats.checkpoints import warm

logger = logging.getLogger(__name__)

Stage = Import.Stage
Chosen = dict[int, int | None]  # a player's id, or None for someone new, by a name's index

SMALL_BYTES = 100_000  # imported within the request, in about a second
SMALL_GAMES = 100
MOST_WAITING = 3  # unconfirmed files of one group
SILENT_FOR = timedelta(minutes=2)

# Reading takes many times a file's size in memory, so large ones take turns.
_reading = threading.Lock()


def keep(group: Group, name: str, data: bytes) -> Import:
    waiting = group.imports.filter(stage=Stage.UPLOADED)
    waiting.filter(
        pk__in=list(waiting.order_by("-pk").values_list("pk", flat=True)[MOST_WAITING - 1 :])
    ).delete()
    clear_away()
    return group.imports.create(
        name=name[:255], stage=Stage.UPLOADED, upload=zlib.compress(data, 1)
    )


def _contents(batch: Import) -> bytes:
    packed = Import.objects.filter(pk=batch.pk).values_list("upload", flat=True).first()
    if not packed:
        raise Unreadable("This file is no longer here, so choose it again.")
    return zlib.decompress(packed)


def read(batch: Import, choices: Choices) -> History:
    data = _contents(batch)
    with _reading if len(data) > SMALL_BYTES else nullcontext():
        return read_file(data, choices)


def matches_for(history: History, chosen: Chosen) -> dict[str, int | None]:
    return {name: chosen[i] for i, name in enumerate(history.names()) if i in chosen}


def confirm(batch: Import, actor: Actor, choices: Choices, chosen: Chosen) -> None:
    """The batch's stage then tells how it goes: published, or back to uploaded with a problem."""
    row = Import.objects.filter(pk=batch.pk)
    fresh = {"stage": Stage.WRITING, "touched_at": timezone.now(), "problem": "", "expected": 0}
    if not row.filter(stage=Stage.UPLOADED).update(**fresh):
        return  # a second tap

    def work() -> None:
        problem = "Something went wrong on the server, and nothing was added."
        try:
            history = read(batch, choices)
            run_import(batch, actor, history, matches_for(history, chosen))
            warm(batch.group)
        except Unreadable as refusal:
            problem = str(refusal)
        finally:
            row.filter(stage=Stage.WRITING).update(stage=Stage.UPLOADED, problem=problem)

    _run(work, soon_over=len(_contents(batch)) <= SMALL_BYTES)


def clear_away() -> None:
    hidden = Game.objects.filter(batch__in=leftovers())
    _run(sweep, soon_over=not hidden[SMALL_GAMES:].exists())


def _run(work: Callable[[], None], *, soon_over: bool) -> None:
    def apart() -> None:
        try:
            work()
        except Exception:
            logger.exception("An import failed")
        finally:
            connections.close_all()

    if soon_over:
        work()
    else:
        # If the server stops first, nothing was published, and a later sweep clears up.
        threading.Thread(target=apart, name="import", daemon=True).start()
