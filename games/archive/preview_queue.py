"""Slow previews are worked out in threads of their own, so that other pages needn't wait."""

import threading
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from games.archive import uploads
from games.archive.history import Choices
from games.archive.previews import Preview, build
from games.models import Import, Player

MOST_HELD = 2  # request threads that may wait for a preview; any other answers "not yet"
HELD_SECONDS = 10.0
MOST_KEPT = 100  # previews that nobody has come back for

_held = threading.Semaphore(MOST_HELD)
_lock = threading.Lock()
_asked: dict[tuple[object, object], Future[Preview]] = {}  # by file and answers
# A small file in a group with a long history doesn't queue behind large files.
_for_small_files = ThreadPoolExecutor(1, "preview")
_for_large_files = ThreadPoolExecutor(1, "preview")


def begin(batch: Import, choices: Choices) -> None:
    """Read a new file even if nobody asks for its preview, since that is what clears out junk."""
    if not uploads.holds_small_file(batch):
        _for_large_files.submit(uploads.and_disconnect, partial(uploads.read, batch, choices))


def preview_of(
    batch: Import, choices: Choices, players: list[Player], chosen: uploads.Chosen
) -> Preview | None:
    """None if it isn't ready, and is to be asked for again with the same answers."""
    work = partial(build, batch, choices, players, chosen)
    small = uploads.holds_small_file(batch)
    if small and uploads.has_short_history(batch.group):
        return work()
    file, answers = (batch.pk, batch.created_at), (choices, *chosen.items())
    with _lock:
        if (file, answers) not in _asked:
            for key, earlier in list(_asked.items()):
                overtaken = key[0] == file and earlier.cancel()
                if overtaken or (earlier.done() and len(_asked) > MOST_KEPT):
                    del _asked[key]
            thread = _for_small_files if small else _for_large_files
            _asked[file, answers] = thread.submit(uploads.and_disconnect, work)
        asked = _asked[file, answers]
    # A request that was just overtaken needs a moment to give its place up.
    if _held.acquire(timeout=0.05):
        try:
            with suppress(TimeoutError, CancelledError):
                asked.exception(HELD_SECONDS)
        finally:
            _held.release()
    if asked.cancelled() or not asked.done():
        return None
    with _lock:
        _asked.pop((file, answers), None)  # the group may have changed by the next time
    return asked.result()
