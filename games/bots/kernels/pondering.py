"""Try each bid or card of Oh Shit! as `weighing` does, but with every seat using its judgement."""

import math

from games.bots.kernels import guessing, judgement, tricks, weighing
from games.bots.kernels.machine import Array, Record, at, count, inner, kernel, lowest

# Others don't think as we do. Surer values guess the cards of `basic` and of careless play worse.
SURENESS = 0.25  # with which they follow our judgement
WHIM = 0.4  # how often they play any card at all
FULLY_HEEDED = (
    10  # cards; more of them each count for less, or a few deals would take all the weight
)

WEIGHT, OUTCOME, MADE = range(3)


@inner
def _likelihood(table: Record, card: int, worth: Array, weights: Array, merits: Array) -> float:
    """That the seat whose turn it is would play this card."""
    choices = tricks.legal(table) | 1 << card  # with real cards, a revoke can go unnoticed
    number, total = count(choices), 0.0
    if number == 1:
        return 1.0
    best = judgement.rate(table, choices, worth, weights, merits)
    while choices:
        total += judgement.odds(merits, lowest(choices), best, SURENESS)
        choices &= choices - 1
    return WHIM / number + (1 - WHIM) * judgement.odds(merits, card, best, SURENESS) / total


@inner
def replay(seen: Record, table: Record, worth: Array, weights: Array, merits: Array) -> float:
    """Play the guessed deal up to now, and return how well it explains the others' cards."""
    for seat in range(table.players):
        table.hand[seat], table.strength[seat] = seen.hand[seat], seen.strength[seat]
    weight, heeded = 1.0, 0
    for played in range(seen.plays):
        if table.turn != seen.seat:
            weight *= _likelihood(table, seen.history[played], worth, weights, merits)
            heeded += 1
        judgement.make(table, seen.history[played], worth)
    table.turn = seen.seat
    return math.pow(weight, math.sqrt(FULLY_HEEDED / max(heeded, FULLY_HEEDED)))


@kernel
def ponder(
    opening: Array,
    seens: Array,
    aims: Array,
    points: Array,
    moves: Array,
    worth: Array,
    weights: Array,
    dice: Array,
    tables: Array,
    merits: Array,
    results: Array,
) -> None:
    """Fills in `results[deal, lane]` with the deal's WEIGHT, the OUTCOME, and if the bid was MADE.

    `opening` is the table before any card, and `tables` has room for two a move, and one more.
    """
    seen, lanes, players = seens[0], len(moves), opening[0].players
    now, bidding = tables[2 * lanes], opening[0].to_bid > 0
    for deal in range(len(results)):
        guessing.guess(seen, players, deal, worth, dice)
        judgement.copy(opening[0], now)
        weight = replay(seen, now, worth, weights, merits)
        for lane in range(lanes):
            judgement.copy(now, tables[lane])
            judgement.make(tables[lane], moves[lane], worth)
        if bidding:
            judgement.advance(tables, lanes, now.to_bid - 1, worth, weights, merits)
            for lane in range(lanes):
                tricks.copy(tables[lane], tables[lanes + lane])
        judgement.play_out(tables, lanes, worth, weights, merits)
        for lane in range(lanes):
            bids, end = tables[lanes + lane] if bidding else opening[0], tables[lane]
            results[deal, lane, WEIGHT] = weight
            results[deal, lane, OUTCOME] = weighing.outcome(aims[0], points, seen.seat, bids, end)
            results[deal, lane, MADE] = end.need[at(seen.seat)] == 0
