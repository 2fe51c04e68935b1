"""The snapshot of release 1.0, which could remember what was worked out from it."""

from collections.abc import Callable
from typing import Any, TypeVar

from games.deals import Deal
from games.live import snapshot
from games.models import Game

T = TypeVar("T")
KEPT = snapshot.KEPT


class Snapshot(snapshot.Snapshot):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.undo = next(iter(self.undoable), None)
        self.claims = [(grant.pk, seat) for grant, seat in self.requests]
        self.drawn: dict[object, str] = {}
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


def current_deal(snapshot: snapshot.Snapshot) -> Deal | None:
    return snapshot.deal


def snapshot_of(game: Game) -> Snapshot:
    return Snapshot(snapshot.snapshot_of(game).game)


def known_game(result_secret: str, version: tuple[int, int]) -> Game | None:
    games = Game.objects.select_related("group").filter(result_secret=result_secret)
    return games.filter(revision=version[0], group__revision=version[1]).first()
