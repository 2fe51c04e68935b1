"""Today's server on a data folder that release 1.0 left in the middle of an evening."""

import gzip
import json
import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager

import pytest

from games.rules import positions
from games.stats.tally import EDITION
from tests.phones import Phone
from tests.released.make_data_folder import KEPT, Table, rows
from tests.server.refused import refusal_to_serve
from tests.servers import Server, wait_until

NOTES = json.loads((KEPT / "notes.json").read_text("utf-8"))
RESULTS = """SELECT game.id, status, date, seat.id, player_id, total, place, loser
    FROM games_game game JOIN games_seat seat ON game_id = game.id ORDER BY seat.id"""


@pytest.fixture
def laptop():
    """With the released folder, which today's release has yet to open."""
    server = Server(env={"SCOREKEEPER_COMPUTER_PAUSE": "0"})
    server.data.mkdir()
    for name in ("secret-key", "last-served.json"):
        shutil.copy(KEPT / name, server.data)
    with closing(sqlite3.connect(server.data / "scorekeeper.sqlite3")) as database:
        database.executescript((KEPT / "database.sql").read_text("utf-8"))
        database.execute("PRAGMA journal_mode=WAL")
    yield server
    server.close()


@contextmanager
def old_phones(server):
    with ExitStack() as stack:
        phones = {name: stack.enter_context(Phone(server.url)) for name in NOTES["cookies"]}
        for name, cookies in NOTES["cookies"].items():
            for cookie, value in cookies.items():
                phones[name].http.cookies.set(cookie, value, domain="127.0.0.1")
        yield phones


@pytest.fixture
def phones(laptop):
    with old_phones(laptop.start()) as phones:
        yield phones
    assert "Traceback" not in laptop.log


@pytest.fixture
def table(laptop, phones):
    """A game by its name in the notes, once each screen of it is known to open."""

    def find(name):
        found = Table(laptop, phones, NOTES["games"][name]["id"])
        for part in ("", "/sheet", "/board", "/log"):
            phones["keeper"].open(found.path + part)
        return found

    return find


def entries(table, number):
    query = """SELECT bid, tricks FROM games_entry JOIN games_hand hand ON hand.id = hand_id
        WHERE game_id = ? AND number = ? ORDER BY seat_id"""
    return rows(table.server, query, table.pk, number)


def outcome(table):
    """The game's status, and each seat's total and place."""
    [(status,)] = rows(table.server, "SELECT status FROM games_game WHERE id = ?", table.pk)
    seats = "SELECT total, place FROM games_seat WHERE game_id = ? ORDER BY id"
    return status, rows(table.server, seats, table.pk)


def undo(table):
    latest = "SELECT command_id FROM games_action WHERE game_id = ? AND undoable ORDER BY id DESC"
    table.tap("undo", saw=rows(table.server, latest, table.pk)[0][0])


def bid_status(table, by, name):
    return table.phones[by].bid(table.path, table.hand, table.seats[name], 1, saw=2).status_code


def holders(server):
    """The records, less any keys that later releases add."""
    books = json.loads(server.run("records", "--group=Fridays", "--json", check=True).stdout)
    return held_in(books)


def held_in(books):
    return [
        (record["players"], record["total"], [(h["name"], h["date"]) for h in record["holders"]])
        for record in books["oh-shit"]
    ]


def test_the_results_and_the_books_are_unchanged(laptop):
    results = rows(laptop, RESULTS)
    assert rows(laptop, "SELECT games FROM games_checkpoint") == [(14,)]
    with old_phones(laptop.start()) as phones:
        for page in ("records", "history", "leaderboard", "players/1", "evenings", "import", "log"):
            phones["keeper"].open(f"/groups/1/{page}")
    assert rows(laptop, RESULTS) == results
    assert holders(laptop) == held_in(NOTES["records"])
    assert (laptop.data / "secret-key").read_text() == (KEPT / "secret-key").read_text()

    # Whether the stored checkpoint was kept or counted again, Ann won 9 of the first 14.
    current = "SELECT tally FROM games_checkpoint WHERE edition = ? AND year = 0"
    [(tally,)] = rows(laptop, current, EDITION)
    ann = json.loads(tally)["careers"]["oh-shit"]["1"]
    assert (ann["games"], ann["wins"]) == (14, 9)


def test_the_old_cookies_keep_their_rights_and_gain_none(table, phones):
    real, finished = table("real"), table("finished")
    assert phones["watcher"].http.get(finished.path).status_code == 200
    assert phones["asker"].http.get(finished.path).status_code == 404
    assert phones["Dee"].http.get(real.path).status_code == 404
    assert bid_status(real, "watcher", "Bo") == bid_status(real, "asker", "Bo") == 403
    assert bid_status(real, "Bo", "Ann") == 403
    assert bid_status(real, "Bo", "Bo") == 204


