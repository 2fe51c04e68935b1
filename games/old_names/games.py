"""Functions and constants of release 1.0 that the app has no use for."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest

from games import queries
from games.models import Action, Game, Group
from games.old_names import quick
from games.rules.positions import HOUSE_RULES
from games.views import access

MUST_TRUMP_FROM = HOUSE_RULES["oh-shit"]["must-trump"].fewest_players
OPTIONS = {
    kind: {key: (rule.label, rule.help) for key, rule in rules.items()}
    for kind, rules in HOUSE_RULES.items()
}
STAND_ASIDE = 0.03
WITH_COMPUTERS = (
    "status = 'playing' AND "
    "EXISTS (SELECT 1 FROM games_seat WHERE game_id = games_game.id AND level <> '')"
)
REVISIONS_AND_GRANTS = """
    SELECT game.result_secret, game.revision, friends.revision,
        held."right", held.seat_id, held.name
    FROM games_game game
    JOIN games_group friends ON friends.id = game.group_id
    JOIN games_grant held ON held.phone = %s AND held.group_id = game.group_id
        AND (held.game_id IS NULL OR held.game_id = game.id)
    WHERE game.id = %s ORDER BY held.id
"""
LEFT, MIDDLE, RIGHT = 22, 30, 38


def _pairs(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for y in rows for x in (LEFT, RIGHT)]


PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(MIDDLE, 20), (MIDDLE, 64)],
    "3": [(MIDDLE, 20), (MIDDLE, 42), (MIDDLE, 64)],
    "4": _pairs(22, 62),
    "5": [*_pairs(22, 62), (MIDDLE, 42)],
    "6": _pairs(22, 42, 62),
    "7": [*_pairs(22, 42, 62), (MIDDLE, 32)],
    "8": [*_pairs(22, 42, 62), (MIDDLE, 32), (MIDDLE, 52)],
    "9": [*_pairs(19, 33, 51, 65), (MIDDLE, 42)],
    "T": [*_pairs(17, 35, 49, 67), (MIDDLE, 26), (MIDDLE, 58)],
}
HATS = {
    "K": "M21 38l-1-15 5.5 7L30 20l4.5 10 5.5-7-1 15z",
    "Q": "M22 38l-2-10q4 3 6 0 2-2 4-7 2 5 4 7 2 3 6 0l-2 10z",
    "J": "M21 38q-1-11 8-11 2-6 11-7-1 6-6 8 6 3 5 10z",
}
ICONS = {
    "back": "M15 5l-7 7 7 7",
    "bell": "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
    "bot": "M5 9h14v10H5zM12 9V5M9 13v1.5M15 13v1.5M2 13v3M22 13v3",
    "cards": "M9 4h10v14H9zM6 7l-2.5 1L7 21l7-2",
    "clock": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
    "close": "M6 6l12 12M18 6L6 18",
    "code": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2z",
    "crown": "M4 18L3 7l5.5 4.5L12 5l3.5 6.5L21 7l-1 11z",
    "cup": "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
    "face": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9 9.5v1M15 9.5v1M8 14q4 4 8 0",
    "grid": "M4 4h16v16H4zM4 9h16M4 14.5h16M9 4v16",
    "home": "M4 11l8-7 8 7M6 10v10h12V10",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "podium": "M3 20v-7h6v7M9 20V6h6v14M15 20V10h6v10M2 20h20",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
}


def read_game(where: str, *params: object) -> Game | None:
    """A game with its group, by `quick`'s plain SQL."""
    game = quick.row(Game, where, *params)
    group = quick.row(Group, "id = %s", game.group_id) if game else None
    if game is None or group is None:
        return None
    game.group = group
    return game


def next_to_undo(game: Game) -> Action | None:
    return queries.undoable(game).first()


def groups_of(request: HttpRequest) -> list[Group]:
    return queries.groups_of(access.phone(request))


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
