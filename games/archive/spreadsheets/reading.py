"""The steps of reading a sheet, in order."""

import re
from collections import Counter
from itertools import pairwise

from games.archive.history import Choices, History, PastGame, read_label
from games.archive.refusals import Unreadable, quoted
from games.archive.spreadsheets.cells import number
from games.archive.spreadsheets.dates import read_dates
from games.archive.spreadsheets.grids import Grid, Row, check_places
from games.archive.spreadsheets.headings import FIGURES, field_of
from games.archive.spreadsheets.marks import Mark, Spot
from games.archive.spreadsheets.remarks import Remarks
from games.archive.spreadsheets.rows_to_games import to_game
from games.archive.spreadsheets.scanning import scan
from games.archive.spreadsheets.splitting_games import Draft, grouped, split_games
from games.archive.spreadsheets.tables import ScoreTable, find_tables
from games.names import LONGEST_NAME, fold
from games.wording import listed

MOST_GAMES = 100_000
_LIST_GAP = re.compile(r" ?[,;/|&] ?| and ")


def read_sheets(grids: list[Grid], choices: Choices) -> History:
    remarks = Remarks()
    tables = _tables(grids, remarks)
    for header in (table.header for table in tables if choices.scores == "final"):
        if "hand" in header.shared and not any("bid" in s.columns for s in header.stripes):
            header.shared["game"] = header.shared.pop("hand")
    _check_size(tables)
    scans = [(table, _marks(table, remarks)) for table in tables]
    marks = [mark for _, found in scans for mark in found]
    if not marks:
        raise tables[0].grid.refusal(tables[0].line, "there are no scores under this header")
    _settle_names(marks, remarks)
    spots: dict[str, Spot] = {}
    for mark in marks:
        spots.setdefault(mark.spot.date, mark.spot)
    dates = read_dates({text: s.place for text, s in spots.items()}, choices.dates, remarks.warn)
    drafts = [d for table, found in scans for d in split_games(table, found, dates, remarks.warn)]
    if not drafts:
        raise tables[0].grid.refusal(tables[0].line, "there are no scores under this header")
    if len(drafts) > MOST_GAMES:
        raise Unreadable(f"This file has more than {MOST_GAMES:,} games, so import it in parts.")
    games = _without_summaries(drafts, [to_game(d, choices, remarks) for d in drafts], remarks)
    fitting = max(remarks.fitting, key=remarks.fitting.__getitem__, default="")
    states_scoring = any("scoring" in table.header.shared for table in tables)
    history = History(games, remarks.all(len(games)), fitting, states_scoring)
    history.check_names()
    return history


def check_start(grid: Grid) -> None:
    """Refuse a long file by its first rows, rather than after reading them all."""
    _tables([grid], Remarks())


def _check_size(tables: list[ScoreTable]) -> None:
    places = 0
    for table in tables:
        places += len(table.body) * len(table.header.stripes)
        if columns := _list_columns(table):  # each name in a list gets a copy of its row
            for row in table.body:
                places += (len(_listed_in(row, columns[0])) - 1) * len(row.cells)
        check_places(places)


def _tables(grids: list[Grid], remarks: Remarks) -> list[ScoreTable]:
    tables = []
    league = None
    for grid in grids:
        found = [table for table in find_tables(grid) if not table.foreign]
        if not found and len(grids) > 1:
            remarks.warn(f"The worksheet {quoted(grid.name)} is no score sheet, and was left out.")
        for table in found:
            if table.league:
                remarks.warn(f"The league table at {grid.place(table.line)} was left out.")
                league = league or table
            else:
                tables.append(table)
    if league and not tables:
        cause = "this is a league table, not a score sheet: it sums up games without listing them"
        raise league.grid.refusal(league.line, cause)
    if not tables:
        raise _why_no_table(grids)
    return tables


def _why_no_table(grids: list[Grid]) -> Unreadable:
    if not any(grid.rows for grid in grids):
        return Unreadable("This file is empty.")
    for grid in grids:
        for row in grid.rows[:20]:
            fields = set(map(field_of, row.cells))
            if "bid" not in fields and not (fields & {"hand", "cards"} and fields & FIGURES):
                continue
            if row is grid.rows[-1]:
                return grid.refusal(row.line, "there are no scores under this header")
            mend = "add a Player column, or write each name over that player’s columns"
            return grid.refusal(row.line, f"this header names no players, so {mend}")
    return Unreadable(
        "This file is not a score sheet: it has no header with players and their bids, "
        "scores or totals, such as “Date, Player, Total” or “Cards, Ann bid, Ann got”."
    )


