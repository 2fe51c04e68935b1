"""Rows and columns that only sum up others, known by their arithmetic; and all that is left out."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from games.archive.questions import question_about
from games.archive.refusals import Ambiguous, quoted
from games.archive.spreadsheets.cells import fraction, is_blank, is_figure, number
from games.archive.spreadsheets.dates import spelled
from games.archive.spreadsheets.grids import Grid
from games.archive.spreadsheets.headers import mostly
from games.archive.spreadsheets.headings import is_stage, owned
from games.archive.spreadsheets.marks import Spot
from games.archive.spreadsheets.remarks import Remarks
from games.archive.spreadsheets.splitting_games import Draft
from games.archive.spreadsheets.tables import ScoreTable

Figures = Mapping[Any, float]  # a column's by line, or a row's by name

# Each with what one agreement counts for: the less likely by chance, the more.
_SUMMARIES: dict[str, tuple[int, Callable[[list[float]], float]]] = {
    "sum": (6, sum),
    "highest": (3, max),
    "lowest": (3, min),
    "average": (2, fmean),
    "count": (2, len),
    "spread": (2, lambda values: max(values) - min(values)),
    "winning margin": (2, lambda values: max(values) - sorted(values)[-2]),
}
_DOUBTFUL, _CERTAIN = 6, 9
_MOST_TRIED = 6  # rows or columns at an edge


def _evidence(figures: Figures, others: Sequence[Figures]) -> tuple[int, str]:
    """How sure it is that these figures sum up the others, and as what."""
    evidence = dict.fromkeys(_SUMMARIES, 0)
    cases = {(figure, *(o[key] for o in others if key in o)) for key, figure in figures.items()}
    for figure, *values in cases:
        for name, (weight, summary) in _SUMMARIES.items() if len(values) > 1 else ():
            if abs(summary(values) - figure) > 0.5:
                evidence[name] -= weight
            elif figure and (name == "sum" or max(values) - min(values) > 6 - 2 * weight):
                evidence[name] += weight
    best = max(evidence, key=evidence.__getitem__)
    return evidence[best], best


def _is_worded(heading: str) -> bool:
    return " " in heading and owned(heading) is not None


def summary_columns(table: ScoreTable, warn: Callable[[str], None]) -> list[int]:
    """Those at either edge of the players that follow from the players' own."""
    columns = [player.columns["score"] for player in table.header.stripes]
    cells = {c: {row.line: row.at(c) for row in table.body[:40]} for c in columns}
    figures = {
        c: {
            k: v
            for k, cell in cells[c].items()
            if (v := fraction(cell) or number(cell)) is not None
        }
        for c in columns
    }
    # "Top score" beside bare names is hardly a player, and nobody scores 11.3.
    odd = {
        c
        for c in columns
        if _is_worded(table.headings.at(c)) or any(map(fraction, cells[c].values()))
    }
    found = {c: "" for c in odd if mostly(table.cells(c), fraction) and len(columns) > 2}
    unsure = odd.copy() if len(odd) < len(columns) - 1 else set()
    for side in columns, columns[::-1]:
        side = [column for column in side if column not in found]
        for count in range(max(2, len(side) - _MOST_TRIED), len(side)):
            players = [figures[column] for column in side[:count] if column not in odd]
            edge = {column: _evidence(figures[column], players) for column in side[count:]}
            weights = [weight + 4 * (c in odd) * (weight > 0) for c, (weight, _) in edge.items()]
            differ = len({name for _, name in edge.values()}) == len(edge)
            if differ and min(weights) >= 3 and sum(weights) >= _DOUBTFUL:
                found |= {column: name for column, (_, name) in edge.items()}
                unsure = unsure - edge.keys() if sum(weights) >= _CERTAIN else {*unsure, *edge}
                break
    for column in sorted((found.keys() | unsure) - table.said.keys()):
        what = f"the {found[column]} of the others" if found.get(column) else "no player’s scores"
        if column in unsure and found.get(column) != "":
            table.in_doubt = [column]
            doubt = f"It may be that {table.name_of(column)} is a player, or that it holds {what}"
            raise question_about(doubt, table.grid.address_of_column(column), ["player", "skip"])
        warn(f"Left out, since it holds {what}: {table.name_of(column)}.")
    return [column for column in found if column not in table.said]


