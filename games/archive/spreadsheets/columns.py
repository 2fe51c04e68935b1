"""What a table's columns really hold, going by their cells as well as their headings."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise, permutations

from games.archive.spreadsheets.cells import counted, is_blank, number
from games.archive.spreadsheets.dates import spelled
from games.archive.spreadsheets.headers import PlayerColumns
from games.archive.spreadsheets.tables import ScoreTable
from games.names import fold, numbered

_SAMPLE = 2000


def player_columns(table: ScoreTable, warn: Callable[[str], None]) -> list[PlayerColumns]:
    players = table.header.stripes
    _check_unheaded(table)
    _settle_twins(table)
    _find_cards(table)
    # The same heading means the same for every player, so they are judged together.
    used = {
        field: {
            row.at(player.columns.get(field)) for player in players for row in table.body[:_SAMPLE]
        }
        for field in ("made", "tricks", "missed")
    }
    counts = {field for field in used if any((number(cell) or 0) > 1 for cell in used[field])}
    crossed = {cell.lower() for cell in used["made"] if not is_blank(cell)} == {"x"}
    seen: Counter[str] = Counter()
    settled = []
    for player in players:
        name, columns = player.name, _as_used(player.columns, counts, crossed)
        seen[fold(name)] += 1
        if name and seen[fold(name)] > 1:
            name = numbered(name, seen[fold(name)])
            warn(f"Two players have one name, so the later is called {name}.")
        settled.append(PlayerColumns(name, columns))
    return settled


def _column(table: ScoreTable, column: int) -> list[str]:
    return [cell for row in table.body[:_SAMPLE] if not is_blank(cell := row.at(column))]


def _settle_twins(table: ScoreTable) -> None:
    """Day beside Date; and Round beside Hand, one of which is the game, the cards or the dealer."""
    shared = table.header.shared
    if "second date" in shared:
        twins = shared["date"], shared.pop("second date")
        shared["date"] = max(twins, key=lambda c: sum(map(bool, map(spelled, _column(table, c)))))
    if "second hand" not in shared:
        return
    twins = shared["hand"], shared.pop("second hand")
    counts = {c: [n for n in map(counted, _column(table, c)) if n is not None] for c in twins}
    # A hand's number goes up one at a time, more often than a game's or the cards do.
    rises = {c: sum(b == a + 1 for a, b in pairwise(counts[c])) for c in twins}
    shared["hand"], other = sorted(twins, key=lambda c: (-rises[c], counts[c][:1] != [1]))
    if not counts[other]:
        shared.setdefault("dealer", other)
    elif counts[other] != counts[shared["hand"]]:
        changes = sum(a != b for a, b in pairwise(counts[other]))
        shared.setdefault("game" if 2 * changes < rises[shared["hand"]] else "cards", other)


def _find_cards(table: ScoreTable) -> None:
    """Of Tricks and Won, the one that is never less than the other may be the tricks on offer."""
    columns, shared = table.header.stripes[0].columns, table.header.shared
    if not table.header.long or "cards" in shared or not {"tricks", "made"} <= columns.keys():
        return
    for offered, won in permutations((columns["tricks"], columns["made"])):
        pairs = [(number(row.at(offered)), number(row.at(won))) for row in table.body[:_SAMPLE]]
        both = [(a, b) for a, b in pairs if a is not None and b is not None]
        if both and all(b <= a > 0 for a, b in both) and max(b for _, b in both) > 1:
            shared["cards"], columns["tricks"] = offered, won
            del columns["made"]
            return


def _as_used(headed: dict[str, int], counts: set[str], crossed: bool) -> dict[str, int]:
    """Made may head a trick count, Won a yes or no, and Result a score."""
    columns = dict(headed)
    if "made" in columns and "made" in counts:
        made = columns.pop("made")
        if "bid" not in columns:
            columns.setdefault("score", made)
        elif "tricks" not in columns:
            columns["tricks"] = made
        elif "tricks" not in counts:
            columns["made"], columns["tricks"] = columns["tricks"], made
        else:
            columns.setdefault("score", made)
    elif "made" in columns and crossed:  # a box to cross, where a cross means yes
        columns["crossed"] = columns.pop("made")
    if "missed" in counts:
        columns.pop("missed", None)
    # The bid is read first, since what the other cells mean depends on it.
    return dict(sorted(columns.items(), key=lambda item: (item[0] != "bid", item[0] != "tricks")))


def _check_unheaded(table: ScoreTable) -> None:
    """Two columns under each name could be bid and tricks, or bid and score."""
    players = table.header.stripes
    if any(list(player.columns) != ["score"] for player in players):
        return
    for player in players:
        beside = player.columns["score"] + 1
        filled = any(number(row.at(beside)) is not None for row in table.body[:20])
        if table.titles[-1].at(beside) or not filled:
            return
    cause = "each name has several columns, so add a row that heads them Bid, Got or Score"
    raise table.grid.refusal(table.line, cause)
