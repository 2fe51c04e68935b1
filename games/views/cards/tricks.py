"""The Oh Shit! card table, drawn from one seat's view."""

from dataclasses import dataclass
from typing import Any

from games.deals import Deal
from games.models import Seat
from games.rules import oh_shit
from games.rules.cards import SUIT_NAMES, Card, spoken, suit
from games.sheet import points
from games.views.cards import holder as holding
from games.views.cards.holder import Holder
from games.views.pad import bid_balance
from games.views.screen import Screen
from games.views.snapshot import Snapshot
from games.words import does, ordinal


@dataclass(frozen=True)
class Play:
    seat: Seat
    card: Card
    won: bool
    far: bool = False


@dataclass(frozen=True)
class Plate:
    """One seat as everyone sees it."""

    seat: Seat
    bid: int | None
    won: int
    total: int
    place: str
    deals: bool
    up: bool
    in_room: bool
    play: Play | None
    led: bool


def plays(deal: Deal, trick: oh_shit.Trick) -> list[Play]:
    return [
        Play(seat, card, number == trick.winner, bool(deal.mixed) and not deal.at_table(seat))
        for number, card in trick.plays
        for seat in [deal.seats[number]]
    ]


def in_the_middle(table: oh_shit.Table) -> oh_shit.Trick:
    """A whole trick stays, with its winner, until the next card is led."""
    return table.trick if table.trick.cards or not table.past else table.past[-1]


def last_trick(snapshot: Snapshot) -> dict[str, Any]:
    """The end of the hand before this one, if the app saw it."""
    sheet = snapshot.sheet
    if not sheet.scored or not sheet.scored[-1].hand.deal:
        return {}
    deal = Deal.of(sheet, sheet.scored[-1])
    if not isinstance(deal.state, oh_shit.State):
        return {}
    # From the sheet rather than from the cards, since a mixed hand can be corrected there.
    state, totals, entries = deal.state, sheet.totals, sheet.scored[-1].entries
    return {
        "last_hand": deal.hand.number,
        "last_plays": plays(deal, state.past[-1]),
        "last_winner": deal.seats[state.past[-1].winner or 0],
        "results": [
            {
                "seat": seat,
                "bid": entries[seat.pk].bid,
                "won": entries[seat.pk].tricks,
                "points": points(entries[seat.pk], sheet.game.scoring),
                "total": totals[seat.pk],
                "in_room": deal.at_table(seat),
            }
            for seat in sorted(deal.seats, key=lambda seat: -totals[seat.pk])
            if seat.pk in entries
        ],
    }


def felt(deal: Deal, holder: Holder, view: oh_shit.View) -> dict[str, Any]:
    sheet, middle = deal.sheet, in_the_middle(view)
    laid = {play.seat.pk: play for play in plays(deal, middle)}
    places = {row.seat.pk: ordinal(row.place) for row in sheet.standings if sheet.scored}
    tricks, waiting = view.tricks, deal.waiting_for
    plates = [
        Plate(
            seat=seat,
            bid=view.bids[number],
            won=tricks[number],
            total=sheet.totals[seat.pk],
            place=places.get(seat.pk, ""),
            deals=number == view.dealer,
            up=seat in waiting,
            in_room=deal.at_table(seat),
            play=laid.get(seat.pk),
            led=middle.seats[:1] == (number,),
        )
        for number in holding.around(deal, holder)
        for seat in [deal.seats[number]]
    ]
    return {
        **holding.common(deal, holder),
        "view": view,
        "plates": plates,
        "balance": bid_balance(sheet.lines[-1]),
        "news": news(deal, view),
        "prompt": _prompt(deal, holder, view),
        "previous": plays(deal, view.past[-1]) if view.past else [],
        "cards": [
            (card, view.bidding or not view.legal or card in view.legal) for card in view.hand
        ],
        "bids": [(bid, bid != view.barred_bid) for bid in range(view.size + 1)],
    }


def screen(deal: Deal, holder: Holder) -> Screen:
    view = deal.view(holder.seat)
    assert isinstance(view, oh_shit.View)
    # The winner of a trick can't lead again before the others have seen it.
    won = holder.my_turn and view.past and not view.trick.cards
    return Screen(
        "cards/tricks.html",
        holding.title(deal, holder),
        stage=f"{deal.hand.pk}-{len(view.hand)}-{view.bidding}-{holder.showing}-{bool(won)}",
        context=felt(deal, holder, view),
        cards=True,
        turn=holding.turn(deal, holder),
        hold=holding.hold(1) if won else 0,
        showing=holder.showing,
    )


def news(deal: Deal, view: oh_shit.Table) -> str:
    trick = in_the_middle(view)
    if trick.winner is not None:
        card = trick.cards[trick.seats.index(trick.winner)]
        return does(deal.seats[trick.winner].name, f"takes the trick with the {spoken(card)}")
    if trick.cards:
        return does(deal.seats[trick.seats[-1]].name, f"plays the {spoken(trick.cards[-1])}")
    before = (view.dealer if not view.bidding else (view.turn or 0) - 1) % view.players
    bid = view.bids[before]
    return does(deal.seats[before].name, "deals" if bid is None else f"bids {bid}")


def _prompt(deal: Deal, holder: Holder, view: oh_shit.View) -> str:
    verb = "bid" if view.bidding else "play" if view.trick.cards else "lead"
    if not holder.my_turn:
        return f"{deal.waiting_for[0].name} to {verb}" if deal.waiting_for else ""
    if view.bidding:
        barred = view.barred_bid
        return "Your bid" + ("" if barred is None else f": the hook bars {barred}")
    free = len(view.legal) == len(view.hand)
    if not view.trick.cards:
        return "Your lead" + ("" if free else ": trump isn’t broken")
    led, due = suit(view.trick.cards[0]), suit(view.legal[0])
    if due == led:
        return f"Your turn: follow {SUIT_NAMES[led]}"
    return "Your turn: any card" if free else "Your turn: you must trump"
