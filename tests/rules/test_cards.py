from random import Random

import pytest

from games.rules import cards
from games.rules.errors import MalformedMove


@pytest.mark.parametrize("typed", ["TS", "ts", "10S", "10s", " 10♠ ", "T♠\ufe0f", "１０Ｓ"])
def test_the_ten_of_spades_is_read_however_it_is_typed(typed):
    assert cards.read_card(typed) == "TS"


@pytest.mark.parametrize("typed", ["", "1S", "11S", "AX", "SA", "ASS", "100S"])
def test_what_is_no_card_is_named(typed):
    with pytest.raises(MalformedMove, match=f'"{typed}" is not a card'):
        cards.read_card(typed)


def test_cards_are_spoken_as_at_the_table():
    assert [*map(cards.spoken, ["QS", "TH"])] == ["queen of spades", "10 of hearts"]


def test_a_fan_alternates_colours_and_ends_with_trump():
    assert cards.by_suit(["AD", "2D", "KH", "3S", "TC"], "D") == ("3S", "KH", "TC", "2D", "AD")


def test_two_decks_hold_every_card_twice():
    assert sorted(cards.shuffled(Random(1), decks=2)) == sorted(cards.DECK * 2)
