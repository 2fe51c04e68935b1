"""What the hand that has just been scored did."""

from dataclasses import dataclass

from games.models import Seat
from games.sheet import Sheet, points
from games.wording import listed, subject

MOST_NAMED = 3


@dataclass(frozen=True)
class Outcome:
    made: bool
    points: str  # with its sign, and blank for none
    off_by: int  # 0 if it was made, or nobody counted


def outcome_of(sheet: Sheet, seat: Seat) -> Outcome | None:
    entry = sheet.scored[-1].entries.get(seat.pk) if sheet.scored else None
    if entry is None or entry.bid is None:
        return None
    scored = points(entry, sheet.game.scoring)
    return Outcome(
        made=entry.tricks == entry.bid,
        points=f"{scored:+}".replace("-", "−") if scored else "",
        off_by=0 if entry.tricks is None else abs(entry.tricks - entry.bid),
    )


def who_made_it(sheet: Sheet) -> str:
    line = sheet.scored[-1]
    seats = [seat for seat in sheet.seats if seat.pk in line.entries]
    made = [seat.name for seat in seats if not line.missed(seat.pk)]
    missed = [seat.name for seat in seats if line.missed(seat.pk)]
    if not (made and missed):
        return f"{'Everyone' if made else 'Nobody'} made it."
    if len(missed) == 1 < len(made):
        return f"Only {missed[0]} missed."
    return f"{listed(made) if len(made) <= MOST_NAMED else len(made)} made it."


def change_of_lead(sheet: Sheet) -> str:
    before, after = (
        [seat.name for seat in sheet.players if totals[seat.pk] == max(totals.values())]
        for totals in sheet.running[-2:]
    )
    if after == before or not 0 < len(after) <= min(MOST_NAMED, len(sheet.players) - 1):
        return ""
    return subject(after, "takes the lead." if len(after) == 1 else "shares the lead.")
