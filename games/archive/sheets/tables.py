"""Finding the tables in a grid: stacked, side by side, turned on their side, or with no header."""

import re
from dataclasses import dataclass, field

from games.archive.sheets.cells import is_blank, number
from games.archive.sheets.dates import spelled
from games.archive.sheets.grids import Grid, Row, row_of
from games.archive.sheets.headers import Header, Stripe, read_header
from games.archive.sheets.headings import field_of, is_name, is_stage, owned

MOST_TITLES = 200  # rows that may come before the first header
_LOOK_UP, _LOOK_DOWN = 6, 40


@dataclass
class Table:
    grid: Grid
    header: Header
    line: int
    titles: list[Row]  # the rows without figures just above its body, header included
    body: list[Row] = field(default_factory=list)
    game_a_line: bool = False  # although it has a Player column

    @property
    def league(self) -> bool:
        """Whether it sums up games, rather than recording any."""
        axes = self.header.shared.keys() & {"date", "game", "hand", "cards"}
        return "tally" in self.header.fields and not axes

    @property
    def foreign(self) -> bool:
        """Whether its names and totals are those of a shop or a school."""
        of_cards = self.header.fields & {"hand", "cards", "game", "bid"}
        return "foreign" in self.header.fields and self.header.long and not of_cards


def find_tables(grid: Grid) -> list[Table]:
    upright = [table for part in _side_by_side(grid) for table in _upright(part)]
    if upright and not all(table.league for table in upright):
        return upright
    turned = [table for part in _turned(grid) for table in _upright(part)]
    return turned or upright or _headless(grid)


def _has_numbers(row: Row) -> bool:
    return any(number(cell) is not None for cell in row.cells)


def _upright(grid: Grid) -> list[Table]:
    tables: list[Table] = []
    titles: list[Row] = []
    rows = grid.rows
    skip = failures = 0
    for i, row in enumerate(rows):
        if skip:
            skip -= 1
            continue
        header = None
        if len(row.cells) > 1 and not _has_numbers(row) and failures < 20 * MOST_TITLES:
            header = read_header(row, titles[-_LOOK_UP:], rows[i + 1 : i + _LOOK_DOWN])
            failures += not header
        if header:
            if tables and titles:  # they head this table rather than end the last one
                del tables[-1].body[-len(titles) :]
            tables.append(Table(grid, header, row.line, [*titles, row]))
            titles, skip, failures = [], header.height - 1, 0
            continue
        if tables:
            tables[-1].body.append(row)
        elif i > MOST_TITLES:
            break
        if not tables or _is_title(row, tables[-1].header):
            titles.append(row)
        else:
            titles = []
    return [table for table in tables if table.body]


def _is_title(row: Row, header: Header) -> bool:
    if header.long:
        return not _has_numbers(row) and sum(map(bool, row.cells)) < len(header.fields) - 1
    return not any(re.match(r"\W*\d", cell) and not spelled(cell) for cell in row.cells)


def _side_by_side(grid: Grid) -> list[Grid]:
    """A header that says Round twice, with players after each, heads two tables."""
    for row in grid.rows[:20]:
        fields = [field_of(cell) for cell in row.cells]
        first = next(filter(None, fields), "")
        starts = [column for column, name in enumerate(fields) if name == first]
        ends = [*starts[1:], None]
        if first in ("hand", "cards", "date", "game") and len(starts) > 1:
            spans = list(zip(starts, ends, strict=True))
            if all(len(row.cells[start:end]) > 2 for start, end in spans):
                parts = ([row_of(r.line, r.cells[a:b]) for r in grid.rows] for a, b in spans)
                return [Grid([r for r in rows if r.cells], grid.name) for rows in parts]
    return [grid]


def _turned(grid: Grid) -> list[Grid]:
    """Blocks with a row for each player and the hands or games across the top, turned upright."""
    blocks: list[list[Row]] = []
    titles: list[list[Row]] = [[]]
    named = True
    for row in grid.rows[: 25 * MOST_TITLES]:
        first = next(cell for cell in row.cells if cell)
        stages = sum(is_stage((owned(cell) or (cell,))[0]) for cell in row.cells[1:])
        heads = not row.cells[0] or field_of(first) in (
            "player",
            "table",
            "hand",
            "cards",
            "date",
            "game",
        )
        if (
            named
            and heads
            and stages > 1
            and (row.cells[0] or is_stage((owned(first) or (first,))[0]))
        ):
            blocks.append([row])
            titles.append([])
            named = False
        elif not blocks or sum(map(bool, row.cells)) == 1:
            titles[-1].append(row)
        else:
            blocks[-1].append(row)
            named = named or is_name(first)
    if blocks and len(grid.rows) > 25 * MOST_TITLES:
        return []
    return [
        Grid([*above, *_turn(block)], grid.name, turned=True)
        for above, block in zip(titles, blocks, strict=False)
    ]


def _turn(block: list[Row]) -> list[Row]:
    width = max(len(row.cells) for row in block)
    columns = [[row.at(column) for row in block[:500]] for column in range(width)]
    # "Player" heads the names, which are about to become headings themselves.
    columns[0] = ["" if field_of(cell) in ("player", "table") else cell for cell in columns[0]]
    rows = (row_of(line, cells) for line, cells in enumerate(columns, 1))
    return [row for row in rows if row.cells]


def _headless(grid: Grid) -> list[Table]:
    """A date, then names each with its total: "2024-12-26, Mike, 19, Charles 12"."""
    body: list[Row] = []
    titles: list[Row] = []
    for row in grid.rows:
        dated = spelled(row.cells[0]) is not None
        cells = [part for cell in row.cells[dated:] if cell for part in _unpaired(cell)]
        names, totals = cells[::2], cells[1::2]
        if (
            cells
            and len(names) == len(totals)
            and all(map(is_name, names))
            and all(number(total) is not None for total in totals)
        ):
            body.append(Row(row.line, [row.cells[0] if dated else "", *cells]))
        elif dated and not cells:
            body.append(row)
        elif not body and len(titles) < MOST_TITLES:
            titles.append(row)
        elif not body:
            return []
        elif _has_numbers(row) or dated:
            raise grid.refusal(row.line, "this is not a date followed by names and their totals")
    if not any(row.cells[0] for row in body) or any(_has_numbers(row) for row in titles):
        return []
    if any(field_of(cell) == "foreign" for row in titles for cell in row.cells):
        return []
    width = max(len(row.cells) for row in body)
    stripes = [Stripe("", {"player": c, "total": c + 1}) for c in range(1, width, 2)]
    return [Table(grid, Header(stripes, {"date": 0}), body[0].line, [], body)] if stripes else []


def _unpaired(cell: str) -> list[str]:
    pairs = [
        re.fullmatch(r"(\D+?)[ :=(]+(-?\d+)\)?", part.strip()) for part in re.split("[,;]", cell)
    ]
    if is_blank(cell) or not all(pairs):
        return [cell]
    return [text for pair in pairs if pair for text in pair.groups()]
