"""Writing on the score sheet: bids, tricks, trump, and corrections."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.commands import hands
from games.commands.change import Change, command
from games.commands.dealing import require_at_table
from games.commands.refusals import Conflict, NotAllowed, Refused
from games.deals import Deal
from games.models import Entry, Kind, Mode, Status
from games.rules.trumps import TRUMP_NAMES, stated
from games.sheet import Line
from games.wording import counted


@dataclass(frozen=True)
class Number:
    """A number for a seat, with the one that the phone was showing there."""

    value: int | None
    saw: int | None


Numbers = Mapping[int, Number]  # by seat id


@command
def record_bids(change: Change, hand_id: int, bids: Numbers) -> None:
    line = _editable(change.current(hand_id))
    if not change.actor.scores:
        for seat_id, bid in bids.items():
            if bid.value != bid.saw and seat_id not in change.actor.seats:
                change.refuse_if_pencil_gone()
                change.require_seat(seat_id)
    if said := _write_bids(change, line, bids):
        change.log("bid", said, undoable=True)


@command
def record_tricks(change: Change, hand_id: int, tricks: Numbers) -> None:
    change.require_scorer()
    if said := _write_tricks(change, _past_bidding(change, hand_id), tricks):
        change.log("tricks", said, undoable=True)


@command
def score_hand(change: Change, hand_id: int, tricks: Numbers) -> None:
    change.require_scorer()
    line = _past_bidding(change, hand_id)
    _require_as_seen(change, line, tricks)
    _write_tricks(change, line, tricks)
    scored = line.as_noted if change.game.rules.notes_misses else line
    if not scored.may_stand:
        count = _count(scored)
        if change.game.rules.notes_misses:
            count = f"the bids marked Made come to {count}. Tap whoever missed"
        raise Refused(f"Not scored: {count}.")
    for seat_id, entry in line.entries.items():
        change.set(entry, tricks=scored.tricks(seat_id))
    change.set(line.hand, scored=True)
    hands.move_on(change, line.hand)
    if change.game.finished:
        change.log("finish", f"Scored hand {line.hand.number}, the last", undoable=True)
    else:
        change.log("score", f"Scored hand {line.hand.number}", undoable=True)


@command
def correct_hand(change: Change, hand_id: int, bids: Numbers, tricks: Numbers) -> None:
    """All at once, since a trick that one player loses is another's."""
    _correct(change, hand_id, bids, tricks)


@command
def correct_bids(change: Change, hand_id: int, bids: Numbers) -> None:
    _correct(change, hand_id, bids, {})


@command
def correct_tricks(change: Change, hand_id: int, tricks: Numbers) -> None:
    _correct(change, hand_id, {}, tricks)


def _correct(change: Change, hand_id: int, bids: Numbers, tricks: Numbers) -> None:
    line = _to_correct(change, hand_id)
    if tricks and not line.hand.scored:
        raise Conflict(f"Hand {line.hand.number} is back on the table. Enter its tricks there.")
    of_bids, of_tricks = _write_bids(change, line, bids), _write_tricks(change, line, tricks)
    if of_tricks and not line.may_stand:
        raise Refused(f"Not changed: {_count(line)}.")
    if said := ", ".join(filter(None, [of_bids, of_tricks])):
        change.log("correct", f"Hand {line.hand.number}: {said}", undoable=True, told=True)


@command
def name_trump(change: Change, hand_id: int, suit: str, saw: str) -> None:
    change.require_player()
    line = _editable(change.current(hand_id))
    hand = line.hand
    if hand.holds_cards:
        require_at_table(change, Deal.of(change.sheet, line))
    if suit and suit not in TRUMP_NAMES:
        raise Refused("Trump is clubs, diamonds, hearts or spades, or there is none.")
    if hand.trump == suit:
        return
    if hand.trump != saw:
        raise Conflict(f"Another phone got there first: trump is {stated(hand.trump)}.")
    change.set(hand, trump=suit)
    text = f"Trump is {stated(suit)}" + f" ({change.who})" * hand.holds_cards
    change.log("trump", text, undoable=True, told=hand.holds_cards)


@command
def misdeal(change: Change, hand_id: int) -> None:
    """The same dealer deals again. It is a new hand, so a late tap can't land in it."""
    line = change.current(hand_id)
    hand = line.hand
    seen = any(map(hand.seen_elsewhere, change.actor.seats))
    if hand.mode in (Mode.MIXED, Mode.UNCHECKED):
        change.require_player()  # any player may be the one who finds a card wrong
    elif not seen:
        change.require_keeper()
    if change.game.kind != Kind.OH_SHIT:
        raise Refused("Shithead has no misdeal. Abandon the game and deal another.")
    why = ", since another phone had those cards" * seen
    hands.redeal(change, line, f" (asked for by {change.who}{why})" * hand.holds_cards)


