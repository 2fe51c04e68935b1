"""Where a reading goes against the game's own arithmetic, the sheet's owner is asked."""

import re
from collections import defaultdict
from itertools import pairwise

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

Read = list[tuple[Draft, PastGame]]
_DITTO = re.compile(r"[\"'”″〃^↑]+|ditto|idem|same", re.IGNORECASE)


def fill_in_zeros(table: ScoreTable, dashes: str) -> None:
    """On a sheet where nobody ever bids or wins 0, a dash or a gap may be how that is written."""
    stripes = table.header.stripes
    bids, won = ([s.columns[f] for s in stripes if f in s.columns] for f in ("bid", "tricks"))
    unwritten = [
        column
        for columns in (bids, won)
        if not any(number(cell) == 0 for c in columns for cell in table.cells(c))
        for column in columns
    ]
    for i, row in enumerate(table.body if unwritten and dashes != "absent" else ()):
        # A gap for the tricks is the usual way to write a miss, unless the bid was 0.
        gaps = [c for c in unwritten if plain(row.at(c)) == "-" or not row.at(c)]
        called = [row.at(column) for column in bids]
        if gaps and any(number(cell) is not None or plain(cell) == "-" for cell in called):
            telling = [
                b
                for b, t in zip(bids, won or bids, strict=False)
                if b in gaps or (t in gaps and row.at(b) == "0")
            ]
            if dashes:
                table.body[i] = row.with_cells(dict.fromkeys(gaps, "0"))
            elif any(row.at(c) or (c in bids and _plays_on(table, i, c)) for c in gaps) and telling:
                doubt = f"A dash or a gap on {table.grid.place(row.line)} could be 0 or an absence"
                raise question(doubt, "dashes")


def _plays_on(table: ScoreTable, i: int, column: int) -> bool:
    return 0 < i < len(table.body) - 1 and all(table.body[k].at(column) for k in (i - 1, i + 1))


def fill_in_dates(drafts: list[Draft], blank_dates: str) -> None:
    """Where no date is written twice, a blank one may mean the same evening."""
    written = [
        draft for draft in drafts if draft.spot.date and not _DITTO.fullmatch(draft.spot.date)
    ]
    once = all(d.date and not d.hands for d in written) and all(
        a.date != b.date for a, b in pairwise(written)
    )
    for above, draft in pairwise(drafts):
        blank = not draft.spot.date and above.date and above.spot.section == draft.spot.section
        blank = blank and not draft.spot.exported
        if _DITTO.fullmatch(draft.spot.date) or (blank and blank_dates == "above"):
            draft.date, draft.spot.date = above.date, above.spot.date
        elif blank and once and not blank_dates and draft.marks[-1].spot is draft.spot:
            doubt = f"There is no date on {draft.spot.place}, which may share the date above"
            raise question(doubt, "blank-dates")


def game_of(tables: list[ScoreTable], drafts: list[Draft]) -> str:
    """Shithead, if the sheet says so and its figures are places. Either alone is a doubt."""
    titles = (cell for t in tables for row in t.titles for cell in (t.grid.name, *row.cells))
    titled = any(Kind.SHITHEAD in plain(title) for title in titles)
    unnamed = [
        d
        for d in drafts
        if "kind" not in (d.spot.facts or {}) and plain(d.spot.game) != Kind.SHITHEAD
    ]
    ranked = [draft for draft in unnamed if not draft.hands and is_ranking(draft.totals)]
    if titled and len(ranked) == len(drafts):
        return Kind.SHITHEAD.value
    if 2 * len(ranked) >= len(unnamed) and sum(len(draft.totals) for draft in ranked) > 2:
        raise question(
            f"The figures on {ranked[0].spot.place} look like places, not totals", "game"
        )
    if titled and unnamed == drafts and not any(draft.hands for draft in drafts):
        raise question("This sheet speaks of Shithead, but its figures are not all places", "game")
    return ""


