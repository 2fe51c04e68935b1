"""The score pad and the scoreboard, for the hand on the table."""

from dataclasses import dataclass, replace

from games.live.snapshot import Snapshot
from games.models import Hand, Presence, Seat
from games.rights import Actor
from games.rules.positions import HOUSE_RULES
from games.rules.scoring import nearest_miss
from games.screens.base import Screen
from games.screens.last_scores import Outcome, change_of_lead, outcome_of, who_made_it
from games.screens.mixed import Unchecked, unchecked_of
from games.screens.oh_shit import LastHand, bid_balance, last_hand
from games.screens.race import Race, race_of
from games.sheet import Line, Sheet
from games.stats.record_chase import book_of, record_chase, who_can_win
from games.wording import ordinal


@dataclass(frozen=True)
class Row:
    seat: Seat
    line: Line
    name: str
    total: int
    place: str  # blank until a hand has been scored
    mark: str = ""
    bid: int | None = None
    tricks: int | None = None
    last: Outcome | None = None  # while the next hand is being bid

    @property
    def id(self) -> int:
        return self.seat.pk

    @property
    def won(self) -> int | None:
        """Only if it has been tapped, unlike `tricks`."""
        return self.line.entries[self.id].tricks

    @property
    def miss(self) -> int | None:
        """The tricks that its "Missed" chip stands for."""
        return self.tricks if self.tricks != self.bid else nearest_miss(self.bid or 0)


@dataclass(frozen=True, kw_only=True)
class PadScreen(Screen):
    hand: Hand
    step: str  # "bids" or "tricks"
    rows: list[Row]
    resting: list[Row]
    balance: str
    tricks_total: int
    misses: int | None  # None where the tricks are counted
    adds_up: bool
    counting: bool  # someone has begun to enter the tricks
    made_it: str
    lead: str
    hook: str
    reminders: list[str]
    who_can_win: str
    chase: str
    race: Race | None
    last_hand: LastHand | None
    unchecked: Unchecked | None
    ending_open: bool
    names_trump: bool
    yet_to_bid: list[Seat]
    owes_bid: bool


def _reminders(sheet: Sheet, line: Line) -> list[str]:
    rules = HOUSE_RULES[sheet.game.kind].items()
    return [rule.reminder for key, rule in rules if rule.reminder and key in sheet.options_in(line)]


def _hook(sheet: Sheet, line: Line) -> str:
    dealer, barred = sheet.bidding_order(line)[-1], sheet.barred_bid(line)
    return "" if barred is None or line.all_bid else f"The hook: {dealer.name} can’t bid {barred}"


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
            total=sheet.totals[seat.pk],
            place=ordinal(standing.place) if standing and sheet.scored else "",
            mark=mark,
            bid=entry.bid if entry else None,
            tricks=line.tricks(seat.pk) if entry else None,
            last=None if line.all_bid else outcome_of(sheet, seat),
        )

    marks = {order[0].pk: "leads" if line.all_bid else "bids first", order[-1].pk: "deals"}
    absences: dict[str, str] = {Presence.LEFT: "left", Presence.SITTING_OUT: "sitting out"}
    return (
        [row(seat, marks.get(seat.pk, "")) for seat in order],
        [row(s, absences.get(s.presence, "in next hand")) for s in sheet.seats if s not in order],
    )


def pad_screen(snapshot: Snapshot, actor: Actor, asked: str = "") -> PadScreen:
    """For a phone that is not at the table, the scoreboard."""
    sheet, deal, line = snapshot.sheet, snapshot.deal, snapshot.sheet.lines[-1]
    hand, step = line.hand, "tricks" if line.all_bid else "bids"
    rows, resting = rows_of(sheet, line)
    record = book_of(sheet.game).record(len(sheet.players)) if sheet.scored else None
    ended = None if line.begun else last_hand(sheet)
    unchecked = unchecked_of(deal, actor, asked) if deal else None
    yet_to_bid = [row.seat for row in rows if row.bid is None]
    just_scored = bool(sheet.scored) and not line.all_bid
    noting = sheet.game.rules.notes_misses
    layout = [
        hand.number,  # not its id, which a phone that is ahead of the server can't know
        "misses" if noting and line.all_bid else step,
        hand.size,
        *(row.id for row in rows),
        len(unchecked.own_cards) if unchecked else 0,
    ]
    pad = PadScreen(
        template="table/pad.html",
        title=f"Hand {hand.number}",
        stage="-".join(map(str, layout)),
        cards=bool(ended or unchecked),
        showing=unchecked.holder.showing if unchecked else None,
        hand=hand,
        step=step,
        rows=rows,
        resting=resting,
        balance=bid_balance(line),
        tricks_total=line.tricks_total,
        misses=sum(map(line.missed, line.entries)) if noting else None,
        adds_up=line.all_bid and (line.as_noted if noting else line).adds_up,
        counting=any(entry.tricks is not None for entry in line.entries.values()),
        made_it=who_made_it(sheet) if just_scored else "",
        lead=change_of_lead(sheet) if just_scored else "",
        hook=_hook(sheet, line),
        reminders=_reminders(sheet, line),
        who_can_win=who_can_win(sheet) if sheet.scored else "",
        chase=record_chase(sheet, record),
        race=race_of(sheet),
        last_hand=ended,
        unchecked=unchecked,
        # Tables often choose their ending only after the four-card hand.
        ending_open=hand.number == 5 and not line.begun and sheet.game.ending != "own",
        names_trump=deal.sees_table(actor) if deal else actor.keeper or bool(actor.seats),
        yet_to_bid=yet_to_bid,
        owes_bid=any(seat.pk in actor.seats for seat in yet_to_bid),
    )
    if actor.at_table:
        return pad
    by_total = sorted([*rows, *resting], key=lambda row: -row.total)
    return replace(pad, template="table/board.html", title="Scoreboard", stage="", rows=by_total)
