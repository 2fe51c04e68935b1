"""Try each bid or card of Oh Shit! on the same guessed deals, and add up what comes of it."""

import math

import numpy as np

from games.bots.kernels import bidding, guessing, tricks
from games.bots.kernels.habits import play_out
from games.bots.kernels.machine import Array, Record, at, inner, kernel
from games.bots.kernels.tricks import MOST_SEATS

RUN = guessing.RUN

AIM = np.dtype(
    [
        ("points", "f8"),  # what a point in this hand is worth
        ("exact", "f8"),  # what making the bid is worth, beyond its points
        ("win", "f8"),  # what winning the game is worth
        ("swing", "f8"),  # how far the hands to come may move a lead
        ("total", "i8", MOST_SEATS),
    ],
    align=True,
)


@inner
def outcome(aim: Record, points: Array, seat: int, bids: Record, end: Record) -> float:
    own, best = 0, -(1 << 40)
    for other in range(end.players):
        scored = points[at(bids.need[other]), at(bids.need[other] - end.need[other])]
        if other == seat:
            own = scored
        else:
            best = max(best, aim.total[other] + scored)
    lead = (aim.total[seat] + own - best) / aim.swing
    winning = lead / (2 * math.sqrt(1 + lead * lead))  # from -1/2 to 1/2
    return float(aim.points * own + aim.exact * (end.need[seat] == 0) + aim.win * winning)


@kernel
def weigh(
    opening: Array,
    seens: Array,
    aims: Array,
    points: Array,
    moves: Array,
    deals: int,
    worth: Array,
    habits: Array,
    dice: Array,
    tables: Array,
    sums: Array,
) -> None:
    """`sums[move]` gains the deals' weight, the outcome, and the weight of the bids made.

    `opening` is the table before any card, and `tables` has room for two a move.
    """
    seen, aim, lanes, players = seens[0], aims[0], len(moves), opening[0].players
    for deal in range(deals):
        guessing.guess(seen, players, deal, worth, dice)
        now = tables[2 * lanes]
        tricks.copy(opening[0], now)
        weight = guessing.lay_out(seen, now, worth)
        for lane in range(lanes):
            table = tables[lane]
            tricks.copy(now, table)
            if seen.bids_made < players:
                tricks.set_need(table, seen.seat, moves[lane])
                bidding.finish_bidding(table, seen.bids_made + 1, seen.hook)
                tricks.copy(table, tables[lanes + lane])
            else:
                tricks.play(table, moves[lane], worth)
        play_out(tables, lanes, worth, habits)
        for lane in range(lanes):
            bids = tables[lanes + lane] if seen.bids_made < players else opening[0]
            sum_of = at(moves[lane])
            sums[sum_of, 0] += weight
            sums[sum_of, 1] += weight * outcome(aim, points, seen.seat, bids, tables[lane])
            sums[sum_of, 2] += weight * (tables[lane].need[seen.seat] == 0)
