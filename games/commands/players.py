"""The people of a group, and what is remembered of them."""

from dataclasses import dataclass
from datetime import date, datetime, time

from games.commands.change import GroupChange, group_command, rewrite_cache
from games.commands.refusals import Conflict, Refused
from games.models import LONG_AGO, Checkpoint, Game, Group, Player, Seat, Source, Status
from games.names import fold, numbered


@dataclass(frozen=True)
class Person:
    """Someone of the group, by id, or someone new, by name."""

    name: str = ""
    player_id: int | None = None


def namesakes(players: list[Player], name: str) -> list[Player]:
    return [player for player in players if fold(name) in (fold(player.name), fold(player.label))]


def _free_number(group: Group, name: str, but: int | None = None) -> int:
    taken = {
        fold(player.label)
        for player in Player.objects.shown().filter(group=group)
        if player.pk != but
    }
    return next(n for n in range(1, len(taken) + 2) if fold(numbered(name, n)) not in taken)


def player_for(group: Group, person: Person) -> Player:
    if person.player_id is None:
        return group.players.create(name=person.name, number=_free_number(group, person.name))
    player = Player.objects.shown().filter(group=group, pk=person.player_id).first()
    if player is None:
        raise Conflict("That player is no longer in the group.")
    return player


@group_command
def rename_player(change: GroupChange, player_id: int, name: str) -> None:
    player = player_for(change.group, Person(player_id=player_id))
    was = player.label
    if name != was:
        player.name, player.number = name, _free_number(change.group, name, but=player.pk)
        player.save(update_fields=["name", "number"])
        change.log("rename", f"Renamed {was} to {player.label}")


@group_command
def merge_players(change: GroupChange, extra_id: int, kept_id: int) -> None:
    """One person turned out to be in the group twice. All games go to the one that is kept."""
    extra = player_for(change.group, Person(player_id=extra_id))
    kept = player_for(change.group, Person(player_id=kept_id))
    if extra == kept:
        raise Refused("Choose two different players.")
    together = Game.objects.filter(seats__player=extra).filter(seats__player=kept)
    if game := together.order_by("-ranked_at").first():
        when = f" on {game.date.day} {game.date:%B %Y}" if game.date else ""
        which = "a deleted game" if game.status == Status.DELETED else "one game"
        raise Refused(
            f"{extra.label} and {kept.label} both sat in {which}{when}, so they are two people."
        )
    extra.seats.update(player=kept)
    Checkpoint.forget(change.group.pk)
    change.log("merge", f"Merged {extra.label} into {kept.label}")
    extra.delete()
    kept.played_at = max(filter(None, [kept.played_at, extra.played_at]), default=None)
    kept.number = _free_number(change.group, kept.name, but=kept.pk)
    kept.save(update_fields=["played_at", "number"])


@dataclass(frozen=True)
class Memory:
    """A record from before the app."""

    person: Person
    total: int
    players: int
    date: date | None
    ending: str
    scoring: str


@group_command
def remember_record(change: GroupChange, memory: Memory) -> None:
    group = change.group
    player = player_for(group, memory.person)
    game = group.games.create(
        status=Status.FINISHED,
        source=Source.REMEMBERED,
        scoring=memory.scoring,
        ending=memory.ending,
        players=memory.players,
        date=memory.date,
        ranked_at=datetime.combine(memory.date, time(), group.zone) if memory.date else LONG_AGO,
    )
    Seat.objects.create(game=game, player=player, order=0, stated_total=memory.total)
    rewrite_cache(game)
    text = f"Remembered {player.label}’s {memory.total} with {memory.players} players"
    change.log("remember", text).game = game


@group_command
def describe_group(change: GroupChange, name: str, time_zone: str) -> None:
    group = change.group
    if (name, time_zone) != (group.name, group.time_zone):
        was = f"{group.name}, {group.time_zone}"
        group.name, group.time_zone = name, time_zone
        group.save(update_fields=["name", "time_zone"])
        change.log("group", f"The group is {name}, {time_zone} (was {was})")
