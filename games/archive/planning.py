"""What importing a history into a group would do: who is who, and which games are new."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q

from games.archive.from_database import load, stored_games
from games.archive.history import History, PastGame
from games.archive.refusals import Unreadable
from games.archive.replacing import in_parts, outdated, resembling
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
    found: Sequence[int] = ()  # the ids of the stored games that the file holds
    outdated: Sequence[int] = ()  # and of those from its earlier imports that it no longer holds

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


def plan_import(
    group: Group | None, history: History, matches: Matches | None = None, name: str = ""
) -> Plan:
    """`group` is None for one that does not exist yet. `name` is the file's."""
    imports = published_imports(group) if group else frozenset()
    people = {player.pk: player for player in group.players.shown()} if group else {}
    by_label = {fold(player.label): player for player in people.values()}
    players = {name: by_label.get(fold(name)) for name in history.names()}
    for label, pk in (matches or {}).items():
        if label in players and (pk is None or pk in people):
            players[label] = people[pk] if pk else None
    _check_seats(history, players)
    labels = {name: player.label for name, player in players.items() if player}
    ids, alike = (
        _known(group, history.games, labels) if group else ([None] * len(history.games), set())
    )
    found = [pk for pk in ids if pk]
    old = outdated(group, name, set(found), alike) if group else []
    known = [pk is not None for pk in ids]
    return Plan(
        history, players, known, {pk: p.label for pk, p in people.items()}, imports, found, old
    )


def _check_seats(history: History, players: dict[str, Player | None]) -> None:
    for game in history.games:
        seated: dict[int, str] = {}
        for seat in game.seats:
            player = None if seat.computer else players[seat.name]
            if player and (other := seated.setdefault(player.pk, seat.name)) != seat.name:
                both = f"{other} and {seat.name}"
                raise Unreadable(f"{both} sit in one game, so they can’t both be {player.label}.")


def _known(
    group: Group, games: list[PastGame], labels: dict[str, str]
) -> tuple[list[int | None], set[int]]:
    """For each game, the id of the stored one that it is; and stored ones that it has corrected.

    Each stored game answers for one game of the file, so two equal games stay two.
    A game is known by how it first came in, whatever was corrected or renamed since, or else by
    what it says now, which also catches a game that was played here and then exported.
    """
    dates = [game.date for game in games if game.date]
    near = Q(date=None) if len(dates) < len(games) else Q(pk__in=[])
    if dates:
        near |= Q(date__range=(min(dates), max(dates)))
    by_origin, by_content = defaultdict(list), defaultdict(list)
    # Whatever its date: a keeper may have changed that.
    for pk, origin in stored_games(group).exclude(near).values_list("pk", "fingerprint"):
        by_origin[origin].append(pk)
    for game in load(group, stored_games(group).filter(near)):
        by_origin[game.origin].append(game.pk)
        by_content[game.fingerprint()].append(game.pk)
    claimed: set[int] = set()

    def claim(candidates: list[int]) -> int | None:
        while candidates:
            if (pk := candidates.pop()) not in claimed:
                claimed.add(pk)
                return pk
        return None

    # A phone's text of a game that it has also handed in may have a key and a date of its own.
    handed_in = keys_handed_in(group)
    ids = [claim(by_origin[g.origin]) or (0 if g.origin in handed_in else None) for g in games]
    if by_content:
        ids = [
            claim(by_content.get(game.fingerprint(labels), [])) if pk is None else pk
            for game, pk in zip(games, ids, strict=True)
        ]
    new = [game for game, pk in zip(games, ids, strict=True) if pk is None]
    dated = {game.date for game in new}
    imported = stored_games(group).filter(near).exclude(batch=None).values_list("pk", "date")
    rest = [pk for pk, date in imported if date in dated and pk not in claimed]
    return ids, resembling((g for some in in_parts(rest) for g in load(group, some)), new, labels)
