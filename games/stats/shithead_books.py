"""Shithead's record books, for each number of players."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from games.models import Group
from games.names import listed
from games.stats.checkpoints import tally_of
from games.stats.standings import day_of, labels_of
from games.stats.tally import Feats, Tally

TITLES = {
    "first": "Most games out first",
    "shithead": "Most games as the Shithead",
    "run": "Longest run without being it",
}


@dataclass(frozen=True)
class Holder:
    player_id: int
    name: str
    game_id: int  # in which the figure was reached
    date: date | None


@dataclass(frozen=True)
class Record:
    feat: str
    players: int
    count: int
    holders: list[Holder]  # whoever got there first is named first

    @property
    def title(self) -> str:
        return TITLES[self.feat]

    @property
    def names(self) -> str:
        return listed([holder.name for holder in self.holders])


def records_in(tally: Tally, labels: dict[int, str], assisted: bool = False) -> list[Record]:
    books = {
        int(book[2:]): feats for book, feats in tally.feats.items() if book[0] == f"{assisted:d}"
    }
    records = (
        _record(feat, size, books[size], labels) for size in sorted(books) for feat in TITLES
    )
    return [record for record in records if record.count]


def _record(feat: str, players: int, book: dict[int, Feats], labels: dict[int, str]) -> Record:
    figures = {player: getattr(feats, feat) for player, feats in book.items()}
    most = max(figure[0] for figure in figures.values())
    reached = [(f, player) for player, f in figures.items() if f[0] == most > 0]
    holders = [Holder(p, labels.get(p, ""), f[2], day_of(f[3])) for f, p in sorted(reached)]
    return Record(feat, players, most, holders)


def shithead_books(group: Group) -> list[dict[str, Any]]:
    """The book of games among people, as `records --json` prints it."""
    pages: dict[int, dict[str, Any]] = {}
    for record in records_in(tally_of(group), labels_of(group)):
        page = pages.setdefault(record.players, {"players": record.players} | dict.fromkeys(TITLES))
        holders = [{"name": h.name, "date": h.date and h.date.isoformat()} for h in record.holders]
        page[record.feat] = {"count": record.count, "holders": holders}
    return list(pages.values())