def _marks(table: ScoreTable, remarks: Remarks) -> list[Mark]:
    _spread_lists(table)
    marks = scan(table, remarks.warn)
    if table.header.unread:
        columns = listed([quoted(heading) for heading in table.header.unread])
        remarks.warn(f"Not read, since it holds text rather than a player’s scores: {columns}.")
    seldom_named = 2 * sum(bool(mark.name) for mark in marks) <= len(marks)
    if table.header.long and seldom_named and all(mark.spot.names_a_hand for mark in marks):
        for above, mark in pairwise(marks):  # a name stands once, over all of that player's rows
            mark.name = mark.name or above.name
    return marks


def _list_columns(table: ScoreTable) -> tuple[int, int] | None:
    """Those of the names and of the totals, if their cells may be lists."""
    columns = table.header.stripes[0].columns
    totals = columns.get("total", columns.get("score"))
    if not table.header.long or totals is None or "bid" in columns or "player" not in columns:
        return None
    return columns["player"], totals


def _listed_in(row: Row, column: int) -> list[str]:
    return _LIST_GAP.split(row.at(column))


def _spread_lists(table: ScoreTable) -> None:
    """A cell of names beside a cell of totals is a row for each name."""
    if not (columns := _list_columns(table)):
        return
    body = []
    for row in table.body:
        names, figures = (_listed_in(row, column) for column in columns)
        if len(names) != len(figures) or len(names) == 1 or None in map(number, figures):
            body.append(row)
            continue
        table.game_a_line = True
        for name, figure in zip(names, figures, strict=True):
            cells = list(row.cells)
            cells[columns[0]], cells[columns[1]] = name, figure
            body.append(row._replace(cells=cells))
    table.body = body


def _settle_names(marks: list[Mark], remarks: Remarks) -> None:
    """Give each player one spelling: the commonest."""
    counts = Counter(mark.name for mark in marks)
    for name in counts:
        try:
            read_label(name)
        except ValueError:
            cause = "the player’s name is missing"
            if len(name) > LONGEST_NAME:
                cause = f"a name has at most {LONGEST_NAME} characters, unlike {quoted(name)}"
            raise next(mark.spot for mark in marks if mark.name == name).refusal(cause) from None
    stops = "" if marks[0].spot.exported else "."
    spellings: dict[str, str] = {}
    for names in grouped(counts, lambda name: fold(name).rstrip(stops)):
        usual = max(names, key=counts.__getitem__)
        for name in names:
            spellings[name] = usual
            if fold(name) != fold(usual):
                remarks.warn(f"{quoted(name)} was read as {quoted(usual)}.")
    for mark in marks:
        mark.name = spellings[mark.name]


def _without_summaries(
    drafts: list[Draft], games: list[PastGame], remarks: Remarks
) -> list[PastGame]:
    """Workbooks often list again, as totals, the games that they hold hand by hand."""
    if len({bool(draft.hands) for draft in drafts}) == 1 or drafts[0].spot.exported:
        return games
    detailed: dict[frozenset[tuple[str, int]], list[PastGame]] = {}
    for draft, game in zip(drafts, games, strict=True):
        for scoring in {game.scoring, *remarks.fitting} if draft.hands else ():
            totals = PastGame(game.seats, game.hands, scoring=scoring).named_totals()
            detailed.setdefault(frozenset(totals.items()), []).append(game)
    everyone = {name for totals in detailed for name, _ in totals}
    kept = []
    for draft, game in zip(drafts, games, strict=True):
        totals = {} if draft.hands else game.named_totals()
        twins = detailed.get(frozenset(totals.items()), [])
        if any(None in (twin.date, game.date) or twin.date == game.date for twin in twins):
            remarks.of_game(draft, "Totals that repeat a game written hand by hand were left out")
        elif totals.keys() == everyone and not (draft.spot.date or draft.spot.game):
            remarks.of_game(draft, "Undated totals were taken for a summary, and left out")
        else:
            kept.append(game)
    return kept
