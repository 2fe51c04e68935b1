"""Have release 1.0 (commit 0bca5cc) play a made-up evening, and keep its data folder in 1.0/.

uv run python -m tests.released.make_data_folder FOLDER_OF_THAT_RELEASE
"""

import gzip
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.phones import Phone
from tests.servers import Server

KEPT = Path(__file__).parent / "1.0"
THREE = ["Ann", "Bo", "Cy"]
NEXT_MOVE = """
import json
from games.deals import Deal
from games.models import Game
from games.sheet import Sheet
sheet = Sheet.load(Game.objects.get(pk={}))
deal = Deal.of(sheet, sheet.lines[-1])
seat = deal.waiting_for[0]
move = deal.view(seat).legal[0]
print(json.dumps([seat.name, dict(hand=deal.hand.pk, seat=seat.pk, saw=deal.moment, move=move)]))
"""


def rows(server, query, *values):
    with closing(sqlite3.connect(server.data / "scorekeeper.sqlite3")) as database:
        return database.execute(query, values).fetchall()


class Table:
    """A game, and what its phones send."""

    def __init__(self, server, phones, pk):
        self.server, self.phones, self.pk, self.path = server, phones, pk, f"/games/{pk}"
        seats = """SELECT name, seat.id FROM games_seat seat JOIN games_player player
            ON player.id = player_id WHERE game_id = ? ORDER BY "order" """
        self.seats = dict(rows(server, seats, pk))

    @property
    def hand(self):
        return rows(self.server, "SELECT max(id) FROM games_hand WHERE game_id = ?", self.pk)[0][0]

    def tap(self, verb, by="keeper", **fields):
        response = self.phones[by].tap(self.path, verb, fields)
        assert response.status_code in (204, 302), (verb, fields, response.text)

    def bid(self, name, number, by="keeper", **fields):
        seat = self.seats[name]
        self.tap("bids", by, hand=self.hand, **{f"n-{seat}": number, f"saw-{seat}": ""}, **fields)

    def play(self, *bids):
        for name, number in zip(self.seats, bids, strict=True):
            self.bid(name, number)
        self.tap("score", hand=self.hand)

    def sit(self, name, by=None):
        [(secret,)] = rows(self.server, "SELECT join_secret FROM games_game WHERE id = ?", self.pk)
        self.phones[by or name].open(f"/j/{secret}")
        self.tap("claim", by or name, seat=self.seats[name])


def shell(server, script):
    return server.run("shell", "--verbosity=0", "--command", script, check=True).stdout


def moves(table, verb, count):
    """Make the first legal move so many times, and return the taps."""
    taps = []
    while len(taps) < count:
        name, fields = json.loads(shell(table.server, NEXT_MOVE.format(table.pk)))
        if name in table.seats:
            table.tap(verb, name, **fields)
            taps.append({"by": name, "verb": verb, "fields": fields})
    return taps


def old_sheet():
    """Eighteen games of one hand, each with two players tied."""
    lines = ["date,hand,cards,player,bid,tricks"]
    for day in range(1, 19):
        for turn, name in enumerate(THREE, day):
            bid, tricks = [(1, 1), (1, 1), (0, 1)][turn % 3]
            lines.append(f"2024-03-{day:02},1,3,{name},{bid},{tricks}")
    return "\n".join(lines)


