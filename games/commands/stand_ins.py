"""The computer's help to a person: standing in for them, and hints."""

from games.bots import DEFAULT_LEVEL
from games.commands import hands
from games.commands.change import Change, command
from games.commands.dealing import deal_on_table, mover
from games.commands.refusals import Conflict, Refused
from games.deals import Deal
from games.sheet import is_assisted
from games.wording import does


@command
def hand_to_computer(change: Change, seat_id: int) -> None:
    """Anyone at the table may, since the one who walked away can't."""
    change.require_player()
    change.require_playing()
    seat, deal = change.seat(seat_id), Deal.of(change.sheet, change.sheet.lines[-1])
    if not deal.hand.follows_moves or (deal.at_table(seat) and deal.hand.holds_cards):
        raise Refused(
            "The computer can’t hold real cards. It can sit in for a hand that the app deals."
        )
    if not seat.level:
        change.set(seat, level=DEFAULT_LEVEL)
        hands.refit(change)
        change.close_undo()
        change.log("stand-in", f"The computer plays for {seat.name}", told=True)


@command
def take_seat_back(change: Change, seat_id: int) -> None:
    change.require_playing()
    seat = change.seat(seat_id) if change.actor.keeper else change.require_seat(seat_id)
    if seat.is_computer:
        raise Refused(f"{seat.name} is the computer’s own seat.")
    if seat.level:
        change.set(seat, level="")
        hands.refit(change)
        change.close_undo()
        change.log("stand-in", does(seat.name, "takes the seat back"), told=True)


@command
def accept_hints(change: Change, hand_id: int, seat_id: int) -> None:
    """From here on, this seat's result belongs in the book of games with a computer."""
    deal = deal_on_table(change, hand_id)
    seat = mover(change, deal, seat_id)
    if seat not in deal.waiting_for:
        raise Conflict("There is a hint only when it is your turn.")
    if not is_assisted(change.game, seat):
        change.set(seat, assisted=True)
        change.log("hint", does(seat.name, "is taking hints"), told=True)
