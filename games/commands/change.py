"""The one way to write: lock, skip a repeat, apply, log, raise the revision, announce."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db import models, transaction
from django.utils import timezone

from games import held, live
from games.commands.refusals import Conflict, NotAllowed, Refused
from games.models import Action, Checkpoint, Game, Grant, Group, Kind, Seat, Status
from games.queries import evening_at, latest_first
from games.rights import Actor
from games.sheet import Line, Sheet, settle
from games.wording import listed

P = ParamSpec("P")
Row = TypeVar("Row", bound=models.Model)


class GroupChange:
    """What one command does to a group."""

    def __init__(self, group: Group, actor: Actor, command_id: str) -> None:
        self.group = group
        self.actor = actor
        self.command_id = command_id
        self.action: Action | None = None

    def require_keeper(self) -> None:
        if not self.actor.keeper:
            raise NotAllowed("Only a scorekeeper can do that.")

    def log(self, verb: str, text: str, *, told: bool = False) -> Action:
        """Say what happened. A command that logs nothing is taken to have changed nothing."""
        self.action = Action(
            group=self.group,
            command_id=self.command_id,
            verb=verb,
            actor=self.actor.name,
            text=text,
            told=told,
        )
        return self.action

    def note_play(self) -> None:
        now, before = timezone.now(), self.group.played_at
        if before and self.group.evening and abs(now - before) < timedelta(seconds=30):
            return  # not worth a write for every tap
        self.group.evening, self.group.played_at = evening_at(self.group, now), now
        self.group.save(update_fields=["evening", "played_at"])

    def end_rights(self, grants: models.QuerySet[Grant]) -> None:
        """The one way to take rights away, since the streams that rest on them must end too."""
        if grants.delete()[0]:
            live.announce_rights(self.group.pk)

    def refresh_tables(self) -> None:
        """Something changed that every game of the group shows, such as a name or a record."""
        self.group.revision += 1
        self.group.save(update_fields=["revision"])
        games = self.group.games
        latest = latest_first(games.shown())[:2]
        # A scoreboard may still be showing the game that has just ended.
        for game in {*games.filter(status=Status.PLAYING), *latest}:
            raise_revision(game)


class Change(GroupChange):
    """What one command does to a game. `set`, `add` and `remove` leave steps for undo."""

    def __init__(self, game: Game, actor: Actor, command_id: str) -> None:
        super().__init__(game.group, actor, command_id)
        self.game = game
        self.steps: list[list[Any]] = []
        self.written: list[models.Model] = []

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.load(self.game)

    def reload(self) -> Sheet:
        """The sheet again, after rows were added or removed."""
        self.sheet = Sheet.load(self.game)
        return self.sheet

    def seat(self, seat_id: int) -> Seat:
        if seat := self.sheet.seat(seat_id):
            return seat
        raise Conflict("That player is not in this game.")

    def require_seat(self, seat_id: int) -> Seat:
        """A seat whose cards this phone may see and play. Being a keeper is not enough."""
        seat = self.seat(seat_id)
        if seat_id not in self.actor.seats:
            raise NotAllowed(f"That is {seat.name}’s seat, not yours.")
        return seat

    def require_scorer(self) -> None:
        if not self.actor.scores:
            self.refuse_if_pencil_gone()
            self.require_keeper()

    def refuse_if_pencil_gone(self) -> None:
        if self.game.actions.filter(verb="pencil", actor=self.who).exists():
            raise NotAllowed("That was not saved, because someone else has the pencil now.")

    def require_player(self) -> None:
        if not (self.actor.keeper or self.actor.seats):
            raise NotAllowed("Only a player or a scorekeeper can do that.")

    def require_playing(self) -> None:
        if not self.game.playing:
            raise Conflict("This game is over.")

    def current(self, hand_id: int) -> Line:
        """The hand on the table, provided that it is the one the phone was showing."""
        self.require_playing()
        line = self.sheet.current
        if line is None or line is not self.sheet.line(hand_id):
            raise Conflict("The table has moved on from that hand, so your tap was not used.")
        return line

    def set(self, row: models.Model, **values: Any) -> None:
        before = {name: getattr(row, name) for name in values if getattr(row, name) != values[name]}
        if before:
            dates = {name: str(was) for name, was in before.items() if isinstance(was, date)}
            self.steps.append(["set", row._meta.model_name, row.pk, before | dates])
            for name in before:
                setattr(row, name, values[name])
            row.save(update_fields=list(before))
            self.written.append(row)

    def add(self, row: Row) -> Row:
        row.save()
        self.steps.append(["add", row._meta.model_name, row.pk, {}])
        self.written.append(row)
        return row

    def remove(self, row: models.Model) -> None:
        values = {field.attname: getattr(row, field.attname) for field in row._meta.fields}
        self.steps.append(["remove", row._meta.model_name, row.pk, values])
        type(row)._default_manager.filter(pk=row.pk).delete()

    def log(self, verb: str, text: str, *, told: bool = False, undoable: bool = False) -> Action:
        action = super().log(verb, text, told=told)
        action.game = self.game
        action.undoable = undoable
        if undoable:
            action.steps = self.steps
        action.actor = self.who
        return action

    @property
    def who(self) -> str:
        """What the table calls the phone that is acting."""
        if len(self.actor.seats) == 1 or (self.actor.seats and not self.actor.keeper):
            names = [seat.name for seat in self.sheet.seats if seat.pk in self.actor.seats]
            return listed(names)[:100] or self.actor.name
        return self.actor.name

    def close_undo(self) -> None:
        """Put all that came before out of undo's reach, as when cards have been seen."""
        self.game.actions.filter(undoable=True).update(undoable=False)