def without_summaries(table: ScoreTable, drafts: list[Draft], remarks: Remarks) -> list[Draft]:
    """A row with neither a date nor a number may sum up the games before it, or those after."""
    if any(draft.hands or draft.spot.exported for draft in drafts):
        return drafts
    if table.header.long:
        _drop_summary_name(table, drafts, remarks)
    totals = [{mark.name: mark.points or 0 for mark in draft.totals} for draft in drafts]
    labels = [(d.spot.date * ("date" in table.header.shared), d.spot.game) for d in drafts]
    unplaced = [i for i, (date, game) in enumerate(labels) if not (spelled(date) or is_stage(game))]
    dropped: list[int] = []
    for i in unplaced if len(unplaced) < 30 else [unplaced[0], *unplaced[-_MOST_TRIED:]]:
        spot = drafts[i].spot
        before = [totals[k] for k in range(i) if k not in dropped]
        since, until = max(dropped, default=-1) + 1, next((k for k in unplaced if k > i), None)
        blocks = [before, totals[since:i], totals[i + 1 : until], totals[i + 1 :] * (i == 0)]
        weight, name = max(_evidence(totals[i], block) for block in blocks)
        worded = [cell for cell in labels[i] if not is_blank(cell)]
        # Words alone, under games that all have dates or numbers.
        stray = len(drafts) - i >= len(unplaced) <= i - len(dropped) > 1 and bool(worded)
        stray = (stray or dropped[-1:] == [i - 1]) and unplaced[-1] == len(drafts) - 1
        stray = (
            stray and len(drafts) - i <= _MOST_TRIED and not any(map(str.isdigit, "".join(worded)))
        )
        if spot.line in table.kept:
            continue
        if weight >= _CERTAIN:
            if worded:
                remarks.at(spot, f"left out, since it holds the {name} of the other games")
            table.unused.update(mark.spot.line for mark in drafts[i].totals)
            dropped.append(i)
        elif weight >= _DOUBTFUL or stray:
            raise _game_or_sum(table, spot)
    return [draft for i, draft in enumerate(drafts) if i not in dropped]


def _drop_summary_name(table: ScoreTable, drafts: list[Draft], remarks: Remarks) -> None:
    """In a list of names, each game may end with its sum."""
    lasts = [draft.totals[-1] for draft in drafts]
    sums = [sum(mark.points or 0 for mark in draft.totals[:-1]) for draft in drafts]
    if [m.points for m in lasts] != sums or len({m.name for m in lasts}) != 1 or table.kept:
        return
    if len(drafts) == 1 and len(drafts[0].totals) > 2:
        raise _game_or_sum(table, lasts[0].spot)
    if min(len(draft.totals) for draft in drafts) > 2:
        remarks.warn(f"Left out, since it holds the sum of the others: {quoted(lasts[0].name)}.")
        table.unused.update(draft.totals.pop().spot.line for draft in drafts)


def _game_or_sum(table: ScoreTable, spot: Spot) -> Ambiguous:
    doubt = f"It may be that {spot.place} only sums up the others"
    return question_about(doubt, table.grid.address_of_row(spot.line), ["keep", "skip"])


def left_out(grids: list[Grid], tables: list[ScoreTable]) -> list[str]:
    """Every row and column of numbers that is in no game."""
    named, seen = [], set()
    for table in tables:
        grid, rows = table.grid, [*table.body, *table.dropped]
        spare = sorted(table.columns.keys() - table.header.taken())
        named += [table.name_of(c) for c in spare if any(map(is_figure, table.cells(c)))]
        named += map(grid.place, sorted({*table.unused, *(row.line for row in table.dropped)}))
        seen |= {
            (grid.prefix, line)
            for line in (grid.origins if grid.turned else (r.line for r in rows))
        }
    for grid in grids:
        rows = [row for row in grid.rows if (grid.prefix, row.line) not in seen]
        named += [grid.place(row.line) for row in rows if any(map(is_figure, row.cells))]
    return list(dict.fromkeys(named))
