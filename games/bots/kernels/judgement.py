"""The merit of each bid or card of Oh Shit!, by a small network that `coaching` learns.

It is slower than the habits and plays better. Its merits are also odds, so it can tell how likely
someone was to make the move that they did.
"""

import math
from pathlib import Path

import numpy as np

from games.bots.kernels import features, tricks
from games.bots.kernels.machine import (
    UNITS,
    Array,
    Record,
    aligned,
    at,
    count,
    either,
    highest,
    inner,
    kernel,
    lowest,
    respond,
)
from games.bots.kernels.tricks import ONE_TRUMP, TRICK

FILE = Path(__file__).with_name("judgement.npz")
BIDS, CARDS = 0, 1
SHAPE = (2, features.MOST, 256, UNITS)
ONE = 64  # a move with this much more merit is e times as likely


def load(layout: int = 0) -> Array:
    with np.load(FILE) as saved:
        return aligned(saved["no_trump" if layout else "trump"])


@inner
def moves(table: Record) -> int:
    """A bit for each legal card, or for each legal bid that is near what the hand is worth."""
    if not table.to_bid:
        return tricks.legal(table)
    usual = min(
        ((table.strength[at(table.turn)] & ONE_TRUMP - 1) + TRICK // 2) // TRICK, table.left
    )
    bids = 0b11111 << usual >> 2 & (2 << table.left) - 1
    rest = table.left - table.wanted
    return int(bids & ~(1 << rest) if table.hook and table.to_bid == 1 and rest >= 0 else bids)


@inner
def make(table: Record, move: int, worth: Array) -> None:
    seat = table.turn
    if table.to_bid:
        tricks.set_need(table, seat, move)
        table.wanted += move
        table.turn, table.to_bid = either(seat + 1 == table.players, 0, seat + 1), table.to_bid - 1
        return
    failed = (table.led >> move & 1 == 0) & (not tricks.on_lead(table))
    table.void[at(features.SUIT_NUMBER[at(table.layout + highest(table.led | 1))])] |= (
        failed << seat
    )
    table.gone |= 1 << move
    tricks.play(table, move, worth)
    table.wanted -= tricks.on_lead(table) & (table.need[at(table.turn)] >= 0)


@inner
def copy(table: Record, to: Record) -> None:
    tricks.copy(table, to)
    to.to_bid, to.hook, to.wanted, to.gone = table.to_bid, table.hook, table.wanted, table.gone
    for suit in range(4):
        to.void[suit] = table.void[suit]


@inner
def rate(table: Record, choices: int, worth: Array, weights: Array, merits: Array) -> int:
    """Fills in `merits[move]` for each of the choices, and returns the best."""
    best = -1 << 40
    if table.to_bid:
        scene = features.before_bid(table)
        while choices:
            bid, choices = lowest(choices), choices & choices - 1
            merit = merits[at(bid)] = respond(weights[BIDS], scene + features.of_bid(table, bid))
            best = max(best, merit << 6 | bid)
    else:
        view = features.before_card(table)
        while choices:
            card, choices = lowest(choices), choices & choices - 1
            merit = respond(weights[CARDS], view + features.of_card(table, card, worth))
            merits[at(card)], best = merit, max(best, merit << 6 | card)
    return best & 63


@inner
def odds(merits: Array, move: int, best: int, sureness: float) -> float:
    """Of a move, against the best."""
    return math.exp((merits[at(move)] - merits[at(best)]) * (sureness / ONE))


@kernel
def advance(
    tables: Array, lanes: int, turns: int, worth: Array, weights: Array, merits: Array
) -> None:
    """Make the best move, so many times, at each of the first `lanes` tables."""
    for _ in range(turns):
        for lane in range(lanes):
            table = tables[lane]
            choices = moves(table)
            if count(choices) > 1:
                choices = 1 << rate(table, choices, worth, weights, merits)
            make(table, lowest(choices), worth)


@inner
def play_out(tables: Array, lanes: int, worth: Array, weights: Array, merits: Array) -> None:
    """Finish the first `lanes` tables, which all have the same number of moves to go."""
    first = tables[0]
    before_last_trick = first.to_bid + first.behind + 1 + (first.left - 2) * first.players
    advance(tables, lanes, before_last_trick, worth, weights, merits)
    for lane in range(lanes if first.left else 0):
        tricks.play_last_trick(tables[lane])
