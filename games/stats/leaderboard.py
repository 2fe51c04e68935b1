"""The leaderboard, in each of its orders."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.models import Kind
from games.rules.scoring import places
from games.stats.standings import LeaderboardRow, standings
from games.stats.tally import Career, Tally

REGULAR = 5  # games


class Order(NamedTuple):
    title: str
    figure: Callable[[Career, str], float | None]  # of a career and a scoring
    format: str = "{:.0f}"
    note: str = ""
    lowest_first: bool = False
    games: Callable[[Career, str], int] = lambda career, _: career.games  # that the figure counts


def _share_of_bids(title: str, way: int, that: str) -> Order:
    def share(career: Career, scoring: str) -> float | None:
        counts = career.bid_counts
        return 100 * counts[way] / sum(counts) if any(counts) else None

    note = f"The share of bids that {that}."
    return Order(title, share, "{:.0f}%", note, games=lambda career, _: career.games_with_bids)


def _average(career: Career, scoring: str) -> float | None:
    points, games = career.totals.get(scoring, (0, 0))
    return points / games if games else None


_RATING = Order("Rating", lambda career, _: career.rating)
_WINS = Order("Wins", lambda career, _: career.wins, note="A tie at the top is a win for each.")
_AVERAGE = Order(
    "Average",
    _average,
    "{:.1f}",
    "The average total of a game.",
    games=lambda career, scoring: career.totals[scoring][1],
)

ORDERS: dict[str, dict[str, Order]] = {
    Kind.OH_SHIT: {
        "rating": _RATING,
        "wins": _WINS,
        "average": _AVERAGE,
        "exact": _share_of_bids("Exact bids", 0, "were made"),
        "high": _share_of_bids("Bid too high", 2, "won too few tricks"),
        "low": _share_of_bids("Bid too low", 1, "won too many tricks"),
    },
    Kind.SHITHEAD: {
        "rating": _RATING,
        "wins": _WINS._replace(note="A win is being out first."),
        "average": Order(
            "Average", lambda c, _: c.places / c.games, "{:.1f}", "The average place.", True
        ),
        "shithead": Order("Shithead", lambda c, _: c.losses, note="Games as the Shithead."),
    },
}


class Placed(NamedTuple):
    row: LeaderboardRow  # whose place is 0 if it has none
    figure: str


@dataclass(frozen=True)
class Leaderboard:
    regulars: list[Placed]
    others: list[Placed]  # with too few games to be given a place


def scorings_in(tally: Tally) -> list[str]:
    """The most played first."""
    games = Counter[str]()
    for career in tally.careers.get(Kind.OH_SHIT, {}).values():
        games.update({scoring: count for scoring, (_, count) in career.totals.items()})
    return [scoring for scoring, _ in games.most_common()]


def leaderboard_of(
    tally: Tally, kind: str, labels: dict[int, str], by: str = "rating", scoring: str = ""
) -> Leaderboard:
    order = ORDERS[kind][by]
    ranked: list[tuple[int, Placed]] = []
    for row in standings(tally, kind, labels):
        figure = order.figure(row.career, scoring)
        # A stale tally may still count someone who has been merged away.
        if figure is not None and row.player_id in labels:
            shown = order.format.format(figure)
            # Figures that read alike share a place.
            tenths = round(10 * float(shown.rstrip("%")))
            ranked.append((-tenths if order.lowest_first else tenths, Placed(row, shown)))
    ranked.sort(key=lambda pair: -pair[0])

    def is_regular(career: Career) -> bool:
        return order.games(career, scoring) >= REGULAR

    regulars = [(key, one) for key, one in ranked if is_regular(one.row.career)]
    ranks = places([key for key, _ in regulars])
    return Leaderboard(
        [_at(place, one) for place, (_, one) in zip(ranks, regulars, strict=True)],
        [_at(0, one) for _, one in ranked if not is_regular(one.row.career)],
    )


def _at(place: int, one: Placed) -> Placed:
    return one._replace(row=replace(one.row, place=place))
