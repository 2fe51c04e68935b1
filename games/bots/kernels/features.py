"""What a seat knows of a bid or a card of Oh Shit!, as numbers from 0 to 255 for `judgement`.

None depends on another's hand. After any change here, `coaching` must learn the weights again.
"""

import numpy as np

from games.bots.kernels import tricks
from games.bots.kernels.machine import Array, Record, at, count, either, highest, inner
from games.bots.kernels.tricks import ALL, ONE_TRUMP, SUIT_OF, TRICK

Features = tuple[int, ...]

MOST = 19  # features of one move
FEW = np.repeat(np.arange(6), (1, 1, 1, 2, 3, 57))  # 0, 1, 2, 3-4, 5-7 or more
# By layout plus card: its suit's number, the trumps being last.
SUIT_NUMBER = np.array([0, 1, 2] * 13 + [3] * 13 + [0, 1, 2, 3] * 13)


@inner
def _within(value: int, low: int, high: int) -> int:
    """Counted from `low`."""
    return min(max(value, low), high) - low


@inner
def _unseen(table: Record) -> int:
    return int(ALL & ~(table.gone | table.hand[at(table.turn)]))


@inner
def _wants(table: Record, seat: int) -> int:
    """Past its bid, on it, or short by one or by more."""
    seat = either(seat >= table.players, seat - table.players, seat)
    return _within(table.need[at(seat)], -1, 2)


@inner
def _above(cards: int, others: int) -> int:
    """Roughly how many of `others` are higher than all of `cards`."""
    return int(FEW[at(count(others >> highest(cards | 1)))])


@inner
def _holding(table: Record, suit: int) -> int:
    """Its length, and how safely its top card wins and its bottom card loses."""
    cards, others = table.hand[at(table.turn)] & suit, _unseen(table) & suit
    below = FEW[at(count(others & (cards & -cards) - 1))]
    return either(cards != 0, (min(count(cards), 5) * 6 + _above(cards, others)) * 6 + below, 0)


@inner
def _hand(table: Record) -> Features:
    last = SUIT_OF[at(table.layout + 51)]
    trumps, others = table.hand[at(table.turn)] & last, _unseen(table) & last
    second = trumps & ~(1 << highest(trumps | 1))
    third = second & ~(1 << highest(second | 1))
    return (
        _holding(table, SUIT_OF[at(table.layout)]),
        _holding(table, SUIT_OF[at(table.layout + 1)]),
        _holding(table, SUIT_OF[at(table.layout + 2)]),
        _holding(table, last),
        (min(count(trumps), 6) * 6 + _above(second, others)) * 6 + _above(third, others),
    )


@inner
def before_bid(table: Record) -> Features:
    players, size, after = table.players, table.left, table.to_bid - 1
    made, place = players - table.to_bid, min(after, 3)
    excess = _within(int(3 * (table.wanted - made * size / players) + 12.5), 0, 24)
    rules = (table.hook * 2 + (table.forced != 0)) * 2 + (table.leadable == ALL)
    scene = (
        min(players, 12) * 16 + min(size, 15),
        (rules * 4 + place) * 4 + min(made, 3),
        (excess * 4 + place) * 2 + table.hook,
        min(count(table.hungry_at_lead), 7) * 8 + min(made, 7),
    )
    return _hand(table) + scene


@inner
def of_bid(table: Record, bid: int) -> Features:
    players, size, after = table.players, table.left, table.to_bid - 1
    spare = (table.strength[at(table.turn)] & ONE_TRUMP - 1) - bid * TRICK
    over = _within(int(2 * (table.wanted + bid + after * size / players - size) + 8.5), 0, 15)
    return (
        min(bid, 15) * 16 + min(size, 15),
        _within(spare // (TRICK // 8), -24, 23) * 4 + min(bid, 3),
        (over * 4 + min(after, 3)) * 4 + min(bid, 3),
        over * 16 + _within(spare // (TRICK // 3), -8, 7),
    )


@inner
def before_card(table: Record) -> Features:
    seat, players, unseen = table.turn, table.players, _unseen(table)
    need, behind = _within(table.need[at(seat)], -1, 3), min(table.behind, 3)
    leading = tricks.on_lead(table)
    rivals = _wants(table, seat + 1) * 4 + _wants(table, seat + min(2, players - 1))
    winner = _wants(table, table.winner) * 6 + FEW[at(count(unseen & table.beating))]
    trumps = count(unseen & SUIT_OF[at(table.layout + 51)]) * 4 + min(count(table.void[3]), 3)
    scene = (
        (min(table.left, 15) * 5 + need) * 2 + leading,
        min(players, 12) * 16 + min(int(12 * (players - 1) * table.left / count(unseen)), 15),
        (_within(table.wanted - table.left, -4, 4) * 5 + need) * 4 + behind,
        (rivals * 4 + _wants(table, seat + players - 1)) * 4 + behind,
        either(leading, 24, winner) * 4 + behind,
        (trumps * 2 + (table.forced != 0)) * 2 + (table.leadable == ALL),
    )
    return _hand(table) + scene


@inner
def of_card(table: Record, card: int, worth: Array) -> Features:
    seat, suit = at(table.turn), SUIT_OF[at(table.layout + card)]
    own, others = table.hand[seat] & suit, _unseen(table) & suit
    trump, leading = suit == tricks.TRUMPS, tricks.on_lead(table)
    higher, lower = count(others >> card), count(others & (1 << card) - 1)
    need, behind = _within(table.need[seat], -1, 3), min(table.behind, 3)
    wants = min(need, 3)
    wins = leading | (table.beating >> card & 1 != 0)
    way = either(leading, 0, either(suit == table.led, 1, 2))
    led = either(leading, card, highest(table.led | 1))
    # Those yet to play who may trump this trick, and whether they would care to.
    waiting = ((1 << table.behind) - 1) << table.turn + 1
    waiting = (waiting | waiting >> table.players) & ~table.void[3]
    void = table.void[at(SUIT_NUMBER[at(table.layout + led)])] & waiting
    threat = (void & table.hungry != 0) * 2 + (void & ~table.hungry != 0)
    spare = (table.strength[seat] - worth[at(card)] & ONE_TRUMP - 1) - table.need[seat] * TRICK
    among_own = min(count(own >> card) - 1, 2) * 2 + (own & (1 << card) - 1 == 0)
    return (
        (min(higher, 10) * 11 + min(lower, 10)) * 2 + trump,
        (((way * 4 + behind) * 5 + need) * 2 + wins) * 2 + trump,
        ((among_own * 4 + min(count(own) - 1, 3)) * 5 + need) * 2 + trump,
        ((_within(spare // (TRICK // 4), -9, 6) * 4 + wants) * 2 + wins) * 2 + (behind == 0),
        ((threat * 6 + FEW[at(higher)]) * 4 + wants) * 2 + wins,
        _holding(table, suit),
        (((FEW[at(higher)] * 4 + behind) * 2 + trump) * 2 + wins) * 2 + (need > 1),
        (min((worth[at(card)] & ONE_TRUMP - 1) >> 4, 15) * 5 + need) * 3 + wins + leading,
    )
