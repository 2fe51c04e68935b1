"""What a hand of Oh Shit! is worth, and who stands where."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Scoring:
    title: str
    exact: Callable[[int], int]
    missed: Callable[[int, int], int]  # of the tricks won and their distance from the bid


DEFAULT_SCORING = "plus-one"

SCORINGS = {
    "plus-one": Scoring("Tricks + 1; a miss scores 0", lambda t: t + 1, lambda t, d: 0),
    "plus-ten": Scoring("Tricks + 10; a miss scores 0", lambda t: t + 10, lambda t, d: 0),
    "plus-ten-keep-tricks": Scoring(
        "Tricks + 10; a miss keeps its tricks", lambda t: t + 10, lambda t, d: t
    ),
    "plus-five-keep-tricks": Scoring(
        "Tricks + 5; a miss keeps its tricks", lambda t: t + 5, lambda t, d: t
    ),
    "plus-five-minus-miss": Scoring(
        "Tricks + 5; a miss costs 1 a trick", lambda t: t + 5, lambda t, d: -d
    ),
    "squares": Scoring(
        "Bid² + 10; a miss costs 5, 15, 30…",
        lambda t: t * t + 10,
        lambda t, d: -5 * d * (d + 1) // 2,
    ),
}


def score(bid: int, tricks: int, scoring: str = DEFAULT_SCORING) -> int:
    rule = SCORINGS[scoring]
    return rule.exact(tricks) if tricks == bid else rule.missed(tricks, abs(tricks - bid))


def places(totals: Sequence[int]) -> list[int]:
    """Equal totals share a place, and the next place is skipped: 1, 1, 3."""
    return [1 + sum(other > total for other in totals) for total in totals]
