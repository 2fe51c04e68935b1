"""Who else may keep score: a new keeper, or a seated phone while no keeper is there."""

from games import live
from games.commands.change import Change, command
from games.commands.phones import holders, phones_of
from games.commands.refusals import Conflict, NotAllowed
from games.models import Right


@command
def make_keeper(change: Change, seat_id: int) -> None:
    change.require_keeper()
    seat = change.seat(seat_id)
    if not (phones := phones_of(holders(seat))):
        raise Conflict(f"{seat.name} has no phone at this table yet.")
    if phones := phones - phones_of(change.group.grants.filter(right=Right.KEEPER)):
        for phone in phones:
            change.group.grants.create(phone=phone, right=Right.KEEPER, name=seat.name)
        change.game.grants.filter(right=Right.PENCIL, phone__in=phones).delete()
        change.log("keeper", f"{seat.name} can keep score too", told=True)


@command
def take_pencil(change: Change) -> None:
    """With no keeper there, one seated phone at a time may keep this game's score."""
    change.require_playing()
    if not change.actor.seats:
        raise NotAllowed("Take a seat first.")
    if change.actor.scores:
        return
    if not live.presence.unattended(change.game.pk):
        raise Conflict("A scorekeeper has been connected in the last two minutes.")
    change.game.grants.filter(right=Right.PENCIL).delete()
    change.game.grants.create(
        phone=change.actor.phone, right=Right.PENCIL, group=change.group, name=change.who
    )
    change.log("pencil", f"{change.who} took the pencil, and keeps this game’s score", told=True)


@command
def take_pencil_back(change: Change) -> None:
    change.require_keeper()
    if change.game.grants.filter(right=Right.PENCIL).delete()[0]:
        change.log("pencil", "A scorekeeper has the pencil again", told=True)
