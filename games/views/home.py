"""The front door, and starting games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games import queries
from games.commands import start as starting
from games.commands.refusals import Refused
from games.forms.setup import NewGameForm, SetupForm, SoloForm
from games.models import Game, Group
from games.stats.evenings import evening_tally
from games.views import access, live_pages, sharing
from games.views.responses import command_id, form_page, refusals_on


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """This phone's latest group or, for a guest, their unfinished games and a way to begin."""
    if groups := queries.groups_of(access.phone(request)):
        return redirect("group", groups[0].pk)
    return new(request)


def _forms(request: HttpRequest, group: Group | None) -> tuple[SetupForm, SoloForm]:
    players = queries.players_of(group) if group else []
    data = request.POST if request.method == "POST" else None
    # Both are one form on the page, so each shows what was entered whichever was asked for.
    return SetupForm(data, group, players), SoloForm(data, group, players)


def new(request: HttpRequest) -> HttpResponse:
    """A first visit: from typed names to the first bid."""
    if "import" in request.POST and (bare := NewGameForm(request.POST, None, [])).is_valid():
        zone = bare.cleaned_data["time_zone"]
        name = bare.cleaned_data["group_name"] or Group.UNNAMED
        return redirect("import", starting.empty_group(access.phone(request), name, zone).pk)
    setup, solo = _forms(request, None)
    form = solo if "solo" in request.POST else setup
    phone = access.phone(request)
    if form.is_valid():
        with refusals_on(form):
            name, zone = form.name_for_group(), form.cleaned_data["time_zone"]
            return redirect(starting.found_group(phone, command_id(request), name, zone, form.plan))
    context = {
        "form": form,
        "setup": setup,
        "solo": solo,
        "unfinished": queries.unfinished(queries.games_joined(phone)),
        "browsed": queries.groups_browsed_by(phone),
        # It may be a new phone of an old group, which typing the same names would found again.
        "lost": Group.objects.exists() and not queries.groups_of(phone),
    }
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
    unfinished = queries.unfinished(Game.objects.filter(group=group))
    last = queries.last_played(group)
    context = {
        "form": form,
        "setup": setup,
        "solo": solo,
        "group": group,
        "actor": actor,
        "unfinished": unfinished,
        "last": last if last and all(g.previous_id != last.pk for g in unfinished) else None,
        "tally": evening_tally(last) if last else None,
        "me": solo.who.player or str(queries.last_seated_as(actor.phone, group)),
        "save_link": actor.keeper and request.COOKIES.get(sharing.PROMPTED) != group.key,
    }
    return form_page(request, "start/group.html", context)


@require_POST
def again(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_change(request, game_id)
    try:
        starting.play_again(game.group, actor, command_id(request), game.pk)
    except Refused as refusal:
        return live_pages.refused(request, game, str(refusal), 422)
    return redirect(Game.objects.filter(previous=game).first() or game)
