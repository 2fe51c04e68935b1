"""A result, a record or an evening, as a picture and a few lines to send to the family."""

from dataclasses import asdict, dataclass, field
from typing import Any

from games.days import written
from games.models import Group, Kind, Source
from games.records import Book, Page
from games.rules.scoring import DEFAULT_SCORING, scoring_of
from games.sheet import Sheet
from games.stats import shithead_books
from games.stats.evenings import Evening, Highlight
from games.stats.record_chase import occasion
from games.wording import apart, counted, listed, ordinal, subject

MOST_HOLDERS = 12
MOST_PEOPLE = 60  # a phone's canvas can be only so tall


@dataclass(frozen=True)
class Row:
    label: str
    name: str
    figure: str
    first: bool = False


@dataclass(frozen=True)
class Poster:
    """The phone draws it, since a server has no font for every script."""

    group: str
    about: str
    headline: str
    rows: list[Row]
    medal: str = ""
    remarks: list[str] = field(default_factory=list)

    @property
    def json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def text(self) -> str:
        rows = (" ".join(filter(None, [r.label, apart(r.name), r.figure])) for r in self.rows)
        return "\n".join(
            [f"{apart(self.group)}: {self.about}", self.headline, *rows, *self.remarks]
        )


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def result(sheet: Sheet) -> Poster | None:
    game = sheet.game
    if not game.finished or game.source == Source.REMEMBERED:
        return None
    about, winners = _dotted(game.get_kind_display(), written(game.day, "j F Y")), sheet.winners
    remarks = [f"“{game.note}”"] * bool(game.note)
    if game.kind == Kind.SHITHEAD:
        seats = sorted(sheet.seats, key=lambda seat: seat.place or len(sheet.seats))
        losers = [seat.name for seat in seats if seat.loser]
        rows = [
            Row(ordinal(s.place or len(seats)), s.name, "💩" * s.loser, s in winners) for s in seats
        ]
        headline = subject(losers, "is the Shithead") if losers else "A stalemate"
        return Poster(game.group.name, about, headline, rows, remarks=remarks)
    rows = [
        Row(ordinal(row.place), row.seat.name, str(row.total), row.seat in winners)
        for row in sheet.standings
    ]
    headline = subject([seat.name for seat in winners], "wins")
    if set_now := occasion(sheet):
        remarks.insert(0, f"{set_now.title}! {set_now.text}")
    return Poster(
        game.group.name, about, headline, rows, str(set_now.total) if set_now else "", remarks
    )


def record(book: Book, page: Page) -> Poster:
    *former, now = page.line
    scoring = scoring_of(book.scoring).title * (book.scoring != DEFAULT_SCORING)
    about = _dotted(f"The Oh Shit! record for {now.players} players", scoring)
    holders = [mark.name for mark in now.holders]
    rows = [
        Row(written(one.holders[0].date, "Y"), one.names, str(one.total), one is now)
        for one in [now, *former[::-1]][:MOST_HOLDERS]
    ]
    since = written(now.holders[0].date, "j F Y")
    remarks = [f"It has stood since {since}."] * bool(since)
    remarks += ["With a computer or a hint."] * book.assisted
    headline = subject(holders, "holds the record")
    return Poster(book.group.name, about, headline, rows, str(now.total), remarks)


def shithead_records(group: Group, records: list[shithead_books.Record], assisted: bool) -> Poster:
    """Those of one table size."""
    about = f"Shithead with {records[0].players} players" + " and a computer or a hint" * assisted
    remarks = [f"{r.title}: {listed([h.name for h in r.holders])}, {r.count}" for r in records]
    return Poster(group.name, about, "The record books", [], remarks=remarks)


def evening(group: Group, recap: Evening, highlights: list[Highlight]) -> Poster:
    about = _dotted(written(recap.date, "l j F Y"), counted(len(recap.results), "game"))
    shares = recap.shares
    rows = [
        Row(
            "",
            s.name,
            _dotted(counted(s.wins, "win"), f"💩×{s.losses}" * bool(s.losses)),
            s.wins == shares[0].wins > 0,
        )
        for s in shares[:MOST_PEOPLE]
    ]
    remarks = [f"{highlight.title}: {highlight.text}" for highlight in highlights[:5]]
    return Poster(group.name, about, recap.headline, rows, remarks=remarks)
