"""One pass down a table, which turns its rows into marks."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from games.archive.questions import question_about
from games.archive.refusals import quoted
from games.archive.spreadsheets.cells import (
    LAST,
    counted,
    fraction,
    is_blank,
    is_figure,
    number,
    numbers,
    place_of,
    suit,
)
from games.archive.spreadsheets.dates import full_year, is_year, spelled, with_year, year_in
from games.archive.spreadsheets.grids import Row
from games.archive.spreadsheets.headings import (
    FIGURES,
    SUMMARIES,
    field_of,
    is_game_title,
    is_nickname,
    is_stage,
    owned,
    stage_of,
)
from games.archive.spreadsheets.marks import Mark, Spot
from games.archive.spreadsheets.tables import SAMPLE, ScoreTable, has_numbers
from games.rules.endings import MOST_CARDS
from games.wording import listed

_STAMP = re.compile(r"^#|export|print|generat|creat|updat|saved|download|as of|since", re.I)


def scan(table: ScoreTable, warn: Callable[[str], None]) -> list[Mark]:
    reader = (_Placed if table.header.placed else _Long if table.header.long else _Wide)(table)
    marks = [mark for row in table.body for mark in reader.read(row)]
    table.unused = {r.line for r in table.body if r.line not in reader.used and has_numbers(r)}
    read = set(map(table.headings.at, table.header.taken()))
    if unread := [quoted(heading) for heading in table.header.unread if heading not in read]:
        warn(f"Not read, since it holds text rather than a player’s scores: {listed(unread)}.")
    return marks


def _title_date(rows: list[Row]) -> str:
    """The date in a title, unless it only says when the file was made."""
    titles = (row for row in reversed(rows) if not any(map(_STAMP.search, row.cells)))
    return next((cell for row in titles for cell in row.cells if spelled(cell)), "")


def _is_a_year(row: Row) -> bool:
    return is_year("".join(row.cells))


def _first_number(cells: Iterable[str]) -> int | None:
    return next((value for value in map(number, cells) if value is not None), None)


class _Reader:
    """What both layouts share."""

    def __init__(self, table: ScoreTable) -> None:
        self.grid, self.shared, self.kept = table.grid, table.header.shared, table.kept
        self.players = players = table.header.stripes
        self.figures = [c for s in players for field, c in s.columns.items() if field in FIGURES]
        self.facts = {"scoring", "ending", "kind", "table", "loser"} & self.shared.keys()
        self.exported = {"kind", "ending"} <= self.facts
        self.facts |= {"aside"} & self.shared.keys() if self.exported else set()
        self.used: set[int] = set()
        # Labels stand to the left of the players, but not among notes or dealers' names.
        edge = min(column for player in players for column in player.columns.values())
        asides = [self.shared.get(field) for field in ("aside", "dealer", "trump")]
        self.margin = [column for column in range(max(edge, 1)) if column not in asides]
        self.date = _title_date(table.titles) or (self.grid.name if spelled(self.grid.name) else "")
        years = [row.cells[-1] for row in table.titles if _is_a_year(row)]
        self.year, self.month = years[-1] if years else year_in(self.grid.name), ""
        self.section = 0
        self.above: Spot | None = None

    def read_title(self, row: Row) -> list[Mark]:
        filled = [cell for cell in row.cells if not is_blank(cell)]
        if _is_a_year(row):
            self.year, self.section, self.above = filled[0], self.section + 1, None
            self.used.add(row.line)
        elif len(filled) <= 3 and _first_number(filled) is None:
            date = _title_date([row])
            if date or any(map(is_game_title, filled)):
                self.section, self.above = self.section + 1, None
                self.date = date or self.date
        return []

    def spot(self, row: Row) -> Spot:
        shared = self.shared
        spot = Spot(self.grid, row.line, self.section, row.at(shared.get("game")))
        spot.date, spot.year = self.date_of(row), self.year
        spot.hand = self.count(row, "hand", "a hand’s number")
        spot.cards = self.count(row, "cards", "a number of cards")
        if spot.cards is not None and not 1 <= spot.cards <= MOST_CARDS:
            raise spot.refusal(f"a hand has 1 to {MOST_CARDS} cards, not {spot.cards}")
        spot.trump = suit(row.at(shared.get("trump")))
        spot.dealer = row.at(shared.get("dealer"))
        if self.facts:
            spot.facts = {field: row.at(shared[field]) for field in self.facts}
        return spot

    def date_of(self, row: Row) -> str:
        """A year or a month in a column of its own holds until the next."""
        date, day, month, year = (
            row.at(self.shared.get(f)) for f in ("date", "day", "month", "year")
        )
        if (figures := number(year or (date if day and is_year(date) else ""))) is not None:
            self.year = str(full_year(f"{figures:02}"))
        self.month = str(number(month) or month or self.month)
        if self.month and not is_blank(day) and not spelled(date):
            return f"{self.year}/{self.month}/{counted(day)}".lstrip("/") if counted(day) else day
        return self.date if is_blank(date) else with_year(date, self.year)

    def count(self, row: Row, field: str, what: str) -> int | None:
        cell = row.at(self.shared.get(field))
        value = counted(stage_of(cell)) if (value := counted(cell)) is None else value
        if value is None and not is_blank(cell) and field_of(cell) not in FIGURES:
            value = counted(re.sub(r"^[^\W\d]+ ?", "", cell)) or -1  # "Mano 2"
        if value is not None and value < 0:
            doubt = f"{quoted(cell)} on {self.grid.place(row.line)} is not {what}"
            raise question_about(doubt, self.grid.address_of_row(row.line), ["skip"])
        return value

    def fill(self, mark: Mark, row: Row, columns: dict[str, int]) -> bool:
        """Returns whether the mark now says anything."""
        for field, column in columns.items():
            if field != "player" and not is_blank(cell := row.at(column)):
                mark.write(field, cell, row.line)
        if mark.made is None and mark.tricks is None and columns.keys() & {"missed", "crossed"}:
            mark.made = "missed" in columns  # its box was left empty
        placed = mark.place and ("kind" in self.facts or not self.figures or "place" not in columns)
        if says := bool(mark.called or mark.points is not None or placed):
            self.used.add(row.line)
        return says


class _Placed(_Reader):
    """A row for each game, with the names under their places."""

    def __init__(self, table: ScoreTable) -> None:
        super().__init__(table)
        columns = (player.columns["player"] for player in self.players)
        self.places = sorted((place_of(table.headings.at(c)) or c, c) for c in columns)

    def read(self, row: Row) -> list[Mark]:
        names = [(row.at(c), place) for place, c in self.places if not is_blank(row.at(c))]
        if not names or (sum(map(bool, row.cells)) == 1 and names[0][1] != LAST):
            return self.read_title(row)
        if len(names) > 2 and names[-1][0] == names[-2][0]:  # fourth of four, and so the loser
            del names[-2]
        spot = self.spot(row)
        given = [at for _, at in names[:-1]]
        if (
            not given
            or len(dict(names)) < len(names)
            or given != [at for at, _ in self.places[: len(given)]]
        ):
            doubt = f"The names on {spot.place} leave a place empty, or give someone two"
            raise question_about(doubt, self.grid.address_of_row(row.line), ["skip"])
        self.used.add(row.line)
        return [Mark(spot, n, place=i, loser=at == LAST) for i, (n, at) in enumerate(names, 1)]


class _Long(_Reader):
    """A row for each player."""

    def __init__(self, table: ScoreTable) -> None:
        super().__init__(table)
        # A Tot whose figures are not the sums of the rows above is a player.
        self.nicknames: Counter[str] = Counter()
        added = 0
        for row in table.body[:SAMPLE] if self.figures else ():
            name, figure = (
                row.at(self.players[0].columns["player"]),
                number(row.at(self.figures[0])),
            )
            if is_nickname(name):
                self.nicknames[name] += 1 if figure not in (added, None) else -1
                added = 0
            elif not field_of(name):
                added += figure or 0

    def read(self, row: Row) -> list[Mark]:
        columns = self.players[0].columns
        name = row.at(columns["player"])
        if not self.has_figures(row, name):
            return self.read_title(row)
        if not (self.exported or row.line in self.kept or self.nicknames[name] > 0):
            places = (*self.margin, columns["player"], *map(self.shared.get, ("hand", "cards")))
            labels = {field_of(row.at(column)) for column in places}
            if "total" in labels and name and not field_of(name):
                return self.read_total(row, name)
            if labels & {"total", "running", "tally"} or name.lower().endswith(" total"):
                return []
            if field_of(row.cells[0]) == "aside" and columns["player"] > 0:  # "Winner, Ann, 15"
                return []
        self.above = self.spot(row)
        mark = Mark(self.above, name)
        return [mark] if self.fill(mark, row, columns) else []

    def has_figures(self, row: Row, name: str) -> bool:
        if any(is_figure(row.at(column)) for column in self.figures):
            return True
        # Text where a named player's figures belong is a slip to report, not a title.
        told = [row.at(self.players[0].columns.get(f)) for f in ("bid", "total", "score", "place")]
        return bool(name) and any(
            place_of(cell) or not (is_blank(cell) or field_of(cell) or cell[0] in "([")
            for cell in told
        )

    def read_total(self, row: Row, name: str) -> list[Mark]:
        total = _first_number(row.at(self.players[0].columns.get(f)) for f in ("total", "score"))
        game = row.at(self.shared.get("game"))
        if not self.above or total is None or not (field_of(game) or game in ("", self.above.game)):
            return []
        self.used.add(row.line)
        return [Mark(replace(self.above, line=row.line, closing=True), name, total=total)]


class _Wide(_Reader):
    """Columns for each player, and a row for each hand or game, or for its bids and its tricks."""

    def __init__(self, table: ScoreTable) -> None:
        super().__init__(table)
        self.marks: dict[int, Mark] = {}  # of the hand above, by player
        self.first: Spot | None = None  # the first hand of the game being read
        self.totals: list[Mark] = []  # of the latest totals row
        self.last = table.body[-1]
        labels = Counter(self.label(row) for row in table.body[:300])
        self.several_rows = labels["bid"] > 0 and len(self.figures) == len(self.players)
        self.total_runs = self.several_rows and 2 * labels["total"] > labels["bid"]

    def read(self, row: Row) -> list[Mark]:
        if not self.has_figures(row):
            return self.read_title(row)
        label = "" if row.line in self.kept else self.label(row)
        if label in FIGURES and self.several_rows and (label != "total" or self.total_runs):
            return self.read_part(row, label)
        if label:
            return self.read_totals(row) if label in ("total", "score") else []
        if row.line not in self.kept and self.is_bare_sum(row):
            return self.read_totals(row)
        spot = self.spot(row)
        if self.above is None and not self.reopens(spot):
            self.first = spot
        self.above, self.marks = spot, {}
        return self.read_players(row, spot)

    def has_figures(self, row: Row) -> bool:
        if any(is_figure(row.at(column)) for column in self.figures):
            return True
        if sum(bool(place_of(row.at(column))) for column in self.figures) > 1:
            return not (self.above and (self.above.names_a_hand or self.label(row)))
        # Ticks, or a slip to report, in a row that is plainly a hand's.
        placed = any(number(row.at(self.shared.get(field))) for field in ("hand", "cards"))
        filled = sum(not is_blank(row.at(column)) for column in self.figures)
        return filled > 0 and (placed or self.label(row) in ("made", "missed"))

    def label(self, row: Row) -> str:
        """What a row calls itself: "Total", "Average", "Bid", "Round 2 won"."""
        for column in self.margin:
            cell = row.at(column)
            if not cell or number(cell) is not None or spelled(cell):
                continue
            if (field := field_of(cell)) in SUMMARIES | FIGURES:
                return field
            if (owner := owned(cell)) and owner[1] in FIGURES:
                if counted(owner[0]) is not None:
                    return owner[1]
                return "total" if owner[1] == "total" else "aside"  # "Game 2 total", "Bids made"
        if any(is_stage(row.at(c)) for c in self.margin if c not in self.figures):
            return ""
        return "tally" if any(fraction(row.at(column)) for column in self.figures) else ""

    def read_part(self, row: Row, label: str) -> list[Mark]:
        spot, above = self.spot(row), self.above
        same = above and spot.hand in (None, above.hand) and spot.cards in (None, above.cards)
        again = any(getattr(mark, label, None) is not None for mark in self.marks.values())
        if again and label == "total" and not spot.names_a_hand:
            return self.read_totals(row)
        if not above or not same or again:
            above = self.above = spot
            self.marks = {}
        return self.read_players(row, above, label)

    def read_players(self, row: Row, spot: Spot, label: str = "") -> list[Mark]:
        new = []
        for i, player in enumerate(self.players):
            columns = {label: next(iter(player.columns.values()))} if label else player.columns
            mark = self.marks.get(i) or Mark(spot, player.name or row.at(columns.get("player")))
            if self.fill(mark, row, columns) and i not in self.marks:
                self.marks[i] = mark
                new.append(mark)
        return new

    def is_bare_sum(self, row: Row) -> bool:
        """A totals row with no known label: points alone, under hands with numbers or bids."""
        stages = [row.at(self.shared.get(field)) for field in ("hand", "cards")]
        if not self.above or any(counted(cell) is not None for cell in stages):
            return False
        bids = (row.at(player.columns.get("bid")) for player in self.players)
        if any(bids) or any(numbers(row.at(column)) for column in self.figures):
            return False
        called = any(mark.called for mark in self.marks.values())
        if not all(map(is_blank, stages)):  # in the family's own words, so only at the very end
            return row is self.last and not any(map(str.isdigit, "".join(stages)))
        same_game = row.at(self.shared.get("game")) in ("", self.above.game)
        return same_game and (called or self.above.names_a_hand)

    def reopens(self, spot: Spot) -> bool:
        """Whether this hand carries on from the totals above it, which were only halfway."""
        if not self.totals or self.first is None:
            return False
        closed = self.totals[0].spot
        if spot.section != closed.section + 1:  # a title has come between
            return False
        if spot.hand and closed.hand:
            follows = spot.hand == closed.hand + 1
        else:
            near = spot.cards and closed.cards and abs(spot.cards - closed.cards) <= 1
            follows = bool(near) and spot.cards != self.first.cards
        if follows:
            self.section = spot.section = closed.section
            for mark in self.totals:
                mark.total = None
        return follows

    def read_totals(self, row: Row) -> list[Mark]:
        if self.above is None:
            return []
        spot = replace(self.above, line=row.line, closing=True)
        self.section, self.above = self.section + 1, None
        self.totals = []
        self.used.update(
            [row.line] * (spot.names_a_hand or any(m.called for m in self.marks.values()))
        )
        for player in self.players:
            cells = [row.at(player.columns.get(field)) for field in ("running", "total", "score")]
            filled = [cell for column in player.columns.values() if (cell := row.at(column))]
            total = _first_number(cells + filled if len(filled) == 1 else cells)
            if total is not None and player.name:
                self.totals.append(Mark(spot, player.name, total=total))
        return self.totals
