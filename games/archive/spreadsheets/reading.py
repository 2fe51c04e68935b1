"""The steps of reading a sheet, in order."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from games.archive.history import Choices, History, read_label, read_when
from games.archive.questions import question
from games.archive.refusals import Ambiguous, Unreadable, quoted
from games.archive.sheet_view import shown
from games.archive.spreadsheets import doubts, kinds, summaries
from games.archive.spreadsheets.cells import number
from games.archive.spreadsheets.columns import settle_columns
from games.archive.spreadsheets.dates import read_dates, year_in
from games.archive.spreadsheets.grids import Grid, check_places
from games.archive.spreadsheets.headings import FIGURES, field_of, is_game_title
from games.archive.spreadsheets.marks import Mark, Spot, is_ranking
from games.archive.spreadsheets.pairs import join_halves, mend_dates
from games.archive.spreadsheets.remarks import Remarks
from games.archive.spreadsheets.rows_to_games import to_game
from games.archive.spreadsheets.scanning import scan
from games.archive.spreadsheets.splitting_games import Draft, grouped, split_games
from games.archive.spreadsheets.tables import NO_PLAYERS, NO_SHEET, ScoreTable, find_tables
from games.names import LONGEST_NAME, fold

MOST_GAMES = 100_000
_LIST_GAP = re.compile(r" ?[,;/|&] ?| and ")


def read_sheets(grids: list[Grid], choices: Choices) -> History:
    remarks = Remarks()
    tables = _tables([mend_dates(grid, choices.dates) for grid in grids], remarks, choices.layout)
    try:
        history = _read(tables, choices, remarks)
    except Unreadable as refusal:
        refusal.sheet = shown(tables)
        raise
    history.sheet, history.left_out = shown(tables), summaries.left_out(grids, tables)
    return history


def _read(tables: list[ScoreTable], choices: Choices, remarks: Remarks) -> History:
    check_places(sum(len(table.body) * len(table.header.stripes) for table in tables))
    if not choices.layout and (table := next((t for t in tables if t.adds_up_across), None)):
        doubt = f"The total is the sum of {table.name_of(table.events[0])} and those beside it"
        raise question(f"{doubt}, so each of them may be a game", "layout")
    _take_roles(tables, dict(choices.roles))
    drafts = _drafts(tables, choices, remarks)
    if len(drafts) > MOST_GAMES:
        raise Unreadable(f"This file has more than {MOST_GAMES:,} games, so import it in parts.")
    # Again, to warn only of the dates of rows that have turned out to be games.
    read_dates(_written_dates([d.marks[0] for d in drafts]), choices.dates, remarks.warn)
    drafts = join_halves(drafts, choices.scores)
    for draft in drafts:
        given = choices.date if len(drafts) == 1 or not draft.date else ""
        if when := given or doubts.year_of(draft.spot):
            draft.date, draft.spot.date = read_when(when)[0], when
    by_table = grouped(drafts, lambda draft: id(draft.table))
    games = {id(some[0].table): kinds.game_of(some, choices.game) for some in by_table}
    # In a file of both games, what its owner says holds only for the tables that it can fit.
    others = "" if any(games.values()) else choices.game
    each = {key: replace(choices, game=game or others) for key, game in games.items()}
    read = [(draft, to_game(draft, each[id(draft.table)], remarks)) for draft in drafts]
    if not drafts[0].spot.exported and choices.repeats != "keep":
        read = doubts.without_repeats(read, choices.repeats, remarks)
    if not drafts[0].spot.exported and not choices.unlikely:
        doubts.check_totals(read, choices)
    fitting = max(remarks.fitting, key=remarks.fitting.__getitem__, default="")
    states_scoring = any("scoring" in table.header.shared for table in tables)
    history = History([game for _, game in read], remarks.all(len(read)), fitting, states_scoring)
    history.check_names()
    return history


def _drafts(tables: list[ScoreTable], choices: Choices, remarks: Remarks) -> list[Draft]:
    scans = [(table, _marks(table, choices, remarks)) for table in tables]
    marks = [mark for _, found in scans for mark in found]
    _settle_names(marks, remarks)
    dates = read_dates(_written_dates(marks), choices.dates, lambda _: None)
    drafts: list[Draft] = []
    doubt = ""
    for table, found in scans:
        some = split_games(table, found, dates, remarks.warn)
        marked = kinds.only_marks(some) if some else kinds.names_losers(table.grid)
        if some and some[0].spot.exported:
            drafts += some
        elif marked and not choices.unlikely:
            doubt = f"The table at {table.grid.place(table.line)} {kinds.NO_PLACES}"
            remarks.warn(f"{doubt}. It was left out.")
            table.unused.update(mark.spot.line for mark in found)
        else:
            drafts += _checked(table, some, choices, remarks)
    if drafts:
        return kinds.without_other_games(drafts, choices.other_games, remarks)
    if doubt and not marks:
        raise Unreadable(f"{doubt}.")
    if doubt:
        raise Ambiguous(doubt, "unlikely", {"keep": "Nothing is missing: read it as it stands"})
    raise tables[0].grid.refusal(tables[0].line, "there are no scores under this header")


def _checked(
    table: ScoreTable, drafts: list[Draft], choices: Choices, remarks: Remarks
) -> list[Draft]:
    """The table's games, without what only sums them up. Places and records sum up nothing."""
    kinds.settle_last_places(table, drafts)
    if all(len(draft.marks) == 1 for draft in drafts):
        return drafts
    ranked = sum(is_ranking(draft.totals) for draft in drafts if not draft.hands)
    if 2 * ranked <= len(drafts):
        summaries.drop_summary_names(table, drafts, remarks)
    if ranked < len(drafts):
        drafts = summaries.without_summary_rows(table, drafts, remarks)
        doubts.undo_running_totals(drafts, choices.scores)
        doubts.drop_the_absent(drafts, choices.dashes)
    doubts.fill_in_dates(drafts, choices.blank_dates)
    return drafts


