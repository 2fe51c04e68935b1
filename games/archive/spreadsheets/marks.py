"""A mark is all that a sheet says of one player in one hand, or in one game."""

import re
from dataclasses import dataclass

from games.archive.history import MOST_POINTS
from games.archive.refusals import Unreadable, quoted
from games.archive.spreadsheets.cells import (
    LAST,
    counted,
    number,
    numbers,
    place_of,
    plain,
    tick,
    ticked_number,
)
from games.archive.spreadsheets.grids import Grid
from games.rules.scoring import places


@dataclass(slots=True)
class Spot:
    """What one row says of everyone on it."""

    grid: Grid
    line: int
    section: int  # rises at every title and totals row that ends a game
    game: str = ""
    date: str = ""
    hand: int | None = None
    cards: int | None = None
    trump: str = ""
    dealer: str = ""
    closing: bool = False  # a totals row
    facts: dict[str, str] | None = None  # its scoring, ending, kind and table size
    year: str = ""  # of its worksheet, or written above it

    @property
    def place(self) -> str:
        return self.grid.place(self.line)

    @property
    def names_a_hand(self) -> bool:
        return self.hand is not None or self.cards is not None

    @property
    def exported(self) -> bool:
        """From our own CSV, which means just what it says."""
        return self.facts is not None and "kind" in self.facts and "ending" in self.facts

    def refusal(self, cause: str) -> Unreadable:
        return self.grid.refusal(self.line, cause)


@dataclass(slots=True)
class Mark:
    spot: Spot
    name: str
    bid: int | None = None
    tricks: int | None = None
    made: bool | None = None
    score: int | None = None
    total: int | None = None
    running: int | None = None
    pair: tuple[int, ...] = ()  # a cell like 2/1, until the whole game shows what it means
    seat: int | None = None
    place: int | None = None
    loser: bool = False
    remark: str = ""

    @property
    def called(self) -> bool:
        return self.bid is not None or self.tricks is not None or bool(self.pair)

    @property
    def has_outcome(self) -> bool:
        return self.tricks is not None or self.made is not None

    @property
    def points(self) -> int | None:
        if self.total is not None:
            return self.total
        return self.score if self.running is None else self.running

    def write(self, field: str, cell: str, line: int) -> None:
        """Take in a cell that isn't blank, from a column that stands for `field`."""
        value = number(cell)
        final = field in ("score", "total", "place") and not (self.called or self.spot.names_a_hand)
        if final and (place := place_of(cell)):
            self.place, self.loser = place, place == LAST
        elif field in ("bid", "tricks", "score", "total", "running", "pair"):
            if value is None:
                self._write_text(field, cell, line)
            elif field == "pair":
                self.write("bid", cell, line)
            elif abs(value) <= MOST_POINTS and (0 <= value <= 99 or field not in ("bid", "tricks")):
                setattr(self, field, value)
            else:
                raise self.spot.grid.refusal(line, f"{quoted(cell)} can’t be {self._own(field)}")
        elif field == "made":
            self.made = tick(cell) if value is None else bool(value)
            if self.made is None and self.tricks is None and self.bid is not None:
                cause = (
                    f"{quoted(cell)} doesn’t say whether {self.name} made the bid: use yes or no"
                )
                raise self.spot.grid.refusal(line, cause)
        elif field == "crossed":
            self.made = True
        elif field == "missed":  # any mark in this column, but a plain no
            self.made = plain(cell) in ("no", "n", "false", "0")
        elif field == "loser":
            self.loser = bool(value or tick(cell))
        elif field == "remark":
            self.remark = plain(cell)
        elif field in ("seat", "place"):
            setattr(self, field, counted(cell))

    def _write_text(self, field: str, cell: str, line: int) -> None:
        may_hold_bid = field in ("bid", "score", "pair") and not self.called
        if field == "tricks" and tick(cell) is not None:
            self.made = tick(cell)
        elif may_hold_bid and (ticked := ticked_number(cell)):
            self.bid, self.made = ticked
        elif may_hold_bid and numbers(cell) and not re.fullmatch(r"\d+,\d+", cell):
            self.pair = numbers(cell)
        elif field in ("score", "total", "running") and tick(cell) is False:
            if self.called:  # crossed out for a miss; else for an absence
                self.made = False
        else:
            cause = f"{quoted(cell)} is not a whole number, so it can’t be {self._own(field)}"
            raise self.spot.grid.refusal(line, cause)

    def _own(self, field: str) -> str:
        what = {"running": "total", "pair": "bid and tricks"}.get(field, field)
        return f"{self.name[:40]}’s {what}" if self.name else f"the {what}"


def is_ranking(marks: list[Mark]) -> bool:
    """Whether one game's figures could be its places: 1, 2, 3 or 1, 2, 2."""
    ranks = [mark.place if mark.points is None else mark.points for mark in marks]
    return ranks == places([-(rank or 0) for rank in ranks])
