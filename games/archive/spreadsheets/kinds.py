"""What a table's figures are: totals of Oh Shit!, places in Shithead, or neither."""

import re

from games.archive.questions import question
from games.archive.refusals import quoted
from games.archive.spreadsheets.cells import LAST, place_of, plain
from games.archive.spreadsheets.grids import Grid
from games.archive.spreadsheets.marks import Mark, is_ranking
from games.archive.spreadsheets.remarks import Remarks
from games.archive.spreadsheets.splitting_games import Draft
from games.archive.spreadsheets.tables import ScoreTable
from games.models import Kind
from games.names import fold

NO_PLACES = (
    "only marks who won or lost. A game needs everyone’s total or place, since the books "
    "go by how many played and who came first"
)
_RESULTS = "score", "total", "place"
_SHITHEAD = re.compile(r"sh[i*]t ?-?head", re.IGNORECASE)
_OH_SHIT = re.compile(r"\boh\W*(?:sh|hell)", re.IGNORECASE)


def settle_last_places(table: ScoreTable, drafts: list[Draft]) -> None:
    """The loser may be written as a word, or named in a column and given no place."""
    names = {fold(player.name): player.name for player in table.header.stripes if player.name}
    for draft in (draft for draft in drafts if not draft.hands):
        loser = names.get(fold((draft.spot.facts or {}).get("loser", "")))
        if loser and is_ranking(draft.totals) and all(m.name != loser for m in draft.totals):
            draft.totals.append(Mark(draft.spot, loser, place=LAST, loser=True))
        for mark in (mark for mark in draft.totals if mark.place == LAST):
            mark.place = len(draft.totals)


def only_marks(drafts: list[Draft]) -> bool:
    """1 and 0; the same points for places each time; or two ends, and more people than two."""
    marks = [mark for draft in drafts for mark in draft.marks]
    if any(draft.hands for draft in drafts):
        return False
    ends = all(len(d.totals) < 3 and any(m.loser for m in d.totals) for d in drafts)
    ones = len(drafts) > 1 and all(mark.points in (0, 1) for mark in marks)
    figures = {tuple(mark.points or 0 for mark in draft.totals) for draft in drafts}
    alike = len(figures) > 2 and len({tuple(sorted(game)) for game in figures}) == 1
    return (
        ones
        or (alike and not is_ranking(drafts[0].totals))
        or (ends and len({mark.name for mark in marks}) > 2)
    )


def names_losers(grid: Grid) -> bool:
    """Of a grid that holds no score table."""
    cells = [grid.name, *(cell for row in grid.rows[:20] for cell in row.cells)]
    listed = sum(len(row.cells) > 1 for row in grid.rows[:20]) > 1
    return listed and any(place_of(cell) in (1, LAST) for cell in cells)


def without_other_games(drafts: list[Draft], said: str, remarks: Remarks) -> list[Draft]:
    """Where a Game column or a worksheet says Oh Shit!, the others may be Rummy and Hearts."""
    labels = [draft.spot.game for draft in drafts], [draft.spot.grid.name for draft in drafts]
    names = next((names for names in labels if any(map(_OH_SHIT.search, names))), None)
    if said == "keep" or not names:
        return drafts
    kept = []
    for draft, name in zip(drafts, names, strict=True):
        ours = _OH_SHIT.search(name) or _SHITHEAD.search(name) or draft.marks[0].called
        if ours or not name or re.search(r"\d", name):
            kept.append(draft)
        elif said:
            remarks.of_game(draft, f"{quoted(name)} was left out")
        else:
            raise question(
                f"{quoted(name)} may be another game, at {draft.spot.place}", "other-games"
            )
    return kept


def game_of(drafts: list[Draft], said: str) -> str:
    """Shithead, if their table says so and its figures are places. Either alone is a doubt."""
    table = drafts[0].table
    assert table
    cells = {table.grid.name, *(cell for row in table.titles for cell in row.cells)}
    cells.update(*(table.cells(c) for c, (_, f) in table.header.taken().items() if f in _RESULTS))
    titled = any(map(_SHITHEAD.search, cells))
    unsaid = [d for d in drafts if plain(d.spot.game) != Kind.SHITHEAD and not d.hands]
    unsaid = [draft for draft in unsaid if "kind" not in (draft.spot.facts or {})]
    ranked = [draft for draft in unsaid if is_ranking(draft.totals)]
    if said:
        return said if ranked or (titled and unsaid) else ""
    if titled and len(ranked) == len(drafts):
        return Kind.SHITHEAD.value
    placed = sum(len(draft.totals) for draft in ranked)
    if ranked and 2 * len(ranked) >= len(unsaid) and (placed > 2 or ranked[0].totals[0].place):
        doubt = f"The figures on {ranked[0].spot.place} look like places, not totals"
        raise question(doubt, "game")
    if titled and len(unsaid) == len(drafts):
        doubt = f"The table at {table.grid.place(table.line)} speaks of Shithead"
        raise question(f"{doubt}, but its figures are not all places", "game")
    return ""
