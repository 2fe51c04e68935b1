"""What a player's columns really hold, going by their cells as well as their headings."""

from collections import Counter
from collections.abc import Callable

from games.archive.sheets.cells import is_blank, number
from games.archive.sheets.headers import Stripe
from games.archive.sheets.tables import Table
from games.names import fold, numbered

_SAMPLE = 2000


def stripes_of(table: Table, warn: Callable[[str], None]) -> list[Stripe]:
    stripes = table.header.stripes
    _check_unheaded(table)
    # The same heading means the same for every player, so they are judged together.
    used = {
        field: {
            row.at(stripe.columns.get(field)) for stripe in stripes for row in table.body[:_SAMPLE]
        }
        for field in ("made", "tricks", "missed")
    }
    counts = {field for field in used if any((number(cell) or 0) > 1 for cell in used[field])}
    crossed = {cell.lower() for cell in used["made"] if not is_blank(cell)} == {"x"}
    seen: Counter[str] = Counter()
    settled = []
    for stripe in stripes:
        name, columns = stripe.name, _as_used(stripe.columns, counts, crossed)
        seen[fold(name)] += 1
        if name and seen[fold(name)] > 1:
            name = numbered(name, seen[fold(name)])
            warn(f"Two players have one name, so the later is called {name}.")
        settled.append(Stripe(name, columns))
    return settled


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


def _check_unheaded(table: Table) -> None:
    """Two columns under each name could be bid and tricks, or bid and score."""
    stripes = table.header.stripes
    if any(list(stripe.columns) != ["score"] for stripe in stripes):
        return
    for stripe in stripes:
        beside = stripe.columns["score"] + 1
        filled = any(number(row.at(beside)) is not None for row in table.body[:20])
        if table.titles[-1].at(beside) or not filled:
            return
    cause = "each name has several columns, so add a row that heads them Bid, Got or Score"
    raise table.grid.refusal(table.line, cause)
