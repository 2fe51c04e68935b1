"""The reads that several views or commands share."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, Max, Prefetch, Q, QuerySet, Subquery
from django.utils import timezone

from games.models import (
    Action,
    Game,
    Grant,
    Group,
    Import,
    Kind,
    Player,
    Right,
    Seat,
    Source,
    Status,
)
from games.models.games import GameQuerySet
from games.rules.endings import ENDINGS
from games.rules.scoring import DEFAULT_SCORING, SCORINGS, possible_totals

EVENING_ENDS_AFTER = timedelta(hours=6)
MOST_KEPT_GROUPS = 5
RECENTLY_PLAYED = F("played_at").desc(nulls_last=True)


def evening_at(group: Group, now: datetime) -> datetime:
    """When the evening began to which play at this moment belongs."""
    if group.evening and group.played_at:
        if abs(now - group.played_at) <= EVENING_ENDS_AFTER:
            return group.evening
        if now < group.played_at:  # the clock was ahead, and has been put right
            recent = group.games.filter(ranked_at__range=(now - EVENING_ENDS_AFTER, now))
            return recent.aggregate(began=Max("evening"))["began"] or now
    return now


def latest_first(games: GameQuerySet) -> GameQuerySet:
    """Less any that a wrong clock dated in the future, which would stay the latest until then."""
    return games.filter(ranked_at__lte=timezone.now() + EVENING_ENDS_AFTER).order_by("-ranked_at")


def with_seats(games: GameQuerySet) -> GameQuerySet:
    seats = Seat.objects.select_related("player").order_by("order")
    return games.prefetch_related(Prefetch("seats", seats))


def players_of(group: Group) -> list[Player]:
    """The regulars first."""
    return list(group.players.shown().order_by(RECENTLY_PLAYED, "name", "number"))


def groups_of(phone: str) -> list[Group]:
    grants = Grant.objects.filter(phone=phone, game=None)
    return list(
        Group.objects.filter(pk__in=grants.values("group")).order_by(RECENTLY_PLAYED, "-pk")
    )


def groups_kept_by(phone: str) -> list[Group]:
    """The few that it has played in most lately."""
    grants = Grant.objects.filter(phone=phone, right=Right.KEEPER)
    kept = Group.objects.filter(pk__in=grants.values("group"))
    return list(kept.order_by(RECENTLY_PLAYED, "-pk")[:MOST_KEPT_GROUPS])


def groups_browsed_by(phone: str) -> list[Group]:
    return list(
        Group.objects.filter(pk__in=Grant.objects.filter(phone=phone).browsing().values("group"))
    )


def games_joined(phone: str) -> GameQuerySet:
    grants = Grant.objects.filter(phone=phone, right__in=[Right.JOIN, Right.SEAT])
    return Game.objects.filter(pk__in=grants.values("game"))


def unfinished(games: GameQuerySet) -> list[Game]:
    return list(with_seats(games.filter(status=Status.PLAYING).order_by("-ranked_at"))[:5])


def last_played(group: Group) -> Game | None:
    # As an exclusion, so that SQLite walks back by date instead of sorting every game.
    others = [Status.PLAYING, Status.DELETED, Status.IMPORTING]
    over = Game.objects.filter(group=group, source=Source.TABLE).exclude(status__in=others)
    return with_seats(latest_first(over)).first()


def last_in_books(group: Group) -> Game | None:
    """The latest game among people, or that of an import which has been made since."""
    others = [status for status in Status if status != Status.FINISHED]  # as in `last_played`
    games = latest_first(group.games.exclude(status__in=others).filter(began_with_computer=False))
    if (last := games.first()) is None:
        return None
    since = group.imports.filter(stage=Import.Stage.PUBLISHED, created_at__gt=last.ranked_at)
    return games.filter(batch=Subquery(since.order_by("-pk").values("pk")[:1])).first() or last


def last_seated_as(phone: str, group: Group) -> int | None:
    """A player's id."""
    seated = group.grants.filter(phone=phone, right=Right.SEAT).order_by("-pk")
    return seated.values_list("seat__player", flat=True).first()


def undoable(game: Game) -> QuerySet[Action]:
    """The changes within undo's reach, the latest first."""
    return game.actions.filter(undoable=True).order_by("-pk")


def merges(group: Group) -> QuerySet[Action]:
    """Those that can be undone, or have been."""
    found = group.actions.filter(Q(undoable=True) | Q(undone=True), game=None, verb="merge")
    return found.defer("steps").order_by("-pk")


def usual_rules(group: Group | None) -> dict[str, Any]:
    """Those of its last game of Oh Shit!"""
    return dict(group.house_rules.get(Kind.OH_SHIT, {})) if group else {}


def likely_totals(group: Group | None, scoring: str) -> range:
    """What a game whose hands are not known can have given, by the longest list in use."""
    own = possible_totals(usual_rules(group).get("sizes", []), scoring)
    river = possible_totals(ENDINGS["up-the-river"].sizes, scoring)
    return range(min(own.start, river.start), max(own.stop, river.stop))


def own_scorings(group: Group) -> list[str]:
    """Those that it has set by their numbers."""
    games = group.games.shown().exclude(scoring__in=SCORINGS)
    usual = usual_rules(group).get("scoring", DEFAULT_SCORING)
    return sorted({usual, *games.values_list("scoring", flat=True).distinct()} - SCORINGS.keys())
