"""What the totals mean: who can still win, who is near a record, and who has set one."""

from dataclasses import dataclass

from games.models import Game, Presence, Seat, Source
from games.records import Book, Record
from games.rules.scoring import possible_totals, score
from games.sheet import Sheet, is_assisted
from games.wording import YOU, does, listed, subject, whose


def reach(sheet: Sheet, seat: Seat) -> tuple[int, int]:
    """The lowest and the highest total that a seat can still end on."""
    scoring, line = sheet.game.scoring, sheet.current
    low = high = sheet.totals[seat.pk]
    if line is None:
        return low, high
    hands: list[tuple[int, int | None]] = []
    if seat.pk in line.entries:
        hands.append((line.hand.size, line.entries[seat.pk].bid))
    if seat.presence != Presence.LEFT:
        hands += [(size, None) for size in sheet.game.sizes[line.hand.number :]]
    for size, bid in hands:
        if bid is None:
            totals = possible_totals([size], scoring)
            outcomes = [totals[0], totals[-1]]
        else:
            outcomes = [score(bid, tricks, scoring) for tricks in range(size + 1)]
        low, high = low + min(outcomes), high + max(outcomes)
    return low, high


def contenders(sheet: Sheet) -> list[Seat]:
    """Those who could still win or tie, if all went their way."""
    reaches = [reach(sheet, seat) for seat in sheet.players]
    bar = max(low for low, _ in reaches)
    return [seat for seat, (_, high) in zip(sheet.players, reaches, strict=True) if high >= bar]


def who_can_win(sheet: Sheet) -> str:
    names = [seat.name for seat in contenders(sheet)]
    if len(names) == len(sheet.players):
        # Which goes without saying until the last two hands.
        return "Anyone can still win" * (len(sheet.game.sizes) - len(sheet.scored) <= 2)
    if len(names) == 1:
        return f"Nobody can catch {names[0]}"
    return f"Only {listed(names)} can still win"


def book_of(game: Game) -> Book:
    return Book(game.group, game.scoring, assisted=game.began_with_computer)


def in_main_book(sheet: Sheet) -> list[Seat]:
    """The seats whose totals go into the game's own book, the leader first."""
    game = sheet.game
    return [
        row.seat
        for row in sheet.standings
        if not (row.seat.is_computer or row.seat.starting_total)
        and is_assisted(game, row.seat) == game.began_with_computer
    ]


def _whose(record: Record, seats: list[Seat]) -> str:
    own = {mark.player_id for mark in record.holders} == {seat.player_id for seat in seats}
    if record.names == YOU:
        return f"your {'own ' * own}{record.total}"
    return f"{'their own' if own else whose(record.names)} {record.total}"


def record_chase(sheet: Sheet, record: Record | None) -> str:
    """A word for the best-placed player who is within one good hand of the record."""
    if record is None or sheet.current is None or not sheet.scored:
        return ""
    largest = max(sheet.game.sizes[sheet.current.hand.number - 1 :])
    for seat in in_main_book(sheet):
        total = sheet.totals[seat.pk]
        needs = record.total + 1 - total
        if needs <= 0:
            return f"{whose(seat.name)} {total} is past {_whose(record, [seat])}"
        if needs <= possible_totals([largest], sheet.game.scoring)[-1] and (
            reach(sheet, seat)[1] > record.total
        ):
            return f"{does(seat.name, 'needs')} {needs} more to beat {_whose(record, [seat])}"
    return ""


@dataclass(frozen=True)
class Occasion:
    title: str
    total: int
    text: str


def occasion(sheet: Sheet) -> Occasion | None:
    """The record that a finished game set or equalled, against the games before it."""
    game, seats = sheet.game, in_main_book(sheet)
    if not game.finished or not seats or game.source == Source.REMEMBERED:
        return None
    total = sheet.totals[seats[0].pk]
    if total <= 0:
        return None  # it may stand in an empty book, but it is nothing to cheer
    best = [seat for seat in seats if sheet.totals[seat.pk] == total]
    names = [seat.name for seat in best]
    table = f"{game.players} players" + (" with a computer" if game.began_with_computer else "")
    before = book_of(game).record(game.players, before=game)
    if before is None:
        text = f"{subject(names, 'sets')} the first record for {table}."
        return Occasion("A new record", total, text)
    if total > before.total:
        text = f"{subject(names, 'beats')} {_whose(before, best)} for {table}."
        return Occasion("A new record", total, text)
    if total == before.total:
        text = f"{subject(names, 'equals')} {_whose(before, best)} for {table}."
        return Occasion("The record, equalled", total, text)
    return None
