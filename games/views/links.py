"""Opening a link stores its right, and moves on to an address without the secret."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_GET

from games.commands import phones
from games.commands.refusals import Refused
from games.models import Game, Group, Right, new_secret
from games.rights import actor_of
from games.views import access

PREVIEWERS = ("bot/", "externalhit", "preview", "slackbot", "telegrambot", "whatsapp/")


@require_GET
def keeper(request: HttpRequest, secret: str) -> HttpResponse:
    group = get_object_or_404(Group, keeper_secret=secret)
    phones.admit(access.phone(request), Right.KEEPER, group)
    return redirect("group", group.pk)


@require_GET
def watch(request: HttpRequest, secret: str) -> HttpResponse:
    group = get_object_or_404(Group, watch_secret=secret)
    phones.admit(access.phone(request), Right.WATCH, group)
    return redirect("group-board", group.pk)


@require_GET
def join(request: HttpRequest, secret: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.shown(), join_secret=secret)
    phones.admit(access.phone(request), Right.JOIN, game.group, game)
    return redirect(game)


@require_GET
def result(request: HttpRequest, secret: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.shown(), result_secret=secret)
    phones.admit(access.phone(request), Right.RESULT, game.group, game)
    return redirect(game)


@require_GET
def seat(request: HttpRequest, secret: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.shown(), seats__secret=secret)
    if request.headers.get("Sec-Fetch-Mode", "navigate") != "navigate" or _is_preview(request):
        return redirect("home")
    actor = actor_of(access.phone(request), game.group_id, game.pk)
    try:
        phones.open_seat_link(game, actor, new_secret(), secret)
    except Refused:
        raise Http404 from None
    return redirect(game)


def _is_preview(request: HttpRequest) -> bool:
    """A chat app fetches a link to draw its preview, and must not sit down in the seat."""
    agent = request.headers.get("User-Agent", "").lower()
    return any(sign in agent for sign in PREVIEWERS)
