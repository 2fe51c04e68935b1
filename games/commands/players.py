"""The people of a group, and what is remembered of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain, count

from games.commands.change import GroupChange, group_command, rewrite_cache
from games.commands.dating import set_date
from games.commands.refusals import Conflict, Refused
from games.days import written
from games.models import Checkpoint, Game, Group, Player, Seat, Source, Status
from games.names import fold, numbered

COMPUTER_NAMES = [
    "Chip", "Dot", "Pixel", "Cog", "Sprocket", "Widget", "Gizmo", "Bolt", "Relay", "Servo", "Tock",
    "Rivet",
]  # fmt: skip


@dataclass(frozen=True)
class Person:
    """Someone of the group, by id, or someone new, by name."""

    name: str = ""
    player_id: int | None = None


def namesakes(players: list[Player], name: str) -> list[Player]:
    return [player for player in players if fold(name) in (fold(player.name), fold(player.label))]


def _free_number(group: Group, name: str, but: int | None = None, wanted: int = 1) -> int:
    taken = {
        fold(player.label)
        for player in Player.objects.shown().filter(group=group)
        if player.pk != but
    }
    return next(n for n in chain([wanted], count(1)) if fold(numbered(name, n)) not in taken)


def set_name(player: Player, name: str, number: int = 1) -> None:
    """Save the player as one of the group, under this name and, if it is free, this number."""
    group = player.group
    player.name, player.number = name, _free_number(group, name, player.pk, number)
    player.hidden = False
    player.save()
    # Someone who was merged away may share a deleted game with this player.
    for merged in group.players.filter(hidden=True, batch=None):
        if fold(merged.label) == fold(player.label):
            merged.number = _free_number(group, merged.name)
            merged.save(update_fields=["number"])


def name_computers(seats: Sequence[Seat]) -> list[tuple[Seat, str]]:
    """A name for each of a table's computers that has none, or has a person's."""
    people = {fold(seat.name) for seat in seats if seat.player}
    taken = {fold(seat.name) for seat in seats}
    unnamed = [s for s in seats if not s.player and fold(s.computer_name) in {"", *people}]
    free = (name for name in COMPUTER_NAMES if fold(name) not in taken)
    return list(zip(unnamed, free, strict=False))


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
        set_name(player, name)
        for game in change.group.games.filter(status=Status.PLAYING, seats__player=player):
            for seat, other_name in name_computers(list(game.seats.select_related("player"))):
                seat.computer_name = other_name
                seat.save(update_fields=["computer_name"])
        change.log("rename", f"Renamed {was} to {player.label}")


@group_command
def retire_player(change: GroupChange, player_id: int, retired: bool) -> None:
    player = player_for(change.group, Person(player_id=player_id))
    if retired != player.retired:
        player.retired = retired
        player.save(update_fields=["retired"])
        change.log("retire", f"{player.label} {'has retired' if retired else 'plays again'}")


@group_command
def merge_players(change: GroupChange, extra_id: int, kept_id: int) -> None:
    """One person turned out to be in the group twice. All games go to the one that is kept."""
    extra = player_for(change.group, Person(player_id=extra_id))
    kept = player_for(change.group, Person(player_id=kept_id))
    if extra == kept:
        raise Refused("Choose two different players.")
    together = Game.objects.filter(seats__player=extra).filter(seats__player=kept)
    if game := together.shown().order_by("-ranked_at").first():
        when = f" {'in' if game.year_only else 'on'} {written(game.day, 'j F Y')}" * bool(game.date)
        raise Refused(
            f"{extra.label} and {kept.label} both sat in one game{when}, so they are two people. "
            "If that game was a mistake, delete it first."
        )
    moving = extra.seats.exclude(game__in=together)
    action = change.log("merge", f"Merged {extra.label} into {kept.label}")
    action.undoable = True
    action.steps = [
        ["merge", "player", extra.pk, {"name": extra.name, "number": extra.number}],
        ["keep", "player", kept.pk, {"name": kept.name, "number": kept.number}],
        ["move", "seat", None, {"ids": list(moving.values_list("pk", flat=True))}],
    ]
    moving.update(player=kept)
    Checkpoint.forget(change.group.pk)
    if extra.seats.exists():  # in a deleted game, which can still be brought back
        extra.hidden, extra.batch = True, None
        extra.save()
    else:
        extra.delete()
    kept.played_at = max(filter(None, [kept.played_at, extra.played_at]), default=None)
    set_name(kept, kept.name)


@group_command
def undo_merge(change: GroupChange, action_id: int) -> None:
    """Each gets back the games that they had. Those played since stay with the one kept."""
    group = change.group
    merge = group.actions.filter(pk=action_id, verb="merge", undoable=True).first()
    if merge is None:
        raise Conflict("That merge has been undone already.")
    (*_, extra_id, extra_was), (*_, kept_id, kept_was), (*_, moved) = merge.steps
    kept = group.players.shown().filter(pk=kept_id).first()
    if kept is None:
        raise Refused(
            f"{numbered(**kept_was)} is no longer in the group. If that was a merge, undo it first."
        )
    if kept.name == kept_was["name"]:
        set_name(kept, **kept_was)
    extra = group.players.filter(pk=extra_id).first()
    if extra is None or extra.hidden:
        extra = extra or Player(pk=extra_id, group=group, played_at=kept.played_at)
        set_name(extra, **extra_was)
    for start in range(0, len(moved["ids"]), 500):
        kept.seats.filter(pk__in=moved["ids"][start : start + 500]).update(player=extra)
    Checkpoint.forget(group.pk)
    merge.undoable, merge.undone = False, True
    merge.save(update_fields=["undoable", "undone"])
    change.log("undo", f"Undid “{merge.text}”")


@dataclass(frozen=True)
class Memory:
    """A record from before the app."""

    person: Person
    total: int
    players: int
    date: date | None
    ending: str
    scoring: str
    note: str = ""


@group_command
def remember_record(change: GroupChange, memory: Memory) -> None:
    group = change.group
    player = player_for(group, memory.person)
    game = Game(
        group=group,
        status=Status.FINISHED,
        source=Source.REMEMBERED,
        scoring=memory.scoring,
        ending=memory.ending,
        players=memory.players,
        note=memory.note,
    )
    set_date(game, memory.date, memory.total)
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
