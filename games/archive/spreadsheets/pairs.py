"""Two figures that belong together: in one cell, made into a date, or on two sheets."""

from dataclasses import replace
from itertools import pairwise
from math import inf

from games.archive.questions import question
from games.archive.spreadsheets.cells import counted, number, numbers
from games.archive.spreadsheets.dates import day_and_month
from games.archive.spreadsheets.grids import Grid
from games.archive.spreadsheets.headings import field_of
from games.archive.spreadsheets.marks import Mark
from games.archive.spreadsheets.scores import best_fit
from games.archive.spreadsheets.splitting_games import Draft
from games.rules.endings import MOST_CARDS


def read_pairs(draft: Draft, scoring: str, order: str) -> None:
    paired = [mark for hand in draft.hands for mark in hand if mark.pair]
    if paired:
        _write(paired, order or _order(draft, paired, scoring))
    for mark in paired:
        if not all(0 <= (figure or 0) <= 99 for figure in (mark.bid, mark.tricks)):
            raise mark.spot.refusal(f"{mark.name}’s bid or tricks can’t be {mark.pair[1]}")


def _write(paired: list[Mark], order: str) -> None:
    for mark in paired:
        fields = order if len(mark.pair) == 2 or "tricks" in order else "bid-tricks"
        for field, value in zip([*fields.split("-"), "score"], mark.pair, strict=False):
            setattr(mark, field, value)


def _order(draft: Draft, paired: list[Mark], scoring: str) -> str:
    """Tricks add up to the cards, and scores follow from bids."""
    firsts, seconds = (
        sum(_adds_up(h, [m.pair[i] for m in h if m.pair]) for h in draft.hands) for i in (0, 1)
    )
    most = max(hand[0].spot.cards or MOST_CARDS // 2 for hand in draft.hands)
    too_many = sum(not 0 <= min(m.pair[:2]) <= max(m.pair[:2]) <= most for m in paired)
    exact = sum(mark.pair[0] == mark.pair[1] > 0 for mark in paired)
    like_tricks = 10 * too_many <= len(paired) <= 12 * exact
    if like_tricks or 2 * seconds >= len(draft.hands) or all(len(m.pair) > 2 for m in paired):
        return "tricks-bid" if 2 * seconds < len(draft.hands) == firsts else "bid-tricks"
    misfits = {}
    for i, order in enumerate(["bid-score", "score-bid"]):
        if 10 * sum(not 0 <= mark.pair[i] <= most for mark in paired) > len(paired):
            continue
        hands = [[replace(mark) for mark in hand] for hand in draft.hands]
        _write([mark for hand in hands for mark in hand if mark.pair], order)
        fit = best_fit(Draft(hands, [], None), scoring, "")
        misfits[order] = (
            len(fit.misfits) + (fit.scoring != scoring) / 2 if fit and fit.close else inf
        )
    if len(set(misfits.values())) == len(misfits) > 0:
        return min(misfits, key=misfits.__getitem__)
    raise question(f"It is not clear which number is the bid on {paired[0].spot.place}", "pairs")


def _adds_up(hand: list[Mark], figures: list[int]) -> bool:
    return sum(figures) == (hand[0].spot.cards or hand[0].spot.hand)


def mend_dates(grid: Grid, order: str) -> Grid:
    """In rows that begin with a hand's number, dates and no figures are what is left of 3/2."""
    mended = {}
    for row in grid.rows[:2000]:
        if counted(row.cells[0]) is not None and all(number(c) is None for c in row.cells[2:]):
            dates = {c: found for c, cell in enumerate(row.cells) if (found := day_and_month(cell))}
            if dates and len(dates) + sum(bool(numbers(c)) for c in row.cells) > 1:
                step = 1 if order == "day-first" else -1
                mended[row.line] = {c: "{}/{}".format(*dates[c][::step]) for c in dates}
    if len(mended) < 3:
        return grid
    if not order:
        doubt = f"The spreadsheet made dates of the cells from {grid.place(min(mended))}"
        raise question(f"{doubt}, which were bids and tricks such as 3/2", "dates")
    return replace(grid, rows=[r.with_cells(mended.get(r.line, {})) for r in grid.rows])


def join_halves(drafts: list[Draft], style: str) -> list[Draft]:
    """Scores that add up to the cards are tricks, and the like table beside them has the bids."""
    tricks = {id(draft) for draft in drafts if not style and _is_tricks(draft)}
    joined = set()
    for pair in pairwise(drafts) if tricks else ():
        bids, won = pair if id(pair[1]) in tricks else pair[::-1]
        alike = [[(m.name, m.spot.cards, m.spot.hand) for m in half.marks] for half in pair]
        if id(won) in tricks and id(bids) not in joined and alike[0] == alike[1] and _is_bare(bids):
            for bid, mark in zip(bids.marks, won.marks, strict=True):
                bid.bid, bid.tricks, bid.score = bid.score, mark.score, None
            bids.totals = []
            joined |= {id(bids), id(won)}
            tricks -= set(map(id, pair))
    for alone in (draft for draft in drafts if id(draft) in tricks):
        doubt = f"The figures from {alone.spot.place} add up to the cards, as tricks do"
        raise question(f"{doubt}, but have no bids beside them and may be scores", "scores")
    for alone in (
        d for d in drafts if not style and d.hands and _is_bare(d) and _is_titled_bids(d)
    ):
        doubt = f"The figures from {alone.spot.place} are headed as bids, but have no tricks"
        raise question(f"{doubt} beside them and may be scores", "scores")
    return [draft for draft in drafts if id(draft) not in joined or draft.marks[0].called]


def _is_bare(draft: Draft) -> bool:
    return not any(
        m.called or m.score not in range((m.spot.cards or MOST_CARDS) + 1) for m in draft.marks
    )


def _is_titled_bids(draft: Draft) -> bool:
    titles = [row.cells[0] for row in draft.table.titles[:-1]] if draft.table else []
    return "bid" in map(field_of, [draft.spot.grid.name, *titles])


def _is_tricks(draft: Draft) -> bool:
    if len(draft.hands) < 3 or not _is_bare(draft):
        return False
    figures = [[mark.score or 0 for mark in hand] for hand in draft.hands]
    steps = {abs(sum(a) - sum(b)) for a, b in pairwise(figures)}
    right = sum(map(_adds_up, draft.hands, figures))
    return 5 * right >= 4 * len(figures) or (steps == {1} and len(figures) > 5)
