"""Deals that fit what a seat has seen of a hand of Oh Shit!

The unseen cards are dealt at random, and then swapped two at a time between the other seats and
the undealt stock. A swap stands or falls by how well the hands then fit their owners' bids, so
deals come up as often as they are likely (the Metropolis method).
"""

import numpy as np

from games.bots.kernels import bidding, tricks
from games.bots.kernels.machine import Array, Record, at, chance, count, inner, roll
from games.bots.kernels.tricks import MOST_SEATS

STOCK = MOST_SEATS  # who holds the undealt cards
MOST_REPAIRS = 5_000
RUN = 64  # guesses between fresh deals

SEEN = np.dtype(
    [
        *[(name, "i8") for name in ("seat", "bids_made", "plays", "unseen", "in_play")],
        ("hook", "?"),
        ("trust", "f8"),  # in the others' bids
        ("history", "i8", 52),  # the cards played, in order
        ("card", "i8", 52),  # the unseen cards; the first `in_play` are in hands
        ("holder", "i8", 52),  # of each of those
        ("shown", "i8", STOCK + 1),  # what each seat is known to have been dealt
        ("barred", "i8", STOCK + 1),  # what each seat has shown that it doesn't hold
        ("excess", "f8", STOCK + 1),  # of the bids before each seat's
        ("bid", "i8", STOCK + 1),  # -1 where there is none to explain
        ("hand", "i8", STOCK + 1),  # the present guess, as dealt
        ("strength", "i8", STOCK + 1),
    ],
    align=True,
)


@inner
def _misfit(seen: Record, seat: int, strength: int, players: int) -> float:
    """1 for a hand that suits the seat's bid, and more the less it does. People do bid oddly."""
    bid = seen.bid[at(seat)]
    miss = bidding.expected_bid(strength, seen.excess[at(seat)], players) - bid
    miss = max(miss, 0.0) if bid == 0 else miss
    misfit = 1 + min(miss * miss * seen.trust * (bid >= 0), 1.6)
    return float((misfit * misfit) * (misfit * misfit))


@inner
def _swap(seen: Record, i: int, j: int, gain: int) -> None:
    one, other = at(seen.holder[at(i)]), at(seen.holder[at(j)])
    given, taken = seen.card[at(i)], seen.card[at(j)]
    seen.card[at(i)], seen.card[at(j)] = taken, given
    seen.hand[one] ^= 1 << given | 1 << taken
    seen.hand[other] ^= 1 << given | 1 << taken
    seen.strength[one] += gain
    seen.strength[other] -= gain


@inner
def _faults(seen: Record, i: int, j: int) -> int:
    """How many of the cards at `i` and `j` would be out of place if they were swapped."""
    one, other = seen.barred[at(seen.holder[at(i)])], seen.barred[at(seen.holder[at(j)])]
    return int((one >> seen.card[at(j)] & 1) + (other >> seen.card[at(i)] & 1))


@inner
def redeal(seen: Record, players: int, worth: Array, dice: Array) -> None:
    """Start afresh, from any deal that gives nobody a card they can't hold."""
    for seat in range(players):
        seen.hand[seat], seen.strength[seat] = seen.shown[seat], 0
        for card in range(52):
            seen.strength[seat] += worth[card] * (seen.shown[seat] >> card & 1)
    for i in range(seen.in_play):
        j = i + roll(dice, seen.unseen - i)
        seen.card[i], seen.card[j] = seen.card[j], seen.card[i]
        seen.hand[seen.holder[i]] |= 1 << seen.card[i]
        seen.strength[seen.holder[i]] += worth[seen.card[i]]
    faults = 0
    for i in range(seen.in_play):
        faults += seen.barred[seen.holder[i]] >> seen.card[i] & 1
    # Bounded, since a mistake with real cards can leave a history that no deal fits.
    for _ in range(MOST_REPAIRS):
        if not faults:
            break
        i, j = roll(dice, seen.in_play), roll(dice, seen.unseen)
        change = _faults(seen, i, j) - (_faults(seen, i, i) + _faults(seen, j, j)) // 2
        if change <= 0:
            _swap(seen, i, j, worth[seen.card[j]] - worth[seen.card[i]])
            faults += change


@inner
def stir(seen: Record, players: int, swaps: int, worth: Array, dice: Array) -> None:
    for _ in range(swaps if seen.in_play else 0):
        i, j = roll(dice, seen.in_play), roll(dice, seen.unseen)
        one, other = seen.holder[at(i)], seen.holder[at(j)]
        gain = worth[at(seen.card[at(j)])] - worth[at(seen.card[at(i)])]
        first, second = seen.strength[at(one)], seen.strength[at(other)]
        before = _misfit(seen, one, first, players) * _misfit(seen, other, second, players)
        after = _misfit(seen, one, first + gain, players)
        after *= _misfit(seen, other, second - gain, players)
        if (_faults(seen, i, j) == 0) & (chance(dice) * after < before):
            _swap(seen, i, j, gain)


@inner
def guess(seen: Record, players: int, number: int, worth: Array, dice: Array) -> None:
    """The next deal, after `number` others."""
    if number % RUN == 0:
        redeal(seen, players, worth, dice)
    stir(seen, players, seen.in_play * (1 if number % RUN else 6), worth, dice)


@inner
def lay_out(seen: Record, table: Record, worth: Array) -> float:
    """Play the guessed deal up to now, and return how well it explains the others' cards.

    A card is likelier to have been played by someone who had few others to choose from.
    """
    for seat in range(table.players):
        table.hand[seat], table.strength[seat] = seen.hand[seat], seen.strength[seat]
    weight = 1.0
    for played in range(seen.plays):
        card = seen.history[played]
        if table.turn != seen.seat:
            weight /= count(tricks.legal(table))
        tricks.play(table, card, worth)
    return weight
