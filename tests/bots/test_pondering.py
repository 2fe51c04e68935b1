"""The network that plays hands out, what it reads into others' cards, and the race of moves."""

from random import Random

import numpy as np
import pytest

from games.rules import oh_shit
from games.rules.endings import most_dealt
from tests.rules.mixes import TRICK_RULES, label
from tests.tables import hand_of, named

numba = pytest.importorskip("numba", reason="numba has no build for this platform")

from games.bots.kernels import judgement, machine, pondering  # noqa: E402
from games.bots.strong import oh_shit as strong  # noqa: E402
from games.bots.strong.racing import race  # noqa: E402

pytestmark = pytest.mark.usefixtures("warm")


def with_hands(record, hand, worth):
    for seat, cards in enumerate(hand.hands):
        places = [strong.bits(hand.trump)[card] for card in cards]
        record["hand"][0, seat] = sum(1 << place for place in places)
        record["strength"][0, seat] = worth[places].sum()
    return record


@pytest.mark.parametrize(("options", "trump"), TRICK_RULES, ids=label)
def test_judgement_bids_and_plays_by_the_rules_and_from_its_own_cards_alone(options, trump):
    rng, weights = Random(named(options)), strong.JUDGEMENT_BY_LAYOUT[strong.layout(trump)]
    worth = strong.worth_of_cards(oh_shit.view(oh_shit.deal(4, 7, 0, options, rng, trump), 0))
    for players in range(2, 13):
        size = rng.randint(1, most_dealt(players, not trump))
        hand = oh_shit.deal(players, size, rng.randrange(players), options, rng, trump)
        card_at = {place: card for card, place in strong.bits(hand.trump).items()}
        tables = with_hands(strong.opening_table(oh_shit.view(hand, 0)), hand, worth)
        while (seat := hand.turn) is not None:
            blind, others = tables.copy(), np.arange(52) != seat
            blind["hand"][0, others] = blind["strength"][0, others] = 0
            held, merits = int(tables["hand"][0, seat]), np.zeros((2, 52), np.int64)
            judgement.advance(tables, 1, 1, worth, weights, merits[0])
            judgement.advance(blind, 1, 1, worth, weights, merits[1])
            assert (merits[0] == merits[1]).all()
            laid = (held ^ int(tables["hand"][0, seat])).bit_length() - 1
            move = f"bid {tables['need'][0, seat]}" if hand.bidding else card_at[laid]
            hand = oh_shit.apply(hand, seat, move)
            needs = [(bid or 0) - won for bid, won in zip(hand.bids, hand.tricks, strict=True)]
            assert list(tables["need"][0, :players]) == needs
            assert tables["wanted"][0] == sum(max(need, 0) for need in needs)


def test_the_vector_instructions_work_out_the_network():
    respond = numba.njit(lambda weights, features: machine.respond(weights, features))
    rng = np.random.default_rng(1)
    weights = rng.integers(-999, 999, (3, 256, machine.UNITS), np.int16)
    for features in rng.integers(256, size=(20, 3)):
        units = weights[range(3), features].sum(axis=0)
        assert respond(weights, tuple(features)) == machine.SIGNS @ np.maximum(units, 0)


def test_a_player_who_wanted_no_trick_and_took_one_is_thought_to_have_had_no_choice():
    def weight(last_card):
        moves = ["bid 1", "bid 0", "9S", "KS", "2D"]
        hand = hand_of("9S 2C 3C", f"KS {last_card} 2D", moves=moves)
        view = oh_shit.view(hand, 0)
        worth, seens = strong.worth_of_cards(view), strong.what_was_seen(view)
        seens["card"][0, 0], seens["unseen"] = strong.bits(view.trump)[last_card], 1
        known = strong.opening_table(view), seens, strong._aim(view, strong.GameSoFar())
        tables, results = np.zeros(3, known[0].dtype), np.zeros((1, 1, 3))
        pondering.ponder(
            *(*known, np.zeros((4, 4), np.int64), np.array([strong.bits(view.trump)["2C"]]), worth),
            *(strong.JUDGEMENT_BY_LAYOUT[0], machine.dice(1), tables, np.zeros(52, np.int64)),
            results,
        )
        return results[0, 0, pondering.WEIGHT]

    forced, either_wins, could_duck = weight("3D"), weight("QS"), weight("3S")
    assert forced > either_wins > could_duck > forced / 10  # People do slip.


def test_a_race_drops_a_move_that_is_clearly_worse_and_ends_when_one_is_left():
    rng, tried = np.random.default_rng(1), []

    def ranked(chances):
        def try_out(moves):
            tried.append(sorted(moves))
            made = rng.random((400, len(moves))) < np.array(chances)[moves]
            return np.stack([np.ones(made.shape), made, made], axis=-1)

        tried.clear()
        return race([0, 1, 2], try_out, rounds=3)

    assert ranked([0.4, 0.1, 0.9])[0] == [2, 0, 1]
    assert tried == [[0, 1, 2]]
    assert ranked([0.1, 0.6, 0.6])[1] == pytest.approx({0: 0.1, 1: 0.6, 2: 0.6}, abs=0.05)
    assert tried == [[0, 1, 2], [1, 2], [1, 2]]