def without_repeats(read: Read, repeats: str, remarks: Remarks) -> Read:
    """Workbooks often list again, as totals or in another layout, the games that they hold."""
    seen: dict[object, list[tuple[Draft, PastGame]]] = defaultdict(list)
    everyone = {seat.name for _, game in read if game.hands for seat in game.seats}
    dropped = set()
    for draft, game in sorted(read, key=lambda pair: (not pair[1].hands, not pair[0].hands)):
        totals = game.named_totals()
        earlier = seen[frozenset(totals.items()) or object()][-20:]
        twin = next(
            (t for t in earlier if None in (t[1].date, game.date) or t[1].date == game.date), None
        )
        if (
            twin
            and twin[0].hands
            and not (game.hands if twin[1].hands else draft.hands)
            and repeats != "keep"
        ):
            remarks.of_game(draft, "Totals that repeat a game written hand by hand were left out")
        elif twin and _is_repeat(*twin, draft, game, repeats, remarks):
            remarks.of_game(draft, "A game that is written twice was read once")
        elif totals.keys() == everyone and not (
            draft.hands or draft.spot.date or draft.spot.game or repeats == "keep"
        ):
            remarks.of_game(draft, "Undated totals were taken for a summary, and left out")
        else:
            for scoring in {game.scoring, *remarks.fitting} if game.hands else [game.scoring]:
                totals = PastGame(game.seats, game.hands, scoring=scoring).named_totals()
                seen[frozenset(totals.items())].append((draft, game))
            continue
        dropped.add(id(game))
    return [(draft, game) for draft, game in read if id(game) not in dropped]


def _is_repeat(
    first: Draft, one: PastGame, second: Draft, other: PastGame, repeats: str, remarks: Remarks
) -> bool:
    games = (PastGame(game.seats, game.hands) for game in (one, other))
    if len({game.fingerprint() for game in games}) > 1 or repeats == "keep":
        return False
    doubt = f"The two games on {first.spot.place} and {second.spot.place} are equal"
    apart = first.table is not second.table
    if not repeats and (len(second.hands) > 2 or (apart and other.date)):
        raise question(doubt, "repeats")
    if not repeats and other.date and len(other.seats) > 2:
        remarks.of_game(
            second, "A game has the same date and totals as an earlier one, and was kept"
        )
    return bool(repeats)


def check_totals(read: Read, choices: Choices) -> None:
    """A total that no hands can give would stand as the record for ever."""
    longest = len(ENDINGS["up-the-river"].sizes)
    stated = [(d, g) for d, g in read if not g.hands and len(d.hands) <= longest]
    likely = {
        s: likely_totals(choices.group, s) for s in {*SCORINGS, *(g.scoring for _, g in stated)}
    }
    totals = [(d, g, *seat) for d, g in stated for seat in g.named_totals().items()]
    unlikely = [
        (d, g, name, total) for d, g, name, total in totals if total not in likely[g.scoring]
    ]
    if not unlikely or choices.unlikely:
        return
    draft, game, name, total = unlikely[0]
    bounds, every = likely[game.scoring], {total for *_, total in totals}
    fitting = [s for s in SCORINGS if all(total in likely[s] for total in every)]
    others = [Option("unlikely", *answer) for answer in ANSWERS["unlikely"].items()]
    if len({mark.spot.line for mark in draft.marks}) == 1 and len(read) > 1:
        others += options_for(draft.spot.grid.address_of_row(draft.spot.line), ["skip"])
    if draft.table and draft.table.header.bare:
        for column in (p.columns["score"] for p in draft.table.header.stripes if p.name == name):
            others += options_for(draft.spot.grid.address_of_column(column), ["skip"])
    doubt = f"{name}’s {total} on {draft.spot.place} cannot be a {game.scoring} total"
    doubt += f" ({bounds[0]} to {bounds[-1]})"
    answers = {scoring: SCORINGS[scoring].title for scoring in fitting}
    raise Ambiguous(f"{doubt}, so it is a slip or another scoring", "scoring", answers, others)