def _editable(line: Line) -> Line:
    if not line.hand.editable:
        raise Refused("This hand is played in the app, so its results follow from the cards.")
    return line


def _past_bidding(change: Change, hand_id: int) -> Line:
    line = _editable(change.current(hand_id))
    if not line.entries or not line.all_bid:
        raise Conflict("Not everyone has bid yet.")
    return line


def _to_correct(change: Change, hand_id: int) -> Line:
    change.require_scorer()
    line = change.sheet.line(hand_id)
    if line is None or change.game.status == Status.DELETED:
        raise Conflict("That hand is no longer on the sheet.")
    return _editable(line)


def _entry(change: Change, line: Line, seat_id: int) -> Entry:
    if seat_id not in line.entries:
        raise Conflict(f"{change.seat(seat_id).name} is not in hand {line.hand.number}.")
    return line.entries[seat_id]


def _possible(value: int | None, line: Line, name: str, verb: str) -> int:
    size = line.hand.size
    if value is None:
        raise Refused(f"Choose a number for {name}.")
    if value < 0:
        raise Refused(f"{name} can’t {verb} fewer than 0 tricks.")
    if value > size:
        raise Refused(f"{name} can’t {verb} {value}: this hand has only {counted(size, 'card')}.")
    return value


def _write_bids(change: Change, line: Line, bids: Numbers) -> str:
    said, closed = [], line.all_bid
    for seat_id, bid in bids.items():
        entry, name = _entry(change, line, seat_id), change.seat(seat_id).name
        if bid.value in (bid.saw, entry.bid):
            continue
        value = _possible(bid.value, line, name, "bid")
        if entry.bid != bid.saw:
            stands = "not entered" if entry.bid is None else entry.bid
            raise Conflict(f"Another phone got there first: {name}’s bid is {stands}, not {value}.")
        if closed and not change.actor.scores:
            raise NotAllowed("All the bids are in, so only a scorekeeper can change one now.")
        said.append(f"{name} bids {value}" + ("" if entry.bid is None else f" (was {entry.bid})"))
        change.set(entry, bid=value)
    dealer = change.sheet.bidding_order(line)[-1]
    barred = None if line.hand.scored else change.sheet.barred_bid(line)
    if said and barred is not None and line.entries[dealer.pk].bid == barred:
        raise Refused(
            f"The hook is on: {dealer.name} deals, and may not make the bids add up to "
            f"{line.hand.size}."
        )
    return ", ".join(said)


def _write_tricks(change: Change, line: Line, tricks: Numbers) -> str:
    said, noting = [], change.game.rules.notes_misses
    for seat_id, won in tricks.items():
        entry, name = _entry(change, line, seat_id), change.seat(seat_id).name
        stands = line.tricks(seat_id)
        if won.value in (won.saw, stands):
            continue
        uncounted = noting and line.hand.scored and won.value is None
        value = None if uncounted else _possible(won.value, line, name, "win")
        if stands != won.saw:
            other = "" if noting else f", not {value}"
            raise Conflict(
                f"Another phone got there first: {name} {_won(change, line, seat_id)}{other}."
            )
        was = (
            ""
            if entry.tricks is None or (noting and not line.hand.scored)
            else f" (was {entry.tricks})"
        )
        change.set(entry, tricks=value)
        said.append(f"{name} {_won(change, line, seat_id)}{was}")
    return ", ".join(said)


def _won(change: Change, line: Line, seat_id: int) -> str:
    """Until a hand of made-or-missed is scored, any count but the bid only stands for a miss."""
    tricks = line.tricks(seat_id)
    if tricks is None or (change.game.rules.notes_misses and not line.hand.scored):
        return "missed" if line.missed(seat_id) else "made it"
    return f"won {tricks}"


def _require_as_seen(change: Change, line: Line, tricks: Numbers) -> None:
    for seat_id in line.entries:
        stands, won = line.tricks(seat_id), tricks.get(seat_id)
        if won and stands not in (won.saw, won.value):
            name = change.seat(seat_id).name
            says = f"has {name} winning {stands}"
            if change.game.rules.notes_misses:
                says = f"says that {name} {_won(change, line, seat_id)}"
            raise Conflict(f"Not scored: another phone {says}. Check again.")


def _count(line: Line) -> str:
    return f"{line.tricks_total} of {counted(line.hand.size, 'trick')}"
