"""Which phone holds which right: links, seats, and passing the pencil on."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from games import live
from games.commands.change import (
    Change,
    GroupChange,
    command,
    group_command,
    lock,
    raise_revision,
)
from games.commands.refusals import Conflict, NotAllowed, Refused
from games.commands.start import FIRST_KEEPER
from games.deals import Deal
from games.models import Game, Grant, Group, Right, Seat, new_secret
from games.names import listed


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


def _phones(grants: QuerySet[Grant]) -> set[str]:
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
    if actor.phone in (sitting := _phones(holders(seat))):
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
        change.log("claim", f"{asker} asks for {seat.name}’s seat", told=True)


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
    if change.actor.phone not in (sitting := _phones(holders(seat))):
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
    _unseat(change, seat, leaving, secret=new_secret() if stays else "")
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
    _unseat(change, seat, seat.grants.all(), secret=new_secret())
    change.log("link", f"{seat.name}’s seat has a new link; the old one has ended", told=True)


@command
def accept_seen_cards(change: Change, hand_id: int, seat_id: int) -> None:
    """Play on with cards that another phone has had."""
    seat, hand = change.require_seat(seat_id), change.current(hand_id).hand
    if hand.seen_elsewhere(seat_id):
        hand.seen_by[str(seat_id)]["accepted"] = True
        hand.save(update_fields=["seen_by"])
        change.log("accept", f"{seat.name} plays on with cards that another phone has had")


@command
def put_out(change: Change, seat_id: int) -> None:
    """End every right of the phones in this seat, and every link that they can have seen."""
    change.require_keeper()
    seat, grants = change.seat(seat_id), change.group.grants
    if not (phones := _phones(holders(seat))):
        raise Conflict(f"No phone is in {seat.name}’s seat.")
    theirs = grants.filter(phone__in=phones)
    rights = set(theirs.values_list("right", flat=True))
    if Right.KEEPER in rights:
        raise Refused("That phone is a scorekeeper’s. Replace the keeper link first.")
    if Right.WATCH in rights:
        _replace_group_link(change, Right.WATCH)
    for held in change.sheet.seats:
        if holders(held).filter(phone__in=phones).exists():
            _unseat(change, held, held.grants.all(), secret="")
    earlier_seats = theirs.filter(right=Right.SEAT).values("seat")
    for earlier in Seat.objects.filter(pk__in=earlier_seats):
        earlier.secret = new_secret()
        earlier.save(update_fields=["secret"])
    games = [change.game, *change.group.games.filter(pk__in=theirs.values("game"))]
    change.end_rights(theirs)
    _replace_links(change, Right.RESULT, games)
    runs = {game.run or game.pk: game for game in games}
    for game in runs.values():
        _replace_links(change, Right.JOIN, Game.objects.in_run_of(game))
    text = f"The phone in {seat.name}’s seat was put out, and the table has a new code"
    change.log("link", text, told=True)


@command
def make_keeper(change: Change, seat_id: int) -> None:
    change.require_keeper()
    seat = change.seat(seat_id)
    if not (phones := _phones(holders(seat))):
        raise Conflict(f"{seat.name} has no phone at this table yet.")
    if phones := phones - _phones(change.group.grants.filter(right=Right.KEEPER)):
        for phone in phones:
            change.group.grants.create(phone=phone, right=Right.KEEPER, name=seat.name)
        change.game.grants.filter(right=Right.PENCIL, phone__in=phones).delete()
        change.log("keeper", f"{seat.name} can keep score too", told=True)


@command
def take_pencil(change: Change) -> None:
    """With no keeper there, one seated phone at a time may keep this game's score."""
    change.require_playing()
    if not change.actor.seats:
        raise NotAllowed("Take a seat first.")
    if change.actor.scores:
        return
    if not live.presence.unattended(change.game.pk):
        raise Conflict("A scorekeeper has been connected in the last two minutes.")
    change.game.grants.filter(right=Right.PENCIL).delete()
    change.game.grants.create(
        phone=change.actor.phone, right=Right.PENCIL, group=change.group, name=change.who
    )
    change.log("pencil", f"{change.who} took the pencil, and keeps this game’s score", told=True)


@command
def take_pencil_back(change: Change) -> None:
    change.require_keeper()
    if change.game.grants.filter(right=Right.PENCIL).delete()[0]:
        change.log("pencil", "A scorekeeper has the pencil again", told=True)


@command
def replace_game_link(change: Change, right: str) -> None:
    """End a game's result link, or the join links of its whole run, and what they gave.

    Seats stay with their phones.
    """
    change.require_keeper()
    if right not in (Right.JOIN, Right.RESULT):
        raise Refused("A game has a join link and a result link.")
    games = Game.objects.in_run_of(change.game) if right == Right.JOIN else [change.game]
    _replace_links(change, right, games)
    change.log("link", f"Replaced the {right} link", told=right == Right.JOIN)


@group_command
def replace_group_link(change: GroupChange, right: str) -> None:
    """End the keeper or watch link, and the right of every other phone that had it."""
    if right not in (Right.KEEPER, Right.WATCH):
        raise Refused("A group has a keeper link and a watch link.")
    _replace_group_link(change, right)
    change.log("link", f"Replaced the {right} link")


def _replace_group_link(change: GroupChange, right: str) -> None:
    group = change.group
    setattr(group, f"{right}_secret", new_secret())
    group.save(update_fields=[f"{right}_secret"])
    ended = group.grants.filter(right=right).exclude(phone=change.actor.phone)
    group.grants.filter(right=Right.CLAIM, phone__in=ended.values("phone")).delete()
    change.end_rights(ended)


def _replace_links(change: Change, right: str, games: Iterable[Game]) -> None:
    ended = [right, Right.CLAIM] if right == Right.JOIN else [right]
    for game in set(games):
        setattr(game, f"{right}_secret", new_secret())
        game.save(update_fields=[f"{right}_secret"])
        change.end_rights(game.grants.filter(right__in=ended))
        if game != change.game:
            game.refresh_from_db(fields=["revision"])
            raise_revision(game)  # its screens may be showing the old code


def hand_over(change: Change, seat: Seat, phone: str) -> None:
    # A new link too, so that whoever had the old one can't look at this player's cards.
    _unseat(change, seat, seat.grants.all(), secret=new_secret())
    _sit(change, seat, phone)


def _sit(change: Change, seat: Seat, phone: str) -> None:
    # Whatever else the phone asked for was a mistake, and must not be granted later.
    _requests(change, phone).delete()
    seat.grants.create(phone=phone, right=Right.SEAT, group=change.group, game=change.game)
    _note_phones(change, seat)


def _unseat(change: Change, seat: Seat, ending: QuerySet[Grant], secret: str) -> None:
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
        if new := _phones(holders(seat)) - before:
            seen_by[key] = {"phones": sorted(before | new), "accepted": False}
            deal.hand.save(update_fields=["seen_by"])
