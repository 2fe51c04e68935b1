"""Sorting a table's marks into games, and each game's marks into hands."""

import datetime
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TypeVar

from games.archive.history import MOST_PLAYERS
from games.archive.spreadsheets.cells import is_blank, plain, table_size
from games.archive.spreadsheets.dates import is_year
from games.archive.spreadsheets.marks import Mark, Spot
from games.archive.spreadsheets.tables import ScoreTable
from games.rules.endings import ENDINGS, MOST_CARDS

Item = TypeVar("Item")
Dates = dict[str, datetime.date | None]


@dataclass
class Draft:
    """One game as it is written."""

    hands: list[list[Mark]]  # empty if only its totals are known
    totals: list[Mark]
    date: datetime.date | None
    table: ScoreTable | None = None

    @property
    def marks(self) -> list[Mark]:
        return [mark for hand in self.hands for mark in hand] or self.totals

    @property
    def spot(self) -> Spot:
        return (self.hands[0] if self.hands else self.totals)[0].spot


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def split_games(
    table: ScoreTable, marks: list[Mark], dates: Dates, warn: Callable[[str], None]
) -> list[Draft]:
    closing = [mark for mark in marks if mark.spot.closing and mark.total is not None]
    marks = [mark for mark in marks if not mark.spot.closing]
    if not marks:
        return []
    long = table.header.long
    by_hand = any(map(_in_a_hand, marks))
    if by_hand or (long and not table.game_a_line and not _are_records(marks)):
        _fill_down(marks, long and by_hand and not marks[0].spot.exported)
        games = [
            game
            for bucket in grouped(marks, lambda m: (m.spot.section, plain(m.spot.game)))
            for day in _days(bucket, dates)
            for game in _games(day, long, warn)
        ]
    else:
        games = [[row] for row in grouped(marks, lambda mark: mark.spot.line)]
    drafts = []
    for hands in games:
        spots = (mark.spot for hand in hands for mark in hand)
        date = min((d for spot in spots if (d := dates.get(spot.date))), default=None)
        played = _in_a_hand(hands[0][0]) or len(hands) > 1
        drafts.append(Draft(hands, [], date, table) if played else Draft([], hands[0], date, table))
    _close(drafts, closing)
    return sorted(drafts, key=lambda draft: min(mark.spot.line for mark in draft.marks))


def _in_a_hand(mark: Mark) -> bool:
    return mark.called or mark.spot.names_a_hand


def _are_records(marks: list[Mark]) -> bool:
    """Who, a total, and how many played: too few rows have that number to be those players."""
    counts = [table_size((mark.spot.facts or {}).get("table", "")) for mark in marks]
    games = [
        mark.spot.game or ("" if is_year(mark.spot.date) else mark.spot.date) for mark in marks
    ]
    if not all(counts) or any(a and a == b for a, b in pairwise(games)):
        return False
    short = [len(list(run)) % count > 0 for count, run in groupby(counts)]
    return 2 * sum(short) >= len(short)


def _close(drafts: list[Draft], closing: list[Mark]) -> None:
    """A totals row belongs to the game of the row above it."""
    if not closing:
        return
    by_line = {mark.spot.line: draft for draft in drafts for mark in draft.marks}
    lines = sorted(by_line)
    for mark in closing:
        above = bisect_right(lines, mark.spot.line)
        if above and (draft := by_line[lines[above - 1]]).hands:
            draft.totals.append(mark)


def _fill_down(marks: list[Mark], hands_too: bool) -> None:
    """What is written once, or in a merged cell, holds for the rows under it."""
    spots = list({mark.spot.line: mark.spot for mark in marks}.values())
    once = not any(a.date and a.date == b.date for a, b in pairwise(spots))
    gaps = [list(run) for _, run in groupby(spots, lambda spot: spot.date)]
    for before, gap, after in zip(gaps, gaps[1:], gaps[2:], strict=False):
        alone = len(gap) == 1 and gap[0].game in (before[-1].game, after[0].game)
        if alone and not gap[0].date and before[0].date == after[0].date:
            gap[0].date = before[0].date
    if any(a.game and a.game == b.game for a, b in pairwise(spots)):  # so it is on every row
        for above, spot, below in zip([None, *spots], spots, spots[1:], strict=False):
            starts = not above or (above.date, above.hand) != (spot.date, spot.hand)
            if (
                is_blank(spot.game)
                and starts
                and (spot.date, spot.hand) == (below.date, below.hand)
            ):
                spot.game = below.game
    for above, spot in pairwise(spots):
        if spot.section != above.section:
            continue
        if is_blank(spot.game) and spot.date in ("", above.date):
            spot.game = above.game
        if once and not spot.date and spot.game == above.game:
            spot.date = above.date
        if hands_too and (spot.game, spot.date) == (above.game, above.date):
            if spot.hand is None and spot.cards in (None, above.cards):
                spot.hand = above.hand
            if spot.cards is None and spot.hand == above.hand:
                spot.cards = above.cards


