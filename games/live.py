"""What is happening right now: which games have changed, and whose phones are at the table.

None of it is stored. On PostgreSQL, `scorekeeper.relay` carries both between processes.
"""

import json
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.core import signing
from django.db import connection, transaction

logger = logging.getLogger(__name__)

CHANNEL = "scorekeeper"
STREAM_PATH = "/stream/"
# Tells this process's own notifications from the others'.
PROCESS = secrets.token_hex(6)
# In place of a seat's id: a sign of life from a keeper's phone.
KEEPER = 0

Listener = Callable[[int, int], None]
_listeners: list[Listener] = []
rights_listeners: list[Callable[[int], object]] = []  # each is called with a group's id


def announce(game_id: int, revision: int) -> None:
    """Tell every phone and listener of a game's new revision, if and when it is committed."""
    _tell_other_processes(game=game_id, revision=revision)
    transaction.on_commit(lambda: deliver(game_id, revision))


def announce_rights(group_id: int) -> None:
    """Someone has lost a right in this group, so its streams must be checked again."""
    _tell_other_processes(rights=group_id)
    transaction.on_commit(lambda: deliver_rights(group_id))


def deliver_rights(group_id: int) -> None:
    for listener in tuple(rights_listeners):
        listener(group_id)


def _tell_other_processes(**notice: int) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            text = json.dumps({"from": PROCESS, **notice})
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, text])


def subscribe(listener: Listener) -> Callable[[], None]:
    """Call `listener(game_id, revision)`, from any thread, until the returned function is called.

    A listener holds up the tap that it hears of, so it should only hand the work on.
    """
    _listeners.append(listener)
    return lambda: _listeners.remove(listener)


def deliver(game_id: int, revision: int) -> None:
    for listener in tuple(_listeners):
        try:
            listener(game_id, revision)
        except Exception:
            # The tap is stored, so its phone must not be told that it failed.
            logger.exception("A listener failed on game %s", game_id)


class Ticket(NamedTuple):
    """What a stream's address says."""

    game_id: int
    seat_ids: frozenset[int]
    phone: str  # the stream lasts for as long as this phone's rights do


def stream_url(game_id: int, seat_ids: Iterable[int] = (), phone: str = "") -> str:
    """Where a phone hears of this game's revisions. While it listens, its seats are present."""
    ids = "-".join(map(str, [game_id, *sorted(seat_ids)]))
    return STREAM_PATH + _signer().sign(f"{ids}_{phone}" if phone else ids)


def read_ticket(path: str) -> Ticket:
    """Raises `signing.BadSignature` for any path but a `stream_url`."""
    ids, _, phone = _signer().unsign(path.removeprefix(STREAM_PATH)).partition("_")
    game_id, *seat_ids = map(int, ids.split("-"))
    return Ticket(game_id, frozenset(seat_ids), phone)


def read_stream_url(path: str) -> tuple[int, frozenset[int]]:
    return read_ticket(path)[:2]


def _signer() -> signing.Signer:
    return signing.Signer(salt="stream ticket", sep=".")


class Presence:
    """A seat is present for a few seconds after each sign of life, which outlasts a reload."""

    SECONDS = 10
    UNATTENDED_SECONDS = 120

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._last_seen: dict[int, dict[int, float]] = {}
        self._started = clock()
        self._keeper_seen: dict[int, float] = {}
        self._news: set[tuple[int, int]] = set()

    def seen(self, game_id: int, seat_ids: Iterable[int], *, here: bool = True) -> None:
        with self._lock:
            for seat_id in seat_ids:
                if seat_id == KEEPER:
                    self._keeper_seen[game_id] = self._clock()
                else:
                    self._last_seen.setdefault(game_id, {})[seat_id] = self._clock()
                if here:
                    self._news.add((game_id, seat_id))

    def present(self, game_id: int) -> frozenset[int]:
        since = self._clock() - self.SECONDS
        with self._lock:
            seats = self._last_seen.get(game_id, {})
            return frozenset(seat_id for seat_id, when in seats.items() if when > since)

    def unattended(self, game_id: int) -> bool:
        """Whether two minutes have passed without a keeper, all of them with the server up."""
        last = self._keeper_seen.get(game_id, self._started)
        return self._clock() - last >= self.UNATTENDED_SECONDS

    def take_news(self) -> list[tuple[int, int]]:
        """The games and seats that this process has seen since it was last asked."""
        with self._lock:
            news, self._news = self._news, set()
        return list(news)

    def forget_empty_tables(self) -> None:
        since = self._clock() - self.SECONDS
        with self._lock:
            self._last_seen = {
                game_id: seats
                for game_id, seats in self._last_seen.items()
                if max(seats.values()) > since
            }
            self._keeper_seen = {
                game_id: when
                for game_id, when in self._keeper_seen.items()
                if not self.unattended(game_id)
            }
            tables = self._last_seen.keys() | self._keeper_seen.keys()
            self._news = {news for news in self._news if news[0] in tables}


class Taps:
    """The taps that this process is serving, for which background work can stand aside."""

    def __init__(self) -> None:
        self._count = 0
        self._none = threading.Event()
        self._none.set()

    @contextmanager
    def serving(self) -> Iterator[None]:
        """From the event loop only."""
        self._count += 1
        self._none.clear()
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self._none.set()

    def let_pass(self, at_most: float) -> None:
        self._none.wait(at_most)


taps = Taps()
presence = Presence()
seen = presence.seen
present = presence.present
