"""The score sheet of Shithead with real cards: the order of going out."""

from games.commands import hands
from games.commands.change import Change, command
from games.commands.refusals import Conflict, Refused
from games.models import Kind, Seat


@command
def go_out(change: Change, seat_id: int) -> None:
    still_in = _still_in(change)
    seat = change.seat(seat_id) if change.actor.scores else change.require_seat(seat_id)
    if seat not in still_in:
        raise Conflict(f"{seat.name} is out already.")
    still_in.remove(seat)
    change.set(seat, place=len(change.sheet.seats) - len(still_in))
    if len(still_in) > 1:
        change.log("out", f"{seat.name} is out", undoable=True)
    else:
        _end(change, still_in)
        text = f"{seat.name} is out, and {still_in[0].name} is the Shithead"
        change.log("finish", text, undoable=True)


@command
def call_stalemate(change: Change) -> None:
    change.require_scorer()
    _end(change, _still_in(change))
    change.log("finish", "A stalemate: nobody is the Shithead", undoable=True)


def _still_in(change: Change) -> list[Seat]:
    change.require_playing()
    if change.game.kind != Kind.SHITHEAD or change.sheet.lines[-1].hand.follows_moves:
        raise Refused("This game’s places follow from its cards.")
    return [seat for seat in change.sheet.seats if seat.place is None]


def _end(change: Change, still_in: list[Seat]) -> None:
    place = len(change.sheet.seats) - len(still_in) + 1
    for seat in still_in:
        change.set(seat, place=place, loser=len(still_in) == 1)
    change.set(change.sheet.lines[-1].hand, scored=True)
    hands.finish(change)
