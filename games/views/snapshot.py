"""A game as every phone at its table sees it, read once for each revision."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Any, TypeVar

from games.commands.undo import to_undo
from games.deals import Deal
from games.models import Action, Game, Grant, Mode, Right, quick
from games.rights import Actor, actor_of
from games.sheet import Sheet

T = TypeVar("T")

KEPT = 256  # tables; each is some tens of kilobytes
UNDO_AHEAD = 10  # taps of Undo that a phone can make before it next hears from the server


class Snapshot:
    """Shared between requests and threads, so nothing in it may be changed."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.sheet = Sheet.load(game)
        self.undoable = to_undo(game, UNDO_AHEAD)
        self.undo = next(iter(self.undoable), None)
        self.rematch = quick.row(Game, "previous_id = %s", game.pk)
        self.told = quick.rows(Action, "game_id = %s AND told ORDER BY id DESC LIMIT 8", game.pk)
        self.told.reverse()
        grants = quick.rows(Grant, "game_id = %s ORDER BY id", game.pk)
        self.taken = {grant.seat_id for grant in grants if grant.right == Right.SEAT}
        self.pencil = next((grant for grant in grants if grant.right == Right.PENCIL), None)
        self.requests = [
            (grant, self.sheet.seat(grant.seat_id))
            for grant in grants
            if grant.right == Right.CLAIM
        ]
        self.claims = [(grant.pk, seat) for grant, seat in self.requests]
        self.drawn: dict[object, str] = {}  # see the `shared` template tag
        self._worked_out: dict[object, Any] = {}
        self._lasting: dict[object, tuple[object, Any]] = {}

    def once(self, work: Callable[["Snapshot"], T]) -> T:
        """Something that follows from the snapshot alone, worked out for the first who asks."""
        if work not in self._worked_out:
            self._worked_out[work] = work(self)
        result: T = self._worked_out[work]
        return result

    def lasting(self, work: Callable[["Snapshot"], T], depends_on: object) -> T:
        """As `once`, but kept from tap to tap until `depends_on` or the group changes."""
        key = self.game.group.revision, depends_on
        if work not in self._lasting or self._lasting[work][0] != key:
            self._lasting[work] = key, work(self)
        result: T = self._lasting[work][1]
        return result

    def succeed(self, earlier: "Snapshot") -> None:
        self._lasting = earlier._lasting.copy()

    def rights(self, seen: Game, actor: Actor) -> Actor:
        """The actor as of this snapshot: a seat may have moved since its rights were read."""
        if seen.revision == self.game.revision:
            return actor
        return actor_of(actor.phone, seen.group_id, seen.pk)


def current_deal(snapshot: Snapshot) -> Deal | None:
    """The cards on the table, unless all of them are real."""
    line = snapshot.sheet.current
    return Deal.of(snapshot.sheet, line) if line and line.hand.mode != Mode.REAL else None


_latest: OrderedDict[str, Snapshot] = OrderedDict()
_lock = Lock()
# All of a table's phones ask at the same moment; one reads, and the others wait for it.
_reading = [Lock() for _ in range(16)]


def snapshot_of(game: Game) -> Snapshot:
    # The secret tells games apart even if a restored database hands an id out again.
    key = game.result_secret
    with _reading[game.pk % len(_reading)]:
        snapshot = _latest.get(key)
        if snapshot is None or _version(snapshot.game) != _version(game):
            earlier, snapshot = snapshot, _read(game)
            if earlier:
                snapshot.succeed(earlier)
        with _lock:
            _latest[key] = snapshot
            _latest.move_to_end(key)
            if len(_latest) > KEPT:
                _latest.popitem(last=False)
    return snapshot


def known_game(result_secret: str, version: tuple[int, int]) -> Game | None:
    """The game of a snapshot that is still current, to be read and not changed."""
    snapshot = _latest.get(result_secret)
    return snapshot.game if snapshot and _version(snapshot.game) == version else None


def _version(game: Game) -> tuple[int, int]:
    return game.revision, game.group.revision


def _read(game: Game) -> Snapshot:
    """Reading takes several queries and no lock, so read again if a tap came in between."""
    while True:
        snapshot = Snapshot(game)
        if quick.values("SELECT revision FROM games_game WHERE id = %s", game.pk) == [
            (game.revision,)
        ]:
            return snapshot
        game = Game.objects.select_related("group").get(pk=game.pk)
