"""Whose cards a phone shows, and what all the card tables have in common."""

from dataclasses import dataclass

from django.conf import settings

from games.commands.reactions import REACTIONS
from games.deals import Deal
from games.models import Pace, Seat
from games.rights import Actor
from games.screens.base import Screen
from games.wording import whose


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

    def only_far(self, deal: Deal) -> bool:
        return bool(self.seats) and not any(map(deal.at_table, self.seats))

    @property
    def my_turn(self) -> bool:
        return self.seat in self.up

    @property
    def showing(self) -> int | None:
        return self.seat.pk if self.seat and self.shared else None

    @property
    def hold(self) -> int:
        """The button that uncovers the next hand comes up under the last player's thumb."""
        return hold(1.2) if self.up and not self.seat else 0


def around(deal: Deal, holder: Holder) -> list[int]:
    """The rules' seat numbers clockwise from this phone's own, which sits at the bottom."""
    own = holder.seat or next(iter(holder.seats), deal.seats[0])
    first, players = deal.seats.index(own), len(deal.seats)
    return [(first + step) % players for step in range(players)]


@dataclass(frozen=True)
class OpenHand:
    """What every card table shows of the hand in play. None of it is a hidden card."""

    pk: int
    number: int
    size: int
    mode: str
    moment: str
    may_stop_tapping: bool
    has_computer: bool
    awaited_afar: list[Seat]  # people on other phones whose move it is
    awaited_at_table: list[Seat]

    @classmethod
    def of(cls, deal: Deal, holder: Holder) -> "OpenHand":
        hand = deal.hand
        others = [seat for seat in deal.waiting_for if not (seat.level or seat in holder.seats)]
        return cls(
            hand.pk,
            hand.number,
            hand.size,
            hand.mode,
            deal.moment,
            # Not for someone far away, who can't see how the table is getting on.
            deal.may_stop_tapping and not holder.only_far(deal),
            has_computer=any(seat.level for seat in deal.seats),
            awaited_afar=[seat for seat in others if not deal.at_table(seat)],
            awaited_at_table=[seat for seat in others if deal.at_table(seat)],
        )


@dataclass(frozen=True, kw_only=True)
class CardScreen(Screen):
    holder: Holder
    hand: OpenHand
    cards: bool = True
    card_table: bool = True
    reactions = REACTIONS
    paces = Pace.choices


def title(deal: Deal, holder: Holder) -> str:
    if holder.up:
        return f"● {holder.up[0].name}’s turn" if holder.shared else "● Your turn"
    return f"{whose(deal.waiting_for[0].name)} turn" if deal.waiting_for else "At the table"


def turn(deal: Deal, holder: Holder) -> str:
    return f"{deal.hand.pk}-{deal.moment}" if holder.up else ""


def hold(seconds: float) -> int:
    return round(1000 * seconds * settings.COMPUTER_PAUSE)
