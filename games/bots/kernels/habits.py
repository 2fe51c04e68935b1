"""The habits by which a hand of Oh Shit! is played out.

A habit picks one of four cards: the highest or the lowest, of those that would win or of the rest.
It is looked up by a case, which is the player's outlook and the scene on the table, and never
depends on another's hand. `practice` learns the habit for each case. Hands with no trump have
habits of their own, to which "trumps" are the 13 highest cards.
"""

from pathlib import Path

import numpy as np

from games.bots.kernels import tricks
from games.bots.kernels.machine import (
    Array,
    Record,
    at,
    count,
    either,
    headroom,
    highest,
    inner,
    kernel,
    lowest,
)
from games.bots.kernels.tricks import ONE_TRUMP, SIDE, TRICK, TRUMPS

FILE = Path(__file__).with_name("habits.npz")
HIGH, WIN = 1, 2  # a habit's bits. On lead, to "win" is to lead a trump.

# Leading or not; tricks left (2 to 5+); tricks short of the bid (past it, then 0 to 2+); strength
# to spare, in quarters of a trick; trumps held (0 to 2+); and the scene.
SHAPE = (2, 4, 4, 8, 3, 256)
CASES = int(np.prod(SHAPE))
SCENES = SHAPE[-1]
OUTLOOKS = int(np.prod(SHAPE[2:-1]))
MOST_NEED = 26
QUARTER_BITS = 6


def _outlooks() -> Array:
    need, trumps, quarters = np.ogrid[-MOST_NEED : MOST_NEED + 1, :16, : ONE_TRUMP >> QUARTER_BITS]
    spare = np.clip(quarters - need * (TRICK >> QUARTER_BITS) + 4, 0, 7)
    outlooks = (np.clip(need + 1, 0, 3) * 8 + spare) * 3 + np.minimum(trumps, 2)
    return np.asarray(outlooks, np.uint8).reshape(len(need), -1)


OUTLOOK = _outlooks()  # by need and strength
# By a card's bit plus one: none; 2-8, 9-J, Q-K or ace of a side suit; 2-7, 8-J or Q-A of trump.
GRADE = np.repeat(np.arange(8), (1, 21, 9, 6, 3, 6, 4, 3))
LOW_GRADE = np.minimum(GRADE[1:] - 1, 2)
TOP_GRADE = GRADE[np.minimum(np.arange(64, -1, -1), 52)]  # of the best card, by headroom
TRUMP_GRADE = np.maximum(TOP_GRADE - 4, 0)
UP_TO_TWO = np.minimum(np.arange(64), 2)


def load(layout: int = 0) -> Array:
    with np.load(FILE) as saved:
        return np.asarray(saved["no_trump" if layout else "habits"])


@inner
def _grade(cards: int) -> int:
    return int(TOP_GRADE[at(headroom(cards))])


@inner
def _case(table: Record, leading: bool, left: int, scene: int) -> int:
    seat = at(table.turn)
    outlook = OUTLOOK[at(table.need[seat] + MOST_NEED), at(table.strength[seat] >> QUARTER_BITS)]
    return int(((leading * 4 + min(left - 2, 3)) * OUTLOOKS + outlook) * SCENES + scene)


@inner
def _rivals(table: Record) -> int:
    return int(UP_TO_TWO[at(count(table.hungry & ~(1 << table.turn)))])


@inner
def _leads(table: Record, left: int) -> tuple[int, int, int]:
    cards = tricks.may_lead(table)
    trumps, rest = cards & TRUMPS, cards & SIDE
    low, top_trump = LOW_GRADE[at(lowest(cards))], TRUMP_GRADE[at(headroom(trumps))]
    scene = ((_rivals(table) * 3 + low) * 5 + _grade(rest)) * 4 + top_trump
    return _case(table, True, left, scene), trumps, rest


@inner
def _follows(table: Record, left: int, behind: int) -> tuple[int, int, int]:
    cards = tricks.may_follow(table)
    winning = cards & table.beating
    rest = cards ^ winning
    company = 0 if behind == 0 else (1 if behind == 1 else 3) + _rivals(table)
    scene = ((company * 2 + (cards & table.led == 0)) * 2 + (rest == 0)) * 8 + _grade(winning)
    return _case(table, False, left, scene), winning, rest


@inner
def choices(table: Record) -> tuple[int, int, int]:
    """The case, the cards that "win", and the rest. Not for the last trick."""
    if tricks.on_lead(table):
        return _leads(table, table.left)
    return _follows(table, table.left, table.behind)


@inner
def pick(habit: int, winning: int, rest: int) -> int:
    cards = either(habit & WIN != 0, winning, rest)
    cards = either(cards != 0, cards, winning | rest)
    return either(habit & HIGH != 0, highest(cards), lowest(cards))


@inner
def usual_card(table: Record, habits: Array) -> int:
    if table.left == 1:
        return lowest(table.hand[at(table.turn)])
    case, winning, rest = choices(table)
    return pick(habits[at(case)], winning, rest)


@kernel
def play_out(tables: Array, lanes: int, worth: Array, habits: Array) -> None:
    """Finish the first `lanes` tables, which all have the same number of cards to go.

    They advance side by side, so that the processor has work while one waits for a look-up.
    """
    for left in range(tables[0].left, 1, -1):
        if tricks.on_lead(tables[0]):
            for lane in range(lanes):
                case, winning, rest = _leads(tables[lane], left)
                tricks.lead(tables[lane], pick(habits[at(case)], winning, rest), worth)
        for behind in range(tables[0].behind, 0, -1):
            for lane in range(lanes):
                case, winning, rest = _follows(tables[lane], left, max(behind, 1))
                tricks.follow(tables[lane], pick(habits[at(case)], winning, rest), worth)
        for lane in range(lanes):
            case, winning, rest = _follows(tables[lane], left, 0)
            tricks.end_trick(tables[lane], pick(habits[at(case)], winning, rest), worth)
    for lane in range(lanes if tables[0].left else 0):
        tricks.play_last_trick(tables[lane])
