"""The Shithead card table, drawn from one seat's view."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from games.deals import Deal
from games.models import Seat
from games.names import listed
from games.narration import shithead_move
from games.rules import shithead
from games.rules.cards import Card
from games.views.cards import holder as holding
from games.views.cards.holder import Holder
from games.views.screen import Screen
from games.words import does

IN_SIGHT = 4  # enough of the pile to see four of a rank coming


@dataclass(frozen=True)
class Stack:
    """One of the three places on the table in front of a seat."""

    number: int
    up: Card | None
    down: bool
    playable: bool = False


@dataclass(frozen=True)
class Plate:
    seat: Seat
    in_hand: int
    face_down: int
    stacks: list[Stack]
    place: int | None
    up: bool


def _stacks(view: shithead.View, number: int) -> list[Stack]:
    pairs = zip_longest(view.face_up[number], range(view.face_down_counts[number]))
    return [
        Stack(at, up, down is not None, number == view.seat and up in view.legal)
        for at, (up, down) in enumerate(pairs, 1)
    ]


def last_move(deal: Deal, table: shithead.Table) -> dict[str, Any]:
    last = table.last
    if last is None:
        return {"news": does(deal.seats[table.dealer].name, "deals")}
    name = deal.seats[last.seat].name
    return {
        "news": shithead_move(last, name),
        "move_number": table.moves_made,
        "flipped": last.flipped,
        "flipper": name,
        "flip_failed": bool(last.picked_up),
        "burnt": last.burnt[-IN_SIGHT:],
    }


def screen(deal: Deal, holder: Holder) -> Screen:
    view = deal.view(holder.seat)
    assert isinstance(view, shithead.View)
    waiting = deal.waiting_for
    plates = [
        Plate(
            seat=deal.seats[number],
            in_hand=view.hand_counts[number],
            face_down=view.face_down_counts[number],
            stacks=_stacks(view, number),
            place=view.places[number],
            up=deal.seats[number] in waiting,
        )
        for number in holding.around(deal, holder)
    ]
    mine = plates.pop(0) if holder.seat else None
    swapping = bool(view.swapping) and holder.my_turn
    own = view.hand + (view.face_up[view.seat] if view.seat is not None else ())
    context = {
        **holding.common(deal, holder),
        **last_move(deal, view),
        "view": view,
        "mine": mine,
        "plates": plates,
        "pile": view.pile[-IN_SIGHT:],
        "seen_through": view.pile and view.to_beat and view.to_beat[0] != view.pile[-1][0],
        "cards": [(card, not view.legal or card in view.legal) for card in view.hand],
        "swapping": swapping,
        "must_pick_up": view.legal == ("pick up",),
        "prompt": _prompt(deal, holder, view),
        # A selection lasts for as long as these cards do.
        "own": f"{holder.showing or 0}{''.join(own)}{mine.face_down if mine else 0}",
    }
    flipped = bool(view.last and view.last.flipped)
    return Screen(
        "cards/pile.html",
        holding.title(deal, holder),
        stage=f"{context['own']}-{swapping}-{flipped and view.moves_made}",
        context=context,
        cards=True,
        turn=holding.turn(deal, holder),
        hold=holding.hold(1.6) if flipped else 0,
        showing=holder.showing,
    )


def _prompt(deal: Deal, holder: Holder, view: shithead.View) -> str:
    if not holder.my_turn:
        names = listed([seat.name for seat in deal.waiting_for])
        return f"Waiting for {names}" if view.swapping else f"{names} to play"
    if view.swapping:
        return "Swap hand cards with face-up ones, or say you’re ready"
    if view.part == "face-down":
        return "Your turn: flip one blind"
    if view.legal == ("pick up",):
        return "Your turn: nothing goes, so pick up"
    return f"Your turn: play {view.demand}"
