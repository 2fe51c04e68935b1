"""Who sits where, and who is playing: joining late, sitting out, leaving."""

from collections.abc import Sequence

from django.utils import timezone

from games.commands import hands
from games.commands.change import Change, command
from games.commands.players import Person, name_computers, player_for
from games.commands.refusals import Conflict, Refused
from games.commands.start import FEWEST_PLAYERS, MOST_PLAYERS
from games.models import Kind, Presence, Seat, Status
from games.wording import does

LARGEST_START = 9999
_PRESENCE_WORDS: dict[str, str] = {
    Presence.PLAYING: "is back in",
    Presence.SITTING_OUT: "sits out",
    Presence.LEFT: "leaves",
}


@command
def join_late(change: Change, person: Person, after_id: int, starting_total: int = 0) -> None:
    _require_open_table(change)
    _check_start(starting_total)
    seats = change.sheet.seats
    if len(seats) >= MOST_PLAYERS:
        raise Refused(f"A game takes at most {MOST_PLAYERS} players.")
    player = player_for(change.group, person)
    if any(seat.player_id == player.pk for seat in seats):
        raise Refused(f"{player.label} has a seat already.")
    player.played_at = timezone.now()
    player.save(update_fields=["played_at"])
    place = seats.index(change.seat(after_id)) + 1
    seat = change.add(
        Seat(game=change.game, player=player, order=len(seats), starting_total=starting_total)
    )
    _arrange(change, [*seats[:place], seat, *seats[place:]])
    for computer, name in name_computers(change.reload().seats):
        change.set(computer, computer_name=name)
    _refit_and_log(change, "join", joins(player.label, starting_total), seat)


def joins(name: str, starting_total: int) -> str:
    return f"{name} joins on {starting_total}" if starting_total else f"{name} joins"


@command
def set_starting_total(change: Change, seat_id: int, total: int, saw: int) -> None:
    """Like any other number on the sheet, it can be corrected after the game too."""
    change.require_keeper()
    if change.game.kind != Kind.OH_SHIT or not change.sheet.lines:
        raise Refused("Only a score sheet of Oh Shit! has starting totals.")
    if change.game.status == Status.DELETED:
        raise Conflict("This game was deleted. Bring it back first.")
    _check_start(total)
    seat = change.seat(seat_id)
    if (was := seat.starting_total) == total:
        return
    if was != saw:
        raise Conflict(f"Another phone got there first: {seat.name} starts on {was}.")
    change.set(seat, starting_total=total)
    change.log("starting-total", starts_on(seat.name, total, was), undoable=True, told=True)


def starts_on(name: str, total: int, was: int) -> str:
    return f"{name} starts on {total} (was {was})"


def _check_start(total: int) -> None:
    if abs(total) > LARGEST_START:
        raise Refused(f"A starting total runs from −{LARGEST_START} to {LARGEST_START}.")


@command
def set_presence(change: Change, seat_id: int, presence: str) -> None:
    _require_open_table(change)
    seat = change.seat(seat_id)
    if presence not in _PRESENCE_WORDS:
        raise Refused("A player is playing, sitting out or has left.")
    if seat.presence != presence:
        change.set(seat, presence=presence)
        staying = hands.present(change.sheet.seats)
        if len(staying) < FEWEST_PLAYERS or all(other.is_computer for other in staying):
            raise Refused(f"{seat.name} is needed: a hand takes two players, one of them a person.")
        _refit_and_log(change, "presence", does(seat.name, _PRESENCE_WORDS[presence]), seat)


@command
def set_away(change: Change, seat_id: int, away: bool) -> None:
    """With real cards on the table, the app deals to whoever is not in the room."""
    _require_open_table(change)
    seat = change.seat(seat_id)
    if seat.away != away and not seat.is_computer:
        change.set(seat, away=away)
        text = f"{seat.name} {'plays from afar' if away else 'is at the table'}"
        later = " from the next hand" if change.sheet.lines[-1].begun else ""
        _refit_and_log(change, "away", text + later)


@command
def move_seat(change: Change, seat_id: int, after_id: int) -> None:
    _require_open_table(change)
    seat, after = change.seat(seat_id), change.seat(after_id)
    if change.sheet.lines[-1].hand.holds_cards:
        raise Refused("The cards are dealt. Change seats after this hand.")
    if change.sheet.clockwise_after(after_id)[0] != seat and seat != after:
        seats = [other for other in change.sheet.seats if other != seat]
        seats.insert(seats.index(after) + 1, seat)
        _arrange(change, seats)
        _refit_and_log(change, "seats", f"{seat.name} sits after {after.name}")


@command
def name_dealer(change: Change, hand_id: int, seat_id: int) -> None:
    _require_open_table(change)
    line, seat = change.current(hand_id), change.seat(seat_id)
    if seat_id not in line.entries:
        raise Conflict(f"{seat.name} is not in this hand.")
    if line.hand.holds_cards:
        raise Refused("The cards are dealt already.")
    if line.hand.dealer_id != seat_id:
        change.set(line.hand, dealer_id=seat_id, chosen_dealer_id=seat_id)
        text = f"{does(seat.name, 'deals')} hand {line.hand.number}"
        change.log("dealer", text, undoable=True, told=True)


def _require_open_table(change: Change) -> None:
    change.require_keeper()
    change.require_playing()
    if change.game.kind != Kind.OH_SHIT:
        raise Refused("A game of Shithead keeps its players. Change them for the next game.")


def _arrange(change: Change, seats: Sequence[Seat]) -> None:
    moved = {seat.order: order for order, seat in enumerate(seats)}
    for seat in seats:
        change.set(seat, order=moved[seat.order])
    # A deal knows its seats by their order.
    for line in change.sheet.lines:
        if orders := line.hand.state.get("seats"):
            change.set(line.hand, state={**line.hand.state, "seats": [moved[o] for o in orders]})


def _refit_and_log(change: Change, verb: str, text: str, seat: Seat | None = None) -> None:
    hands.refit(change)
    line = change.reload().lines[-1]
    change.set(change.game, players=len(change.sheet.players))
    if seat and (seat.pk in line.entries) != (seat.presence == Presence.PLAYING):
        text += " from the next hand"
    # Undo would put back cards that have been played since.
    if line.hand.holds_cards:
        change.close_undo()
    change.log(verb, text, undoable=not line.hand.holds_cards, told=True)