def _written_dates(marks: list[Mark]) -> dict[str, str]:
    spots: dict[str, Spot] = {}
    for mark in marks:
        spots.setdefault(mark.spot.date, mark.spot)
    return {text: spot.place for text, spot in spots.items()}


def check_start(grid: Grid) -> None:
    """Refuse a long file by its first rows, rather than after reading them all."""
    _tables([grid], Remarks())


def _tables(grids: list[Grid], remarks: Remarks, layout: str = "") -> list[ScoreTable]:
    tables: list[ScoreTable] = []
    league = None
    for grid in grids:
        found = [table for table in find_tables(grid) if not table.foreign]
        if not found and len(grids) > 1:
            why = kinds.NO_PLACES if kinds.names_losers(grid) else "is no score sheet"
            remarks.warn(f"The worksheet {quoted(grid.name)} was left out: it {why}.")
        for table in found:
            events = list(map(table.headings.at, table.events))
            named = sum(bool(year_in(event)) or is_game_title(event) for event in events)
            if events and (layout == "turned" or (named > 1 and not layout)):
                tables += (part for part in table.turned() if part.body and part.header.stripes)
            elif table.league and (layout or not table.adds_up_across):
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
            bare = row is grid.rows[-1]
            return grid.refusal(
                row.line, "there are no scores under this header" if bare else NO_PLAYERS
            )
    losers = any(map(kinds.names_losers, grids))
    hint = "If it does have every place, head them 1st, 2nd and so on"
    return Unreadable(f"This sheet {kinds.NO_PLACES}. {hint}." if losers else NO_SHEET)


def _marks(table: ScoreTable, choices: Choices, remarks: Remarks) -> list[Mark]:
    header = table.header
    settle_columns(table, remarks.warn)
    if (
        choices.scores == "final"
        and "hand" in header.shared
        and "bid" not in header.stripes[0].columns
    ):
        header.shared["game"] = header.shared.pop("hand")
    doubts.fill_in_zeros(table, choices.dashes)
    _spread_lists(table)
    marks = scan(table, remarks.warn) if table.body else []
    seldom_named = 2 * sum(bool(mark.name) for mark in marks) <= len(marks)
    if header.long and seldom_named and all(mark.spot.names_a_hand for mark in marks):
        for above, mark in pairwise(marks):  # a name stands once, over all of that player's rows
            mark.name = mark.name or above.name
    return marks


def _take_roles(tables: list[ScoreTable], roles: dict[str, str]) -> None:
    """An address that names no worksheet holds for all of them."""
    unmet = set(roles)

    def role(address: str) -> str:
        unmet.difference_update([address, bare := address.rpartition(":")[2]])
        return roles.get(address) or roles.get(bare, "")

    for table in tables if roles else ():
        table.said = {c: r for c in table.columns if (r := role(table.grid.address_of_column(c)))}
        lines = {row.line: role(table.grid.address_of_row(row.line)) for row in table.body}
        table.kept = {line for line in lines if lines[line] == "keep"}
        unmet.discard(table.grid.address_of_row(table.line))  # the names, before it was turned
        table.dropped += [row for row in table.body if lines[row.line] == "skip"]
        table.body = [row for row in table.body if lines[row.line] != "skip"]
    if unmet:
        raise Unreadable(f"The sheet has nothing at {min(unmet)} to read or to leave out.")


def _spread_lists(table: ScoreTable) -> None:
    """A cell of names beside a cell of totals is a row for each name."""
    own = table.header.stripes[0].columns
    totals = own.get("total", own.get("score"))
    if not table.header.long or totals is None or "bid" in own:
        return
    check_places(
        sum(len(_LIST_GAP.findall(r.at(own["player"]))) * len(r.cells) for r in table.body)
    )
    body = []
    for row in table.body:
        names, figures = (_LIST_GAP.split(row.at(column)) for column in (own["player"], totals))
        if len(names) != len(figures) or len(names) == 1 or None in map(number, figures):
            body.append(row)
            continue
        table.game_a_line = True
        for name, figure in zip(names, figures, strict=True):
            body.append(row.with_cells({own["player"]: name, totals: figure}))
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
    stops = "" if marks and marks[0].spot.exported else "."
    spellings: dict[str, str] = {}
    for names in grouped(counts, lambda name: fold(name).rstrip(stops)):
        usual = max(names, key=counts.__getitem__)
        for name in names:
            spellings[name] = usual
            if fold(name) != fold(usual):
                remarks.warn(f"{quoted(name)} was read as {quoted(usual)}.")
    for mark in marks:
        mark.name = spellings[mark.name]