def evening(server, phones):
    keeper = phones["keeper"]

    def latest():
        return Table(server, phones, rows(server, "SELECT max(id) FROM games_game")[0][0])

    def start(names, **fields):
        known = dict(rows(server, "SELECT name, id FROM games_player")) | {"Computer": "computer"}
        for row, name in enumerate(names):
            fields |= {f"name-{row}": name, f"player-{row}": known.get(name, "")}
        assert keeper.post("/groups/1", fields).status_code == 302
        return latest()

    keeper.start(THREE, group_name="Fridays", ending="own", sizes="2 1")
    finished = latest()
    finished.play(2, 0, 0)
    finished.play(0, 1, 0)
    finished.tap("again")
    rematch = latest()

    deleted = start(THREE, ending="own", sizes="1")
    deleted.play(0, 0, 1)
    deleted.tap("delete")

    remembered = {"name-who": "Gran", "total": 21, "size": 4, "date": "1999-12-26"}
    assert keeper.post("/groups/1/records/remember", remembered).status_code == 302
    server.run("import_games", "-", "--group", "Fridays", input=old_sheet(), check=True)

    real = start(THREE, ending="own", sizes="3 2 1")
    real.sit("Bo")
    real.sit("Bo", by="asker")
    real.play(1, 2, 0)
    real.bid("Cy", 1)
    real.tap("misdeal", hand=real.hand)  # its undo has to make rows again
    real.bid("Ann", 0, command="ann-bids")
    real.bid("Bo", 2, by="Bo")

    dealt = start(
        ["Computer", "Ann", "Bo"], cards="dealt", ending="own", sizes="2 1", level="basic"
    )
    dealt.sit("Ann")
    dealt.sit("Bo")
    dealt.tap("deal", hand=dealt.hand)
    moves(dealt, "move", 3)  # both bid, and Ann follows the computer's lead

    mixed = start(["Ann", "Bo", "Dee"], ending="own", sizes="2 1", **{"away-2": "on"})
    for name in mixed.seats:
        mixed.sit(name)
    mixed.tap("turn-up", hand=mixed.hand, move="4H")
    mixed.tap("tap-in", "Ann", hand=mixed.hand, seat=mixed.seats["Ann"], move=["AS", "KD"])
    mixed.tap("tap-in", "Bo", hand=mixed.hand, seat=mixed.seats["Bo"], move=["2S", "3H"])
    moves(mixed, "lay", 4)

    shithead = start(["Ann", "Bo"], kind="shithead", cards="dealt")
    shithead.sit("Ann")
    shithead.sit("Bo")
    shithead.tap("deal", hand=shithead.hand)
    moves(shithead, "move", 4)

    real_shithead = start(THREE, kind="shithead")
    real_shithead.tap("out", seat=real_shithead.seats["Cy"], command="cy-is-out")

    [(secret,)] = rows(server, "SELECT watch_secret FROM games_group")
    phones["watcher"].open(f"/w/{secret}")
    return {name: table for name, table in locals().items() if isinstance(table, Table)}


def main(release):
    with Server(command=[sys.executable, Path(release, "manage.py").absolute()]) as server:
        names = ("keeper", "watcher", "asker", "Ann", "Bo", "Dee")
        phones = {name: Phone(server.url) for name in names}
        tables = evening(server, phones)

        server.run("backup", "backup", check=True)
        backup = server.scratch / "backup"
        (KEPT / "backup.gz").write_bytes(gzip.compress(backup.read_bytes()))
        with closing(sqlite3.connect(backup)) as database:
            (KEPT / "database.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
        for name in ("secret-key", "last-served.json"):
            shutil.copyfile(server.data / name, KEPT / name)
        notes = {
            "cookies": {name: dict(phone.http.cookies) for name, phone in phones.items()},
            "games": {name: {"id": t.pk, "seats": t.seats} for name, t in tables.items()},
            "records": json.loads(server.run("records", "--group=Fridays", "--json").stdout),
        }

        # How that release plays on from here, for later ones to match.
        for name, verb, count in (("mixed", "lay", 5), ("shithead", "move", 6)):
            table, hand = tables[name], tables[name].hand
            taps = moves(table, verb, count)
            [(played,)] = rows(server, "SELECT moves FROM games_hand WHERE id = ?", hand)
            entries = "SELECT bid, tricks FROM games_entry WHERE hand_id = ? ORDER BY seat_id"
            sequel = {"taps": taps, "moves": played, "entries": rows(server, entries, hand)}
            notes["games"][name] |= sequel
        (KEPT / "notes.json").write_text(json.dumps(notes, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
