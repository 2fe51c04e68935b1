"""What a face at the table says. The computer's remarks follow from what everyone has seen."""

from dataclasses import dataclass
from random import Random

from games.deals import Deal
from games.models import Action, Seat
from games.rules import oh_shit, shithead
from games.rules.cards import rank, suit

BIG_PILE = 5


@dataclass(frozen=True)
class Occasion:
    chance: float  # that anything is said
    mood: str
    sayings: tuple[str, ...]


@dataclass(frozen=True)
class Remark:
    seat_id: int
    mood: str
    words: str
    key: str  # it is said once for each key


ONE_TOO_MANY = Occasion(0.8, "shocked", ("Oh shit!", "Not that one!", "Oh no."))
ACE_TRUMPED = Occasion(0.7, "shocked", ("My ace!", "Hey!", "Rude."))
BID_MADE = Occasion(0.3, "glad", ("That’ll do.", "Just as I said.", "No more, thanks."))
OTHER_WENT_OVER = Occasion(0.3, "glad", ("Oops!", "All yours.", "What a pity."))
PICKED_UP = Occasion(0.4, "shocked", ("Oh, come on!", "Ugh.", "I collect them."))
BAD_FLIP = Occasion(0.5, "shocked", ("Oh shit!", "Of course.", "So close."))
BURNT = Occasion(0.3, "glad", ("Whoosh!", "Burn!", "Me again."))
WENT_OUT = Occasion(0.8, "glad", ("Phew!", "Not me!", "Good luck, all."))
OTHER_PICKED_UP = Occasion(0.25, "glad", ("Enjoy!", "A present.", "Ouch."))

Occasions = list[tuple[int, Occasion]]  # each with the number of the seat that it befalls


def persons_remark(action: Action, seats: list[Seat]) -> Remark | None:
    """The log has a reaction as a name, a colon and the words."""
    name, _, words = action.text.rpartition(": ")
    seat = next((seat for seat in seats if seat.name == name), None)
    return Remark(seat.pk, "", words, f"r{action.pk}") if seat and action.verb == "react" else None


def computers_remark(deal: Deal, table: oh_shit.Table | shithead.PublicState) -> Remark | None:
    """One at most. Seeded by the moment, so every phone shows the same, also after a reload."""
    occasions = _after_trick(table) if isinstance(table, oh_shit.Table) else _after_move(table)
    for number, occasion in occasions:
        if (seat := deal.seats[number]).is_computer:
            rng = Random(f"{deal.hand.pk} {deal.moment}")
            if rng.random() < occasion.chance:
                return Remark(seat.pk, occasion.mood, rng.choice(occasion.sayings), deal.moment)
            break
    return None


def _after_trick(table: oh_shit.Table) -> Occasions:
    if table.trick.cards or not table.past:
        return []
    trick, found = table.past[-1], []
    winner, (leader, led) = trick.winner or 0, trick.plays[0]
    over = table.tricks[winner] - (table.bids[winner] or 0)
    if over == 1:
        found.append((winner, ONE_TOO_MANY))
    if rank(led) == "A" and suit(led) != table.trump and leader != winner:
        found.append((leader, ACE_TRUMPED))
    if over == 0:
        found.append((winner, BID_MADE))
    if over == 1:
        found += [(other, OTHER_WENT_OVER) for other in trick.seats if other != winner]
    return found


def _after_move(table: shithead.PublicState) -> Occasions:
    if (last := table.last) is None:
        return []
    if last.went_out:
        return [(last.seat, WENT_OUT)]
    if last.flipped and last.picked_up:
        return [(last.seat, BAD_FLIP)]
    if len(last.burnt) >= BIG_PILE:
        return [(last.seat, BURNT)]
    if len(last.picked_up) >= BIG_PILE:
        others = [(other, OTHER_PICKED_UP) for other in table.still_in if other != last.seat]
        return [(last.seat, PICKED_UP), *others]
    return []
