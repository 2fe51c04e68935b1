"""A hand with real cards on the table and someone far away.

Whatever tells one phone about another's cards is announced to the whole table.
"""

from collections.abc import Callable
from dataclasses import replace
from random import SystemRandom

from games.commands import hands, phones
from games.commands.change import Change, command
from games.commands.dealing import (
    by_the_rules,
    deal_on_table,
    mover,
    require_at_table,
    require_moment,
    write_down,
)
from games.commands.refusals import Conflict, NotAllowed, Refused
from games.deals import Deal
from games.models import Mode, Seat
from games.rules import mixed as rules
from games.rules import oh_shit, positions
from games.rules.cards import SUIT_NAMES, read_card, read_cards, spoken, suit
from games.rules.errors import IllegalMove
from games.rules.mixed import Misdeal, Mixed

# The verb of a tap that was refused in front of the table.
REFUSED = "refused"


@command
def turn_up(change: Change, hand_id: int, card: str, saw: str) -> None:
    change.require_player()
    deal, mixed = _tapping(change, hand_id)
    require_at_table(change, deal)
    with by_the_rules():
        card = read_card(card)
    if card == mixed.turned:
        return
    if saw != (mixed.turned or ""):
        raise Conflict("Another phone has tapped in the turned card.")
    text = f"The turned card is the {spoken(card)}"
    if mixed.turned:
        text += f" (corrected by {change.who})"
    elif change.game.mode == Mode.UNCHECKED and deal.may_stop_tapping:
        _stop(change, deal, replace(mixed, turned=card))
        change.log("cards", text)
        return
    _amend(change, deal, lambda: rules.turn_up(mixed, card, SystemRandom()), text, bool(saw))


@command
def tap_in(change: Change, hand_id: int, seat_id: int, cards: str) -> None:
    """A player without a phone taps in on someone else's, which holds their seat from then on."""
    deal, mixed = _tapping(change, hand_id)
    seat = change.seat(seat_id)
    borrowed = change.actor.at_table and not phones.holders(seat).exists()
    number = _number(deal, seat if borrowed else change.require_seat(seat_id))
    text = f"{seat.name} has tapped in their cards"
    if borrowed:
        phones.hand_over(change, seat, change.actor.phone)
        text += " on a shared phone" if change.actor.seats else ""
    step = lambda: rules.tap_in(mixed, number, read_cards(cards), SystemRandom())  # noqa: E731
    _amend(change, deal, step, text, told=borrowed)


@command
def correct_card(change: Change, hand_id: int, seat_id: int, wrong: str, real: str) -> None:
    deal, mixed = _tapping(change, hand_id)
    seat = change.require_seat(seat_id)
    number = _number(deal, seat)
    if not (wrong and real):
        raise Refused("Choose the wrong card, and the real one.")

    def step() -> Mixed:
        return rules.correct(mixed, number, read_card(wrong), read_card(real), SystemRandom())

    _amend(change, deal, step, f"{seat.name} corrected a card", told=True)


@command
def play(change: Change, hand_id: int, seat_id: int, move: str, saw: str) -> None:
    """From the player's own phone, or tapped for them by the scorekeeper."""
    deal, mixed = _tapping(change, hand_id)
    seat = change.seat(seat_id)
    for_another = change.actor.scores and deal.at_table(seat) and seat_id not in change.actor.seats
    # On a shared phone, too, the one who taps may not be the one who holds the cards.
    blind = for_another or (deal.at_table(seat) and len(change.actor.seats) > 1)
    if not for_another:
        mover(change, deal, seat_id)
    require_moment(deal, saw)
    with by_the_rules():
        try:
            after = rules.apply(mixed, deal.seats.index(seat), move)
        except IllegalMove:
            state, card = mixed.state, oh_shit.read_move(move)
            if not (blind and state and seat in deal.waiting_for) or state.bidding:
                raise
            if isinstance(card, int):
                raise
            why = _why_not(state, deal.seats.index(seat), card)
            change.log(REFUSED, f"A card tapped for {seat.name} was refused: {why}", told=True)
            return
    assert after.state is not None
    _store(change, deal, after)
    write_down(change, deal, after.state, seat, move)


