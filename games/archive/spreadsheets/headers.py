"""Recognising a table's header, and from it whose column is which."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from games.archive.spreadsheets.cells import counted, is_blank, is_figure, number, tick
from games.archive.spreadsheets.dates import YEARS, spelled_in_date_column
from games.archive.spreadsheets.grids import Row
from games.archive.spreadsheets.headings import (
    FIGURES,
    field_of,
    initial_of,
    is_game_title,
    is_name,
    is_stage,
    owned,
)
from games.names import fold

MOST_HEADINGS = 200
AXES = {"hand", "cards", "date", "game"}
_PLACING = re.compile(
    r"(?i)winner|runner.up|loser|(?:\d+(?:st|nd|rd|th)|first|second|third|[a-z]+th|last)(?: place)?"
)


@dataclass
class PlayerColumns:
    """The columns of one player: named in the header, or row by row in a "player" column."""

    name: str
    columns: dict[str, int]


@dataclass
class Header:
    stripes: list[PlayerColumns]  # one for each player
    shared: dict[str, int]  # the columns that hold for the whole row
    height: int = 1  # 2 if it also takes the row below
    fields: set[str] = field(default_factory=set)  # all that it mentions, read or not
    unread: list[str] = field(default_factory=list)  # headings that might have been players

    @property
    def long(self) -> bool:
        return len(self.stripes) == 1


def read_header(row: Row, above: Sequence[Row], below: Sequence[Row]) -> Header | None:
    """The header that this row is, if it is one. `above` holds the titles before it."""
    if sum(map(bool, row.cells)) > MOST_HEADINGS:
        return None
    fields = _fields(row)
    header = (
        _slots(row, fields)
        or _long(row, fields)
        or _names_in_another_row(row, fields, above, below)
        or _names_in_headings(row, fields)
        or _names_alone(row, fields, below)
    )
    if header:
        header.fields = set(fields)
        _share(header, fields)
        if not header.long:
            _guess_axis(header, row, below[header.height - 1 :])
    return header


def _fields(row: Row) -> list[str]:
    fields = [field_of(cell) for cell in row.cells]
    figures = [f or (owned(cell) or ("", ""))[1] for f, cell in zip(fields, row.cells, strict=True)]
    # One Tricks too many, to the left of everyone's bids, says how many there are to win.
    bids = figures.count("bid")
    if bids > 1 and "cards" not in fields and figures.count("tricks") in (1, bids + 1):
        left = fields[: figures.index("bid")]
        if "tricks" in left:
            fields[left.index("tricks")] = "cards"
    if "occasion" in fields and "game" not in fields and "date" not in fields:
        fields[fields.index("occasion")] = "game"
    return fields


def _share(header: Header, fields: Sequence[str]) -> None:
    taken = {*header.shared.values(), *(c for s in header.stripes for c in s.columns.values())}
    for column, name in enumerate(fields):
        if name and name not in FIGURES and column not in taken:
            header.shared.setdefault(f"second {name}" if name in header.shared else name, column)


def _long(row: Row, fields: list[str]) -> Header | None:
    """Player, Bid, Tricks: a row for each player."""
    if "player" not in fields and "table" in fields and {"score", "total"} & set(fields):
        fields = ["player" if name == "table" else name for name in fields]
    if "player" not in fields or not (FIGURES | {"loser"}) & set(fields):
        return None
    stages = [cell for cell in row.cells if is_stage((owned(cell) or (cell,))[0])]
    if len(stages) > 1:
        return None  # hands run across the page, so it is read turned
    columns: dict[str, int] = {}
    for column, name in enumerate(fields):
        if name == "tricks" and name in columns:
            name = "made"  # "Tricks" beside "Won": their cells will tell which is which
        if name in FIGURES or name in ("player", "seat", "place", "loser", "remark"):
            columns.setdefault(name, column)
    return Header([PlayerColumns("", columns)], {})


def _slots(row: Row, fields: list[str]) -> Header | None:
    """Player 1, Score 1, Player 2, Score 2: the names are in the cells."""
    players: dict[str, PlayerColumns] = {}
    seen: Counter[str] = Counter()
    for column, cell in enumerate(row.cells):
        slot = re.search(r"\d+", cell)
        name = fields[column]
        if slot:
            rest = re.sub(r"(?i)\b(?:player|p)?[ _#]*\d+(?:st|nd|rd|th)?", " ", cell, count=1)
            name = field_of(rest) or field_of(re.sub(r"\d+", "", cell))
            name = "player" if re.fullmatch(r"(?i)p\d+", cell) else name
        if _PLACING.fullmatch(cell) and set(fields[column + 1 : column + 2]) & FIGURES:
            name = "player"
        if name == "player" or name in FIGURES:
            seen[name] += 1
            player = players.setdefault(slot[0] if slot else str(seen[name]), PlayerColumns("", {}))
            player.columns.setdefault(name, column)
    whole = [s for s in players.values() if "player" in s.columns and len(s.columns) > 1]
    return Header(whole, {}) if len(whole) > 1 else None


def _names_in_another_row(
    row: Row, fields: list[str], above: Sequence[Row], below: Sequence[Row]
) -> Header | None:
    """Bid, Got, Bid, Got under a row of names, or Bids and Tricks over one."""
    fields = [name or initial_of(cell) for name, cell in zip(fields, row.cells, strict=True)]
    figures = {column: name for column, name in enumerate(fields) if name in FIGURES}
    if len(figures) < 2:
        return None
    if below and (header := _names_below(figures, fields, below[0])):
        return header
    if len(set(figures.values())) == len(figures):
        return None
    for names in reversed(above):
        if players := _players_under(figures, names):
            header = Header(players, {})
            _share(header, fields)
            _share(header, [field_of(cell) for cell in names.cells])
            return header
    return None


def _players_under(figures: dict[int, str], names: Row) -> list[PlayerColumns]:
    # Columns under "Total" or "Check" belong to the table, not to a player.
    over = ""
    for column in range(max(figures) + 1):
        over = names.at(column) or over
        if field_of(over) in ("total", "aside", "tally"):
            figures = {c: name for c, name in figures.items() if c != column}
    runs: list[dict[str, int]] = []
    name = ""
    for column, figure in figures.items():
        here = names.at(column)
        if not runs or figure in runs[-1] or (here and name and fold(here) != fold(name)):
            runs.append({})
            name = ""
        runs[-1][figure] = column
        name = name or here
    players: list[PlayerColumns] = []
    start = 0
    for run in runs:
        end = max(run.values()) + 1
        inside = [*range(min(run.values()), end), *reversed(range(start, min(run.values())))]
        name = next((names.at(column) for column in inside if _may_name(names.at(column))), "")
        start = end
        if not name:
            if len(run) > 1 or run is not runs[-1]:
                return []
        else:
            _add(players, name, run)
    return players if len(players) > 1 else []


def _may_name(cell: str) -> bool:
    """Where only a name can stand, even Trump and Miss are names."""
    return is_name(cell) or field_of(cell) in ("trump", "missed", "foreign", "place")


def _names_below(figures: dict[int, str], fields: list[str], names: Row) -> Header | None:
    players: list[PlayerColumns] = []
    figure = ""
    for column, cell in enumerate(names.cells):
        if column < len(fields) and fields[column]:
            figure = figures.get(column, "")
        if is_figure(cell):
            return None
        if figure and is_name(cell) and tick(cell) is None:
            _add(players, cell, {figure: column})
    if len(players) < 2 or any(len(player.columns) < 2 for player in players):
        return None
    header = Header(players, {}, height=2)
    _share(header, [field_of(cell) for cell in names.cells])
    return header


def _add(players: list[PlayerColumns], name: str, columns: dict[str, int]) -> None:
    """A name met again with other figures is the same player; with the same ones, a namesake."""
    for player in players:
        if fold(player.name) == fold(name) and not player.columns.keys() & columns.keys():
            player.columns |= columns
            return
    players.append(PlayerColumns(name, columns))


def _names_in_headings(row: Row, fields: list[str]) -> Header | None:
    """Ann bid, Ann got, Bo bid, Bo got; or Ann, Bid, Got, Bo, Bid, Got."""
    owners = [owned(cell) for cell in row.cells]
    owners = [o if o and o[1] in FIGURES and _may_name(o[0]) else None for o in owners]
    known = Counter(fold(owner[0]) for owner in owners if owner)
    players: list[PlayerColumns] = []
    last = ""
    for column, (cell, owner) in enumerate(zip(row.cells, owners, strict=True)):
        if owner and (not fields[column] or known[fold(owner[0])] > 1):
            last = owner[0]
            _add(players, last, {owner[1]: column})
        elif fields[column] in FIGURES:
            if last and fields.count(fields[column]) > 1:
                _add(players, last, {fields[column]: column})
        elif is_name(cell):
            following = fields[column + 1] if column + 1 < len(fields) else ""
            if fold(cell) in known or (following in FIGURES and fields.count(following) > 1):
                last = cell
                _add(players, cell, {"alone": column})
    for player in players:
        if "alone" in player.columns:  # the bare name heads whichever figure is left
            left = "bid" if player.columns.keys().isdisjoint({"bid", "pair"}) else "score"
            player.columns.setdefault(left, player.columns.pop("alone"))
    widest = max((len(player.columns) for player in players), default=0)
    # Beside players with two or three columns, "Extra points" is nobody.
    players = [s for s in players if len(s.columns) > 1 or widest == 1 or "bid" in s.columns]
    return Header(players, {}) if len(players) > 1 else None


def _names_alone(row: Row, fields: list[str], below: Sequence[Row]) -> Header | None:
    """Date, Ann, Bo or Round, Ann, Bo: one column each."""
    if not _has_two(row, is_name):
        return None
    body = []
    for other in below:
        if _has_two(other, is_figure):
            body.append(other)
        elif not body and _has_two(other, lambda cell: field_of(cell) or initial_of(cell)):
            return None  # the header proper is still to come
    if not body or "foreign" in fields:
        return None
    header = Header([], {})
    for column, cell in enumerate(row.cells):
        if not is_name(cell) or ((owner := owned(cell)) and not is_name(owner[0])):
            continue
        cells = [other.at(column) for other in body if not is_blank(other.at(column))]
        if 2 * sum(map(is_figure, cells)) >= len(cells):
            header.stripes.append(PlayerColumns(cell, {"score": column}))
        else:
            header.unread.append(cell)
    if len(header.stripes) < 2:
        return None
    _share(header, fields)
    _guess_axis(header, row, body)
    return header if header.shared.keys() & {*AXES, "label"} else None


def _has_two(row: Row, fits: Callable[[str], object]) -> bool:
    """A row is looked at for each of many possible headers above it, so this stops early."""
    return len(list(islice(filter(fits, filter(None, row.cells)), 2))) == 2


def _guess_axis(header: Header, row: Row, body: Sequence[Row]) -> None:
    """Columns at the left with no heading, or just "#", say by their cells what they are."""
    first = min(column for player in header.stripes for column in player.columns.values())
    shared = header.shared
    count = shared.pop("count", None)
    for column in range(first):
        cells = [other.at(column) for other in body if not is_blank(other.at(column))]
        headed = row.at(column) and not is_stage(row.at(column)) and column != count
        if not cells or column in shared.values():
            continue
        if 2 * sum(field_of(cell) in FIGURES for cell in cells) > len(cells):
            shared.setdefault("label", column)
        elif headed:
            continue
        elif 2 * sum(spelled_in_date_column(cell) is not None for cell in cells) >= len(cells):
            shared.setdefault("date", column)
        elif 2 * sum(is_game_title(cell) or number(cell) in YEARS for cell in cells) >= len(cells):
            shared.setdefault("game", column)
        elif 2 * sum(counted((owned(c) or (c,))[0]) is not None for c in cells) >= len(cells):
            one_each = all(len(player.columns) == 1 for player in header.stripes)
            if one_each and "cards" not in shared and any(field_of(c) == "date" for c in row.cells):
                shared.setdefault("game", column)
            elif "hand" not in shared and "cards" not in shared:
                shared["hand"] = column
            elif number(cells[0]) is not None:
                shared.setdefault("hand" if "cards" in shared else "cards", column)
