"""Who the people on a phone's sheet are, in the group as it is now."""

from itertools import chain
from typing import NamedTuple

from games.commands.players import set_name
from games.models import Game, Group, Player
from games.names import fold, numbered
from games.queries import merges


class KeptSeat(NamedTuple):
    id: int  # below 0 if the phone added it
    player_id: int | None  # None if the name was new to the phone
    name: str
    number: int


class Recognizing:
    """A name that the phone took for new is the group's player of that name, if there is one."""

    def __init__(self, group: Group, game: Game | None) -> None:
        self.group = group
        self.players = {player.pk: player for player in group.players.shown()}
        self.seats = list(game.seats.select_related("player")) if game else []
        self.found: dict[int, int] = {}
        self.newcomers: dict[str, int] = {}
        self.notes: list[str] = []

    def player_id(self, seat: KeptSeat) -> int:
        if seat.id not in self.found:
            self.found[seat.id] = self._seated(seat) or self._player(seat).pk
            if seat.player_id is None:
                self.newcomers[numbered(seat.name, seat.number)] = self.found[seat.id]
        return self.found[seat.id]

    def _seated(self, seat: KeptSeat) -> int | None:
        """In the stored game: that very seat, or else that player's, or else one of that name."""
        label = fold(numbered(seat.name, seat.number))
        free = [one for one in self.seats if one.player_id not in self.found.values()]
        alike = chain(
            (one for one in self.seats if one.pk == seat.id),
            (one for one in free if one.player_id == seat.player_id),
            (one for one in free if fold(one.name) == label),
        )
        return next((one.player_id for one in alike), None)

    def _player(self, seat: KeptSeat) -> Player:
        label = numbered(seat.name, seat.number)
        merged = self._after_merges(seat.player_id)
        player = merged or next(
            (one for one in self.players.values() if fold(one.label) == fold(label)), None
        )
        if player and player.pk not in self.found.values():
            if merged and merged.pk != seat.player_id:
                self.notes.append(f"{label} has been merged into {player.label}.")
            elif not merged:
                self.notes.append(f"{label} is taken to be the group’s {player.label}.")
            return player
        newcomer = Player(group=self.group)
        set_name(newcomer, seat.name, seat.number)
        if player:
            self.notes.append(
                f"Two of its players are now both {player.label}, so one is in as {newcomer.label}."
            )
        return newcomer

    def _after_merges(self, player_id: int | None) -> Player | None:
        if player_id and player_id not in self.players:
            made = merges(self.group).filter(undone=False).order_by("pk")
            for (*_, extra_id, _), (*_, kept_id, _), _ in made.values_list("steps", flat=True):
                player_id = kept_id if player_id == extra_id else player_id
        return self.players.get(player_id or 0)
