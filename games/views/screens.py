"""The live screens of a game. Each is served as a page, or as the fragment that updates it."""

from datetime import timedelta
from functools import lru_cache, partial
from itertools import takewhile

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from games import live
from games.commands.undo import may_undo
from games.models import Game, Source
from games.rights import Actor
from games.views import access
from games.views.answers import is_htmx, is_script
from games.views.choosing import rematch_for, screen_for
from games.views.snapshot import snapshot_of

JUST_NOW = timedelta(seconds=5)


def table(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_show(request, game_id)
    return _show(request, game, actor, "game")


def sheet(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_show(request, game_id)
    return _show(request, game, actor, "sheet")


def board(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_show(request, game_id)
    return _show(request, game, actor, "board")


def group_board(request: HttpRequest, group_id: int) -> HttpResponse:
    """The scoreboard of whichever game is the group's latest."""
    group, actor = access.group_to_read(request, group_id)
    game = Game.objects.shown().filter(group=group, source=Source.TABLE).order_by("-pk").first()
    if game is None:
        return render(request, "group/no_board.html", {"group": group, "actor": actor})
    if is_htmx(request):  # the page that was waiting for a first game
        return HttpResponseClientRefresh()
    game.group = group
    return _show(request, game, actor, "board", url=request.path)


def refused(request: HttpRequest, game: Game, why: str, status: int) -> HttpResponse:
    """The table again with the reason, for a browser without scripts."""
    game, actor = access.game_to_read(request, game.pk)
    response = _show(request, game, actor, "game", refusal=why)
    response.status_code = status
    return response


@lru_cache(maxsize=2048)
def _path(name: str, pk: int) -> str:
    return reverse(name, args=[pk])


def _show(
    request: HttpRequest, game: Game, actor: Actor, page: str, url: str = "", refusal: str = ""
) -> HttpResponse:
    script = is_script(request)
    if script and request.GET.get("since") == f"{game.pk}.{game.revision}":
        response = HttpResponse(status=204)
    else:
        snapshot = snapshot_of(game)
        game, actor = snapshot.game, snapshot.rights(game, actor)
        screen = screen_for(request, snapshot, actor, page)
        context = {
            **screen.context,
            "screen": screen,
            "page": page,
            "url": url or _path(page, game.pk),
            "here": _path("game", game.pk),
            "stream": live.stream_url(game.pk, actor.seats if screen.cards else (), actor.phone),
            "game": game,
            "sheet": snapshot.sheet,
            "snapshot": snapshot,
            "actor": actor,
            "home": _path("group", game.group_id) if actor.reads_group else "/",
            "refusal": refusal,
            "rematch": rematch_for(snapshot, actor),
            "undoable": list(takewhile(partial(may_undo, actor), snapshot.undoable)),
            "unattended": live.presence.unattended(game.pk),
        }
        if script:
            context["csrf_token"] = "from-the-page"  # the script fills it in; masking one is slow
        elif snapshot.told and timezone.now() - snapshot.told[-1].at < JUST_NOW:
            context["just_told"] = snapshot.told[-1]  # for a browser without scripts
        response = render(request, "live/fragment.html" if script else "live/page.html", context)
    if "polling" in request.GET:
        live.seen(game.pk, actor.seats)
        response["X-Present"] = ",".join(map(str, live.present(game.pk)))
        response["X-Unattended"] = "yes" if live.presence.unattended(game.pk) else "no"
    return response
