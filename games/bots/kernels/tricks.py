"""The rules of Oh Shit! on bit masks.

Bits 0 to 38 are the three side suits, interleaved by rank, and bits 39 to 51 the trumps, so a
higher bit is a stronger card. With no trump all four suits are interleaved, and the bits of the
trumps merely hold the 13 highest cards.
"""

import numpy as np

from games.bots.kernels.machine import Array, Record, at, either, inner, lowest

FIRST_TRUMP = 39
ALL = (1 << 52) - 1
SIDE = (1 << FIRST_TRUMP) - 1
TRUMPS = ALL ^ SIDE
DEUCE = 1 << FIRST_TRUMP
MOST_SEATS = 52
WITHOUT_TRUMP = 52  # where the entries for a hand with no trump begin, in SUIT_OF and BEATING

# A hand's strength is the sum of its cards' worth. The low bits count the tricks that it may
# expect, and the high bits its trumps, so that one subtraction keeps both up to date.
TRICK = 1 << 8
ONE_TRUMP = 1 << 13

_SIDE_SUITS = [sum(1 << bit for bit in range(suit, FIRST_TRUMP, 3)) for suit in range(3)]
_EVEN_SUITS = [sum(1 << bit for bit in range(suit, 52, 4)) for suit in range(4)]
SUIT_OF = np.array(_SIDE_SUITS * 13 + [TRUMPS] * 13 + _EVEN_SUITS * 13)
BEATING = np.array(
    [
        (int(SUIT_OF[layout + card]) | trumps) >> (card + 1) << (card + 1)
        for layout, trumps in ((0, TRUMPS), (WITHOUT_TRUMP, 0))
        for card in range(52)
    ]
)

TABLE = np.dtype(
    [
        ("players", "i8"),
        ("layout", "i8"),  # 0, or WITHOUT_TRUMP
        ("turn", "i8"),
        ("left", "i8"),  # tricks, with this one
        ("behind", "i8"),  # seats to play to this trick after the one whose turn it is
        ("winner", "i8"),  # so far
        ("leadable", "i8"),  # cards that may be led by choice
        ("forced", "i8"),  # the trumps under must-trump, and otherwise nothing
        ("led", "i8"),  # the suit led
        ("beating", "i8"),  # cards that would take the trick
        ("hungry", "i8"),  # seats yet to play to this trick that are not on their bid
        ("hungry_at_lead", "i8"),
        # Only `judgement` keeps these five up to date.
        ("to_bid", "i8"),  # how many seats have yet to
        ("hook", "i8"),
        ("wanted", "i8"),  # tricks, by all the seats that are short of their bids
        ("gone", "i8"),  # the cards played, and the turned one
        ("void", "i8", 4),  # by suit, the seats that have failed to follow it
        ("hand", "i8", MOST_SEATS),
        ("need", "i8", MOST_SEATS),  # tricks short of the bid
        ("strength", "i8", MOST_SEATS),
    ],
    align=True,
)


@inner
def may_lead(table: Record) -> int:
    hand = table.hand[at(table.turn)]
    cards = hand & table.leadable
    return either(cards != 0, cards, hand)


@inner
def may_follow(table: Record) -> int:
    hand = table.hand[at(table.turn)]
    suit, trumps = hand & table.led, hand & table.forced
    return either(suit != 0, suit, either(trumps != 0, trumps, hand))


@inner
def on_lead(table: Record) -> bool:
    return bool(table.behind == table.players - 1)


@inner
def legal(table: Record) -> int:
    return may_lead(table) if on_lead(table) else may_follow(table)


@inner
def _beating(table: Record, card: int) -> int:
    return int(BEATING[at(table.layout + card)])


@inner
def _lay(table: Record, seat: int, card: int, worth: Array) -> None:
    table.hand[at(seat)] ^= 1 << card
    table.strength[at(seat)] -= worth[at(card)]


@inner
def _pass_on(table: Record, seat: int) -> None:
    table.hungry &= ~(1 << seat)
    table.turn = either(seat + 1 == table.players, 0, seat + 1)
    table.behind -= 1


@inner
def lead(table: Record, card: int, worth: Array) -> None:
    seat = table.winner = table.turn
    table.led, table.beating = SUIT_OF[at(table.layout + card)], _beating(table, card)
    _pass_on(table, seat)
    _lay(table, seat, card, worth)


@inner
def follow(table: Record, card: int, worth: Array) -> None:
    seat, takes = table.turn, table.beating >> card & 1 != 0
    table.winner = either(takes, seat, table.winner)
    table.beating = either(takes, _beating(table, card), table.beating)
    _pass_on(table, seat)
    _lay(table, seat, card, worth)


@inner
def set_need(table: Record, seat: int, need: int) -> None:
    table.need[at(seat)] = need
    hungry = table.hungry_at_lead & ~(1 << seat) | (need != 0) << seat
    table.hungry = table.hungry_at_lead = hungry


@inner
def end_trick(table: Record, card: int, worth: Array) -> None:
    seat = table.turn
    winner = table.turn = either(table.beating >> card & 1 != 0, seat, table.winner)
    table.winner, table.behind = winner, table.players - 1
    table.left -= 1
    # Trump is broken if this card is one, or if the deuce of trump would not have won.
    table.leadable |= either((card >= FIRST_TRUMP) | (table.beating & DEUCE == 0), TRUMPS, 0)
    set_need(table, winner, table.need[at(winner)] - 1)
    _lay(table, seat, card, worth)


@inner
def play_last_trick(table: Record) -> None:
    """Nobody has a choice, and only the winner matters any more."""
    seat, winner = table.turn, table.winner
    beating = either(on_lead(table), ALL, table.beating)
    for _ in range(table.behind + 1):
        takes = table.hand[at(seat)] & beating != 0
        winner = either(takes, seat, winner)
        beating = either(takes, _beating(table, lowest(table.hand[at(seat)])), beating)
        seat = either(seat + 1 == table.players, 0, seat + 1)
    table.need[at(winner)] -= 1
    table.left = 0


@inner
def play(table: Record, card: int, worth: Array) -> None:
    if on_lead(table):
        lead(table, card, worth)
    elif table.behind:
        follow(table, card, worth)
    else:
        end_trick(table, card, worth)


@inner
def copy(table: Record, to: Record) -> None:
    to.players, to.turn, to.left, to.behind = table.players, table.turn, table.left, table.behind
    to.winner, to.led, to.beating = table.winner, table.led, table.beating
    to.layout, to.leadable, to.forced = table.layout, table.leadable, table.forced
    to.hungry, to.hungry_at_lead = table.hungry, table.hungry_at_lead
    for seat in range(table.players):
        to.hand[seat], to.need[seat] = table.hand[seat], table.need[seat]
        to.strength[seat] = table.strength[seat]
