"""A game written as scores alone. With no bids there are no hands to keep, only totals."""

from games.archive.history import PastGame, points_for
from games.archive.refusals import Ambiguous
from games.archive.spreadsheets import scores
from games.archive.spreadsheets.marks import Mark
from games.archive.spreadsheets.remarks import Remarks
from games.archive.spreadsheets.scores import Fit, Gains
from games.archive.spreadsheets.splitting_games import Draft
from games.rules.endings import MOST_CARDS, ending_of
from games.rules.scoring import scoring_of

_TELLING = 3  # fewer hands than this fit almost any scoring


def total_up(game: PastGame, draft: Draft, style: str, remarks: Remarks) -> None:
    readings, written = scores.readings(draft, style), scores.written_totals(draft)
    if not readings and not written:
        raise draft.spot.refusal("there are neither bids nor scores, so a column may be missing")
    sizes = [hand[0].spot.cards or 0 for hand in draft.hands]
    game.ending = ending_of(sizes) if all(sizes) else ""
    remarks.of_game(draft, "There are no bids, so only the totals are kept")
    if not readings:
        _state(game, {name: mark.total or 0 for name, mark in written.items()})
        return
    style = _style(draft, readings, written)
    _state(game, _sums(readings[style]))
    remarks.check_totals(written, game.named_totals())
    game.origin = game.fingerprint()  # of the totals as written, whatever becomes of them

    fit = _possible(draft, game.scoring, style)
    if len(draft.hands) < _TELLING or (fit and fit.scoring == game.scoring):
        return
    if fit and not scoring_of(game.scoring).counts_misses:
        # An exact bid shows in its score, and under our scoring nothing else counts.
        calls = ((i, mark, _outcomes(draft, i, gain, fit)[0]) for i, mark, gain in fit.gains)
        _state(game, _sums([(i, mark, points_for(call, game.scoring)) for i, mark, call in calls]))
        remarks.other_scoring(draft, fit.scoring, game.scoring)
    else:
        then = "With no bids to work from, the totals are kept as written"
        remarks.other_scoring(draft, fit.scoring if fit else "", game.scoring, then)


def _state(game: PastGame, totals: dict[str, int]) -> None:
    for seat in game.seats:
        seat.stated_total = totals.get(seat.name, 0)


def _sums(gains: Gains) -> dict[str, int]:
    sums: dict[str, int] = {}
    for _, mark, gain in gains:
        sums[mark.name] = sums.get(mark.name, 0) + gain
    return sums


def _outcomes(draft: Draft, hand: int, gain: int, fit: Fit) -> tuple[tuple[int, int], ...]:
    return scores.outcomes(None, draft.hands[hand][0].spot.cards or MOST_CARDS, gain, fit.scoring)


def _possible(draft: Draft, first: str, style: str) -> Fit | None:
    """A scoring that gives every score, without needing more tricks than the hands have."""
    for fit in scores.fits(draft, first, style):
        if not fit.misfits:
            left = [hand[0].spot.cards or MOST_CARDS // 2 for hand in draft.hands]
            for i, _, gain in fit.gains:
                left[i] -= min(tricks for _, tricks in _outcomes(draft, i, gain, fit))
            if 5 * sum(tricks < 0 for tricks in left) <= len(left):
                return fit
    return None


def _style(draft: Draft, readings: dict[str, Gains], written: dict[str, Mark]) -> str:
    """Whether the scores are per hand or running."""
    sums = {style: _sums(gains) for style, gains in readings.items()}
    if len(sums) == 1 or sums["per-hand"] == sums["running"]:
        return next(iter(sums))
    steps = [step for _, _, step in readings["running"]]
    if min(steps) >= 0 and len(steps) >= 10:
        return "running"
    agreed = {s: sum(sums[s].get(name) == m.total for name, m in written.items()) for s in sums}
    if 2 * abs(agreed["running"] - agreed["per-hand"]) > len(written):
        return max(agreed, key=agreed.__getitem__)
    possible = [style for style in readings if _possible(draft, "plus-one", style)]
    if len(possible) == 1 and len(draft.hands) >= _TELLING:
        return possible[0]
    # Scores that keep falling back to nothing are no running totals.
    figures = [figure for _, _, figure in readings["per-hand"]]
    falls = sum(step < 0 == figure for step, figure in zip(steps, figures, strict=True))
    if falls > 1 or (falls and "per-hand" in possible and min(figures) >= 0):
        return "per-hand"
    name = readings["running"][0][1].name
    answers = {
        "per-hand": f"Each hand’s own: {name} ends on {sums['per-hand'][name]}",
        "running": f"Running totals: {name} ends on {sums['running'][name]}",
    }
    doubt = f"The scores from {draft.spot.place} could be each hand’s own or running totals"
    if not draft.spot.cards and not written:
        answers["final"] = f"Final totals of {len(draft.hands)} games"
        doubt = f"{doubt.replace(' or ', ', ')}, or the results of whole games"
    raise Ambiguous(doubt, "scores", answers)
