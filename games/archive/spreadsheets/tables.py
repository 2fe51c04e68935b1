"""Finding the tables in a grid: stacked, side by side, turned on their side, or with no header."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from operator import itemgetter

from games.archive.questions import answer, question_about
from games.archive.refusals import Ambiguous, quoted
from games.archive.spreadsheets.cells import is_blank, is_result, number
from games.archive.spreadsheets.dates import is_year, spelled
from games.archive.spreadsheets.grids import MOST_COLUMNS, Grid, Row, check_places, row_of
from games.archive.spreadsheets.headers import AXES, Header, PlayerColumns, read_header, spread
from games.archive.spreadsheets.headings import (
    field_of,
    is_game_title,
    is_name,
    is_stage,
    mostly,
    stage_of,
    stages_in,
)

MOST_TITLES = 200  # rows that may come before the first header
SAMPLE = 2000  # rows that show what a column holds
NO_PLAYERS = "this header names no players, so add a Player column or a row of their names"
NO_SHEET = (
    "This file is not a score sheet: it has no header with players and their bids, "
    "scores or totals, such as “Date, Player, Total” or “Cards, Ann bid, Ann got”."
)
_LOOK_UP, _LOOK_DOWN = 6, 40
_MOST_TURNED = 5000
_MOST_TRIED = 2000  # cells of text that turn out to be no header
_STARTS_WITH_DIGIT = re.compile(r"\W*\d")
_PAIR = re.compile(r"\s*([^\d,;:=(]{1,45}?)[ ,:=(]{1,4}(-?\d{1,5})\)?(?:[,;]|\s|$)")


@dataclass
class ScoreTable:
    grid: Grid
    header: Header
    line: int
    titles: list[Row]  # the rows without figures just above its body, header included
    body: list[Row] = field(default_factory=list)
    game_a_line: bool = False  # although it has a Player column
    # What its owner says: the roles of columns, the lines to read, and the rows to leave out.
    said: dict[int, str] = field(default_factory=dict)
    kept: set[int] = field(default_factory=set)
    dropped: list[Row] = field(default_factory=list)
    # What reading it finds: a column to ask about, and lines whose numbers are in no game.
    in_doubt: int | None = None
    unused: set[int] = field(default_factory=set)

    @property
    def headings(self) -> Row:
        return self.titles[-1] if self.titles else Row(self.line, [])

    @cached_property
    def columns(self) -> dict[int, list[str]]:
        """The cells that say something."""
        columns: dict[int, list[str]] = defaultdict(list)
        for row in self.body[:SAMPLE]:
            for column, cell in enumerate(row.cells):
                if cell and not is_blank(cell):
                    columns[column].append(cell)
        return dict(columns)

    def cells(self, column: int | None) -> list[str]:
        return [] if column is None else self.columns.get(column, [])

    def name_of(self, column: int) -> str:
        address, heading = self.grid.address_of_column(column), self.headings.at(column)
        place = f"{'row' if self.grid.turned else 'column'} {address}"
        return f"{place} ({quoted(heading)})" if heading else place

    def question(self, column: int, doubt: str, roles: Iterable[str]) -> Ambiguous:
        self.in_doubt = column
        others = [answer("layout", "turned")] if self.events and len(self.said) < 2 else []
        address = self.grid.address_of_column(column)
        return question_about(doubt, address, roles, *others)

    @property
    def names(self) -> list[int]:
        """The columns that could hold them."""
        return [c for c in sorted(self.columns) if mostly(self.cells(c), is_name)]

    def _evenings(self) -> list[tuple[str, list[Row]]]:
        dates = spread(
            [row.at(self.header.shared.get("date")) for row in self.body], len(self.body)
        )
        runs = groupby(zip(dates, self.body, strict=True), itemgetter(0))
        return [(date, [row for _, row in run]) for date, run in runs]

    @property
    def events(self) -> list[int]:
        """The columns that would be games, if each row is a player."""
        axes = self.header.shared.keys() & AXES - ({"date"} if self.header.long else set())
        if axes or self.grid.turned or not self.names:
            return []
        first, heading = self.names[0], self.headings.at
        figures = [c for c in self.columns if mostly(self.cells(c), is_result)]
        events = sorted(c for c in figures if is_name(heading(c)) or is_game_title(heading(c)))
        for _, rows in self._evenings() if len(events) > 1 else ():
            names = [name for row in rows if (name := row.at(first))]
            if len(names) > len(set(names)) or len(rows) >= MOST_COLUMNS:
                return []
        after = [column for column in events if column > first]  # before the names may be a rank
        return next((some for some in (after, events) if len(some) > 1), [])

    @property
    def adds_up_across(self) -> bool:
        """Whether each name's total is the sum of those columns."""
        own = self.header.stripes[0].columns
        total, events = own.get("total", own.get("score")), self.events * self.header.long
        hits = sum(
            number(row.at(total)) in list(accumulate(number(row.at(c)) or 0 for c in events))[1:]
            for row in (self.body if events else ())
        )
        return 2 * hits >= len(self.body)

    def turned(self) -> Iterator["ScoreTable"]:
        """A table for each date, with a row for each game."""
        line = self.names[0] + 1
        start = min(line, self.events[0] + 1)
        for date, rows in self._evenings():
            block = [self.headings, *rows]
            grid = replace(
                self.grid, rows=_turn(block), turned=True, origins=[r.line for r in block]
            )
            for top in (row for row in grid.rows if row.line == line):
                names = [(c, name) for c, name in enumerate(top.cells) if c and is_name(name)]
                header = Header(
                    [PlayerColumns(name, {"score": c}) for c, name in names], {"game": 0}
                )
                yield ScoreTable(
                    grid,
                    header,
                    line,
                    [*self.titles[:-1], Row(line, [date]), top],
                    body=[row for row in grid.rows if line != row.line >= start],
                    dropped=[row for row in grid.rows if row.line < start and has_numbers(row)],
                )

    @property
    def league(self) -> bool:
        """Whether it sums up games, rather than recording any."""
        shared = self.header.shared
        axes = shared.keys() & {*AXES, "second date"}
        counts_games = re.search("(?i)games|played", self.headings.at(shared.get("tally")))
        if counts_games and self.header.long and is_year(self.body[0].at(shared.get("date"))):
            axes.remove("date")  # each year's standings
        return "tally" in self.header.fields and not axes

    @property
    def foreign(self) -> bool:
        """Whether its names and totals are those of a shop or a school."""
        of_cards = self.header.fields & {"hand", "cards", "game", "bid"}
        return "foreign" in self.header.fields and self.header.long and not of_cards


