"""Which phone sits in which seat."""

from django.db import transaction
from django.db.models import QuerySet

from games.commands.change import (
    Change,
    command,
    lock,
)
from games.commands.refusals import Conflict, NotAllowed, Refused
from games.commands.start import FIRST_KEEPER
from games.deals import Deal
from games.models import Game, Grant, Group, Right, Seat, new_secret
from games.wording import listed


def admit(phone: str, right: Right, group: Group, game: Game | None = None) -> None:
    """A link was opened: its right stays with the phone."""
    with transaction.atomic():
        grants = lock(group.pk).grants.filter(right=right, game=game)
        if not grants.filter(phone=phone).exists():
            name = ""
            if right == Right.KEEPER:
                others = grants.count()
                name = f"{FIRST_KEEPER} {others + 1}" if others else FIRST_KEEPER
            group.grants.create(phone=phone, right=right, game=game, name=name)


def holders(seat: Seat) -> QuerySet[Grant]:
    return seat.grants.filter(right=Right.SEAT)


def phones_of(grants: QuerySet[Grant]) -> set[str]:
    return set(grants.values_list("phone", flat=True))


def _requests(change: Change, phone: str) -> QuerySet[Grant]:
    return change.game.grants.filter(right=Right.CLAIM, phone=phone)


def _deal_holding(change: Change, seat: Seat) -> Deal | None:
    """The deal on the table, if the seat has cards in it."""
    line = change.sheet.current
    deal = Deal.of(change.sheet, line) if line else None
    return deal if deal and deal.holds_cards(seat) else None


def _shows_a_second_hand(change: Change, seat: Seat) -> bool:
    deal, actor = _deal_holding(change, seat), change.actor
    if deal is None:
        return False
    return bool((actor.seats | deal.hand.seats_seen_by(actor.phone)) - {seat.pk})


@command
def claim_seat(change: Change, seat_id: int) -> None:
    """Take a free seat, or ask for one that is taken or would show this phone a second hand."""
    seat, actor = change.seat(seat_id), change.actor
    change.require_playing()
    if not actor.at_table:
        raise NotAllowed("Scan the table’s code to take a seat.")
    if seat.is_computer:
        raise Refused(f"{seat.name} is the computer’s seat.")
    if actor.phone in (sitting := phones_of(holders(seat))):
        return
    if not (sitting or _shows_a_second_hand(change, seat)):
        hand_over(change, seat, actor.phone)
        shared = " on a shared phone" if actor.seats else ""
        action = change.log("sit", f"{seat.name} sat down{shared}", told=True)
        action.actor = action.actor if actor.keeper or shared else seat.name
    elif not _requests(change, actor.phone).filter(seat=seat).exists():
        _requests(change, actor.phone).delete()
        asker = _asker(change)
        seat.grants.create(
            phone=actor.phone, right=Right.CLAIM, group=change.group, game=change.game, name=asker
        )
        change.log("claim", f"{asker} asks for {seat.name}’s seat")


def _asker(change: Change) -> str:
    actor, line = change.actor, change.sheet.current
    seats = actor.seats or (line.hand.seats_seen_by(actor.phone) if line else set())
    if names := listed([seat.name for seat in change.sheet.seats if seat.pk in seats]):
        return f"{names[:60]}’s phone" if actor.seats else f"The phone that sat as {names[:60]}"
    return f"{actor.name}’s phone" if actor.keeper else "A phone with no seat"


@command
def withdraw_claim(change: Change) -> None:
    if claim := _requests(change, change.actor.phone).first():
        claim.delete()
        name = change.seat(claim.seat_id or 0).name
        change.log("withdraw", f"The request for {name}’s seat is withdrawn", told=True)


