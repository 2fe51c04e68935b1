"""The Shithead card table, drawn from one seat's view."""

from dataclasses import dataclass
from itertools import zip_longest

from games.deals import Deal
from games.models import Seat
from games.narration import shithead_news
from games.rules import shithead
from games.rules.cards import Card, Cards, a_rank
from games.screens import holder as holding
from games.screens.holder import CardScreen, Holder, OpenHand
from games.screens.remarks import Remark, computers_remark
from games.wording import does, listed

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


@dataclass(frozen=True)
class LastMove:
    news: str
    number: int = 0
    by: str = ""
    seat_id: int = 0
    flipped: Card | None = None
    # The top of the pile, if it went either way.
    picked_up: Cards = ()
    burnt: Cards = ()


@dataclass(frozen=True, kw_only=True)
class ShitheadScreen(CardScreen):
    view: shithead.View
    last: LastMove
    mine: Plate | None
    plates: list[Plate]
    prompt: str
    swapping: bool
    remark: Remark | None
    may_skip: bool
    skipping: bool
    own_key: str  # a selection lasts for as long as this stays the same

    @property
    def pile(self) -> Cards:
        return self.last.burnt or self.last.picked_up or self.view.pile[-IN_SIGHT:]

    @property
    def source(self) -> str:
        """Where any card that has just reached a player came from."""
        return "pile" if self.last.picked_up else "deck"

    @property
    def seen_through(self) -> bool:
        view = self.view
        return bool(view.pile and view.to_beat and view.to_beat[0] != view.pile[-1][0])

    @property
    def own_cards(self) -> list[tuple[Card, bool]]:
        """Each with whether it may be picked up."""
        legal = self.view.legal
        return [(card, self.swapping or not legal or card in legal) for card in self.view.hand]

    @property
    def forced(self) -> bool:
        """One card can go, and nothing else can be done."""
        view = self.view
        if len(view.legal) != 1 or view.seat is None:
            return False
        cards = view.hand or view.face_up[view.seat]
        return view.part == "face-down" or cards.count(view.legal[0]) == 1

    @property
    def must_pick_up(self) -> bool:
        return self.view.legal == ("pick up",)


def _stacks(view: shithead.View, number: int) -> list[Stack]:
    pairs = zip_longest(view.face_up[number], range(view.face_down_counts[number]))
    return [
        Stack(at, up, down is not None, number == view.seat and up in view.legal)
        for at, (up, down) in enumerate(pairs, 1)
    ]


def _holds_cards(view: shithead.View, number: int) -> bool:
    """The Shithead has a place, but is not out."""
    return bool(view.hand_counts[number] or _stacks(view, number))


def latest_move(deal: Deal, table: shithead.PublicState) -> LastMove:
    last = table.last
    if last is None:
        return LastMove(does(deal.seats[table.dealer].name, "deals"))
    names = [seat.name for seat in deal.seats]
    return LastMove(
        news=shithead_news(table, names),
        number=table.moves_made,
        by=names[last.seat],
        seat_id=deal.seats[last.seat].pk,
        flipped=last.flipped,
        burnt=last.burnt[-IN_SIGHT:],
        picked_up=last.picked_up[-IN_SIGHT:],
    )


def shithead_screen(deal: Deal, holder: Holder) -> ShitheadScreen:
    view = deal.view(holder.seat)
    assert isinstance(view, shithead.View)
    waiting = deal.waiting_for
    plates = [
        Plate(
            seat=deal.seats[number],
            in_hand=view.hand_counts[number],
            face_down=view.face_down_counts[number],
            stacks=_stacks(view, number),
            place=None if _holds_cards(view, number) else view.places[number],
            up=deal.seats[number] in waiting,
        )
        for number in holding.around(deal, holder)
    ]
    mine = plates.pop(0) if holder.seat else None
    swapping = bool(view.swapping) and holder.my_turn
    own = view.hand + (view.face_up[view.seat] if view.seat is not None else ())
    own_key = f"{holder.showing or 0}{''.join(own)}{mine.face_down if mine else 0}"
    last = latest_move(deal, view)
    return ShitheadScreen(
        template="cards/shithead.html",
        title=holding.title(deal, holder),
        stage=f"{own_key}-{swapping}",
        turn=holding.turn(deal, holder),
        showing=holder.showing,
        hold=holder.hold,
        holder=holder,
        hand=OpenHand.of(deal, holder),
        view=view,
        last=last,
        mine=mine,
        plates=plates,
        prompt=_prompt(deal, holder, view),
        swapping=swapping,
        own_key=own_key,
        remark=None if deal.skipping else computers_remark(deal, view),
        may_skip=bool(waiting) and deal.only_computers_left and not deal.skipping,
        skipping=deal.skipping,
    )


def _prompt(deal: Deal, holder: Holder, view: shithead.View) -> str:
    if deal.skipping:
        return "Skipping to the end…"
    if not deal.waiting_for:
        return "That’s the game"
    if not holder.my_turn:
        names = listed([seat.name for seat in deal.waiting_for])
        return f"Waiting for {names}" if view.swapping else f"{names} to play"
    if view.swapping:
        return "To swap, tap a card in each row"
    if view.part == "face-down":
        return "Your turn: flip one blind"
    if view.legal == ("pick up",):
        return "Your turn: nothing goes, so pick up"
    cards = [move for move in view.legal if move != "pick up"]
    if view.to_beat and all(shithead.is_wild(card, view.options) for card in cards):
        return f"Your turn: play {' or '.join(dict.fromkeys(map(a_rank, cards)))}"
    return f"Your turn: play {view.demand}"
