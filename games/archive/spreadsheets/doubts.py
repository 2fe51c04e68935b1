"""Where a reading goes against the game's own arithmetic, the sheet's owner is asked."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from itertools import chain, pairwise

from games.archive.history import Choices, PastGame
from games.archive.questions import ANSWERS, options_for, question
from games.archive.refusals import Ambiguous, Option
from games.archive.spreadsheets.cells import number, plain
from games.archive.spreadsheets.marks import is_ranking
from games.archive.spreadsheets.remarks import Remarks
from games.archive.spreadsheets.splitting_games import Draft
from games.archive.spreadsheets.tables import ScoreTable
from games.models import Kind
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


def game_of(tables: list[ScoreTable], drafts: list[Draft]) -> str:
    """Shithead, if the sheet says so and its figures are places. Either alone is a doubt."""
    titles = (cell for t in tables for row in t.titles for cell in (t.grid.name, *row.cells))
    titled = any(Kind.SHITHEAD in plain(title) for title in titles)
    unsaid = [d for d in drafts if plain(d.spot.game) != Kind.SHITHEAD and not d.hands]
    unsaid = [draft for draft in unsaid if "kind" not in (draft.spot.facts or {})]
    ranked = [draft for draft in unsaid if is_ranking(draft.totals)]
    if titled and len(ranked) == len(drafts):
        return Kind.SHITHEAD.value
    placed = sum(len(draft.totals) for draft in ranked)
    if ranked and 2 * len(ranked) >= len(unsaid) and (placed > 2 or ranked[0].totals[0].place):
        doubt = f"The figures on {ranked[0].spot.place} look like places, not totals"
        raise question(doubt, "game")
    if titled and len(unsaid) == len(drafts):
        raise question("This sheet speaks of Shithead, but its figures are not all places", "game")
    return ""


def without_repeats(read: Read, repeats: str, remarks: Remarks) -> Read:
    """Workbooks often list again, as totals or in another layout, the games that they hold."""
    seen: dict[object, Read] = defaultdict(list)
    everyone = {seat.name for draft, game in read if draft.hands for seat in game.seats}
    dropped = set()
    for draft, game in sorted(read, key=lambda pair: (not pair[1].hands, not pair[0].hands)):
        alike = seen[frozenset(game.result())]
        twins = [
            (d, g) for d, g in alike[-20:] if None in (g.date, game.date) or g.date == game.date
        ]
        unplaced = not (draft.hands or draft.spot.date or draft.spot.game)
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
            others = [Option("unlikely", *answer) for answer in ANSWERS["unlikely"].items()]
            if draft.marks[-1].spot is draft.spot and len(read) > 1:
                others += options_for(grid.address_of_row(draft.spot.line), ["skip"])
            for player in draft.table.header.stripes if draft.table else ():
                if player.name == name and list(player.columns) == ["score"]:
                    others += options_for(grid.address_of_column(player.columns["score"]), ["skip"])
            doubt = f"{name}’s {total} on {draft.spot.place} cannot be a {game.scoring} total"
            doubt += f" ({bounds[0]} to {bounds[-1]}), so it is a slip or another scoring"
            raise Ambiguous(doubt, "scoring", fitting, others)
