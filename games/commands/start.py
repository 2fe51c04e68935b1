"""Starting a game, and the next one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils import timezone

from games.commands import dealing, hands
from games.commands.change import Change, GroupChange, group_command, raise_revision
from games.commands.players import Person, name_computers, player_for
from games.commands.refusals import Conflict, Refused
from games.models import (
    Action,
    Game,
    Grant,
    Group,
    Kind,
    Mode,
    Pace,
    Player,
    Presence,
    Right,
    Seat,
    Status,
    new_secret,
)
from games.rights import Actor, actor_of
from games.rules.endings import DEFAULT_ENDING, ENDINGS, ending_of
from games.rules.positions import HOUSE_RULES
from games.rules.scoring import DEFAULT_SCORING
from games.sheet import Sheet
from games.wording import listed

FEWEST_PLAYERS, MOST_PLAYERS = 2, 12
FIRST_KEEPER = "Scorekeeper"


@dataclass(frozen=True)
class Place:
    """One place at the table: a person's, or with a level and no person, the computer's."""

    person: Person | None = None
    level: str = ""
    away: bool = False
    mine: bool = False  # played from the phone that starts the game


@dataclass(frozen=True)
class Plan:
    places: Sequence[Place]  # clockwise
    dealer: int = -1
    kind: str = Kind.OH_SHIT
    mode: str = Mode.REAL
    sizes: Sequence[int] = ENDINGS[DEFAULT_ENDING].sizes
    scoring: str = DEFAULT_SCORING
    options: Sequence[str] = field(default_factory=list)
    trumps: str = ""


@transaction.atomic
def empty_group(phone: str, name: str, time_zone: str) -> Group:
    group = Group.objects.create(name=name, time_zone=time_zone)
    group.grants.create(phone=phone, right=Right.KEEPER, name=FIRST_KEEPER)
    return group


def found_group(phone: str, command_id: str, name: str, time_zone: str, plan: Plan) -> Game:
    """A first visit: the group, its keeper and its first game, all or none."""
    with transaction.atomic():
        mine = Grant.objects.filter(phone=phone, right=Right.KEEPER).values("group")
        action = Action.objects.filter(group__in=mine, command_id=command_id).first()
        if action is None:
            group = empty_group(phone, name, time_zone)
            action = start_game(group, actor_of(phone, group.pk), command_id, plan)
    assert action is not None
    assert action.game is not None
    return action.game


@group_command
def start_game(change: GroupChange, plan: Plan, phone_zone: str = "UTC") -> None:
    if change.group.evening is None and change.group.time_zone == "UTC":
        # A group that was made on the command line learns its time zone at its first table.
        change.group.time_zone = phone_zone
        change.group.save(update_fields=["time_zone"])
    game, _ = seat_table(change, plan)
    dealing.deal_if_alone(Change(game, change.actor, change.command_id))
    rules = {"sizes": list(plan.sizes), "scoring": plan.scoring, "options": list(plan.options)}
    change.group.house_rules[plan.kind] = rules | ({"trumps": game.trumps} if game.trumps else {})
    if plan.mode == Mode.REAL and any(place.away or place.level for place in plan.places):
        change.group.house_rules["has_mixed"] = True  # set-up need not explain it again
    change.group.save(update_fields=["house_rules"])


@group_command
def play_again(change: GroupChange, game_id: int) -> None:
    """The same table and rules, with the deal moved on. Seated phones come along."""
    last = Game.objects.shown().filter(group=change.group, pk=game_id).first()
    if last is None or last.playing:
        raise Conflict("That game is not over.")
    again = Game.objects.filter(previous=last)
    if again.filter(status=Status.PLAYING).exists():
        return  # another keeper was quicker
    again.update(previous=None)

    sheet = Sheet.load(last)
    seats = [seat for seat in sheet.seats if seat.presence != Presence.LEFT]
    for seat in seats:
        seat.presence = Presence.PLAYING  # unsaved: whoever sat out is in the next game
    loser = next((seat for seat in seats if seat.loser), None)
    if loser or not sheet.scored:  # with no hand played, the deal stays where it was
        first = sheet.lines[0].hand.dealer_id if sheet.lines else None
        dealer = sheet.dealer_due(1, loser.pk if loser else first or seats[0].pk)
    else:
        dealer = sheet.dealer_due(len(sheet.scored) + 1)
    plan = Plan(
        places=[
            Place(Person(player_id=seat.player_id), away=seat.away)
            if seat.player_id
            else Place(level=seat.level)
            for seat in seats
        ],
        dealer=seats.index(dealer),
        kind=last.kind,
        mode=Mode.DEALT if last.mode == Mode.DEALT else Mode.REAL,
        scoring=last.scoring,
        options=last.options,
        trumps=last.trumps,
    )
    sizes = planned_sizes(last) or plan.sizes
    game, new_seats = seat_table(change, replace(plan, sizes=sizes), last)
    _carry_phones(change, last, game, dict(zip((s.pk for s in seats), new_seats, strict=True)))
    raise_revision(last)  # however old it is, the phones that show it are to follow
    dealing.deal_if_alone(Change(game, change.actor, change.command_id))


def planned_sizes(game: Game) -> list[int]:
    """A game's hands, as they stood before any "Finish now" cut it short."""
    finish = game.actions.filter(verb="finish", undone=False).order_by("pk").last()
    steps = finish.steps if finish else []
    return list(next((was["sizes"] for *_, was in steps if "sizes" in was), game.sizes))


