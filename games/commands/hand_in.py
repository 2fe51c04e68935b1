"""Taking in a game that a phone has kept by itself."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.commands import hands, start, status, undo
from games.commands.change import Change, GroupChange, earlier, lock, wind_up
from games.commands.copying import Copying
from games.commands.players import Person
from games.commands.recognizing import KeptSeat, Recognizing
from games.commands.refusals import Refused
from games.merging import PHONE, Clash, Merge
from games.models import Game, Group, Player, Presence, Status
from games.paper import Paper
from games.queries import EVENING_ENDS_AFTER, evening_at, undoable
from games.rights import Actor
from games.rules.scoring import scoring_of
from games.sheet import Sheet

VERB = "hand-in"

# A sheet as the phone wrote it, given a way to turn each of its seats into a player's id.
Written = Callable[[Callable[[KeptSeat], int]], Paper]


@dataclass(frozen=True)
class Parcel:
    key: str  # the phone's name for what it kept
    game_id: int | None  # with its key, if the game was begun on the server
    game_key: str
    previous_key: str  # of the game after which Play again was tapped
    previous_id: int | None
    kind: str
    scoring: str
    options: list[str]
    planned: list[int]  # its hands, before any "Finish now"
    dealer: int  # of the first hand, counted among the seats
    started_at: datetime
    played_at: datetime
    sheet: Written
    # What it began from, oldest first: each counts once the command beside it has been applied.
    bases: Sequence[tuple[str, Written]]
    undone: Sequence[str]  # commands, some of which the server may have stored
    answers: Mapping[str, str]


@dataclass
class Receipt:
    game: Game
    notes: list[str] = field(default_factory=list)  # what the keeper may not have expected
    players: dict[str, int] = field(default_factory=dict)  # for the names that were new


class Unsettled(Refused):
    """Nothing was changed: a keeper must first choose between the phone and the table."""

    def __init__(self, clashes: list[Clash]) -> None:
        super().__init__("The table went on without this phone.")
        self.clashes = clashes


@transaction.atomic
def hand_in(seen: Group, actor: Actor, attempt: str, parcel: Parcel) -> Receipt:
    group, command_id = lock(seen.pk), command_of(parcel.key, attempt)
    GroupChange(group, actor, command_id).require_keeper()
    if (action := earlier(group, command_id)) and action.game:
        notes = action.text.partition(". ")[2]  # which the phone may not have heard
        return Receipt(action.game, [f"{notes}."] if notes else [])
    played_at = min(parcel.played_at, timezone.now())
    # The commands below take the time to be now, so the group's evening is put right after them.
    clock = {"evening": group.evening, "played_at": group.played_at}
    is_latest = group.played_at is None or played_at > group.played_at
    evening = evening_at(group, played_at)

    original = _stored(group, parcel.game_key, parcel.game_id) if parcel.game_id else None
    # The phone's text was imported, or an earlier attempt got through.
    copy = _stored(group, parcel.key, None)
    game = original or copy
    who = Recognizing(group, game)
    phone = parcel.sheet(who.player_id)
    applied = [base for tap, base in parcel.bases if not tap or earlier(group, tap)]
    base = applied[-1](who.player_id) if applied and game else Paper()
    _check(phone, base)
    if game is None:
        game = _start(GroupChange(group, actor, f"{command_id}-0"), parcel, phone, played_at)
        evening, base = game.evening or evening, Paper.of(Sheet.load(game))
        base = replace(base, hands=[replace(hand, id=0) for hand in base.hands])
    elif not applied:  # all that is known of an imported copy is that it is this game
        base = Paper(sizes=parcel.planned)
    elif parcel.undone and game.status != Status.DELETED and base == Paper.of(Sheet.load(game)):
        base = _undo(game, actor, command_id, parcel.undone)
        game.refresh_from_db()
        group.refresh_from_db()
        game.group = group

    change = Change(game, actor, command_id)
    was_playing, ranked_at = game.playing, game.ranked_at
    placed = hands.keeps_its_place(game)
    _merge_in(change, parcel, base, phone, played_at)
    if game.scoring != phone.rules.scoring:
        title = scoring_of(game.scoring).title
        who.notes.append(f"The table has changed the scoring, so the sheet is scored “{title}”.")
    if original and copy and copy != original and copy.status != Status.DELETED:
        status.delete(copy, actor, f"{command_id}-copy")
        group.refresh_from_db(fields=["revision"])
        who.notes.append("Its imported copy is deleted, so that it counts once.")
    if was_playing and game.finished and not placed:
        game.ranked_at = max(played_at, game.ranked_at)
        game.save(update_fields=["ranked_at"])
    change.log(VERB, " ".join(["Handed in from a phone.", *who.notes]).rstrip(".")).save()
    # As from a game that was over, since its players or its place in history may have changed.
    wind_up(change, False, ranked_at)
    if was_playing and is_latest:
        clock = {"evening": evening, "played_at": played_at}
    Group.objects.filter(pk=group.pk).update(**clock)
    return Receipt(game, who.notes, who.newcomers)


def command_of(key: str, attempt: str) -> str:
    return f"{key}-{attempt}"


def keys_handed_in(group: Group) -> set[str]:
    ids = group.actions.filter(verb=VERB).values_list("command_id", flat=True)
    return {command_id.partition("-")[0] for command_id in ids}


def _stored(group: Group, key: str, game_id: int | None) -> Game | None:
    games = group.games.exclude(status=Status.IMPORTING)
    by_id = games.filter(pk=game_id).first() if game_id else None
    # A database that was restored may have given the id to another game.
    return by_id if by_id and by_id.key == key else games.filter(fingerprint=key).first()


def _check(phone: Paper, base: Paper) -> None:
    """Not the hook, which a correction or someone sitting out may rightly have left broken."""
    start.check_size(len(phone.seats))
    if list(phone.presence.values()).count(Presence.PLAYING) < start.FEWEST_PLAYERS:
        raise Refused("This game can’t be right: fewer than two are still playing.")
    for number, hand in enumerate(phone.hands, 1):
        if hand != base.hand(number) and (fault := hand.fault([])):
            raise Refused(f"This game can’t be right: hand {number} {fault}.")
    if phone.rules != base.rules and phone.rules.fault:
        raise Refused(phone.rules.fault)
    if fault := phone.fault():
        raise Refused(f"This game can’t be right: {fault}.")


def _start(change: GroupChange, parcel: Parcel, phone: Paper, played_at: datetime) -> Game:
    group, started_at = change.group, min(parcel.started_at, played_at)
    near = group.games.shown().filter(
        evening__isnull=False,
        ranked_at__range=(started_at - EVENING_ENDS_AFTER, started_at + EVENING_ENDS_AFTER),
    )
    evening = near.order_by("ranked_at").values_list("evening", flat=True).first() or started_at
    plan = start.Plan(
        places=[start.Place(Person(player_id=who)) for who in phone.seats],
        dealer=parcel.dealer,
        kind=parcel.kind,
        sizes=parcel.planned,
        scoring=parcel.scoring,
        options=parcel.options,
        trumps=phone.rules.trumps,
    )
    action = start.start_game(group, change.actor, change.command_id, plan)
    assert action is not None
    assert action.game is not None
    action.at = started_at
    action.save(update_fields=["at"])
    group.refresh_from_db()
    game = group.games.get(pk=action.game.pk)
    game.fingerprint, game.ranked_at = parcel.key, started_at
    game.evening, game.date = evening, evening.astimezone(group.zone).date()
    game.save()
    if parcel.previous_key and (last := _stored(group, parcel.previous_key, parcel.previous_id)):
        start.follow_on(change, last, game)
    return game


def _undo(game: Game, actor: Actor, command_id: str, undone: Sequence[str]) -> Paper:
    """Undo on the server what the phone undid, so that the next Undo goes further back."""
    for count, saw in enumerate(undone):
        last = undoable(game).first()
        if last and last.command_id == saw:
            undo.undo(game, actor, f"{command_id}-u{count}", saw)
    return Paper.of(Sheet.load(Game.objects.get(pk=game.pk)))


def _merge_in(
    change: Change, parcel: Parcel, base: Paper, phone: Paper, played_at: datetime
) -> None:
    game, table = change.game, Paper.of(change.sheet)
    if game.kind != parcel.kind or 0 in table.seats:
        raise Refused("The server has another game under this one’s name.")
    everyone = {*phone.seats, *table.seats, *base.seats}
    names = {player.pk: player.label for player in Player.objects.filter(pk__in=everyone)}
    merge = Merge(game, names, parcel.answers)
    paper = merge.papers(base, phone, table)
    deleted = game.status == Status.DELETED
    stays_deleted = deleted and not merge.phone_wins("This game", "played on", "deleted")
    if merge.open:
        raise Unsettled(merge.open)

    copying = Copying(change, names, played_at)
    if deleted:
        change.set(game, status=game.restores_to or Status.FINISHED, restores_to="")
        if not stays_deleted:
            copying.log("restore", "Brought the game back", undoable=False)
        change.steps = []
    copying.copy(paper, table)
    if table != base and paper != table:
        steps = len(change.steps)
        hands.refit(change)
        if len(change.steps) > steps:
            change.close_undo()
    for clash, answer in merge.settled:
        kept, other = (clash.phone, clash.table) if answer == PHONE else (clash.table, clash.phone)
        copying.log("choice", f"{clash.about}: chose “{kept}” over “{other}”", undoable=False)
        for line in clash.details[answer == PHONE]:
            copying.log("choice", f"Set aside {line}", undoable=False)
    if stays_deleted:  # with the phone's scores, should anyone bring it back
        change.set(game, status=Status.DELETED, restores_to=game.status)