def lock(group_id: int) -> Group:
    # Commands of one group take turns on its row. SQLite's write lock does the same already.
    try:
        return Group.objects.select_for_update(no_key=True).get(pk=group_id)
    except Group.DoesNotExist:
        raise Refused("This group has been deleted.") from None


def earlier(group: Group, command_id: str) -> Action | None:
    # Nearly every tap is new, and asking for no columns takes half the time.
    seen = Action.objects.filter(group=group.pk, command_id=command_id)
    return seen.get() if seen.exists() else None


def raise_revision(game: Game) -> None:
    game.revision += 1
    game.save(update_fields=["revision"])
    live.announce(game.pk, game.revision)


def rewrite_cache(game: Game) -> None:
    """Bring the totals and places that the record books read in line with the entries."""
    if game.kind != Kind.OH_SHIT:
        return
    sheet = Sheet.load(game)
    totals = [sheet.totals[seat.pk] if seat in sheet.players else None for seat in sheet.seats]
    settle(game, sheet.seats, totals)
    Seat.objects.bulk_update(sheet.seats, ["total", "place"])
    game.save(update_fields=["players", "best", "best_assisted"])


def command(
    apply: Callable[Concatenate[Change, P], None],
) -> Callable[Concatenate[Game, Actor, str, P], Action | None]:
    """Make `apply(change, ...)` into `command(game, actor, command_id, ...)`.

    The command returns its line of the log: the first one again if the id was seen before, and
    None if there was nothing to do. It leaves the new revision on the caller's `game`.
    """

    @wraps(apply)
    def run(
        seen: Game, actor: Actor, command_id: str, /, *args: P.args, **kwargs: P.kwargs
    ) -> Action | None:
        with transaction.atomic():
            group = lock(seen.group_id)
            try:
                game = Game.objects.get(pk=seen.pk)
            except Game.DoesNotExist:
                raise Refused("This game no longer exists.") from None
            game.group = group
            action = earlier(group, command_id)
            if action is None:
                change = Change(game, actor, command_id)
                was_playing, ranked_at = game.playing, game.ranked_at
                apply(change, *args, **kwargs)
                if action := change.action:
                    action.save()
                    wind_up(change, was_playing, ranked_at)
        seen.revision = game.revision
        return action

    return run


def wind_up(change: Change, was_playing: bool, ranked_at: datetime) -> None:
    """Tell the phones of a change that is logged, and bring the books in line with it."""
    game, action = change.game, change.action
    game.revision += 1
    game.save(update_fields=["revision"])
    if action and action.verb in held.SENT:
        action.change = held.change_of(change.sheet, action, change.written)
    live.announce(game.pk, game.revision, action.change if action else "")
    if was_playing and (game.playing or game.finished):
        change.note_play()
    if game.playing and not was_playing:
        live.announce_rights(game.group_id)  # a phone that browses reads only games that are over
    if not (was_playing and game.playing):
        rewrite_cache(game)
        Checkpoint.forget(game.group_id, since=min(ranked_at, game.ranked_at))
        change.refresh_tables()


def group_command(
    apply: Callable[Concatenate[GroupChange, P], None],
) -> Callable[Concatenate[Group, Actor, str, P], Action | None]:
    """As `command`, for a keeper's change to the group itself."""

    @wraps(apply)
    def run(
        seen: Group, actor: Actor, command_id: str, /, *args: P.args, **kwargs: P.kwargs
    ) -> Action | None:
        with transaction.atomic():
            change = GroupChange(lock(seen.pk), actor, command_id)
            change.require_keeper()
            if action := earlier(change.group, command_id):
                return action
            apply(change, *args, **kwargs)
            if change.action:
                change.action.save()
                change.refresh_tables()
            return change.action

    return run