def follow_on(change: GroupChange, last: Game, game: Game) -> None:
    """Make `game`, which a phone began by itself with Play again, the rematch of `last`."""
    if Game.objects.filter(previous=last).exists():
        return
    game.previous, game.run = last, last.run or last.pk
    game.save(update_fields=["previous", "run"])
    seats = {seat.player_id: seat for seat in game.seats.all()}
    same = {s.pk: seats[s.player_id] for s in last.seats.all() if s.player_id in seats}
    _carry_phones(change, last, game, same)
    raise_revision(last)


def _carry_phones(change: GroupChange, last: Game, game: Game, seats: dict[int, Seat]) -> None:
    grants = last.grants.filter(right__in=[Right.JOIN, Right.SEAT])
    if not last.actions.filter(at__gte=game.evening).exists():
        grants = grants.filter(phone=change.actor.phone)  # the other phones went home
    for grant in grants:
        seat = seats.get(grant.seat_id or 0)
        if seat or grant.right == Right.JOIN:
            _grant(game, grant.phone, seat, grant.browses)


def _grant(game: Game, phone: str, seat: Seat | None, browses: bool = False) -> None:
    right = Right.SEAT if seat else Right.JOIN
    game.grants.create(phone=phone, right=right, group=game.group, seat=seat, browses=browses)
    if seat and not seat.secret:
        seat.secret = new_secret()
        seat.save(update_fields=["secret"])


def check_size(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise Refused(f"A game takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players.")


def seat_table(
    change: GroupChange, plan: Plan, previous: Game | None = None
) -> tuple[Game, list[Seat]]:
    group, count = change.group, len(plan.places)
    check_size(count)
    if not any(place.person for place in plan.places):
        raise Refused("A game needs at least one person.")
    change.note_play()
    assert group.evening is not None
    oh_shit = plan.kind == Kind.OH_SHIT
    too_few = {key for key, rule in HOUSE_RULES[plan.kind].items() if count < rule.fewest_players}
    game = group.games.create(
        kind=plan.kind,
        mode=plan.mode,
        sizes=list(plan.sizes) if oh_shit else [],
        ending=ending_of(plan.sizes) if oh_shit else "",
        scoring=plan.scoring if oh_shit else DEFAULT_SCORING,
        options=[key for key in plan.options if key not in too_few],
        trumps=plan.trumps if oh_shit else "",
        began_with_computer=any(place.level for place in plan.places),
        players=count,
        evening=group.evening,
        date=group.evening.astimezone(group.zone).date(),
        pace=previous.pace if previous else Pace.STEADY,
        previous=previous,
        run=(previous.run or previous.pk) if previous else None,
    )
    seats = seats_for(game, plan.places)
    if oh_shit:
        hands.check_deck(game, seats, plan.sizes)
    else:
        _check_shithead(game, seats)
    Seat.objects.bulk_create(seats)
    Player.objects.filter(seats__game=game).update(played_at=timezone.now())
    for seat, place in zip(seats, plan.places, strict=True):
        if place.mine:
            _grant(game, change.actor.phone, seat)

    hands.open_hand(Change(game, Actor(), change.command_id), 1, seats[plan.dealer])
    text = f"Started {game.get_kind_display()} with {listed([seat.name for seat in seats])}"
    change.log("start", text).game = game
    return game, seats


def seats_for(game: Game, places: Sequence[Place]) -> list[Seat]:
    seats: list[Seat] = []
    for order, place in enumerate(places):
        player = player_for(game.group, place.person) if place.person else None
        if player and any(seat.player == player for seat in seats):
            raise Refused(f"{player.label} can’t sit in two seats.")
        seats.append(
            Seat(game=game, order=order, player=player, level=place.level, away=place.away)
        )
    for seat, name in name_computers(seats):
        seat.computer_name = name
    return seats


def _check_shithead(game: Game, seats: Sequence[Seat]) -> None:
    mode = hands.mode_for(game, seats)
    if mode == Mode.MIXED:
        raise Refused(
            "Shithead with an absent player or a computer is played wholly on phones, since its "
            "draws and pick-ups would take more tapping than playing. Choose “Cards on phones”."
        )
    if mode == Mode.DEALT and len(seats) > hands.MOST_DEALT_SHITHEAD:
        raise Refused(f"The app deals Shithead to at most {hands.MOST_DEALT_SHITHEAD} players.")
