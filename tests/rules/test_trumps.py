import pytest

from games.rules.errors import BadPosition
from games.rules.trumps import announced, read_order, trump_of


@pytest.mark.parametrize(
    "typed",
    [
        "SHDCN",
        "s h d c nt",
        "S-H-D-C-NT",
        "♠\ufe0f♥\ufe0f♦\ufe0f♣\ufe0f none",
        "Spades, hearts, diamonds, club, no trumps",
    ],
)
def test_an_order_as_people_type_it(typed):
    assert read_order(typed) == "SHDCN"


@pytest.mark.parametrize(
    ("typed", "reason"), [("S H stars", '"stars" is not a trump'), ("SH" * 11, "at most 20")]
)
def test_what_is_no_order_is_refused(typed, reason):
    with pytest.raises(BadPosition, match=reason):
        read_order(typed)


def test_an_order_repeats_from_the_first_hand_and_without_one_a_card_is_turned():
    assert [trump_of("SHN", number) for number in range(1, 6)] == list("SHNSH")
    assert trump_of(read_order(" "), 3) == ""


def test_trump_in_words():
    assert (announced("H"), announced("N")) == ("Hearts are trump", "No trump")
