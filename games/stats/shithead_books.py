"""Shithead's record books, for each number of players."""

from dataclasses import dataclass
from datetime import date
from itertools import product
from typing import Any, NamedTuple

from games.days import day_of
from games.models import Group
from games.stats.checkpoints import tally_of
from games.stats.standings import labels_of
from games.stats.tally import Tally
from games.wording import listed

TITLES = {
    "first": "Most games out first",
    "shithead": "Most games as the Shithead",
    "run": "Longest run without being it",
}


class Step(NamedTuple):
    total: int
    name: str
    date: date | None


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
    climb: list[Step]  # each of the latest holders, with the most that they reached

    @property
    def title(self) -> str:
        return TITLES[self.feat]

    @property
    def names(self) -> str:
        return listed([holder.name for holder in self.holders])


def records_in(tally: Tally, labels: dict[int, str], assisted: bool = False) -> list[Record]:
    books = {int(book[2:]): book for book in tally.feats if book.startswith(f"{assisted:d} ")}
    records = []
    for players, feat in product(sorted(books), TITLES):
        if reigns := tally.reigns[f"{books[players]} {feat}"]:
            climb = [Step(best, labels.get(who, ""), day_of(day)) for who, best, day in reigns]
            figures = ((getattr(f, feat), who) for who, f in tally.feats[books[players]].items())
            holders = [
                Holder(who, labels.get(who, ""), figure[2], day_of(figure[3]))
                for figure, who in sorted(pair for pair in figures if pair[0][0] == climb[-1].total)
            ]
            records.append(Record(feat, players, climb[-1].total, holders, climb))
    return records


def shithead_books(group: Group) -> list[dict[str, Any]]:
    """The book of games among people, as `records --json` prints it."""
    pages: dict[int, dict[str, Any]] = {}
    for record in records_in(tally_of(group), labels_of(group)):
        page = pages.setdefault(record.players, {"players": record.players} | dict.fromkeys(TITLES))
        holders = [{"name": h.name, "date": h.date and h.date.isoformat()} for h in record.holders]
        page[record.feat] = {"count": record.count, "holders": holders}
    return list(pages.values())
