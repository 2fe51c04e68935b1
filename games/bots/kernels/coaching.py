"""Learn the judgement of Oh Shit! by self-play: `python -m games.bots.kernels.coaching`.

At each choice in a practice hand every move is played out, and the weights shift towards those
that did better than the network expected (a policy gradient, followed by Adam's method).
"""

import math
from random import Random

import numpy as np
from tqdm import trange

from games.bots.kernels import bidding, features, habits, judgement, machine, tricks
from games.bots.kernels.features import Features
from games.bots.kernels.judgement import BIDS, CARDS, ONE, SHAPE
from games.bots.kernels.machine import SIGNS, UNITS, Array, Record, chance, kernel, roll, trainer
from games.bots.kernels.tricks import ALL, TRUMPS

# Players, cards, and that table's share of the practice.
TABLES = [
    *[(4, size, 4) for size in (4, 5, 6, 7, 7)],
    *[(players, size, 1) for players in (2, 3, 4, 5, 6, 7) for size in range(1, 8)],
    *[(players, size, 0.5) for players in (2, 3, 4, 5) for size in (8, 10)],
    *[(players, 51 // players, 0.5) for players in (2, 3, 4, 6, 8, 10, 12)],
    *[(players, size, 0.5) for players in (8, 11) for size in (1, 2, 3)],
]
STEPS = 15_000  # of 100 hands each
RATE = 0.01
DOUBT = 0.015  # a move that makes the bid this much less often is to be e times less likely
SLIPS = 0.04  # how often a practice card is any at all; twice that for a bid
FAINT = 0.002  # odds at which a move is not worth playing out
TRICK_BONUS = 0.04  # so that a player past its bid takes what it can, as people do
BID_BONUS = 0.08  # for each trick of a bid that is made


@trainer
def _push(weights: Array, slopes: Array, seen: Features, push: float) -> None:
    sums = np.zeros(UNITS, np.int16)
    for place, value in enumerate(seen):
        for unit in range(UNITS):
            sums[unit] += weights[place, value, unit]
    pushes = np.empty(UNITS, np.float32)
    for unit in range(UNITS):
        pushes[unit] = push * SIGNS[unit] * (sums[unit] > 0)
    for place, value in enumerate(seen):
        for unit in range(UNITS):
            slopes[place, value, unit] += pushes[unit]


@trainer
def _deal(table: Record, players: int, size: int, worth: Array, dice: Array) -> None:
    bidding.deal_afresh(table, players, size, worth, np.arange(52), dice)
    table.leadable |= TRUMPS if roll(dice, 3) == 0 else 0
    table.forced = TRUMPS if players >= 5 and not table.layout and roll(dice, 4) == 0 else 0
    table.to_bid, table.hook, table.void[:], stock = players, roll(dice, 2), 0, ALL
    for seat in range(players):
        tricks.set_need(table, seat, 0)
        stock ^= table.hand[seat]
    table.wanted = table.gone = 0
    while stock & TRUMPS and not table.layout and not table.gone:
        table.gone = stock & 1 << tricks.FIRST_TRUMP + roll(dice, 13)


@trainer
def _chances(merits: Array, moves: list[int], best: int) -> Array:
    odds = np.array([judgement.odds(merits, move, best, 1.0) for move in moves])
    return np.asarray(odds / odds.sum())


@trainer
def _study(
    tables: Array, moves: list[int], chances: Array, worth: Array, weights: Array, slopes: Array
) -> None:
    """Play out each of the moves from the last of the tables, and add the lesson to `slopes`."""
    table, results = tables[-1], np.zeros(len(moves))
    for lane, move in enumerate(moves):
        judgement.copy(table, tables[lane])
        judgement.make(tables[lane], move, worth)
    judgement.play_out(tables, len(moves), worth, weights, np.zeros(52, np.int64))
    usual, doubt = 0.0, DOUBT * (2 if table.to_bid else 1)
    for lane, move in enumerate(moves):
        need, bid = tables[lane].need[table.turn], move if table.to_bid else 0
        results[lane] = (need == 0) * (1 + BID_BONUS * bid) + TRICK_BONUS * (bid - need)
        results[lane] -= doubt * math.log(chances[lane] + 1e-30)
        usual += chances[lane] * results[lane]
    for lane, move in enumerate(moves):
        push = chances[lane] * (results[lane] - usual)
        if abs(push) < 1e-4:
            continue
        if table.to_bid:
            of_bid = features.before_bid(table) + features.of_bid(table, move)
            _push(weights[BIDS], slopes[BIDS], of_bid, push)
        else:
            of_card = features.before_card(table) + features.of_card(table, move, worth)
            _push(weights[CARDS], slopes[CARDS], of_card, push)


@trainer
def practise(
    tables: Array, players: int, size: int, worth: Array, weights: Array, dice: Array, slopes: Array
) -> int:
    """Plays a hand, adds its lessons to `slopes`, and returns how many bids were made."""
    table, merits = tables[-1], np.zeros(52, np.int64)
    _deal(table, players, size, worth, dice)
    while table.left:
        choices = judgement.moves(table)
        moves = [move for move in range(52) if choices >> move & 1]
        move = moves[roll(dice, len(moves))]
        if len(moves) > 1:
            best = judgement.rate(table, choices, worth, weights, merits)
            if chance(dice) > SLIPS * (2 if table.to_bid else 1):
                moves = [move for move in moves if judgement.odds(merits, move, best, 1.0) > FAINT]
                drawn = np.searchsorted(_chances(merits, moves, best).cumsum(), chance(dice))
                move = moves[min(int(drawn), len(moves) - 1)]
            # In a long hand each lesson costs more, so fewer are taken.
            if len(moves) > 1 and roll(dice, size * size) < 64:
                _study(tables, moves, _chances(merits, moves, best), worth, weights, slopes)
        judgement.make(table, move, worth)
    return int((table.need[:players] == 0).sum())


@kernel
def _climb(
    rate: float, exact: Array, slopes: Array, drift: Array, spread: Array, weights: Array
) -> None:
    """One step of Adam's method. The tiny terms keep clear of subnormal floats, which are slow."""
    for place in range(len(exact)):
        slope, slopes[place] = slopes[place], 0
        drift[place] += np.float32(0.1) * (slope - drift[place]) + np.float32(1e-20)
        spread[place] += np.float32(0.002) * (slope * slope - spread[place]) + np.float32(1e-6)
        moved = exact[place] * np.float32(1 - rate * 0.002)
        moved += np.float32(rate) * drift[place] / np.sqrt(spread[place])
        exact[place] = moved
        weights[place] = np.int16(np.rint(moved * np.float32(ONE)))


def learn(layout: int = 0, steps: int = STEPS) -> Array:
    usual, rng, dice = habits.load(layout), Random(1), machine.dice(1)
    kinds = [
        (n, size, bidding.card_worth(n, size, False, False, usual, layout)) for n, size, _ in TABLES
    ]
    shares = [share for *_, share in TABLES]
    exact = np.zeros(SHAPE, np.float32)
    # Noise in a few features sets the units apart. The rest start at 0, which keeps the file small.
    exact[:, 10:13] = np.random.default_rng(1).normal(0, 0.1, exact[:, 10:13].shape)
    slopes, drift, spread = np.zeros_like(exact), np.zeros_like(exact), np.full_like(exact, 0.01)
    weights, tables = machine.aligned(np.zeros(SHAPE, np.int16)), np.zeros(27, tricks.TABLE)
    tables["layout"], made, bids = layout, 0, 0
    for step in (progress := trange(steps)):
        _climb(RATE * (1 - step / steps), *map(np.ravel, (exact, slopes, drift, spread, weights)))
        for players, size, worth in rng.choices(kinds, shares, k=100):
            made += practise(tables, players, size, worth, weights, dice, slopes)
            bids += players
        if (step + 1) % (steps // 10) == 0:
            progress.write(f"{made / bids:.1%} of bids made")
            made = bids = 0
    return weights


if __name__ == "__main__":
    np.savez_compressed(
        judgement.FILE, trump=learn(), no_trump=learn(tricks.WITHOUT_TRUMP, STEPS // 4)
    )
