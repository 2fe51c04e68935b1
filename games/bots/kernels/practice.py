"""Learn the habits of Oh Shit! by self-play: `python -m games.bots.kernels.practice`.

At each choice in a practice hand, all four habits are played out. Each case then keeps the habit
that made its bid most often, and the next round practises against that.
"""

import numpy as np
from tqdm import tqdm

from games.bots.kernels import bidding, machine, tricks
from games.bots.kernels.habits import (
    CASES,
    FILE,
    HIGH,
    SHAPE,
    WIN,
    choices,
    pick,
    play_out,
    usual_card,
)
from games.bots.kernels.machine import Array, roll, trainer
from games.bots.kernels.tricks import TRUMPS

# Players, cards, and that table's share of the practice.
TABLES = [
    *[(4, size, 3) for size in (4, 5, 6, 7)],
    *[(players, size, 1) for players in (3, 5, 6) for size in (3, 5, 7)],
    (2, 7, 1),
    (4, 10, 1),
    (8, 6, 1),
]
ROUNDS = (5_000, 5_000, 10_000, 10_000, 20_000, 20_000, 30_000, 40_000)  # deals for each share
TRICK_BONUS = 0.03  # so that a player past its bid takes what it can, as people do


@trainer
def practise(
    tables: Array,
    players: int,
    size: int,
    worth: Array,
    habits: Array,
    deals: int,
    dice: Array,
    merit: Array,
) -> int:
    """Adds each habit's results to `merit`, and returns how many bids were made."""
    table, deck, made = tables[4], np.arange(52), 0
    for _ in range(deals):
        bidding.deal_afresh(table, players, size, worth, deck, dice)
        table.leadable |= TRUMPS if roll(dice, 4) == 0 else 0
        table.forced = TRUMPS if players >= 5 and not table.layout and roll(dice, 4) == 0 else 0
        while table.left:
            card = usual_card(table, habits)
            if table.left > 1 and machine.count(tricks.legal(table)) > 1:
                case, winning, rest = choices(table)
                for habit in range(4):
                    tricks.copy(table, tables[habit])
                    tricks.play(tables[habit], pick(habit, winning, rest), worth)
                play_out(tables, 4, worth, habits)
                for habit in range(4):
                    need = tables[habit].need[table.turn]
                    merit[case, habit] += (need == 0) - TRICK_BONUS * need
                if roll(dice, 20) == 0:
                    card = pick(roll(dice, 4), winning, rest)
            tricks.play(table, card, worth)
        for seat in range(players):
            made += table.need[seat] == 0
    return made


def first_habits() -> Array:
    """Win high while tricks are wanted; then lead low and duck high."""
    leading, _, need, *_ = np.unravel_index(np.arange(CASES), SHAPE)
    satisfied = need == 1
    return np.where(satisfied, np.where(leading, 0, HIGH), WIN | HIGH).astype(np.uint8)


def learn(layout: int = 0) -> Array:
    habits, merit = first_habits(), np.zeros((CASES, 4))
    tables, dice = np.zeros(5, tricks.TABLE), machine.dice(1)
    tables["layout"] = layout
    for deals in (progress := tqdm(ROUNDS)):
        merit *= 0.6
        made = bids = 0
        for players, size, share in TABLES:
            worth = bidding.card_worth(players, size, False, False, habits, layout)
            made += practise(tables, players, size, worth, habits, deals * share, dice, merit)
            bids += deals * share * players
        progress.write(f"{made / bids:.1%} of bids made")
        # A case that is seldom met keeps its habit until the evidence is clear.
        habits = (merit + 1.5 * np.eye(4)[habits]).argmax(axis=1).astype(np.uint8)
    return habits


if __name__ == "__main__":
    np.savez_compressed(FILE, habits=learn(), no_trump=learn(tricks.WITHOUT_TRUMP))
