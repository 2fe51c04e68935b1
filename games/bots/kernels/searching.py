"""Search a game of Shithead over guesses at the hidden cards.

Every round guesses afresh and plays to the end. The searcher's first few moves are chosen by how
they have fared in earlier rounds (UCB1); the rest, and everyone else's, follow the rule of thumb.
Results are kept by what the searcher could see at the time, so no plan relies on a hidden card.
"""

import math

import numpy as np

from games.bots.kernels import shedding
from games.bots.kernels.machine import Array, Record, at, count, inner, kernel, lowest, roll
from games.bots.kernels.shedding import RANKS
from games.rules.shithead import MOST_PLAYERS

NODES = 1 << 12
PICK_UP = 2 * RANKS  # by choice: all the cards of a rank that nobody has
MOVES = PICK_UP + 1  # before it, of each rank, all or one
MOST_DEPTH = 12
EXPLORE = 0.5
LONGEST = 400  # moves, after which a playout is judged as it stands

HIDDEN = np.dtype(
    [
        ("unseen", "i8"),
        ("rank", "i8", 104),  # of each unseen card
        ("in_hand", "i8", MOST_PLAYERS),  # how many of them each seat holds
        ("could_hold", "i8", MOST_PLAYERS),
        ("face_down", "i8", MOST_PLAYERS),
        ("depth", "i8"),  # how many of its own moves the searcher plans
        ("trail", "i8", (MOST_DEPTH, 2)),  # the nodes and moves of the line being searched
    ],
    align=True,
)
NODE = np.dtype([("key", "i8"), ("tries", "f4", MOVES), ("worth", "f4", MOVES)], align=True)


@inner
def guess(hidden: Record, table: Record, dice: Array) -> None:
    """Deal the unseen cards. The deck is then the start of `hidden.rank`."""
    cards, left = hidden.rank, hidden.unseen
    for choosy in (True, False):  # first the hands that a pick-up has told us about
        for seat in range(table.players):
            if (hidden.could_hold[seat] != -1) != choosy:
                continue
            for _ in range(hidden.in_hand[seat]):
                place = roll(dice, left)
                for _ in range(60):
                    if hidden.could_hold[seat] >> 4 * cards[place] & 1:
                        break
                    place = roll(dice, left)
                left -= 1
                cards[place], cards[left] = cards[left], cards[place]
                table.hand[seat] += 1 << 4 * cards[left]
    for place in range(left - 1, 0, -1):
        other = roll(dice, place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    for seat in range(table.players):
        for _ in range(hidden.face_down[seat]):
            left -= 1
            table.face_down[seat] = table.face_down[seat] << 4 | cards[left] + 1


@inner
def _sight(table: Record, path: int) -> int:
    """A number for what the searcher can see, and for the way here."""
    seat = at(table.turn)
    key = np.uint64(path)
    for part in (table.hand[seat], table.face_up[seat], table.pile, table.playable):
        key = (key ^ np.uint64(part)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return int(np.int64(key >> np.uint64(1)) | 1)


@inner
def number_of(cards: int, move: int) -> int:
    """An odd move keeps cards back: it plays one where the even move plays them all."""
    return 1 if move & 1 else shedding.copies(cards, move >> 1)


@inner
def _most_promising(node: Record, table: Record, usual: int) -> int:
    cards = shedding.to_play_from(table)
    visits = 1.0
    for move in range(MOVES):
        visits += node.tries[move]
    urge, best, best_promise = EXPLORE * math.sqrt(math.log(visits)), usual, -1.0
    for move in range(MOVES):
        by_choice = move == PICK_UP and table.picks_up_freely != 0 and table.pile != 0
        if by_choice or shedding.copies(cards & table.playable, move >> 1) > move & 1:
            tries = node.tries[move] + 1
            promise = (node.worth[move] + 0.5) / tries + urge / math.sqrt(tries)
            promise += EXPLORE / math.sqrt(tries) * (move == usual)
            if promise > best_promise:
                best, best_promise = move, promise
    return best


@inner
def _result(table: Record, seat: int) -> float:
    """1 for going out next, down to 0 for the Shithead. Those still in share their places."""
    others_out = count(table.out & ~(1 << seat))
    beaten = table.players - 1 - others_out
    return float((beaten if table.out >> seat & 1 else beaten / 2) / (table.players - 1))


@kernel
def search(tables: Array, hiddens: Array, effort: int, dice: Array, nodes: Array) -> None:
    """Think for `effort` moves from `tables[0]`. `nodes[0]` then holds the first move's results."""
    hidden, seat = hiddens[0], tables[0].turn
    trail = hiddens[0].trail
    while effort > 0:
        tables[1] = tables[0]
        table = tables[1]
        guess(hidden, table, dice)
        depth = key = 0
        searching = True
        for _ in range(LONGEST):
            if shedding.finished(table) or table.out >> seat & 1:
                break
            rank, number = shedding.usual_move(table, dice)
            if searching and number and table.turn == seat:
                cards, key = shedding.to_play_from(table), _sight(table, key)
                slot = 1 + (key >> 1) % (NODES - 1) if depth else 0
                node = nodes[slot]
                searching = node.key == key and depth + 1 < hidden.depth
                if node.key == key or not depth:
                    usual = 2 * rank + (number < shedding.copies(cards, rank))
                    move = _most_promising(node, table, usual)
                    rank, number = move >> 1, number_of(cards, move)
                    trail[depth, 0], trail[depth, 1] = slot, move
                    depth += 1
                    effort -= 5
                if node.key == 0:
                    node.key = key
            shedding.move(table, rank, number, hidden.rank)
            effort -= 1
        result = _result(table, seat)
        for step in range(depth):
            node = nodes[trail[step, 0]]
            node.tries[trail[step, 1]] += 1
            node.worth[trail[step, 1]] += result
        effort -= hidden.unseen // 4


@kernel
def prospects(tables: Array, hiddens: Array, seat: int, games: int, dice: Array) -> float:
    """How a seat fares from the start of play, with everyone following the rule of thumb."""
    hidden, total = hiddens[0], 0.0
    for _ in range(games):
        tables[1] = tables[0]
        table = tables[1]
        guess(hidden, table, dice)
        table.turn = roll(dice, table.players)
        for other in range(table.players):
            if lowest(table.hand[other]) >> 2 < lowest(table.hand[table.turn]) >> 2:
                table.turn = other
        for _ in range(LONGEST):
            if shedding.finished(table) or table.out >> seat & 1:
                break
            rank, number = shedding.usual_move(table, dice)
            shedding.move(table, rank, number, hidden.rank)
        total += _result(table, seat)
    return total / games
