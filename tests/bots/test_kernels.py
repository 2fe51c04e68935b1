"""The compiled rules are held to the reference engines, move for move."""

from collections import Counter
from itertools import combinations
from random import Random

import numba
import numpy as np
import pytest

from games import bots
from games.bots.kernels import guessing, habits, machine, searching, shedding, tricks
from games.bots.strong import oh_shit as strong_oh_shit
from games.bots.strong import shithead as strong_shithead
from games.bots.strong.oh_shit import HABITS_BY_LAYOUT
from games.rules import oh_shit, shithead
from games.rules.endings import most_dealt
from tests.rules.mixes import PILE_RULES, TRICK_RULES, label
from tests.tables import game_of, hand_of, named, played

pytestmark = pytest.mark.usefixtures("warm")


@numba.njit
def step(tables, card, worth, known_habits):
    """Play `card`, or the usual one for -1. Returns the turn, what was legal, and the card."""
    table = tables[0]
    turn, legal = table.turn, tricks.legal(table)
    card = habits.usual_card(table, known_habits) if card < 0 else card
    tricks.play(table, card, worth)
    return turn, legal, card


@numba.njit
def guess_hands(seens, players, worth, dice, times):
    hands = np.zeros((times, players), np.int64)
    for time in range(times):
        if time % 64 == 0:
            guessing.redeal(seens[0], players, worth, dice)
        guessing.stir(seens[0], players, 40, worth, dice)
        for seat in range(players):
            hands[time, seat] = seens[0].hand[seat] & ~seens[0].shown[seat]
    return hands


@numba.njit
def shed(tables, rank, number, deck):
    shedding.move(tables[0], rank, number, deck)
    return shedding.finished(tables[0])


@numba.njit
def guess_table(hiddens, tables, dice):
    searching.guess(hiddens[0], tables[0], dice)


def mask(cards, trump):
    return sum(1 << strong_oh_shit.bits(trump)[card] for card in cards)


def guesses(hand, seat, times, trust=None):
    view = oh_shit.view(hand, seat)
    seens, worth = strong_oh_shit.what_was_seen(view), strong_oh_shit.worth_of_cards(view)
    if trust is not None:
        seens["trust"] = trust
    return guess_hands(seens, hand.players, worth, machine.dice(1), times)


@pytest.mark.parametrize(("options", "trump"), TRICK_RULES, ids=label)
def test_playouts_of_oh_shit_follow_the_rules(options, trump):
    rng, usual = Random(named(options)), HABITS_BY_LAYOUT[strong_oh_shit.layout(trump)]
    for _ in range(40):
        players = rng.randint(2, 12)
        size = rng.randint(1, most_dealt(players, not trump))
        hand = oh_shit.deal(players, size, rng.randrange(players), options, rng, trump)
        while hand.bidding:
            hand = oh_shit.apply(hand, hand.turn, rng.choice(oh_shit.legal_moves(hand, hand.turn)))
        bit = strong_oh_shit.bits(hand.trump)
        card_at = {place: card for card, place in bit.items()}
        worth = strong_oh_shit.worth_of_cards(
            oh_shit.view(oh_shit.deal(4, 7, 0, options, rng, trump), 0)
        )
        tables = strong_oh_shit.opening_table(oh_shit.view(hand, 0))
        for seat, cards in enumerate(hand.hands):
            tables[0]["hand"][seat] = mask(cards, hand.trump)
            tables[0]["strength"][seat] = sum(worth[bit[card]] for card in cards)
        # Any cards at first, and then by habit, which the fast playout must match from there.
        at_random = rng.randrange(players * size)
        for number in range(players * size):
            if number == at_random:
                fast = tables.copy()
                habits.play_out(fast, 1, worth, usual)
            legal = oh_shit.legal_moves(hand, hand.turn)
            chosen = bit[rng.choice(legal)] if number < at_random else -1
            turn, allowed, card = step(tables, chosen, worth, usual)
            assert (turn, allowed) == (hand.turn, mask(legal, hand.trump))
            hand = oh_shit.apply(hand, turn, card_at[card])
        needs = [bid - won for bid, won in zip(hand.bids, hand.tricks, strict=True)]
        assert list(tables[0]["need"][:players]) == list(fast[0]["need"][:players]) == needs


