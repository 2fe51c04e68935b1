import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.rules import mixed as rules
from games.rules.cards import DECK, of_suit, read_cards
from games.rules.errors import IllegalMove
from games.rules.oh_shit import Options

AT_THE_TABLE = ["AS KS QS JS TS 9S 8S", "2H 3H 5H 2C 3C 4C 5C", "AD KD 2D 3D AC KC 7H"]
SEEN = {"4H", *read_cards(" ".join(AT_THE_TABLE))}


def dealt(rng, far=(3, 4)):
    mixed = rules.turn_up(rules.start(3 + len(far), far, 7, 0, Options()), "4H", rng)
    for seat, cards in enumerate(AT_THE_TABLE):
        mixed = rules.tap_in(mixed, seat, read_cards(cards), rng)
    return mixed


def test_far_seats_cards_are_uniform_over_the_unseen_ones():
    rng, deals, unseen = Random(5), 4000, [card for card in DECK if card not in SEEN]
    hands = [dealt(rng).hands[3:] for _ in range(deals)]
    assert all(len({*first, *second}) == 14 for first, second in hands)
    for seat in (0, 1):
        counts = Counter(card for hand in hands for card in hand[seat])
        assert set(counts) == set(unseen)
        share = 7 / len(unseen)
        variance = deals * share * (1 - share) * len(unseen) / (len(unseen) - 1)
        chi_squared = sum((count - deals * share) ** 2 / variance for count in counts.values())
        assert chi_squared < 58.3  # 29 degrees of freedom, one time in a thousand

    # No two cards travel together either.
    pairs = Counter(pair for hand in hands for pair in combinations(sorted(hand[0]), 2))
    expected = deals * 7 * 6 / (30 * 29)
    assert len(pairs) == 30 * 29 / 2
    assert all(abs(count - expected) < 4.5 * expected**0.5 for count in pairs.values())


def test_a_hand_survives_being_stored():
    mixed = rules.show(rules.apply(dealt(Random(1)), 1, "bid 2"), 3, dealt(Random(1)).hands[3][0])
    assert rules.load(json.loads(json.dumps(rules.dump(mixed)))) == mixed


@pytest.mark.parametrize(("trump", "winner"), [("N", 0), ("H", 1)])
def test_with_trump_named_no_card_is_turned_and_the_far_seat_gets_the_last_cards(trump, winner):
    rng, mixed = Random(1), rules.start(4, [3], 13, 3, Options(), trump)
    with pytest.raises(IllegalMove, match="no card is turned"):
        rules.turn_up(mixed, "4H", rng)
    for seat, suit in enumerate("SHD"):
        mixed = rules.tap_in(mixed, seat, of_suit(DECK, suit), rng)
    assert mixed.held(3) == of_suit(DECK, "C")
    for move in [*["bid 1"] * 4, "2S", "AH", "AD", "AC"]:
        mixed = rules.apply(mixed, mixed.state.turn, move)
    assert mixed.state.past[0].winner == winner
    assert rules.load(json.loads(json.dumps(rules.dump(mixed)))) == mixed


def test_a_hand_stored_before_trump_could_be_named_still_loads():
    saved = rules.dump(dealt(Random(1)))
    del saved["named_trump"]
    assert rules.load(saved).state.trump == "H"
