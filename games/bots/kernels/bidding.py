"""What cards are worth, and how a typical player turns that worth into a bid."""

import numpy as np

from games.bots.kernels import tricks
from games.bots.kernels.habits import usual_card
from games.bots.kernels.machine import Array, Record, at, either, inner, kernel, roll
from games.bots.kernels.tricks import ALL, FIRST_TRUMP, ONE_TRUMP, SIDE, TRICK, TRUMPS

SWAY = 0.6  # how much of the earlier bids' excess the later bidders give way, among them


@inner
def expected_bid(strength: int, excess: float, players: int) -> float:
    """`excess` is how far the earlier bids together lie above their fair share."""
    return (strength & ONE_TRUMP - 1) / TRICK - excess * (SWAY / players)


@inner
def finish_bidding(table: Record, made: int, hook: bool) -> None:
    """Bid for everyone after the first `made` bidders. It is the first bidder's turn to lead."""
    players, size = table.players, table.left
    total, due = 0, 0.0
    share = size / players
    for order in range(players):
        seat = table.turn + order
        seat = either(seat >= players, seat - players, seat)
        if order >= made:
            wish = expected_bid(table.strength[at(seat)], total - due, players)
            bid = int(min(max(wish + 0.5, 0.0), size))
            if hook and order == players - 1:
                rather = either((bid == 0) | (wish > bid) & (bid < size), bid + 1, bid - 1)
                bid = either(total + bid == size, rather, bid)
            tricks.set_need(table, seat, bid)
        total, due = total + table.need[at(seat)], due + share


@inner
def deal_afresh(
    table: Record, players: int, size: int, worth: Array, deck: Array, dice: Array
) -> None:
    """Deal and bid a hand with no options, in the table's layout. `deck` holds 0 to 51."""
    table.players, table.left, table.turn, table.behind = players, size, 0, players - 1
    table.leadable, table.forced, table.hungry_at_lead = ALL if table.layout else SIDE, 0, 0
    turned, dealt = -1 if table.layout or players * size == 52 else FIRST_TRUMP + roll(dice, 13), 0
    for seat in range(players):
        table.hand[seat] = table.strength[seat] = 0
        for _ in range(size):
            card = turned
            while card == turned:
                place = dealt + roll(dice, 52 - dealt)
                card, deck[place] = deck[place], deck[dealt]
                deck[dealt] = card
                dealt += 1
            table.hand[seat] |= 1 << card
            table.strength[seat] += worth[card]
    finish_bidding(table, 0, False)


@kernel
def count_wins(
    tables: Array,
    players: int,
    size: int,
    must_trump: bool,
    lead_trump: bool,
    worth: Array,
    habits: Array,
    deals: int,
    dice: Array,
    deck: Array,
    tally: Array,
) -> None:
    """Play hands by habit. `tally[card]` gains the times it was played, and the times it won."""
    table = tables[0]
    for _ in range(deals):
        deal_afresh(table, players, size, worth, deck, dice)
        table.forced = TRUMPS if must_trump and not table.layout else 0
        table.leadable |= TRUMPS if lead_trump else 0
        best = 0
        while table.left:
            seat, card = table.turn, usual_card(table, habits)
            tricks.play(table, card, worth)
            tally[card, 0] += 1
            best = card if table.winner == seat else best
            tally[best, 1] += tricks.on_lead(table)


def card_worth(
    players: int, size: int, must_trump: bool, lead_trump: bool, habits: Array, layout: int = 0
) -> Array:
    """How often each card takes a trick at such a table. Bids and worth settle in a few rounds."""
    trumps = ONE_TRUMP * (np.arange(52) >= FIRST_TRUMP)
    worth: Array = trumps + np.linspace(0, 2 * TRICK / players, 52).astype(np.int64)
    tables, dice = np.zeros(1, tricks.TABLE), np.ones(1, np.uint64)
    tables["layout"], plain_suits = layout, 4 if layout else 3
    for cards in (10_000, 10_000, 20_000, 100_000):
        tally = np.zeros((52, 2))
        deals = cards // (players * size)
        count_wins(
            tables,
            players,
            size,
            must_trump,
            lead_trump,
            worth,
            habits,
            deals,
            dice,
            np.arange(52),
            tally,
        )
        by_rank = tally[: 13 * plain_suits].reshape(13, plain_suits, 2).sum(axis=1)
        tally[: 13 * plain_suits] = by_rank.repeat(plain_suits, axis=0)
        worth = trumps + np.rint(TRICK * tally[:, 1] / tally[:, 0]).astype(np.int64)
    return worth
