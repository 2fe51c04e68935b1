"""The screens of a mixed hand: tapping cards in, playing, and showing cards unchecked."""

from dataclasses import replace
from typing import Any

from games.deals import Deal
from games.models import Seat
from games.names import listed
from games.rights import Actor
from games.rules import oh_shit
from games.rules.cards import Cards
from games.rules.mixed import Mixed
from games.views.cards import holder as holding
from games.views.cards import tricks
from games.views.cards.holder import Holder
from games.views.screen import Screen
from games.views.snapshot import Snapshot


def seen_by_all(mixed: Mixed) -> Cards:
    return (mixed.turned or "", *(mixed.state.played if mixed.state else ()))


def screen(snapshot: Snapshot, deal: Deal, actor: Actor, asked: str) -> Screen:
    mixed = deal.mixed
    assert mixed is not None
    if mixed.state is None or mixed.clash:
        return _tapping_in(snapshot, deal, mixed, actor, asked)

    holder = Holder.of(deal, actor, asked)
    up = deal.waiting_for[0]
    # A shared phone stays on the table, and its players' cards are tapped without showing a hand.
    may_tap = deal.at_table(up) and (actor.scores or up in holder.seats) and not holder.my_turn
    if may_tap and holder.shared:
        holder = replace(holder, up=[])
    base = tricks.screen(deal, holder)
    last = None if mixed.last_mover is None else deal.seats[mixed.last_mover]
    context = {
        **base.context,
        "mixed": True,
        "one_tap": bool(holder.seat and deal.at_table(holder.seat)),
        "tap_for": up if may_tap else None,
        "has_own_phone": up.pk in snapshot.taken and up not in holder.seats,
        "gone": seen_by_all(mixed),
        "clashed": mixed.clashed and not mixed.state.played,
        "may_take_back": last
        and not last.level
        and (last in holder.seats or (actor.scores and deal.at_table(last))),
    }
    # One tap plays here, so every change of turn is a new stage.
    moved = deal.moment if may_tap or context["one_tap"] else ""
    hold = 0 if context["one_tap"] else base.hold
    return replace(base, stage=f"{base.stage}-{moved}", context=context, hold=hold)


def _tapping_in(snapshot: Snapshot, deal: Deal, mixed: Mixed, actor: Actor, asked: str) -> Screen:
    holder = Holder.of(deal, actor, "")
    pending = [deal.seats[number] for number in mixed.to_tap_in]
    # Whoever has no phone of their own can borrow this one.
    may_enter = [s for s in pending if s in holder.seats or s.pk not in snapshot.taken]
    may_enter = may_enter if actor.at_table and mixed.turned else []
    entering = next((seat for seat in may_enter if str(seat.pk) == asked), None)
    if entering is None and holder.seat in may_enter:
        entering = holder.seat
    only_far = bool(holder.seats) and not any(map(deal.at_table, holder.seats))
    clashing = [seat for seat in holder.seats if mixed.clash_of(deal.seats.index(seat))]
    context = {
        **holding.common(deal, holder),
        **({} if mixed.turned else snapshot.once(tricks.last_trick)),
        "turned": mixed.turned,
        "sees_table": deal.sees_table(actor),
        "turns_up": not mixed.turned and deal.sees_table(actor),
        "awaited": [seat for seat in pending if seat not in holder.seats] if mixed.turned else [],
        "dealer": deal.seats[deal.dealer],
        "in_room": listed([seat.name for seat in deal.seats if deal.at_table(seat)]),
        "entering": entering,
        "may_enter": [] if only_far else may_enter,
        "gone": seen_by_all(mixed),
        "clash": bool(mixed.clash),
        "clashing": clashing,
        "own_clash": mixed.clash_of(deal.seats.index(holder.seat)) if holder.seat else (),
        "arrivals": [
            (s, _status(snapshot, deal, s, pending), deal.at_table(s)) for s in deal.seats
        ],
        "missing": [
            s for s in deal.seats if not (s.level or deal.at_table(s) or s.pk in snapshot.taken)
        ],
    }
    due = entering or clashing
    return Screen(
        "cards/tapping_in.html",
        "● Tap in your cards" if due else f"Hand {deal.hand.number}",
        stage=f"{deal.hand.pk}-{mixed.turned}-{entering and entering.pk}-{context['clash']}",
        context=context,
        cards=True,
        turn=f"{deal.hand.pk}-{context['clash']}" if due else "",
        showing=entering.pk if entering else None,
    )


def _status(snapshot: Snapshot, deal: Deal, seat: Seat, pending: list[Seat]) -> str:
    if seat.level:
        return "the computer"
    if deal.at_table(seat):
        return "to tap in" if seat in pending else "cards are in ✓"
    return "far away ✓" if seat.pk in snapshot.taken else "far away, not here yet"


def unchecked(deal: Deal, actor: Actor, asked: str) -> dict[str, Any]:
    """What stands above the score pad once the table has stopped tapping."""
    mixed = deal.mixed
    assert mixed is not None
    far = [deal.seats[number] for number in mixed.far]
    holder = Holder.of(deal, actor, asked)
    own = [seat for seat in holder.seats if seat in far]
    holder = replace(holder, seats=own, seat=holder.seat if holder.seat in own else None)
    latest = {deal.seats[number]: card for number, card in mixed.shown}
    state = mixed.state
    number = deal.seats.index(holder.seat) if holder.seat else None
    return {
        "unchecked": True,
        "holder": holder,
        "seen_elsewhere": holding.seen_elsewhere(deal, holder),
        "turned": mixed.turned,
        "shown": [tricks.Play(seat, latest[seat], False, True) for seat in far if seat in latest],
        "left_lying": tricks.plays(deal, state.trick if state and not latest else oh_shit.Trick()),
        "won_before": [(s, n) for s, n in zip(deal.seats, state.tricks, strict=True) if n]
        if state
        else [],
        "cards": [] if number is None else [(card, True) for card in mixed.held(number)],
        "last_shown": latest.get(holder.seat) if holder.seat else None,
    }
