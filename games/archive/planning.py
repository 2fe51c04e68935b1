"""What importing a history into a group would do: who is who, and which games are new."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Q

from games.archive.from_database import load, stored_games
from games.archive.history import History, PastGame
from games.archive.refusals import Unreadable
from games.commands.hand_in import keys_handed_in
from games.models import Group, Import, Player
from games.names import fold

# The file's names to players' ids. None asks for a new player even beside a namesake.
Matches = Mapping[str, int | None]


@dataclass(frozen=True)
class Plan:
    history: History
    players: dict[str, Player | None]  # by the file's names; None for someone new
    known: list[bool]  # for each game, whether the group has it already
    labels: dict[int, str]  # the group's players as they were when this was planned
    imports: frozenset[int]  # and its imports

    @property
    def new_games(self) -> list[PastGame]:
        return [
            game for game, known in zip(self.history.games, self.known, strict=True) if not known
        ]

    @property
    def newcomers(self) -> list[str]:
        """Someone seen only in games that are skipped has been renamed or merged since."""
        games = self.new_games
        needed = set(History(games).names())
        if games or not self.labels:
            needed |= set(self.history.players) - set(History(self.history.games).names())
        return [name for name, player in self.players.items() if name in needed and not player]


def published_imports(group: Group) -> frozenset[int]:
    return frozenset(
        group.imports.filter(stage=Import.Stage.PUBLISHED).values_list("pk", flat=True)
    )


def plan_import(group: Group | None, history: History, matches: Matches | None = None) -> Plan:
    """`group` is None for one that does not exist yet."""
    imports = published_imports(group) if group else frozenset()
    people = {player.pk: player for player in group.players.shown()} if group else {}
    by_label = {fold(player.label): player for player in people.values()}
    players = {name: by_label.get(fold(name)) for name in history.names()}
    for name, pk in (matches or {}).items():
        if name in players and (pk is None or pk in people):
            players[name] = people[pk] if pk else None
    _check_seats(history, players)
    labels = {name: player.label for name, player in players.items() if player}
    known = _known(group, history.games, labels) if group else [False] * len(history.games)
    return Plan(history, players, known, {pk: p.label for pk, p in people.items()}, imports)


def _check_seats(history: History, players: dict[str, Player | None]) -> None:
    for game in history.games:
        seated: dict[int, str] = {}
        for seat in game.seats:
            player = None if seat.computer else players[seat.name]
            if player and (other := seated.setdefault(player.pk, seat.name)) != seat.name:
                both = f"{other} and {seat.name}"
                raise Unreadable(f"{both} sit in one game, so they can’t both be {player.label}.")


def _known(group: Group, games: list[PastGame], labels: dict[str, str]) -> list[bool]:
    """Each stored game answers for one game of the file, so two equal games stay two.

    A game is known by how it first came in, whatever was corrected or renamed since, or else by
    what it says now, which also catches a game that was played here and then exported.
    """
    dates = [game.date for game in games if game.date]
    near = Q(date=None) if len(dates) < len(games) else Q(pk__in=[])
    if dates:
        near |= Q(date__range=(min(dates), max(dates)))
    by_origin, by_content = defaultdict(list), defaultdict(list)
    for i, stored in enumerate(load(group, stored_games(group).filter(near))):
        by_origin[stored.origin].append(i)
        by_content[stored.fingerprint()].append(i)
    claimed: set[int] = set()

    def claim(candidates: list[int]) -> bool:
        while candidates:
            if (i := candidates.pop()) not in claimed:
                claimed.add(i)
                return True
        return False

    # A phone's text of a game that it has also handed in may have a key and a date of its own.
    handed_in = keys_handed_in(group)
    known = [claim(by_origin[game.origin]) or game.origin in handed_in for game in games]
    if by_content:
        known = [
            found or claim(by_content.get(game.fingerprint(labels), []))
            for game, found in zip(games, known, strict=True)
        ]
    return known
