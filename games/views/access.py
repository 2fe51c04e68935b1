"""Fetch a group or a game, and check this phone's right to it."""

import hashlib
import re
from collections.abc import Callable
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from games import live
from games.live.snapshot import Snapshot, snapshot_of
from games.models import Game, Group, new_secret
from games.rights import Actor, actor_of, browsing, may_read

View = Callable[[HttpRequest], HttpResponse]
Row = TypeVar("Row", bound=Model)

COOKIE = "phone"
COOKIE_LIFE = 400 * 24 * 3600  # the longest that a browser allows; every page renews it
LARGEST_ID = 2**63 - 1


def phone_cookie(get_response: View) -> View:
    """Middleware that gives each browser the random cookie to which its rights are granted."""

    def with_cookie(request: HttpRequest) -> HttpResponse:
        sent = request.COOKIES.get(COOKIE, "")
        cookie = sent if re.fullmatch(r"[\w-]{22}", sent, re.ASCII) else new_secret()
        request.COOKIES[COOKIE] = cookie
        response = get_response(request)
        # A browser leaves the cookie out of another site's posts and embedded requests, and
        # answering those with a new one would wipe this phone's rights.
        is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if is_page or (cookie != sent and response.status_code in (302, 303)):
            response.set_cookie(
                COOKIE,
                cookie,
                max_age=COOKIE_LIFE,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        # A phone keeps a tap until the app itself, and not some proxy, has answered.
        response["X-Scorekeeper"] = "1"
        return response

    return with_cookie


def phone(request: HttpRequest) -> str:
    return hashlib.sha256(request.COOKIES[COOKIE].encode()).hexdigest()


def fetch(rows: QuerySet[Row], pk: int) -> Row:
    found = list(rows.filter(pk=pk)) if pk <= LARGEST_ID else []
    if not found:
        raise Http404
    return found[0]


def group_to_read(request: HttpRequest, group_id: int) -> tuple[Group, Actor]:
    """Without the link, a group that exists looks just like one that doesn't."""
    group = fetch(Group.objects.all(), group_id)
    actor = actor_of(phone(request), group.pk)
    if not actor.reads_group:
        raise Http404
    return group, actor


def group_to_browse(request: HttpRequest, group_id: int) -> tuple[Group, Actor]:
    """For the pages that a phone with a seat may read too."""
    group = fetch(Group.objects.all(), group_id)
    actor = browsing(actor_of(phone(request), group.pk), group.pk)
    if not actor.reads_books:
        raise Http404
    return group, actor


def group_to_change(request: HttpRequest, group_id: int) -> tuple[Group, Actor]:
    group, actor = group_to_read(request, group_id)
    if not actor.keeper:
        raise PermissionDenied
    return group, actor


def game_to_read(request: HttpRequest, game_id: int) -> tuple[Game, Actor]:
    return _readable(request, fetch(Game.objects.select_related("group"), game_id))


def game_to_browse(request: HttpRequest, game_id: int) -> tuple[Game, Actor]:
    return _readable(request, fetch(Game.objects.select_related("group"), game_id), browse=True)


def game_to_tap(request: HttpRequest, game_id: int) -> tuple[Game, Actor]:
    """No more of it than the right needs, since a command reads it again under its lock."""
    return _readable(request, fetch(Game.objects.only("group", "status"), game_id))


def _readable(request: HttpRequest, game: Game, browse: bool = False) -> tuple[Game, Actor]:
    actor = actor_of(phone(request), game.group_id, game.pk)
    if browse and not game.playing:
        actor = browsing(actor, game.group_id)
    if not may_read(game, actor):
        raise Http404
    if actor.keeper:
        live.seen(game.pk, [live.KEEPER])
    return game, actor


def snapshot_to_read(request: HttpRequest, game_id: int) -> tuple[Snapshot, Actor]:
    """The right is checked in the database, before any snapshot is looked at."""
    game, actor = game_to_read(request, game_id)
    snapshot = snapshot_of(game)
    return snapshot, snapshot.rights(game, actor)


def game_to_change(request: HttpRequest, game_id: int) -> tuple[Game, Actor]:
    game, actor = game_to_read(request, game_id)
    if not actor.keeper:
        raise PermissionDenied
    return game, actor


def game_to_score(request: HttpRequest, game_id: int) -> tuple[Game, Actor]:
    game, actor = game_to_read(request, game_id)
    if not actor.scores:
        raise PermissionDenied
    return game, actor