@command
def answer_claim(change: Change, claim_id: int, approved: bool) -> None:
    change.require_keeper()
    claim = change.game.grants.filter(right=Right.CLAIM, pk=claim_id).first()
    if claim is None or claim.seat_id is None:
        raise Conflict("That request has been answered or withdrawn already.")
    seat = change.seat(claim.seat_id)
    claim.delete()
    if approved:
        hand_over(change, seat, claim.phone)
        change.log("approve", f"{seat.name}’s seat moved to another phone", told=True)
    else:
        change.log("decline", f"{seat.name}’s seat stays where it is", told=True)


@command
def open_seat_link(change: Change, secret: str) -> None:
    """The seat's own link seats this phone too: the same seat and the same cards."""
    seat = next((seat for seat in change.sheet.seats if seat.secret == secret), None)
    if seat is None:
        raise Conflict("That link has been replaced.")
    if change.actor.phone not in (sitting := phones_of(holders(seat))):
        _sit(change, seat, change.actor.phone)
        text = (
            f"{seat.name}’s seat is open on another phone" if sitting else f"{seat.name} sat down"
        )
        change.log("sit", text, told=True).actor = seat.name


@command
def leave_seat(change: Change, seat_id: int) -> None:
    """Give a seat back, as after tapping the wrong name. Its other phones keep it."""
    seat, actor = change.require_seat(seat_id), change.actor
    stays = holders(seat).exclude(phone=actor.phone).exists()
    leaving = holders(seat).filter(phone=actor.phone) if stays else seat.grants.all()
    unseat(change, seat, leaving, secret=new_secret() if stays else "")
    if not actor.keeper:
        admit(actor.phone, Right.JOIN, change.group, change.game)
    outcome = "has left one of its phones" if stays else "is free again"
    change.log("stand", f"{seat.name}’s seat {outcome}", told=True)


@command
def new_seat_link(change: Change, seat_id: int) -> None:
    change.require_keeper()
    seat = change.seat(seat_id)
    if seat.is_computer:
        raise Refused(f"{seat.name} is the computer’s seat.")
    unseat(change, seat, seat.grants.all(), secret=new_secret())
    change.log("link", f"{seat.name}’s seat has a new link; the old one has ended", told=True)


@command
def accept_seen_cards(change: Change, hand_id: int, seat_id: int) -> None:
    """Play on with cards that another phone has had."""
    seat, hand = change.require_seat(seat_id), change.current(hand_id).hand
    if hand.seen_elsewhere(seat_id):
        hand.accept_seen(seat_id)
        change.log("accept", f"{seat.name} plays on with cards that another phone has had")


def hand_over(change: Change, seat: Seat, phone: str) -> None:
    # A new link too, so that whoever had the old one can't look at this player's cards.
    unseat(change, seat, seat.grants.all(), secret=new_secret())
    _sit(change, seat, phone)


def _sit(change: Change, seat: Seat, phone: str) -> None:
    # Whatever else the phone asked for was a mistake, and must not be granted later.
    _requests(change, phone).delete()
    seat.grants.create(
        phone=phone, right=Right.SEAT, group=change.group, game=change.game, browses=True
    )
    _note_phones(change, seat)


def unseat(change: Change, seat: Seat, ending: QuerySet[Grant], secret: str) -> None:
    _note_phones(change, seat)
    change.end_rights(ending)
    change.set(seat, secret=secret)
    grants = change.game.grants
    seated = grants.filter(right=Right.SEAT).values("phone")
    grants.filter(right=Right.PENCIL).exclude(phone__in=seated).delete()


def _note_phones(change: Change, seat: Seat) -> None:
    """Remember who has had the seat's cards, so that its player can be told of any other."""
    if deal := _deal_holding(change, seat):
        seen_by, key = deal.hand.seen_by, str(seat.pk)
        before = set(seen_by.get(key, {}).get("phones", []))
        if new := phones_of(holders(seat)) - before:
            seen_by[key] = {"phones": sorted(before | new), "accepted": False}
            deal.hand.save(update_fields=["seen_by"])