def find_tables(grid: Grid) -> list[ScoreTable]:
    upright = _all_in(_side_by_side(grid))
    if not all(table.league for table in upright):
        return upright
    turned = _turned(grid)
    found = _all_in(turned) or upright or _headless(grid)
    return found or _all_in(turned, unknown=True) or _all_in([grid], unknown=True)


def _all_in(parts: list[Grid], *, unknown: bool = False) -> list[ScoreTable]:
    return [table for part in parts for table in _upright(part, unknown)]


def has_numbers(row: Row) -> bool:
    return any(number(cell) is not None for cell in filter(None, row.cells))


def _upright(grid: Grid, unknown: bool) -> list[ScoreTable]:
    tables: list[ScoreTable] = []
    titles: list[Row] = []
    rows = grid.rows
    body_starts = tried = 0
    for i, row in enumerate(rows):
        if i < body_starts:
            continue
        header = None
        names_only = tables and tables[-1].header.placed and not any(map(field_of, row.cells))
        if len(row.cells) > 1 and not has_numbers(row) and not names_only:
            header = read_header(
                row, titles[-_LOOK_UP:], rows[i + 1 : i + _LOOK_DOWN], unknown=unknown
            )
            # Empty cells take time too, though less.
            tried += 0 if header else max(sum(map(bool, row.cells)), len(row.cells) // 4)
            if tried > _MOST_TRIED and not tables:
                break
            if tried > 20 * _MOST_TRIED:
                raise grid.refusal(row.line, "there is too much text here for a score sheet")
        if header:
            if tables and titles:  # they head this table rather than end the last one
                del tables[-1].body[-len(titles) :]
            body_starts = i + header.height
            table = ScoreTable(grid, header, row.line, [*titles, row])
            if not (tables and _continues(tables[-1], table, rows[body_starts : body_starts + 1])):
                tables.append(table)
            titles = []
        elif tables:
            tables[-1].body.append(row)
            check_places(len(tables[-1].body) * len(tables[-1].header.stripes))
            titles = [*titles[-MOST_TITLES:], row] if _is_title(row, tables[-1].header) else []
        elif i > MOST_TITLES:
            break
        else:
            titles.append(row)
    return [table for table in tables if table.body]


def _continues(before: ScoreTable, table: ScoreTable, following: list[Row]) -> bool:
    """Whether a header is only repeated, as at the top of each printed page."""
    if table.header != before.header or not before.body or not following:
        return False
    if any(is_game_title(cell) or spelled(cell) for row in table.titles for cell in row.cells):
        return False
    shared = table.header.shared
    last, first = (number(row.at(shared.get("hand"))) for row in (before.body[-1], following[0]))
    if last and first and (first == last + 1 or (first == last and table.header.long)):
        return True
    return table.header.long and "game" in shared


def _is_title(row: Row, header: Header) -> bool:
    if header.placed:
        return sum(map(bool, row.cells)) < 3
    if header.long:
        return not has_numbers(row) and sum(map(bool, row.cells)) < len(header.fields) - 1
    return all(map(spelled, filter(_STARTS_WITH_DIGIT.match, row.cells)))


def _side_by_side(grid: Grid) -> list[Grid]:
    """A header that says Round twice, with players after each, heads two tables."""
    for row in grid.rows[:20]:
        fields = [field_of(cell) for cell in row.cells]
        first = next(filter(None, fields), "")
        starts = [column for column, name in enumerate(fields) if name == first]
        if first in AXES and len(starts) > 1:
            spans = [slice(*span) for span in pairwise([*starts, None])]
            if all(len(row.cells[span]) > 2 for span in spans):
                check_places(len(grid.rows) * len(spans))
                return [_cut(grid, span) for span in spans]
    return [grid]


def _cut(grid: Grid, span: slice) -> Grid:
    rows = (row_of(row.line, row.cells[span]) for row in grid.rows)
    return replace(grid, rows=[row for row in rows if row.cells], origins=grid.origins[span])


def _turned(grid: Grid) -> list[Grid]:
    """Blocks with a row for each player and the hands or games across the top, turned upright."""
    if len(grid.rows) > _MOST_TURNED:
        return []
    blocks: list[list[Row]] = []
    titles: list[list[Row]] = [[]]  # those above each block
    named = True
    for row in grid.rows:
        if not blocks and len(titles[0]) > 2 * _LOOK_UP:
            break
        if named and _runs_across(row):
            blocks.append([row])
            titles.append([])
            named = False
        elif not blocks or sum(map(bool, row.cells)) == 1:
            titles[-1].append(Row(row.line, [" ".join(row.cells).strip()]))
        else:
            blocks[-1].append(row)
            named = named or is_name(next(filter(None, row.cells)))
    return [
        Grid([*above, *_turn(block)], grid.name, True, [row.line for row in block], grid.prefix)
        for above, block in zip(titles, blocks, strict=False)
        if len(block) <= MOST_COLUMNS
    ]


def _runs_across(row: Row) -> bool:
    first, *rest = filter(None, row.cells)
    headed = field_of(first) in (*AXES, "player", "table") or (
        not row.cells[0] and is_stage(stage_of(first))
    )
    return stages_in(row.cells if headed else [cell for cell in rest if not is_result(cell)]) > 1


def _turn(block: list[Row]) -> list[Row]:
    width = max(len(row.cells) for row in block)
    columns = [[row.at(column) for row in block] for column in range(width)]
    # "Player" heads the names, which are about to become headings themselves.
    columns[0] = ["" if field_of(cell) in ("player", "table") else cell for cell in columns[0]]
    columns[0][0] *= not is_name(columns[0][0]) or not mostly(columns[0][1:], is_name)
    rows = (row_of(line, cells) for line, cells in enumerate(columns, 1))
    return [row for row in rows if row.cells]


def _headless(grid: Grid) -> list[ScoreTable]:
    """As in a notebook: a date, then names each with its total, on its line or under it."""
    body: list[Row] = []
    for i, row in enumerate(grid.rows):
        date, rest = _date_and_rest(", ".join(filter(None, row.cells))[:1000])
        pairs = _PAIR.findall(rest)
        if not _PAIR.sub("", rest) and all(is_name(name) for name, _ in pairs):
            body.append(Row(row.line, [date, *(cell for pair in pairs for cell in pair)]))
        elif body and (date or has_numbers(row)) and any(len(r.cells) > 1 for r in body[:3]):
            raise grid.refusal(row.line, "this is not a date followed by names and their totals")
        elif (
            has_numbers(row) or (i > _LOOK_UP and not body) or "foreign" in map(field_of, row.cells)
        ):
            return []
    width = max((len(row.cells) for row in body), default=0)
    if width < 3 or not any(row.cells[0] for row in body):
        return []
    players = [PlayerColumns("", {"player": c, "total": c + 1}) for c in range(1, width, 2)]
    return [ScoreTable(grid, Header(players, {"date": 0}), body[0].line, [], body)]


def _date_and_rest(text: str) -> tuple[str, str]:
    for gap in re.finditer(r"(?: \d+:[\d:]+)?(?:[:,]? (?:[-–] )?|:?$)", text[:60]):
        if spelled(text[: gap.start()]):
            return text[: gap.start()], text[gap.end() :]
    return "", text
