"""A sheet's own scores: which scoring they follow, and what they give away."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from games.archive.history import PastGame
from games.archive.spreadsheets.marks import Mark
from games.archive.spreadsheets.splitting_games import Draft
from games.rules.endings import MOST_CARDS
from games.rules.scoring import SCORINGS, score, scoring_of

SCORE_STYLES = ("per-hand", "running", "final")  # with the last, each row is a whole game

Gains = list[tuple[int, Mark, int]]  # a hand's index, a mark in it, and the points it earned


@dataclass(frozen=True)
class Fit:
    scoring: str
    gains: Gains
    misfits: Gains

    @property
    def close(self) -> bool:
        """A slip or two in the adding doesn't make it another scoring."""
        return 5 * len(self.misfits) <= len(self.gains)


def readings(draft: Draft, style: str = "") -> dict[str, Gains]:
    """What each mark earned, if the scores are per hand and if they are running totals."""
    marks = draft.marks
    column = next(
        (c for c in ("score", "running", "total") if any(getattr(m, c) is not None for m in marks)),
        "",
    )
    if not column or (column == "total" and states_final_totals(draft)):
        return {}
    gains: dict[str, Gains] = {"per-hand": [], "running": []}
    before: dict[str, int] = {}
    for i, hand in enumerate(draft.hands):
        for mark in hand:
            written = getattr(mark, column)
            if written is not None:
                gains["per-hand"].append((i, mark, written))
                gains["running"].append((i, mark, written - before.get(mark.name, 0)))
                before[mark.name] = written
    style = "running" if column == "running" else style
    return {style: gains[style]} if style in gains else gains


def states_final_totals(draft: Draft) -> bool:
    """Whether a Total column has one figure a player, be it written once or on every row."""
    totals = {(mark.name, mark.total) for mark in draft.marks if mark.total is not None}
    return len(totals) == len({name for name, _ in totals}) > 0 and len(draft.hands) > 1


@lru_cache(maxsize=65536)
def outcomes(bid: int | None, size: int, gain: int, scoring: str) -> tuple[tuple[int, int], ...]:
    """Every bid and trick count that earns this much. Exact ones come first."""
    bids = range(size + 1) if bid is None else [bid]
    calls = [(b, t) for b in bids for t in range(size + 1) if score(b, t, scoring) == gain]
    return tuple(sorted(calls, key=lambda call: call[0] != call[1]))


def _earns(mark: Mark, size: int, gain: int, scoring: str) -> bool:
    if mark.bid is not None and mark.tricks is not None:
        return score(mark.bid, mark.tricks, scoring) == gain
    calls = outcomes(mark.bid, size, gain, scoring)
    return any(mark.made in (None, b == t) and mark.tricks in (None, t) for b, t in calls)


def fits(draft: Draft, first: str, style: str) -> Iterator[Fit]:
    """How each scoring accounts for the sheet's scores at best, starting with `first`."""
    styles = readings(draft, style).values()
    sizes = [hand[0].spot.cards or MOST_CARDS for hand in draft.hands]
    for scoring in dict.fromkeys([first, *SCORINGS]) if styles else ():
        best = None
        for gains in styles:
            misfits = [g for g in gains if not _earns(g[1], sizes[g[0]], g[2], scoring)]
            if best is None or len(misfits) < len(best.misfits):
                best = Fit(scoring, gains, misfits)
            if not misfits:
                break
        assert best
        yield best


def best_fit(draft: Draft, chosen: str, style: str) -> Fit | None:
    best = None
    for fit in fits(draft, chosen, style):
        if not fit.misfits:
            return fit
        if best is None or len(fit.misfits) < len(best.misfits):
            best = fit
    return best


def fill_in_from_scores(draft: Draft, fit: Fit) -> None:
    """Where tricks aren't written, the score tells who was exact, and at times by how much not."""
    counts: dict[int, list[tuple[Mark, list[int]]]] = {}
    for i, mark, gain in fit.gains:
        if mark.bid is None or mark.tricks is not None:
            continue
        size = draft.hands[i][0].spot.cards or MOST_CARDS
        possible = [t for _, t in outcomes(mark.bid, size, gain, fit.scoring)]
        if mark.made is not False and mark.bid in possible:
            mark.tricks = mark.bid
        elif 0 < len(possible) <= 2 and scoring_of(fit.scoring).counts_misses:
            counts.setdefault(i, []).append((mark, possible))
    for i, open_marks in counts.items():
        hand = draft.hands[i]
        ways = list(product(*(possible for _, possible in open_marks)))
        if len(ways) > 1 and sum(mark.tricks is None for mark in hand) == len(open_marks):
            rest = (hand[0].spot.cards or 0) - sum(mark.tricks or 0 for mark in hand)
            ways = [way for way in ways if sum(way) == rest]
        if len(ways) == 1:
            for (mark, _), tricks in zip(open_marks, ways[0], strict=True):
                mark.tricks = tricks


def written_totals(draft: Draft) -> dict[str, Mark]:
    """The marks that state a player's final total."""
    stated = [m for m in draft.marks if m.total is not None] if states_final_totals(draft) else []
    return {mark.name: mark for mark in (*stated, *draft.totals)}


def scoring_of_totals(game: PastGame, written: dict[str, Mark]) -> str:
    """The scoring under which most stated totals come out, if half of them do."""
    agreed = {}
    for scoring in dict.fromkeys([game.scoring, *SCORINGS]):
        totals = PastGame(game.seats, game.hands, scoring=scoring).named_totals()
        agreed[scoring] = sum(totals.get(name) == mark.total for name, mark in written.items())
        if agreed[scoring] == len(written):
            break
    best = max(agreed, key=agreed.__getitem__)
    return best if 2 * agreed[best] >= len(written) else ""
