"""Whose cards a phone shows."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings

from games import live
from games.commands.company import REACTIONS
from games.deals import Deal
from games.models import Seat
from games.rights import Actor
from games.words import whose


@dataclass(frozen=True)
class Holder:
    """The seats that one phone holds in a deal, and the one whose cards are in sight."""

    seats: list[Seat]
    seat: Seat | None
    up: list[Seat]  # those of its seats that the table is waiting for
    passed_round: bool = False  # it has had another seat in this hand, or has one outside it

    @classmethod
    def of(cls, deal: Deal, actor: Actor, asked: str) -> "Holder":
        """A shared phone shows a hand only when asked, and covers it when another's turn comes."""
        seats = [seat for seat in deal.seats if seat.pk in actor.seats]
        up = [seat for seat in deal.waiting_for if seat in seats and not seat.level]
        passed_round = len(actor.seats | deal.hand.seats_seen_by(actor.phone)) > 1
        if len(seats) == 1 and not passed_round:
            return cls(seats, seats[0], up)
        seat = next((seat for seat in seats if str(seat.pk) == asked), None)
        return cls(seats, None if up and seat not in up else seat, up, passed_round)

    @property
    def shared(self) -> bool:
        return len(self.seats) > 1 or (self.passed_round and bool(self.seats))

    @property
    def my_turn(self) -> bool:
        return self.seat in self.up

    @property
    def showing(self) -> int | None:
        return self.seat.pk if self.seat and self.shared else None


def around(deal: Deal, holder: Holder) -> list[int]:
    """The rules' seat numbers clockwise from this phone's own, which sits at the bottom."""
    own = holder.seat or next(iter(holder.seats), deal.seats[0])
    first, players = deal.seats.index(own), len(deal.seats)
    return [(first + step) % players for step in range(players)]


def common(deal: Deal, holder: Holder) -> dict[str, Any]:
    """What every card table's template needs. None of it is a hidden card."""
    return {
        "hand": _public(deal),
        "moment": deal.moment,
        "holder": holder,
        "waiting_for": deal.waiting_for,
        "missed": [
            seat
            for seat in deal.waiting_for
            if not (seat.level or seat in holder.seats or deal.at_table(seat))
        ],
        "missed_at_table": [
            seat for seat in deal.waiting_for if deal.at_table(seat) and seat not in holder.seats
        ],
        "seen_elsewhere": seen_elsewhere(deal, holder),
        "may_stop_tapping": deal.may_stop_tapping,
        "present": ",".join(map(str, live.present(deal.hand.game_id))),
        "reactions": REACTIONS,
    }


def seen_elsewhere(deal: Deal, holder: Holder) -> list[Seat]:
    return [seat for seat in holder.seats if deal.hand.seen_elsewhere(seat.pk)]


def _public(deal: Deal) -> dict[str, Any]:
    hand = deal.hand
    return {
        "pk": hand.pk,
        "number": hand.number,
        "size": hand.size,
        "trump": hand.trump,
        "mode": hand.mode,
    }


def title(deal: Deal, holder: Holder) -> str:
    if holder.up:
        return f"● {holder.up[0].name}’s turn" if holder.shared else "● Your turn"
    return f"{whose(deal.waiting_for[0].name)} turn" if deal.waiting_for else "At the table"


def turn(deal: Deal, holder: Holder) -> str:
    return f"{deal.hand.pk}-{deal.moment}" if holder.up else ""


def hold(seconds: float) -> int:
    return round(1000 * seconds * settings.COMPUTER_PAUSE)
