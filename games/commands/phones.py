"""Which phone holds which right: links, seats, and passing the pencil on."""

from django.db import transaction
from django.db.models import QuerySet

from games.commands.change import Change, GroupChange, command, group_command, lock
from games.commands.refusals import Conflict, NotAllowed, Refused
from games.commands.start import FIRST_KEEPER
from games.models import Game, Grant, Group, Right, Seat, new_secret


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


@command
def claim_seat(change: Change, seat_id: int) -> None:
    """Take a free seat, or ask for a taken one."""
    seat, phone = change.seat(seat_id), change.actor.phone
    change.require_playing()
    if not change.actor.at_table:
        raise NotAllowed("Scan the table’s code to take a seat.")
    if seat.is_computer:
        raise Refused(f"{seat.name} is the computer’s seat.")
    if holders(seat).filter(phone=phone).exists():
        return
    if not holders(seat).exists():
        hand_over(change, seat, phone)
        shared = " on a shared phone" if change.actor.seats else ""
        action = change.log("sit", f"{seat.name} sat down{shared}", told=True)
        action.actor = action.actor if change.actor.keeper or shared else seat.name
    elif not seat.grants.filter(right=Right.CLAIM, phone=phone).exists():
        change.game.grants.filter(right=Right.CLAIM, phone=phone).delete()
        seat.grants.create(phone=phone, right=Right.CLAIM, group=change.group, game=change.game)
        change.log("claim", f"Another phone asks for {seat.name}’s seat", told=True)


@command
def answer_claim(change: Change, claim_id: int, approved: bool) -> None:
    change.require_keeper()
    claim = change.game.grants.filter(right=Right.CLAIM, pk=claim_id).first()
    if claim is None or claim.seat_id is None:
        raise Conflict("That request has been answered already.")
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
    phone = change.actor.phone
    if not holders(seat).filter(phone=phone).exists():
        again = holders(seat).exists()
        seat.grants.filter(phone=phone).delete()
        seat.grants.create(phone=phone, right=Right.SEAT, group=change.group, game=change.game)
        text = f"{seat.name}’s seat is open on another phone" if again else f"{seat.name} sat down"
        change.log("sit", text, told=True).actor = seat.name


@command
def leave_seat(change: Change, seat_id: int) -> None:
    """Give a seat back, as after tapping the wrong name."""
    seat = change.require_seat(seat_id)
    _clear(change, seat, secret="")
    if not change.actor.keeper and Right.JOIN not in change.actor.rights:
        admit(change.actor.phone, Right.JOIN, change.group, change.game)
    change.log("stand", f"{seat.name}’s seat is free again", told=True)


@command
def new_seat_link(change: Change, seat_id: int) -> None:
    change.require_keeper()
    seat = change.seat(seat_id)
    if seat.is_computer:
        raise Refused(f"{seat.name} is the computer’s seat.")
    _clear(change, seat, secret=new_secret())
    change.log("link", f"{seat.name}’s seat has a new link; the old one has ended", told=True)


@command
def make_keeper(change: Change, seat_id: int) -> None:
    change.require_keeper()
    seat = change.seat(seat_id)
    phones = set(holders(seat).values_list("phone", flat=True))
    if not phones:
        raise Conflict(f"{seat.name} has no phone at this table yet.")
    keepers = change.group.grants.filter(right=Right.KEEPER)
    if phones := phones - set(keepers.values_list("phone", flat=True)):
        for phone in phones:
            change.group.grants.create(phone=phone, right=Right.KEEPER, name=seat.name)
        change.log("keeper", f"{seat.name} can keep score too", told=True)


@command
def replace_game_link(change: Change, right: str) -> None:
    """End a game's join or result link, and what it gave. Seats stay with their phones."""
    change.require_keeper()
    if right not in (Right.JOIN, Right.RESULT):
        raise Refused("A game has a join link and a result link.")
    change.set(change.game, **{f"{right}_secret": new_secret()})
    ended = [right, Right.CLAIM] if right == Right.JOIN else [right]
    change.game.grants.filter(right__in=ended).delete()
    change.log("link", f"Replaced the {right} link", told=right == Right.JOIN)


@group_command
def replace_group_link(change: GroupChange, right: str) -> None:
    """End the keeper or watch link, and the right of every other phone that had it."""
    if right not in (Right.KEEPER, Right.WATCH):
        raise Refused("A group has a keeper link and a watch link.")
    setattr(change.group, f"{right}_secret", new_secret())
    change.group.save(update_fields=[f"{right}_secret"])
    change.group.grants.filter(right=right).exclude(phone=change.actor.phone).delete()
    change.log("link", f"Replaced the {right} link")


def _clear(change: Change, seat: Seat, secret: str) -> None:
    seat.grants.all().delete()
    change.set(seat, secret=secret)


def hand_over(change: Change, seat: Seat, phone: str) -> None:
    # A new link too, so that whoever had the old one can't look at this player's cards.
    _clear(change, seat, secret=new_secret())
    seat.grants.create(phone=phone, right=Right.SEAT, group=change.group, game=change.game)
