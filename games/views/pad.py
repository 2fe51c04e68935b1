"""What the score pad shows for the hand on the table."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import outlook
from games.models import Presence, Seat
from games.records import Record
from games.rules.errors import counted
from games.sheet import Line, Sheet
from games.templatetags.table import chips
from games.views.race import race_chart
from games.views.snapshot import Snapshot
from games.words import ordinal, spelled


@dataclass(frozen=True)
class Row:
    """A player's row. Its parts are drawn once, and shared by all the phones at the table."""

    seat: Seat
    line: Line
    name: str
    total: int
    place: str  # blank until a hand has been scored
    mark: str = ""
    bid: int | None = None
    tricks: int | None = None

    @property
    def id(self) -> int:
        return self.seat.pk

    @cached_property
    def heading(self) -> SafeString:
        return format_html(
            '<div class="who"><b class="name c{}">{}</b><span class="mark">{}</span>'
            '<span class="said">{}</span><span class="standing"><small>{}</small> '
            '<b class="total">{}</b></span></div>',
            *(self.seat.order, self.name, self.mark),
            *(f"bid {self.bid}" if self.line.all_bid else "", self.place, self.total),
        )

    @cached_property
    def chips(self) -> SafeString:
        size, bidding = self.line.hand.size, not self.line.all_bid
        return format_html(
            '<div class="chips" role="radiogroup" aria-label="{}’s {}">{}</div>',
            self.name,
            "bid" if bidding else "tricks",
            chips(self.id, size, self.bid, self.bid)
            if bidding
            else chips(self.id, size, self.tricks, self.tricks, self.bid),
        )

    @cached_property
    def figures(self) -> SafeString:
        """In place of the chips, for a phone that may only read this row."""
        if self.bid is None:
            return format_html('<p class="figures">{}</p>', "No bid yet")
        if not self.line.all_bid:
            return format_html('<p class="figures">Bids <b>{}</b></p>', self.bid)
        won = self.line.entries[self.id].tricks
        if won is None:
            return format_html('<p class="figures">Needs <b>{}</b></p>', self.bid)
        return format_html('<p class="figures">Won <b>{}</b></p>', won)


def bid_balance(line: Line) -> str:
    """Bids total 6 for 7 cards: one under."""
    size, total = line.hand.size, sum(line.bids)
    cards = counted(size, "card")
    if not line.bids:
        return f"No bids yet for {cards}"
    if not line.all_bid:
        return f"Bids so far: {total} for {cards}" + (", already over" if total > size else "")
    if total == size:
        return f"Bids total {total} for {cards}: even"
    way = "over" if total > size else "under"
    return f"Bids total {total} for {cards}: {spelled(abs(total - size))} {way}"


def _reminders(sheet: Sheet, line: Line) -> list[str]:
    options, reminders = sheet.game.options, []
    if "must-trump" in options:
        reminders.append("Must-trump: if you can’t follow suit, play a trump")
    dealer = sheet.bidding_order(line)[-1]
    waiting = [seat_id for seat_id, entry in line.entries.items() if entry.bid is None]
    barred = line.hand.size - sum(line.bids)
    if "hook" in options and waiting == [dealer.pk] and barred >= 0:
        reminders.append(f"The hook: {dealer.name} can’t bid {barred}")
    return reminders


def rows_of(sheet: Sheet, line: Line) -> tuple[list[Row], list[Row]]:
    """Those in the hand, in bidding order, and those who are not."""
    standings = {row.seat.pk: row for row in sheet.standings}
    order = sheet.bidding_order(line)

    def row(seat: Seat, mark: str) -> Row:
        standing, entry = standings.get(seat.pk), line.entries.get(seat.pk)
        return Row(
            seat=seat,
            line=line,
            name=seat.name,
            total=standing.total if standing else 0,
            place=ordinal(standing.place) if standing and sheet.scored else "",
            mark=mark,
            bid=entry.bid if entry else None,
            tricks=line.tricks(seat.pk) if entry else None,
        )

    marks = {order[0].pk: "leads" if line.all_bid else "bids first", order[-1].pk: "deals"}
    absences: dict[str, str] = {Presence.LEFT: "left", Presence.SITTING_OUT: "sitting out"}
    return (
        [row(seat, marks.get(seat.pk, "")) for seat in order],
        [row(s, absences.get(s.presence, "in next hand")) for s in sheet.seats if s not in order],
    )


def _record(snapshot: Snapshot) -> Record | None:
    return outlook.book_of(snapshot.game).record(len(snapshot.sheet.players))


def pad(snapshot: Snapshot) -> dict[str, Any]:
    sheet, line = snapshot.sheet, snapshot.sheet.current
    assert line is not None
    rows, resting = rows_of(sheet, line)
    record = snapshot.lasting(_record, len(sheet.players)) if sheet.scored else None
    seating = [(seat.pk, seat.order) for seat in sheet.players]
    race = snapshot.lasting(race_chart, (sheet.running, seating, sheet.game.sizes))
    return {
        "hand": line.hand,
        "stage": "tricks" if line.all_bid else "bids",
        "rows": rows,
        "resting": resting,
        "balance": bid_balance(line),
        "tricks_total": line.tricks_total,
        "reminders": _reminders(sheet, line),
        "who_can_win": outlook.who_can_win(sheet) if sheet.scored else "",
        "chase": outlook.record_chase(sheet, record),
        "race": race,
        # Tables often choose their ending only after the four-card hand.
        "ending_open": line.hand.number == 5 and not line.begun and sheet.game.ending != "own",
    }
