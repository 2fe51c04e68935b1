"""The paper-style grid: a line for each hand, a column for each player."""

from dataclasses import dataclass

from games.models import Hand, Seat, Status
from games.screens.base import Screen
from games.screens.race import Race, race_of
from games.sheet import Line, Sheet, Standing
from games.stats.record_chase import who_can_win
from games.wording import listed

LETTERS_ACROSS = 36


@dataclass(frozen=True)
class Cell:
    seat: Seat
    bid: int | None = None
    tricks: int | None = None
    total: int | None = None  # the running total, once the hand is scored
    playing: bool = False

    @property
    def exact(self) -> bool:
        return self.bid is not None and self.bid == self.tricks

    @property
    def spoken(self) -> str:
        if self.bid is None:
            return "no bid yet"
        if self.total is None:
            return f"bid {self.bid}"
        won = "missed" if self.tricks is None else f"won {self.tricks}"
        return f"bid {self.bid}, {won}, total {self.total}"


@dataclass(frozen=True)
class GridLine:
    number: int
    size: int
    cells: list[Cell]
    hand: Hand | None = None  # None while it is still to come
    doubtful: bool = False


@dataclass(frozen=True)
class Grid:
    lines: list[GridLine]
    footer: list[Standing]  # in seat order
    ranked: bool

    @classmethod
    def of(cls, sheet: Sheet) -> "Grid":
        footer = sorted(sheet.standings, key=lambda standing: standing.seat.order)
        ranked = bool(sheet.scored) and sheet.game.status != Status.ABANDONED
        return cls(grid_of(sheet), footer, ranked)

    @property
    def crowded(self) -> bool:
        """Whether the names are too many, or too long, to lie across a phone."""
        longest = max((len(w) for row in self.footer for w in row.seat.name.split()), default=0)
        return len(self.footer) > 5 or len(self.footer) * longest > LETTERS_ACROSS

    @property
    def long(self) -> bool:
        return len(self.lines) > 26

    @property
    def editable(self) -> bool:
        return any(line.hand and line.hand.editable for line in self.lines)

    @property
    def doubtful(self) -> str:
        return listed([str(line.number) for line in self.lines if line.doubtful])


@dataclass(frozen=True, kw_only=True)
class SheetScreen(Screen):
    grid: Grid
    race: Race | None
    who_can_win: str


def sheet_screen(sheet: Sheet) -> SheetScreen:
    return SheetScreen(
        template="table/sheet.html",
        title="Score sheet",
        grid=Grid.of(sheet),
        race=race_of(sheet),
        who_can_win=who_can_win(sheet) if sheet.current and sheet.scored else "",
    )


def grid_of(sheet: Sheet) -> list[GridLine]:
    after = dict(zip((line.hand.pk for line in sheet.scored), sheet.running[1:], strict=True))
    grid = [
        GridLine(
            line.hand.number,
            line.hand.size,
            [_cell(line, seat, after.get(line.hand.pk)) for seat in sheet.players],
            line.hand,
            doubtful=line.hand.scored and not line.adds_up,
        )
        for line in sheet.lines
    ]
    if sheet.game.playing:
        blank = [Cell(seat) for seat in sheet.players]
        sizes = list(enumerate(sheet.game.sizes, 1))
        grid += [GridLine(number, size, blank) for number, size in sizes[len(grid) :]]
    return grid


def _cell(line: Line, seat: Seat, totals: dict[int, int] | None) -> Cell:
    entry = line.entries.get(seat.pk)
    if entry is None:
        return Cell(seat)
    if totals is None:
        return Cell(seat, entry.bid, playing=True)
    return Cell(seat, entry.bid, entry.tricks, totals[seat.pk], playing=True)
