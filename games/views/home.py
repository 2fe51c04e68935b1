"""The front door, and starting games."""

from typing import Any

from django.db.models import F, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games import outlook
from games.commands import start as starting
from games.commands.change import latest_first
from games.commands.refusals import Refused
from games.forms.setup import NewGameForm, SetupForm, SoloForm
from games.models import Game, Grant, Group, Player, Right, Seat, Source, Status
from games.models.games import GameQuerySet
from games.rights import Actor
from games.views import access, screens
from games.views.answers import command_id, form_page, refusals_on


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """This phone's latest group or, for a guest, their unfinished games and a way to begin."""
    if groups := groups_of(request):
        return redirect("group", groups[0].pk)
    return new(request)


def groups_of(request: HttpRequest) -> list[Group]:
    grants = Grant.objects.filter(phone=access.phone(request), game=None)
    groups = Group.objects.filter(pk__in=grants.values("group"))
    return list(groups.order_by(F("played_at").desc(nulls_last=True), "-pk"))


def with_seats(games: GameQuerySet) -> GameQuerySet:
    seats = Seat.objects.select_related("player").order_by("order")
    return games.prefetch_related(Prefetch("seats", seats))


def players_of(group: Group) -> list[Player]:
    """The regulars first."""
    players = Player.objects.shown().filter(group=group)
    return list(players.order_by(F("played_at").desc(nulls_last=True), "name", "number"))


def _forms(request: HttpRequest, group: Group | None) -> tuple[SetupForm, SoloForm]:
    players = players_of(group) if group else []
    data = request.POST if request.method == "POST" else None
    # Both are one form on the page, so each shows what was entered whichever was asked for.
    return SetupForm(data, group, players), SoloForm(data, group, players)


def new(request: HttpRequest) -> HttpResponse:
    """A first visit: from typed names to the first bid."""
    if "import" in request.POST and (bare := NewGameForm(request.POST, None, [])).is_valid():
        zone = bare.cleaned_data["time_zone"]
        name = bare.cleaned_data["group_name"] or "Our table"
        return redirect("import", starting.empty_group(access.phone(request), name, zone).pk)
    setup, solo = _forms(request, None)
    form = solo if "solo" in request.POST else setup
    phone = access.phone(request)
    if form.is_valid():
        with refusals_on(form):
            name, zone = form.name_for_group(), form.cleaned_data["time_zone"]
            return redirect(starting.found_group(phone, command_id(request), name, zone, form.plan))
    grants = Grant.objects.filter(phone=phone, right__in=[Right.JOIN, Right.SEAT])
    joined = Game.objects.filter(status=Status.PLAYING, pk__in=grants.values("game"))
    context = {"form": form, "setup": setup, "solo": solo, "unfinished": _latest(joined)}
    return form_page(request, "start/first.html", context)


def group(request: HttpRequest, group_id: int) -> HttpResponse:
    find = access.group_to_change if request.method == "POST" else access.group_to_read
    group, actor = find(request, group_id)
    setup, solo = _forms(request, group)
    form = solo if "solo" in request.POST else setup
    if form.is_valid():
        with refusals_on(form):
            zone = form.cleaned_data["time_zone"]
            action = starting.start_game(group, actor, command_id(request), form.plan, zone)
            return redirect(action.game if action and action.game else request.path)
    context = {"form": form, "setup": setup, "solo": solo, **_returning(group, actor)}
    return form_page(request, "start/group.html", context)


def _latest(games: GameQuerySet) -> list[Game]:
    return list(with_seats(games.order_by("-ranked_at"))[:5])


def _returning(group: Group, actor: Actor) -> dict[str, Any]:
    games = Game.objects.filter(group=group)
    over = games.filter(source=Source.TABLE).exclude(
        status__in=[Status.PLAYING, Status.DELETED, Status.IMPORTING]
    )
    last = with_seats(latest_first(over)).first()
    unfinished = _latest(games.filter(status=Status.PLAYING))
    seated = Grant.objects.filter(phone=actor.phone, group=group, right=Right.SEAT)
    return {
        "group": group,
        "actor": actor,
        "unfinished": unfinished,
        "last": last if last and all(g.previous_id != last.pk for g in unfinished) else None,
        "tally": outlook.evening_tally(last) if last else None,
        "me": seated.order_by("-pk").values_list("seat__player", flat=True).first(),
    }


@require_POST
def again(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_change(request, game_id)
    try:
        starting.play_again(game.group, actor, command_id(request), game.pk)
    except Refused as refusal:
        return screens.refused(request, game, str(refusal), 422)
    return redirect(Game.objects.filter(previous=game).first() or game)
