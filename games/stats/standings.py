"""The leaderboard."""

from dataclasses import dataclass

from games.models import Group
from games.rules.scoring import places
from games.stats.tally import Career, Tally


@dataclass(frozen=True)
class LeaderboardRow:
    place: int
    player_id: int
    name: str
    career: Career

    @property
    def exact(self) -> int | None:
        counts = self.career.bid_counts
        return percent(counts[0], sum(counts)) if any(counts) else None


def standings(tally: Tally, league: str, labels: dict[int, str]) -> list[LeaderboardRow]:
    careers = sorted(tally.careers.get(league, {}).items(), key=lambda pair: -pair[1].rating)
    ranks = places([career.rating for _, career in careers])
    return [
        LeaderboardRow(place, player, labels.get(player, ""), career)
        for place, (player, career) in zip(ranks, careers, strict=True)
    ]


def labels_of(group: Group) -> dict[int, str]:
    return {player.pk: player.label for player in group.players.shown()}


def percent(part: int, whole: int) -> int:
    return round(100 * part / whole) if whole else 0