def _days(marks: list[Mark], dates: Dates) -> list[list[Mark]]:
    """One game's name may be used again on another day; or one game may run past midnight."""
    days = grouped(marks, lambda mark: dates.get(mark.spot.date) or plain(mark.spot.date))
    if len(days) > 1:
        hands = [{mark.spot.hand for mark in day} for day in days]
        apart = sum(map(len, hands)) == len(set().union(*hands)) and None not in hands[0]
        known = [date for day in days if (date := dates.get(day[0].spot.date))]
        overnight = len(known) < 2 or (max(known) - min(known)).days == 1
        dated = [day for day in days if day[0].spot.date]
        if (apart and (overnight or marks[0].spot.game)) or (
            marks[0].spot.game and len(dated) == 1 and not _repeat(marks)
        ):
            return [marks]
    timed = [grouped(day, lambda mark: mark.spot.date) for day in days]
    # Two times of day are two games, unless every hand has a time of its own.
    return [
        part
        for day, parts in zip(days, timed, strict=True)
        for part in (parts if len(parts) > 1 and _start_alike(parts) else [day])
    ]


def _start_alike(games: list[list[Mark]]) -> bool:
    firsts = {min(mark.spot.hand or 0 for mark in game) for game in games}
    if firsts == {0} and _in_a_hand(games[0][0]):
        return all(len(game) > len({mark.name for mark in game}) > 1 for game in games)
    return len(firsts) == 1 and all(len({mark.name for mark in game}) > 1 for game in games)


def _repeat(marks: list[Mark]) -> tuple[Mark, Mark] | None:
    """The first time that a player is written twice in one hand."""
    seen: dict[tuple[int | None, str], Mark] = {}
    for mark in marks:
        if (first := seen.setdefault((mark.spot.hand, mark.name), mark)) is not mark:
            return first, mark
    return None


def _games(marks: list[Mark], long: bool, warn: Callable[[str], None]) -> list[list[list[Mark]]]:
    if not any(map(_in_a_hand, marks)):
        return [[game] for game in _split(marks, warn)]
    if _numbered_by_size(marks):
        for mark in marks:
            if mark.spot.hand is not None:
                mark.spot.cards, mark.spot.hand = mark.spot.hand, None
    unnumbered = [mark for mark in marks if mark.spot.hand is None]
    if len(unnumbered) == len(marks):
        hands = _in_turn(marks) if long else grouped(marks, lambda mark: mark.spot.line)
        return _split_by_sizes(hands, warn)
    if unnumbered:
        raise unnumbered[0].spot.refusal("the hand’s number is missing")
    return [
        sorted(grouped(game, lambda mark: mark.spot.hand), key=lambda hand: hand[0].spot.hand or 0)
        for game in _split(marks, warn)
    ]


def _numbered_by_size(marks: list[Mark]) -> bool:
    """Whether "Round 7, 6, 5" counts the cards rather than the hands."""
    if any(m.spot.cards or not 1 <= (m.spot.hand or 0) <= MOST_CARDS for m in marks):
        return False
    own = [mark.spot.hand or 0 for mark in max(grouped(marks, lambda mark: mark.name), key=len)]
    steps = [b - a for a, b in pairwise(own)]
    if -1 not in steps or 2 * sum(abs(step) <= 1 for step in steps) <= len(steps):
        return False
    fits = []
    for hand in grouped(marks, lambda mark: mark.spot.hand):
        size = hand[0].spot.hand or 1
        counts = [mark.tricks for mark in hand if mark.tricks is not None]
        if size > 1 and len(counts) == len(hand):
            fits.append(sum(counts) % size == 0)
        elif size > 1:
            fits.append(all(max(m.bid or 0, m.tricks or 0) <= size for m in hand))
    return 3 * sum(fits) >= 2 * len(fits)


