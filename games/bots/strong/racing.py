"""Find the best of a few moves by trying them on the same deals, and stop once it is clear."""

from collections.abc import Callable

import numpy as np

from games.bots.kernels.machine import Array
from games.bots.kernels.pondering import MADE, OUTCOME, WEIGHT

SURE = 2.5  # standard errors
SLIGHT = 0.004  # a gain that is not worth looking for, where making the bid is worth about 1


def race(
    moves: list[int], try_out: Callable[[Array], Array], rounds: int
) -> tuple[list[int], dict[int, float]]:
    """The moves, best first, and each one's chance of making the bid.

    `try_out` gives one round's results by deal and move, as `pondering.ponder` fills them in.
    """
    chances: dict[int, float] = {}
    ranked, racing, results = list(moves), np.array(moves), np.zeros((0, len(moves), 3))
    for _ in range(rounds):
        results = np.concatenate([results, try_out(racing)])
        weights, outcomes = results[..., WEIGHT], results[..., OUTCOME]
        made = np.average(results[..., MADE], axis=0, weights=weights)
        chances |= dict(zip(racing.tolist(), made.tolist(), strict=True))
        shares = weights / weights.sum(axis=0)
        means = (shares * outcomes).sum(axis=0)
        best, *others = order = np.argsort(-means, kind="stable")
        ranked[: len(racing)] = racing[order].tolist()
        gaps = means[best] - means
        errors = np.sqrt(((shares * (outcomes[:, [best]] - outcomes - gaps)) ** 2).sum(axis=0))
        close = [lane for lane in others if SURE * errors[lane] > gaps[lane] + SLIGHT]
        if not close:
            break
        racing, results = racing[[best, *close]], results[:, [best, *close]]
    return ranked, chances