@command
def take_back(change: Change, hand_id: int, saw: str) -> None:
    deal, mixed = _tapping(change, hand_id)
    number = mixed.last_mover
    if saw != deal.moment or number is None:
        raise Conflict("It is too late to take that back: the next card has been played.")
    seat = deal.seats[number]
    if not (seat.pk in change.actor.seats or (change.actor.scores and deal.at_table(seat))):
        raise NotAllowed(f"Only {seat.name} can take that back.")
    if seat.level:
        raise Refused("The computer’s cards stay played.")
    _store(change, deal, rules.take_back(mixed, number))
    was_bid = mixed.moves[-1].startswith("bid")
    if was_bid:
        change.set(change.sheet.lines[-1].entries[seat.pk], bid=None)
    change.log(
        "take-back", f"{seat.name}’s {'bid' if was_bid else 'card'} was taken back", told=True
    )


@command
def stop_tapping(change: Change, hand_id: int, for_the_game: bool = False) -> None:
    """For the game, each later hand asks for its turned card, if any, and nothing else."""
    change.require_player()
    deal, mixed = _tapping(change, hand_id)
    if not deal.may_stop_tapping:
        raise Refused(
            "The computer can’t play without the cards, so this hand can only be redealt."
        )
    untapped = deal.untapped
    _stop(change, deal, mixed)
    if untapped:  # the table was told when it stopped
        change.log("deal", f"Dealt hand {deal.hand.number} to those away")
        return
    if for_the_game and change.game.mode == Mode.REAL:
        change.set(change.game, mode=Mode.UNCHECKED)
    how_long = " for this game" * for_the_game
    text = f"{change.who} has stopped the tapping{how_long}; the scorekeeper enters the tricks"
    early = "" if mixed.dealt else ". A dealt card may double one on the table"
    change.log("stop", text + early, told=True)


def _stop(change: Change, deal: Deal, mixed: Mixed) -> None:
    _store(change, deal, rules.stop_tapping(mixed, SystemRandom()))
    change.set(deal.hand, mode=Mode.UNCHECKED)


@command
def show_card(change: Change, hand_id: int, seat_id: int, card: str, back: bool = False) -> None:
    """Once the table has stopped tapping, a far seat shows its cards unchecked."""
    deal = deal_on_table(change, hand_id)
    seat = change.require_seat(seat_id)
    if deal.hand.mode != Mode.UNCHECKED or deal.mixed is None:
        raise Conflict("The table is still tapping its cards.")
    with by_the_rules():
        card = read_card(card)
        after = (rules.unshow if back else rules.show)(deal.mixed, _number(deal, seat), card)
    _store(change, deal, after)
    text = f"{seat.name} {'takes back' if back else 'shows'} the {spoken(card)}"
    change.log("show", text, told=back)


def _tapping(change: Change, hand_id: int) -> tuple[Deal, Mixed]:
    deal = deal_on_table(change, hand_id)
    if deal.hand.mode != Mode.MIXED or deal.mixed is None:
        raise Conflict("The table is not tapping its cards in this hand.")
    return deal, deal.mixed


def _number(deal: Deal, seat: Seat) -> int:
    if seat not in deal.seats:
        raise Conflict(f"{seat.name} is not in this hand.")
    return deal.seats.index(seat)


def _why_not(state: oh_shit.State, number: int, card: str) -> str:
    hand = state.hands[number]
    if card not in hand:
        return "it is not among the cards that they tapped in"
    if not state.trick.cards:
        return "trump is not broken yet"
    due = suit(oh_shit.legal_cards(state, hand)[0])
    led = due == suit(state.trick.cards[0])
    return f"they must follow {SUIT_NAMES[due]}" if led else "they must play a trump"


def _amend(change: Change, deal: Deal, step: Callable[[], Mixed], text: str, told: bool) -> None:
    """A change to the cards themselves, which may bring a clash or a misdeal to light."""
    with by_the_rules():
        try:
            after = step()
        except Misdeal:
            hands.redeal(change, change.sheet.lines[-1])
            return
    _store(change, deal, after)
    if after.clash:
        text += ". There is a clash: a card was tapped in twice"
    change.log("cards", text, told=told or bool(after.clash))


def _store(change: Change, deal: Deal, mixed: Mixed) -> None:
    hand = deal.hand
    if not hand.holds_cards:
        change.close_undo()
    hand.state = {"seats": [seat.order for seat in deal.seats], "mixed": rules.dump(mixed)}
    if hand.mode == Mode.MIXED:
        hand.trump = mixed.trump
    if mixed.state and mixed.state.finished:
        start = replace(mixed, moves=()).state
        assert start is not None
        hand.deal = positions.write(positions.Position(start, scoring=change.game.scoring))
        hand.moves = "\n".join(mixed.moves)
    hand.save(update_fields=["state", "trump", "deal", "moves"])