def test_the_old_links_give_their_rights(laptop):
    real = NOTES["games"]["real"]
    [(keeper, watch)] = rows(laptop, "SELECT keeper_secret, watch_secret FROM games_group")
    [(join,)] = rows(laptop, "SELECT join_secret FROM games_game WHERE id = ?", real["id"])
    [(result,)] = rows(laptop, "SELECT result_secret FROM games_game WHERE id = 1")
    [(seat,)] = rows(laptop, "SELECT secret FROM games_seat WHERE id = ?", real["seats"]["Bo"])
    laptop.start()
    links = {"k": keeper, "w": watch, "j": join, "r": result, "s": seat}
    for letter, secret in links.items():
        with Phone(laptop.url) as newcomer:
            newcomer.open(f"/{letter}/{secret}")
    newest = rows(laptop, 'SELECT "right", game_id, seat_id FROM games_grant ORDER BY id')[-5:]
    assert newest == [
        ("keeper", None, None),
        ("watch", None, None),
        ("join", real["id"], None),
        ("result", 1, None),
        ("seat", real["id"], real["seats"]["Bo"]),
    ]


def test_the_waiting_request_for_a_seat_can_be_approved(laptop, table):
    real = table("real")
    [(claim,)] = rows(laptop, """SELECT id FROM games_grant WHERE "right" = 'claim'""")
    real.tap("answer", claim=claim, answer="yes")
    assert bid_status(real, "Bo", "Bo") in (403, 404)
    assert bid_status(real, "asker", "Bo") == 204


def test_a_game_with_real_cards_is_played_to_its_end(table):
    real = table("real")
    real.bid("Ann", 0, command="ann-bids")  # a tap that was stored, but is still in a phone's queue
    real.bid("Cy", 0)
    real.tap("score", hand=real.hand)
    real.play(1, 0, 0)
    assert outcome(real) == ("finished", [(5, 2), (7, 1), (3, 3)])


def test_the_stored_steps_are_undone_one_by_one(table):
    real = table("real")
    for bids in ([0, None, None], [None, None, None], [None, None, 1], [None, None, None]):
        undo(real)
        assert [bid for bid, _ in entries(real, 2)] == bids
    undo(real)
    assert entries(real, 2) == []
    real.tap("score", hand=real.hand)
    assert entries(real, 1) == [(1, 1), (2, 2), (0, 0)]


def test_a_dealt_trick_goes_on_and_the_computer_plays_its_part(laptop, table):
    dealt = table("dealt")
    hand = dealt.hand

    def stored():
        [(deal, moves)] = rows(laptop, "SELECT deal, moves FROM games_hand WHERE id = ?", hand)
        state = positions.read(deal).start
        for move in moves.splitlines():
            state = positions.apply(state, state.turn, move)
        return state, len(moves.splitlines())

    for _ in range(3):
        wait_until(lambda: stored()[0].turn != 0, "the computer’s card")
        state, count = stored()
        name = ["the computer", "Ann", "Bo"][state.turn]
        dealt.phones[name].open(dealt.path)
        move = positions.view(state, state.turn).legal[0]
        dealt.tap("move", name, hand=hand, seat=dealt.seats[name], saw=count, move=move)
    wait_until(lambda: stored()[0].finished, "the last card")
    assert [tricks for _, tricks in entries(dealt, 1)] == list(stored()[0].tricks)


@pytest.mark.parametrize("name", ["mixed", "shithead"])
def test_cards_play_on_as_they_did_in_that_release(laptop, table, name):
    game, noted = table(name), NOTES["games"][name]
    hand = game.hand
    for tap in noted["taps"]:
        game.phones[tap["by"]].open(game.path)
        game.tap(tap["verb"], tap["by"], **tap["fields"])
    assert rows(laptop, "SELECT moves FROM games_hand WHERE id = ?", hand) == [(noted["moves"],)]
    assert entries(game, 1) == [tuple(entry) for entry in noted["entries"]]


def test_shithead_with_real_cards_is_undone_and_finished(table):
    game = table("real_shithead")
    game.tap("undo", saw="cy-is-out")
    for name in ("Bo", "Cy"):
        game.tap("out", seat=game.seats[name])
    assert outcome(game) == ("finished", [(None, 3), (None, 1), (None, 2)])


def test_a_rematch_is_still_the_rematch_and_plays_on(table, phones):
    finished, rematch = table("finished"), table("rematch")
    assert phones["keeper"].post(f"{finished.path}/again", {}).headers["Location"] == rematch.path
    rematch.play(0, 2, 0)
    rematch.play(0, 0, 1)
    assert outcome(rematch) == ("finished", [(2, 3), (4, 1), (3, 2)])


def test_a_deleted_game_can_be_brought_back(laptop, phones):
    deleted = Table(laptop, phones, NOTES["games"]["deleted"]["id"])
    deleted.tap("bring-back")
    assert outcome(deleted) == ("finished", [(1, 2), (1, 2), (2, 1)])


def test_the_import_can_be_undone(laptop, phones):
    imported = "SELECT count(*) FROM games_game WHERE source = 'imported' AND status = 'finished'"
    assert rows(laptop, imported) == [(18,)]
    assert phones["keeper"].post("/groups/1/import/1/undo", {}).status_code == 302
    assert rows(laptop, imported) == [(0,)]


def test_its_lost_database_is_noticed_and_its_backup_restored(laptop):
    results = rows(laptop, RESULTS)
    (laptop.data / "scorekeeper.sqlite3").unlink()
    assert "is missing" in refusal_to_serve(laptop)
    (laptop.scratch / "backup").write_bytes(gzip.decompress((KEPT / "backup.gz").read_bytes()))
    laptop.run("restore", "backup", check=True)
    assert holders(laptop) == held_in(NOTES["records"])
    assert rows(laptop, RESULTS) == results
