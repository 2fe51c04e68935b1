"""The screens of a mixed hand: tapping cards in, playing, and showing cards unchecked."""

from dataclasses import dataclass, replace

from games.deals import Deal
from games.live.snapshot import Snapshot
from games.models import Seat
from games.rights import Actor
from games.rules.cards import Card, Cards
from games.rules.mixed import Mixed
from games.screens.holder import CardScreen, Holder, OpenHand
from games.screens.oh_shit import (
    LastHand,
    Play,
    RealCards,
    Result,
    last_hand,
    last_results,
    oh_shit_screen,
    plays,
)


@dataclass(frozen=True, kw_only=True)
class TappingInScreen(CardScreen):
    last_hand: LastHand | None
    results: list[Result]
    untapped: bool
    trump: str  # empty while the table waits for the turned card
    turned: Card | None
    gone: Cards
    dealer: Seat
    in_room: list[Seat]
    sees_table: bool
    entering: Seat | None
    may_enter: list[Seat]
    clash: bool
    clashing: list[Seat]  # of this phone's seats
    own_clash: Cards
    statuses: list[tuple[Seat, str]]
    awaited: list[Seat]  # at the table, and yet to tap in
    missing: list[Seat]  # far away, and yet to sit down


@dataclass(frozen=True)
class Unchecked:
    """What stands above the score pad once the table has stopped tapping."""

    holder: Holder
    plays: list[Play]
    won_before: list[str]
    own_cards: Cards
    last_shown: Card | None


def seen_by_all(mixed: Mixed) -> Cards:
    return (mixed.turned or "", *(mixed.state.played if mixed.state else ()))


def mixed_screen(snapshot: Snapshot, deal: Deal, actor: Actor, asked: str) -> CardScreen:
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
    base = oh_shit_screen(deal, holder)
    last = None if mixed.last_mover is None else deal.seats[mixed.last_mover]
    may_take_back = last in holder.seats or (last and actor.scores and deal.at_table(last))
    real = RealCards(
        one_tap=bool(holder.seat and deal.at_table(holder.seat)),
        tap_for=up if may_tap else None,
        has_own_phone=up.pk in snapshot.taken and up not in holder.seats,
        gone=seen_by_all(mixed),
        clashed=mixed.clashed and not mixed.state.played,
        may_take_back=bool(last and may_take_back and not last.level),
    )
    # One tap plays here, so every change of turn is a new stage.
    moved = deal.moment if may_tap or real.one_tap else ""
    return replace(base, stage=f"{base.stage}-{moved}", real=real)


def _tapping_in(
    snapshot: Snapshot, deal: Deal, mixed: Mixed, actor: Actor, asked: str
) -> TappingInScreen:
    holder = Holder.of(deal, actor, "")
    pending = [] if deal.untapped else [deal.seats[number] for number in mixed.to_tap_in]
    # Whoever has no phone of their own can borrow this one.
    may_enter = [s for s in pending if s in holder.seats or s.pk not in snapshot.taken]
    may_enter = may_enter if actor.at_table and mixed.trump else []
    entering = next((seat for seat in may_enter if str(seat.pk) == asked), None)
    if entering is None and holder.seat in may_enter:
        entering = holder.seat
    clashing = [seat for seat in holder.seats if mixed.clash_of(deal.seats.index(seat))]
    in_room = [seat for seat in deal.seats if deal.at_table(seat)]
    due, clash = entering or clashing, bool(mixed.clash)
    return TappingInScreen(
        template="cards/tapping_in.html",
        title="● Tap in your cards" if due else f"Hand {deal.hand.number}",
        stage=f"{deal.hand.pk}-{mixed.turned}-{entering and entering.pk}-{clash}-{deal.untapped}",
        turn=f"{deal.hand.pk}-{clash}" if due else "",
        showing=entering.pk if entering else None,
        holder=holder,
        hand=OpenHand.of(deal, holder),
        last_hand=None if deal.hand.holds_cards else last_hand(snapshot.sheet),
        results=[] if deal.hand.holds_cards else last_results(snapshot.sheet),
        untapped=deal.untapped,
        trump=mixed.trump,
        turned=mixed.turned,
        gone=seen_by_all(mixed),
        dealer=deal.seats[deal.dealer],
        in_room=in_room,
        sees_table=deal.sees_table(actor),
        entering=entering,
        may_enter=[] if holder.only_far(deal) else may_enter,
        clash=clash,
        clashing=clashing,
        own_clash=mixed.clash_of(deal.seats.index(holder.seat)) if holder.seat else (),
        statuses=[(seat, _status(snapshot, deal, seat, pending)) for seat in deal.seats],
        awaited=[seat for seat in pending if seat not in holder.seats] if mixed.trump else [],
        missing=[s for s in deal.seats if not (s.level or s in in_room or s.pk in snapshot.taken)],
    )


def _status(snapshot: Snapshot, deal: Deal, seat: Seat, pending: list[Seat]) -> str:
    if seat.level:
        return "the computer"
    if deal.at_table(seat) and deal.untapped:
        return "at the table"
    if deal.at_table(seat):
        return "to tap in" if seat in pending else "cards are in ✓"
    return "far away ✓" if seat.pk in snapshot.taken else "far away, not here yet"


def unchecked_of(deal: Deal, actor: Actor, asked: str) -> Unchecked:
    mixed = deal.mixed
    assert mixed is not None
    far = [deal.seats[number] for number in mixed.far]
    holder = Holder.of(deal, actor, asked)
    own = [seat for seat in holder.seats if seat in far]
    holder = replace(holder, seats=own, seat=holder.seat if holder.seat in own else None)
    latest = {deal.seats[number]: card for number, card in mixed.shown}
    shown = [Play(seat, latest[seat], won=False, far=True) for seat in far if seat in latest]
    state = mixed.state
    tricks = zip(deal.seats, state.tricks, strict=True) if state else ()
    return Unchecked(
        holder=holder,
        plays=shown or (plays(deal, state.trick) if state else []),
        won_before=[f"{seat.name} {won}" for seat, won in tricks if won],
        own_cards=mixed.held(deal.seats.index(holder.seat)) if holder.seat else (),
        last_shown=latest.get(holder.seat) if holder.seat else None,
    )
