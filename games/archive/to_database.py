"""Writing past games into the database, out of sight."""

import datetime
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import connection

from games.archive.history import LogLine, PastGame
from games.models import LONG_AGO, Action, Entry, Game, Hand, Import, Kind, Seat, Status
from games.sheet import settle

ROWS_A_BATCH = 1000


@dataclass
class Rows:
    """One game's rows. They are built before the write lock is taken, to hold it less long."""

    past: PastGame
    game: Game
    seats: list[Seat]
    hands: list[Hand]


def in_batches(games: Sequence[PastGame]) -> Iterator[list[PastGame]]:
    batch: list[PastGame] = []
    weight = 0
    for game in games:
        batch.append(game)
        weight += 5 + 2 * len(game.log) + len(game.seats) * (3 + len(game.hands)) // 2
        if weight >= ROWS_A_BATCH:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def build(batch: Import, past: PastGame, players: dict[str, int], sequence: int) -> Rows:
    """`sequence` keeps the file's order among games of one date, or of none."""
    midnight = past.date and datetime.datetime.combine(past.date, datetime.time(), batch.group.zone)
    game = Game(
        group_id=batch.group_id,
        batch=batch,
        fingerprint=past.origin,
        kind=past.kind,
        status=past.restores_to or past.status,
        restores_to=past.restores_to,
        source=past.source,
        sizes=past.sizes,
        ending=past.ending,
        scoring=past.scoring,
        options=past.options,
        trumps=past.trumps,
        mode=past.mode,
        began_with_computer=past.began_with_computer,
        players=past.players or len(past.seats),
        date=past.date,
        year_only=past.year_only,
        note=past.note,
        evening=past.evening or (None if past.players or past.year_only else midnight),
        ranked_at=past.ranked_at
        or (midnight or LONG_AGO) + datetime.timedelta(microseconds=sequence),
    )
    seats = [
        Seat(
            player_id=None if seat.computer else players[seat.name],
            computer_name=seat.name[:40] if seat.computer else "",
            order=i if seat.order is None else seat.order,
            presence=seat.presence,
            away=seat.away,
            level=seat.level,
            assisted=seat.assisted,
            stated_total=seat.stated_total,
            starting_total=seat.starting_total,
            place=seat.place,
            loser=seat.loser,
        )
        for i, seat in enumerate(past.seats)
    ]
    if past.kind == Kind.OH_SHIT:
        totals = past.totals()
        for i in past.hands[-1].calls if past.hands else ():
            totals[i] = totals[i] or 0  # in the hand on the table, if in no other yet
        settle(game, seats, totals)
    game.status = Status.IMPORTING
    hands = [
        Hand(
            number=number,
            size=hand.size,
            trump=hand.trump,
            mode=hand.mode,
            scored=hand.scored,
            options=hand.options,
            deal=hand.deal,
            moves=hand.moves,
            state=json.loads(hand.state_json) if hand.state_json else hand.state,
        )
        for number, hand in enumerate(past.hands, 1)
    ]
    return Rows(past, game, seats, hands)


def write(batch: Import, games: list[Rows]) -> None:
    """Call it inside a transaction."""
    Game.objects.bulk_create(rows.game for rows in games)
    for rows in games:
        for seat in rows.seats:
            seat.game_id = rows.game.pk
    Seat.objects.bulk_create(seat for rows in games for seat in rows.seats)
    for rows in games:
        for hand, past in zip(rows.hands, rows.past.hands, strict=True):
            hand.game_id = rows.game.pk
            hand.dealer_id = None if past.dealer is None else rows.seats[past.dealer].pk
    Hand.objects.bulk_create(hand for rows in games for hand in rows.hands)
    entries = [
        (hand.pk, rows.seats[seat].pk, *call)
        for rows in games
        for hand, past in zip(rows.hands, rows.past.hands, strict=True)
        for seat, call in past.calls.items()
    ]
    # Entries are two rows in three, and as model objects would take most of the time.
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {Entry._meta.db_table} (hand_id, seat_id, bid, tricks) "
            "VALUES (%s, %s, %s, %s)",
            entries,
        )
    Action.objects.bulk_create(
        action for rows in games for action in actions(batch, rows.past.log, rows.game.pk)
    )


def log_prefix(batch: Import) -> str:
    return f"imported-{batch.pk}-"


def actions(batch: Import, log: list[LogLine], game_id: int | None) -> Iterator[Action]:
    for i, line in enumerate(log):
        yield Action(
            group_id=batch.group_id,
            game_id=game_id,
            command_id=f"{log_prefix(batch)}{game_id}-{i}",
            at=line.at,
            actor=line.actor,
            verb=line.verb,
            text=line.text,
            undone=line.undone,
        )
