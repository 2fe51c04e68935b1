"""Replacing links, and putting a phone out."""

from collections.abc import Iterable

from games.commands.change import Change, GroupChange, command, group_command, raise_revision
from games.commands.phones import holders, phones_of, unseat
from games.commands.refusals import Conflict, Refused
from games.models import Game, Right, Seat, new_secret


@command
def put_out(change: Change, seat_id: int) -> None:
    """End every right of the phones in this seat, and every link that they can have seen."""
    change.require_keeper()
    seat, grants = change.seat(seat_id), change.group.grants
    if not (phones := phones_of(holders(seat))):
        raise Conflict(f"No phone is in {seat.name}’s seat.")
    theirs = grants.filter(phone__in=phones)
    rights = set(theirs.values_list("right", flat=True))
    if Right.KEEPER in rights:
        raise Refused("That phone is a scorekeeper’s. Replace the keeper link first.")
    if Right.WATCH in rights:
        _replace_group_link(change, Right.WATCH)
    for held in change.sheet.seats:
        if holders(held).filter(phone__in=phones).exists():
            unseat(change, held, held.grants.all(), secret="")
    earlier_seats = theirs.filter(right=Right.SEAT).values("seat")
    for earlier in Seat.objects.filter(pk__in=earlier_seats):
        earlier.secret = new_secret()
        earlier.save(update_fields=["secret"])
    games = [change.game, *change.group.games.filter(pk__in=theirs.values("game"))]
    change.end_rights(theirs)
    _replace_links(change, Right.RESULT, games)
    runs = {game.run or game.pk: game for game in games}
    for game in runs.values():
        _replace_links(change, Right.JOIN, Game.objects.in_run_of(game))
    text = f"The phone in {seat.name}’s seat was put out, and the table has a new code"
    change.log("link", text, told=True)


@command
def replace_game_link(change: Change, right: str) -> None:
    """End a game's result link, or the join links of its whole run, and what they gave.

    Seats stay with their phones.
    """
    change.require_keeper()
    if right not in (Right.JOIN, Right.RESULT):
        raise Refused("A game has a join link and a result link.")
    games = Game.objects.in_run_of(change.game) if right == Right.JOIN else [change.game]
    _replace_links(change, right, games)
    change.log("link", f"Replaced the {right} link", told=right == Right.JOIN)


@group_command
def replace_group_link(change: GroupChange, right: str) -> None:
    """End the keeper or watch link, and the right of every other phone that had it."""
    if right not in (Right.KEEPER, Right.WATCH):
        raise Refused("A group has a keeper link and a watch link.")
    _replace_group_link(change, right)
    change.log("link", f"Replaced the {right} link")


def _replace_group_link(change: GroupChange, right: str) -> None:
    group = change.group
    setattr(group, f"{right}_secret", new_secret())
    group.save(update_fields=[f"{right}_secret"])
    ended = group.grants.filter(right=right).exclude(phone=change.actor.phone)
    group.grants.filter(right=Right.CLAIM, phone__in=ended.values("phone")).delete()
    change.end_rights(ended)


def _replace_links(change: Change, right: str, games: Iterable[Game]) -> None:
    ended = [right, Right.CLAIM] if right == Right.JOIN else [right]
    for game in set(games):
        setattr(game, f"{right}_secret", new_secret())
        game.save(update_fields=[f"{right}_secret"])
        change.end_rights(game.grants.filter(right__in=ended))
        if game != change.game:
            game.refresh_from_db(fields=["revision"])
            raise_revision(game)  # its screens may be showing the old code
