"""Opening a link stores its right, and moves on to an address without the secret."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET

from games.commands import phones
from games.commands.refusals import Refused
from games.models import Game, Group, Right, new_secret
from games.rights import actor_of
from games.views import access

# By name, since a person's browser or script may have "bot" or "preview" in its own.
PREVIEWERS = (
    *("discordbot", "externalhit", "facebot", "googlemessages", "kakaotalk-scrap", "line-poker"),
    *("linkedinbot", "mastodon/", "mattermost-bot", "microsoftpreview", "signalbot", "slackbot"),
    *("skypeuripreview", "snap url preview", "synapse", "telegrambot", "twitterbot", "viberbot"),
    *("web/snippet", "zulipurlpreview"),
)
# Only the path counts, since a link may name last week's address, and come with a message.
LINK_PATH = re.compile(r"/[kwjsr]/[\w-]{22}", re.ASCII)


def open_pasted(request: HttpRequest) -> HttpResponse:
    """On the home screen the app has no address bar, and on an iPhone not Safari's cookies."""
    if request.method != "POST":
        return render(request, "start/open_link.html", {"refused": "refused" in request.GET})
    # A mail program may have broken it across lines.
    path = LINK_PATH.search("".join(request.POST.get("link", "").split()))
    return redirect(path[0] if path else f"{request.path}?refused")


@require_GET
def keeper(request: HttpRequest, secret: str) -> HttpResponse:
    group = get_object_or_404(Group, keeper_secret=secret)
    if _is_preview(request):
        return _preview(request, "Keep score for our table")
    phones.admit(access.phone(request), Right.KEEPER, group)
    return redirect("group", group.pk)


@require_GET
def watch(request: HttpRequest, secret: str) -> HttpResponse:
    group = get_object_or_404(Group, watch_secret=secret)
    if _is_preview(request):
        return _preview(request, "Our scoreboard and record books")
    phones.admit(access.phone(request), Right.WATCH, group)
    return redirect("group-board", group.pk)


@require_GET
def join(request: HttpRequest, secret: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.shown(), join_secret=secret)
    if _is_preview(request):
        return _preview(request, f"Join our game of {game.get_kind_display()}")
    phones.admit(access.phone(request), Right.JOIN, game.group, game)
    return redirect(game)


@require_GET
def result(request: HttpRequest, secret: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.shown(), result_secret=secret)
    if _is_preview(request):
        return _preview(request, f"See who won our game of {game.get_kind_display()}")
    phones.admit(access.phone(request), Right.RESULT, game.group, game)
    return redirect(game)


@require_GET
def seat(request: HttpRequest, secret: str) -> HttpResponse:
    game = get_object_or_404(Game.objects.shown(), seats__secret=secret)
    if _is_preview(request):
        return _preview(request, f"Your seat in our game of {game.get_kind_display()}")
    mode, site = (request.headers.get(f"Sec-Fetch-{part}") for part in ("Mode", "Site"))
    if site and mode != "navigate":
        return redirect("home")  # a picture or a script in some page sits nobody down
    actor = actor_of(access.phone(request), game.group_id, game.pk)
    try:
        phones.open_seat_link(game, actor, new_secret(), secret)
    except Refused:
        raise Http404 from None
    return redirect(game)


def _is_preview(request: HttpRequest) -> bool:
    """A chat app fetches a link to draw its preview, and must gain nothing by that."""
    agent = request.headers.get("User-Agent", "").lower()
    # WhatsApp's own browser names it too, but only after "Mozilla".
    named = agent.startswith("whatsapp") or any(name in agent for name in PREVIEWERS)
    return named and "open" not in request.GET


def _preview(request: HttpRequest, title: str) -> HttpResponse:
    return render(request, "start/preview.html", {"title": title})
