"""Groups with a past, made by the commands that the table itself uses."""

import datetime
import io
import uuid

from django.core.management import call_command

from games.archive.importing import run_import
from games.commands import course, entries, players, seating, start
from games.commands.entries import Number
from games.commands.players import Memory, Person
from games.models import Game, Group, Kind, Mode, Status
from games.records import books_of
from games.rights import HOST
from games.sheet import Sheet
from tests.archive.sheets import FIRST, NAMES, SECOND, read

DEAL = 'game = "oh-shit"\ndealer = 1\nturned = "4H"\nhands = ["AS", "2H"]\n'
HIDDEN_DEAL = DEAL.replace("AS", "QD")
ODD_NAMES = ["Ann,17", "=1+1,3", "007,3"]


def do(command, on, *args):
    return command(on, HOST, uuid.uuid4().hex, *args)


def bring_in(group, sheet, matches=None, **choices):
    batch = group.imports.create(name="sheet.csv")
    plan = run_import(batch, HOST, read(sheet, **choices), matches)
    group.refresh_from_db()
    return batch, plan


def begin(group, names, **plan):
    known = {player.label: player.pk for player in group.players.shown()}
    places = [
        start.Place(Person(name, known.get(name))) if name else start.Place(level="basic")
        for name in names
    ]
    return do(start.start_game, group, start.Plan(places, **plan)).game


def score(game, *calls):
    sheet = Sheet.load(game)
    hand = sheet.current.hand.pk
    called = list(zip((seat.pk for seat in sheet.seats), calls, strict=True))
    do(entries.record_bids, game, hand, {seat: Number(bid, None) for seat, (bid, _) in called})
    do(entries.score_hand, game, hand, {seat: Number(won, bid) for seat, (bid, won) in called})
    game.refresh_from_db()


def play(group, hands=FIRST, names=NAMES, **plan):
    game = begin(group, names, sizes=[cards for cards, *_ in hands], **plan)
    for _, *calls in hands:
        score(game, *calls)
    group.refresh_from_db()
    return game


def finish_shithead(game):
    """In seat order, as the table would leave it."""
    seats = list(game.seats.order_by("order"))
    for place, seat in enumerate(seats, 1):
        seat.place, seat.loser = place, place == len(seats)
        seat.save()
    game.hands.update(scored=True)
    Game.objects.filter(pk=game.pk).update(status=Status.FINISHED)


def group_with_everything():
    group = Group.objects.create(name="The Regulars", time_zone="Europe/Dublin")
    bring_in(group, "Date,Name,Total\n" + "".join(f"2019-04-21,{row}\n" for row in ODD_NAMES))
    bring_in(group, "Game,Ann,Bo,Zoë\n1,5,5,2\n")
    bring_in(group, "Cards,Ann bid,Ann got,Bo bid,Bo got\n2,1,8,1,\n1,0,0,1,1\n")
    memory = Memory(Person("Total"), 19, 4, datetime.date(1999, 12, 26), "new", "plus-one")
    do(players.remember_record, group, memory)
    play(group)
    play(group, SECOND[5:], scoring="plus-ten")

    late = begin(group, ["Ann", "Bo"], sizes=[1, 1], options=["lead-trump"])
    score(late, (1, 1), (1, 0))
    do(seating.join_late, late, Person("Ann"), late.seats.get(order=0).pk)
    score(late, (0, 0), (1, 1), (0, 0))
    late.seats.filter(order=0).update(assisted=True)

    dealt = play(group, [(1, (0, 0), (1, 1))], ["Bo", "Zoë"])
    moves = "bid 0\nbid 1\nAS\n2H"
    dealt.hands.update(mode=Mode.DEALT, deal=DEAL, moves=moves, state={"seats": [0, 1]}, trump="H")
    dealt.seats.filter(order=1).update(player=None, computer_name="Chip", level="basic")
    Game.objects.filter(pk=dealt.pk).update(began_with_computer=True)
    for game in late, dealt:
        do(course.delete, game)
        do(course.bring_back, game)  # which also rewrites its cache

    finish_shithead(begin(group, NAMES, kind=Kind.SHITHEAD))
    do(course.delete, play(group, SECOND[6:]))
    do(course.abandon, begin(group, NAMES))
    unfinished = begin(group, ["Ann", "Bo"], sizes=[1, 1])
    score(unfinished, (0, 0), (1, 1))
    unfinished.hands.filter(scored=False).update(
        mode=Mode.DEALT, deal=HIDDEN_DEAL, state={"seats": [0, 1]}, trump="S"
    )
    group.refresh_from_db()
    return group


def command_line(*args):
    out = io.StringIO()
    call_command(*map(str, args), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def record_books(group):
    return {
        (book.scoring, book.assisted, record.players): (record.names, record.total)
        for book in books_of(group)
        for record in book.records()
    }
