"""The rules of Shithead on counts of ranks, and the rule of thumb by which a game is played out.

A set of cards is an integer with four bits for each rank. Ranks are numbered by worth, with those
that can be played at any time last, so the lowest set bit is the card to be rid of.
"""

import numpy as np

from games.bots.kernels.machine import Array, Record, at, count, either, inner, lowest, roll
from games.rules.shithead import HAND_SIZE, MOST_PLAYERS, STALEMATE

RANKS = 13
TEN = RANKS - 1
ANYTHING = RANKS  # on top of an empty pile
WHIM = 12

TABLE = np.dtype(
    [
        ("players", "i8"),
        ("turn", "i8"),
        ("pile", "i8"),
        ("top", "i8"),  # the rank on top
        ("run", "i8"),  # how many of it lie there together
        ("playable", "i8"),  # the ranks that may go on the pile
        ("out", "i8"),  # a bit for each seat
        ("quiet", "i8"),
        ("deck_size", "i8"),
        ("invisible", "i8"),  # a rank, or -1
        ("skipping", "i8"),  # likewise
        ("picks_up_freely", "i8"),
        ("first_wild", "i8"),
        ("follows", "i8", RANKS + 1),  # the ranks that may go on each
        ("hand", "i8", MOST_PLAYERS),
        ("face_up", "i8", MOST_PLAYERS),
        ("face_down", "i8", MOST_PLAYERS),  # rank + 1 in four bits each, the first lowest
    ],
    align=True,
)


@inner
def copies(cards: int, rank: int) -> int:
    return cards >> 4 * rank & 15


@inner
def size(cards: int) -> int:
    pairs = (cards & 0x0F0F0F0F0F0F0F) + (cards >> 4 & 0x0F0F0F0F0F0F0F)
    pairs += pairs >> 32
    pairs += pairs >> 16
    return (pairs + (pairs >> 8)) & 255


@inner
def to_play_from(table: Record) -> int:
    hand = table.hand[at(table.turn)]
    return either(hand != 0, hand, table.face_up[at(table.turn)])


@inner
def finished(table: Record) -> bool:
    return bool(count(table.out) >= table.players - 1 or table.quiet >= STALEMATE)


@inner
def _clear(table: Record) -> None:
    table.pile, table.top, table.run, table.playable = 0, ANYTHING, 0, table.follows[ANYTHING]


@inner
def _pass_on(table: Record) -> None:
    while True:
        table.turn = either(table.turn + 1 == table.players, 0, table.turn + 1)
        if not table.out >> table.turn & 1:
            break


@inner
def move(table: Record, rank: int, number: int, deck: Array) -> None:
    """Play `number` cards of `rank`. With a number of 0, flip or pick up, whichever is due.

    The deck is drawn from its end.
    """
    seat = at(table.turn)
    table.quiet += 1
    if table.hand[seat]:
        table.hand[seat] -= number << 4 * rank
    elif table.face_up[seat]:
        table.face_up[seat] -= number << 4 * rank
        table.quiet *= number == 0
    else:
        rank = (table.face_down[seat] & 15) - 1
        table.face_down[seat] >>= 4
        table.quiet = 0
        number = table.playable >> 4 * rank & 1
        table.pile += (1 - number) << 4 * rank
    if not number:
        table.hand[seat] += table.pile
        _clear(table)
        _pass_on(table)
        return
    table.pile += number << 4 * rank
    table.run = number + table.run * (rank == table.top)
    table.top = rank
    table.playable = either(rank == table.invisible, table.playable, table.follows[at(rank)])
    burns = (rank == TEN) | (table.run >= 4)
    if burns:
        _clear(table)
        table.quiet = 0
    while table.deck_size and size(table.hand[seat]) < HAND_SIZE:
        table.deck_size -= 1
        table.hand[seat] += 1 << 4 * deck[at(table.deck_size)]
        table.quiet = 0
    if not table.hand[seat] | table.face_up[seat] | table.face_down[seat]:
        table.out |= 1 << table.turn
        table.quiet, burns = 0, False
    if not burns:
        _pass_on(table)
    if table.top == table.skipping:
        _pass_on(table)


@inner
def usual_move(table: Record, dice: Array) -> tuple[int, int]:
    """All of the lowest rank, but wild cards singly. Once in WHIM moves, the next rank up."""
    cards = to_play_from(table)
    playable = cards & table.playable
    if not playable:
        return 0, 0
    rank = lowest(playable) >> 2
    higher = playable & ~(15 << 4 * rank)
    if roll(dice, WHIM) == 0 and higher:
        rank = lowest(higher) >> 2
    number = copies(cards, rank)
    return rank, either((rank >= table.first_wild) & (cards != number << 4 * rank), 1, number)
