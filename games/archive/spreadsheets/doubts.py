"""Where a reading goes against the game's own arithmetic, the sheet's owner is asked."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from itertools import chain, pairwise
from operator import eq

from games.archive.history import Choices, PastGame
from games.archive.questions import ANSWERS, answer, options_for, question
from games.archive.refusals import Ambiguous
from games.archive.spreadsheets.cells import is_blank, number, plain
from games.archive.spreadsheets.dates import is_year, year_in
from games.archive.spreadsheets.headings import is_stage
from games.archive.spreadsheets.marks import Spot
from games.archive.spreadsheets.remarks import Remarks
from games.archive.spreadsheets.splitting_games import Draft, grouped
from games.archive.spreadsheets.tables import ScoreTable
from games.queries import likely_totals
from games.rules.endings import ENDINGS
from games.rules.scoring import SCORINGS

Game = tuple[Draft, PastGame]
Read = list[Game]
_DITTO = re.compile(r"[\"'”″〃^↑]+|ditto|idem|same", re.IGNORECASE)


def fill_in_zeros(table: ScoreTable, dashes: str) -> None:
    """On a sheet where nobody ever bids or wins 0, a dash or a gap may be how that is written."""
    stripes = table.header.stripes
    bids, won = ([s.columns[f] for s in stripes if f in s.columns] for f in ("bid", "tricks"))
    zeroless = [
        part for part in (bids, won) if all(0 not in map(number, table.cells(c)) for c in part)
    ]
    body = table.body if zeroless and dashes != "absent" else []
    for i, row in enumerate(body):
        called = [row.at(column) for column in bids]
        gaps = [c for c in chain(*zeroless) if _is_dash(row.at(c))]
        if not gaps or not any(cell.isdigit() or (cell and _is_dash(cell)) for cell in called):
            continue
        # Gaps are usual before someone joins and after they leave, and for the tricks of a miss.
        around = body[i - 1 : i + 2 : 2] if 0 < i < len(body) - 1 else [row]
        odd = [c for c in gaps if row.at(c) or (c in bids and all(r.at(c) for r in around))]
        if dashes:
            body[i] = row.with_cells(dict.fromkeys(gaps, "0"))
        elif set(odd) & set(bids) or (odd and "0" in called):
            doubt = f"A dash or a gap on {table.grid.place(row.line)} could be 0 or an absence"
            raise question(doubt, "dashes")


def _is_dash(cell: str) -> bool:
    return plain(cell) in ("", "-", "--", "/", ".")


def fill_in_dates(drafts: list[Draft], blank_dates: str) -> None:
    """Where no date is written twice, a blank one may mean the same evening."""
    written = [d.date for d in drafts if d.spot.date and not _DITTO.fullmatch(d.spot.date)]
    once = all(written) and all(a != b for a, b in pairwise(written))
    for above, draft in pairwise(drafts):
        blank = not draft.spot.date and above.date and above.spot.section == draft.spot.section
        if _DITTO.fullmatch(draft.spot.date) or (blank and blank_dates == "above"):
            draft.date, draft.spot.date = above.date, above.spot.date
        elif blank and once and not blank_dates and draft.marks[-1].spot is draft.spot:
            doubt = f"There is no date on {draft.spot.place}, which may share the date above"
            raise question(doubt, "blank-dates")


def year_of(spot: Spot) -> str:
    """A game with no date has the year in its name, or else that of its worksheet."""
    named = "" if is_stage(spot.game) or is_year(spot.game) else year_in(spot.game)  # not no. 2001
    return named or spot.year if is_blank(spot.date) else ""


def undo_running_totals(drafts: list[Draft], style: str) -> None:
    """A season's total may be carried from game to game, beside the scores or in their place."""
    marks = [mark for draft in drafts if not draft.hands for mark in draft.totals]
    by_name = grouped(marks, lambda mark: mark.name)
    steps = [(b, (b.points or 0) - (a.points or 0)) for own in by_name for a, b in pairwise(own)]
    beside = [mark.score == step for mark, step in steps if mark.score not in (None, mark.points)]
    rises = [step for _, step in steps if step]
    rising = len(steps) > 5 and len(rises) >= len(drafts) - 1 > 1 and min(rises) > 0
    if 2 * sum(beside) > len(beside):
        for mark in (mark for mark in marks if mark.score is not None):
            mark.total = mark.running = None
    elif rising and style == "running":
        for mark, step in steps:
            mark.total = step
    elif rising and not style:
        doubt = f"The totals from {drafts[0].spot.place} never fall, so they may be running totals"
        raise Ambiguous(doubt, "scores", {s: ANSWERS["scores"][s] for s in ("running", "final")})


