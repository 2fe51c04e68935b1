"""One player's career, arranged for reading."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from games.days import day_of, written
from games.models import Group, Player
from games.records import books_of
from games.rules.scoring import DEFAULT_SCORING, in_order, scoring_of
from games.stats import shithead_books
from games.stats.standings import percent
from games.stats.tally import Career, Tally

_LEANING = 1.25  # how much commoner one kind of miss must be to be worth a remark


class Outing(NamedTuple):
    game_id: int
    date: date | None
    place: int
    players: int
    total: int | None
    loser: bool
    won: bool = False


class Best(NamedTuple):
    scoring: str
    players: int
    total: int
    game_id: int
    date: date | None


class Bids(NamedTuple):
    cards: int  # 0 for all hands together
    exact: int
    over: int
    under: int
    uncounted: int

    @property
    def made(self) -> int:
        return self.exact + self.over + self.under + self.uncounted

    @property
    def share(self) -> int:
        return percent(self.exact, self.made)


class Rivalry(NamedTuple):
    player_id: int
    name: str
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class Profile:
    career: Career
    labels: dict[int, str]

    @property
    def win_share(self) -> int:
        return percent(self.career.wins, self.career.games)

    @property
    def recent(self) -> list[Outing]:
        return [Outing(game, day_of(day), *rest) for game, day, *rest in self.career.recent]

    @property
    def bests(self) -> list[Best]:
        bests = [
            Best(key.split()[0], int(key.split()[1]), total, game, day_of(day))
            for key, (total, game, day) in self.career.bests.items()
        ]
        order = in_order(best.scoring for best in bests)
        return sorted(bests, key=lambda best: (order.index(best.scoring), best.players))

    @property
    def all_bids(self) -> Bids:
        return Bids(0, *self.career.bid_counts)

    @property
    def bids(self) -> list[Bids]:
        return sorted(Bids(int(cards), *counts) for cards, counts in self.career.bids.items())

    @property
    def leaning(self) -> str:
        bids = self.all_bids
        # Misses with no count show their side only at the ends, which would skew the picture.
        if bids.over + bids.under < max(10, 4 * bids.uncounted):
            return ""
        if bids.over > _LEANING * bids.under:
            return "A miss is more often a bid too low than too high."
        if bids.under > _LEANING * bids.over:
            return "A miss is more often a bid too high than too low."
        return "Misses are about as often bid too high as too low."

    @property
    def rivalries(self) -> list[Rivalry]:
        rivals = ((int(player), counts) for player, counts in self.career.rivals.items())
        found = [Rivalry(player, self.labels.get(player, ""), *counts) for player, counts in rivals]
        return sorted(found, key=lambda rivalry: (-rivalry.games, rivalry.name))


class Held(NamedTuple):
    figure: int
    players: int
    note: str
    game_id: int


def oh_shit_records_held(group: Group, person: Player, assisted: bool) -> list[Held]:
    held = []
    for book in (book for book in books_of(group) if book.assisted == assisted):
        for record in book.records():
            for mark in (mark for mark in record.holders if mark.player_id == person.pk):
                notes = [
                    written(mark.date, "M Y") or "date unknown",
                    "remembered" * mark.remembered,
                    "shared" * (len(record.holders) > 1),
                    scoring_of(book.scoring).title * (book.scoring != DEFAULT_SCORING),
                ]
                held.append(
                    Held(mark.total, mark.players, ", ".join(filter(None, notes)), mark.game_id)
                )
    return held


def shithead_records_held(
    tally: Tally, labels: dict[int, str], person: Player, assisted: bool
) -> list[Held]:
    return [
        Held(record.count, record.players, record.title, holder.game_id)
        for record in shithead_books.records_in(tally, labels, assisted)
        for holder in record.holders
        if holder.player_id == person.pk
    ]