@pytest.mark.parametrize(("options", "trump"), TRICK_RULES, ids=label)
def test_every_guessed_deal_could_have_been_played_as_this_one_was(options, trump):
    rng = Random(named(options))
    for players, size in [(2, 26 if trump else 25), (3, 17), (5, 10), (4, 7), (12, 4)] * 2:
        states, moves = zip(
            *played(oh_shit.deal(players, size, 0, options, rng, trump), rng), strict=True
        )
        stop = rng.randrange(players, len(states) - 1)
        hand, bit = states[stop], strong_oh_shit.bits(states[0].trump)
        for guess in guesses(hand, hand.turn, 130)[::43]:
            hands = [
                [card for card in bit if guess[seat] >> bit[card] & 1]
                + [card for card in dealt if seat == hand.turn or card in hand.played]
                for seat, dealt in enumerate(states[0].hands)
            ]
            again = oh_shit.start(hands, hand.turned, hand.dealer, options, trump)
            for seat, move in moves[1 : stop + 1]:
                again = oh_shit.apply(again, seat, move)
            assert oh_shit.view(again, hand.turn) == oh_shit.view(hand, hand.turn)


def test_after_a_forced_trump_lead_every_pair_of_trumps_is_guessed_as_often():
    hand = hand_of("2H 3H 5H", "2S 3S 4S", moves=["bid 1", "bid 0", "2H"])
    times = Counter(guesses(hand, 1, 55_000, trust=0)[:, 0].tolist())
    trumps = [rank + "H" for rank in "356789TJQKA"]
    assert set(times) == {mask(pair, "H") for pair in combinations(trumps, 2)}
    assert 800 < min(times.values()) < max(times.values()) < 1200


def test_a_high_bidder_is_guessed_to_hold_more_trumps():
    hand = hand_of("2S 3S 4S 5S", "2C 3C 4C 5C", "2D 3D 4D 5D", moves=["bid 3", "bid 0"])
    bold, meek, _ = np.bitwise_count(guesses(hand, 2, 2000) & tricks.TRUMPS).mean(axis=0)
    assert bold > meek + 1


def with_all_cards_known(game):
    order = strong_shithead.by_worth(game.options)
    tables = strong_shithead.table_as_seen(shithead.view(game, game.turn))
    for seat in range(game.players):
        tables[0]["hand"][seat] = strong_shithead.packed(game.hands[seat], game.options)
        flips = enumerate(game.face_down[seat])
        tables[0]["face_down"][seat] = sum(order.index(c[0]) + 1 << 4 * at for at, c in flips)
    return tables


@pytest.mark.parametrize("options", PILE_RULES, ids=named)
def test_the_shithead_kernel_follows_the_rules(options):
    rng, order = Random(named(options)), strong_shithead.by_worth(options)
    for players in (2, 3, 5, 8):
        game = shithead.deal(players, 0, options, rng)
        for seat in game.swapping:
            game = shithead.apply(game, seat, "ready")
        tables = with_all_cards_known(game)
        deck = np.array([order.index(card[0]) for card in reversed(game.deck)], np.int64)
        while not game.finished:
            assert tables.tobytes() == with_all_cards_known(game).tobytes()
            move = bots.choose(rng.choice(["random", "basic"]), shithead.view(game, game.turn), rng)
            if move == "pick up" or move.startswith("flip"):
                move, rank, number = move if move == "pick up" else "flip 1", 0, 0
            else:
                rank, number = order.index(move[0]), len(move.split())
            game = shithead.apply(game, game.turn, move)
            assert shed(tables, rank, number, deck) == game.finished


def test_a_player_who_picked_up_is_guessed_to_hold_the_pile_and_nothing_that_beat_it():
    game = game_of(
        "3C 4C", "AS 5D", face_down=["KC TC 2C", "KD TD 2D"], pile="QH", moves=["pick up"]
    )
    view = shithead.view(game, 1)
    for seed in range(20):
        tables = strong_shithead.table_as_seen(view)
        guess_table(strong_shithead.what_is_hidden(view), tables, machine.dice(seed))
        assert tables[0]["hand"][0] == strong_shithead.packed(["3C", "4C", "QH"], game.options)