def drop_the_absent(drafts: list[Draft], dashes: str) -> None:
    """Few games end on 0, so someone who often does may not have been there."""
    games = [draft for draft in drafts if not draft.hands and len(draft.totals) > 2]
    for own in grouped((mark for game in games for mark in game.totals), lambda mark: mark.name):
        zeros = [mark for mark in own if mark.points == 0]
        if not dashes and 4 * (len(zeros) - 1) >= len(own):
            doubt = f"{own[0].name}’s 0 on {zeros[0].spot.place} could be a total or an absence"
            raise question(doubt, "dashes")
    for game in games if dashes == "absent" else ():
        game.totals = [mark for mark in game.totals if mark.points != 0] or game.totals


def without_repeats(read: Read, repeats: str, remarks: Remarks) -> Read:
    """Workbooks often list again, as totals or in another layout, the games that they hold."""
    seen: dict[object, Read] = defaultdict(list)
    everyone = {seat.name for draft, game in read if draft.hands for seat in game.seats}
    dropped = set()
    for draft, game in sorted(read, key=lambda pair: (not pair[1].hands, not pair[0].hands)):
        alike = seen[frozenset(game.result())]
        # A year takes in its days, and no date any.
        twins = [(d, g) for d, g in alike[-20:] if all(map(eq, g.when or "", game.when or ""))]
        unplaced = not (draft.hands or draft.spot.game) and draft.spot.date in ("", draft.spot.year)
        if twins and (why := _repeat(twins[0], (draft, game), repeats, remarks)):
            remarks.of_game(draft, why)
        elif unplaced and everyone and game.named_totals().keys() == everyone:
            remarks.of_game(draft, "Undated totals were taken for a summary, and left out")
        else:
            alike.append((draft, game))
            for scoring in remarks.fitting if game.hands else ():
                seen[frozenset(replace(game, scoring=scoring).result())].append((draft, game))
            continue
        dropped.add(id(game))
    return [(draft, game) for draft, game in read if id(game) not in dropped]


def _repeat(earlier: Game, later: Game, repeats: str, remarks: Remarks) -> str:
    """Why the later of two games with equal results is left out, if it is."""
    (first, one), (second, other) = earlier, later
    if (one.hands and not other.hands) or (first.hands and not second.hands):
        return "Totals that repeat a game written hand by hand were left out"
    if replace(one, date=None).fingerprint() != replace(other, date=None).fingerprint():
        return ""
    if repeats:
        return "A game that is written twice was read once"
    if len(second.hands) > 2 or (first.table is not second.table and other.date):
        doubt = f"The two games on {first.spot.place} and {second.spot.place} are equal"
        raise question(doubt, "repeats")
    if other.date and len(other.seats) > 2:
        remarks.of_game(second, "A game with the date and result of an earlier one was kept")
    return ""


def check_totals(read: Read, choices: Choices) -> None:
    """A total that no hands can give would stand as the record for ever."""
    most = len(ENDINGS["up-the-river"].sizes)
    stated = [(draft, game) for draft, game in read if not game.hands and len(draft.hands) <= most]
    likely = cache(partial(likely_totals, choices.group))
    for draft, game in stated:
        bounds, grid = likely(game.scoring), draft.spot.grid
        for name, total in (seat for seat in game.named_totals().items() if seat[1] not in bounds):
            every = {total for _, game in stated for total in game.named_totals().values()}
            fitting = {s: SCORINGS[s].title for s in SCORINGS if every <= set(likely(s))}
            others = [answer("unlikely", "keep")]
            if draft.marks[-1].spot is draft.spot and len(read) > 1:
                others += options_for(grid.address_of_row(draft.spot.line), ["skip"])
            for player in draft.table.header.stripes if draft.table else ():
                if player.name == name and list(player.columns) == ["score"]:
                    others += options_for(grid.address_of_column(player.columns["score"]), ["skip"])
            doubt = f"{name}’s {total} on {draft.spot.place} cannot be a {game.scoring} total"
            doubt += f" ({bounds[0]} to {bounds[-1]}), so it is a slip or another scoring"
            raise Ambiguous(doubt, "scoring", fitting, others)
