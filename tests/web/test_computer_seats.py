"""The thread that plays the computer's seats."""

import pytest

from games import computer
from games.commands.refusals import Conflict
from tests.servers import wait_until
from tests.web.dealt import CardTable


def against_two_computers():
    """Ann deals, so the computers are first."""
    table = CardTable(["Computer", "Computer", "Ann"], cards="dealt")
    table.phones["Ann"] = table.keeper
    return table


@pytest.fixture
def running(transactional_db, settings):
    settings.COMPUTER_PAUSE = 0
    yield computer.start
    computer.stop()


def anns_turn(table):
    wait_until(lambda: table.deal.waiting_for[0].name == "Ann", "the computers to move", 20)


def test_it_carries_on_from_what_is_stored_and_then_answers_each_move(running):
    table = against_two_computers()
    running()
    anns_turn(table)
    table.moves("bid 0")
    anns_turn(table)
    assert len(table.deal.state.played) == 2


def test_two_processes_that_think_about_one_move_make_it_once(db):
    table = against_two_computers()
    deal = table.deal
    for _ in range(2):
        computer.make_move(deal, deal.waiting_for[0])
    assert table.deal.moment == "1"


def test_a_move_thought_up_before_the_player_came_back_is_dropped(db):
    table = CardTable(["Ann", "Bo"], cards="dealt").seat_all().deal_cards()
    table.send("stand-in", "Ann")
    deal = table.deal
    deal.seats[0].level = "basic"
    table.send("take-seat-back", "Ann")
    with pytest.raises(Conflict, match="taken the seat back"):
        computer.make_move(deal, deal.seats[0])


def test_it_waits_longer_after_a_trick_than_after_a_card(db):
    table = CardTable(["Ann", "Bo"], cards="dealt", ending="own", sizes="2").seat_all()
    table.deal_cards('game="oh-shit"\ndealer=1\nturned="4H"\nhands=["AS KD", "2S 3H"]')
    table.moves("bid 1", "bid 1", "AS")
    assert computer.extra_pause(table.deal) == 0
    table.moves("2S")
    assert computer.extra_pause(table.deal) >= 1