def _in_turn(marks: list[Mark]) -> list[list[Mark]]:
    """Hands with no numbers: their rows come hand by hand, or player by player."""
    hands = _runs(
        marks,
        lambda hand, m: (
            m.spot.cards != hand[0].spot.cards
            or any(m.name == o.name for o in hand[-2 * MOST_PLAYERS :])
        ),
    )
    if 2 * sum(len(hand) == 1 for hand in hands) < len(hands):
        return hands
    hands = _by_occurrence(marks)
    for hand in hands:
        if odd := next((m for m in hand if m.spot.cards != hand[0].spot.cards), None):
            cause = "it is not clear which hand this is, so add a Hand column that numbers them"
            raise odd.spot.refusal(cause)
    return hands


def _runs(marks: list[Mark], ends: Callable[[list[Mark], Mark], bool]) -> list[list[Mark]]:
    runs = [[marks[0]]]
    for mark in marks[1:]:
        if ends(runs[-1], mark):
            runs.append([])
        runs[-1].append(mark)
    return runs


def _by_occurrence(marks: list[Mark]) -> list[list[Mark]]:
    """Everyone's first mark for a hand, then everyone's second."""
    seen: Counter[tuple[int | None, str]] = Counter()

    def occurrence(mark: Mark) -> int:
        seen[mark.spot.hand, mark.name] += 1
        return seen[mark.spot.hand, mark.name]

    return grouped(marks, occurrence)


def _at_repeats(marks: list[Mark]) -> list[list[Mark]]:
    seen: set[tuple[int | None, str]] = {(marks[0].spot.hand, marks[0].name)}

    def ends(_: list[Mark], mark: Mark) -> bool:
        again = (mark.spot.hand, mark.name) in seen
        if again:
            seen.clear()
        seen.add((mark.spot.hand, mark.name))
        return again

    return _runs(marks, ends)


def _split(marks: list[Mark], warn: Callable[[str], None]) -> list[list[Mark]]:
    """Games that no column tells apart: the hands start again, or a player comes round again."""
    restarts = _runs(marks, lambda run, mark: (mark.spot.hand or 0) < (run[-1].spot.hand or 0))
    repeat = _repeat(marks)
    if len(restarts) > 1 and (repeat or not marks[0].spot.game) and _are_games(restarts):
        return restarts
    if not repeat:
        return [marks]
    if _are_games(parted := _runs(marks, lambda run, m: m.spot.line > run[-1].spot.line + 1)):
        return parted
    first, second = repeat
    if not first.spot.game:
        for games in _at_repeats(marks), _by_occurrence(marks):
            if _are_games(games):
                if len({frozenset(mark.name for mark in game) for game in games}) > 1:
                    warn(
                        f"{second.name} appears again on {second.spot.place}, so a new game was "
                        "begun there. If the players are divided wrongly, add a Game column."
                    )
                return games
    where = "one game" if first.spot.hand is None else f"hand {first.spot.hand}"
    raise second.spot.refusal(
        f"{second.name} is already in {where}, on {first.spot.place}; give two players "
        "different names, and two games different numbers in a Game column",
    )


def _are_games(games: list[list[Mark]]) -> bool:
    for game in games:
        sizes = Counter(mark.spot.hand for mark in game)
        numbers = [hand for hand in sizes if hand is not None]
        gapless = not numbers or max(numbers) - min(numbers) < len(numbers) + 1 > 2
        if min(sizes.values()) < 2 or not gapless or _repeat(game):
            return False
    return _start_alike(games)


def _split_by_sizes(hands: list[list[Mark]], warn: Callable[[str], None]) -> list[list[list[Mark]]]:
    """Unnumbered hands that spell out whole games, 7 6 5 4 5 6 7 7 6 5…, are those games."""
    sizes = tuple(hand[0].spot.cards for hand in hands)
    endings = sorted((ending.sizes for ending in ENDINGS.values()), key=len, reverse=True)
    games = []
    start = 0
    while ending := next((e for e in endings if sizes[start : start + len(e)] == e), None):
        games.append(hands[start : start + len(ending)])
        start += len(ending)
    if start < len(hands) or len(games) < 2 or hands[0][0].spot.game:
        return [hands]
    warn(
        f"The hands start again at 7 cards on {games[1][0][0].spot.place}, so a new game was begun."
    )
    return games
