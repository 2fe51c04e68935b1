"""The live screens of a game. Each is served as a page, or as the fragment that updates it."""

from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from games import addresses, live, outlook
from games.models import Game, Kind, Presence, Right, Source, Status
from games.names import listed
from games.rights import Actor, actor_of
from games.views import access
from games.views.answers import is_htmx, is_script
from games.views.grid import grid_of
from games.views.pad import pad
from games.views.race import race_chart
from games.views.snapshot import Snapshot, snapshot_of


@dataclass(frozen=True)
class Screen:
    template: str
    title: str
    # When this changes, the controls have moved, and the page ignores taps for a moment.
    stage: str = ""
    context: dict[str, Any] = field(default_factory=dict)
    cards: bool = False  # needs the card table's styles and script


def table(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_read(request, game_id)
    return _show(request, game, actor, "game")


def sheet(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_read(request, game_id)
    return _show(request, game, actor, "sheet")


def board(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_read(request, game_id)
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


def refused(request: HttpRequest, game: Game, actor: Actor, why: str, status: int) -> HttpResponse:
    """The table again with the reason, for a browser without scripts."""
    game, actor = access.game_to_read(request, game.pk)
    response = _show(request, game, actor, "game", refusal=why)
    response.status_code = status
    return response


def _show(
    request: HttpRequest, game: Game, actor: Actor, page: str, url: str = "", refusal: str = ""
) -> HttpResponse:
    script = is_script(request)
    if script and request.GET.get("since") == f"{game.pk}.{game.revision}":
        response = HttpResponse(status=204)
    else:
        snapshot = snapshot_of(game)
        if snapshot.game.revision != game.revision:
            actor = actor_of(actor.phone, game.group_id, game.pk)  # a seat may have moved since
        game = snapshot.game
        screen = _screen(request, snapshot, actor, page)
        context = {
            **screen.context,
            "screen": screen,
            "page": page,
            "url": url or reverse(page, args=[game.pk]),
            "here": game.get_absolute_url(),
            "stream": live.stream_url(game.pk, actor.seats if screen.cards else ()),
            "game": game,
            "sheet": snapshot.sheet,
            "snapshot": snapshot,
            "actor": actor,
            "home": reverse("group", args=[game.group_id]) if actor.reads_group else "/",
            "refusal": refusal,
        }
        response = render(request, "live/fragment.html" if script else "live/page.html", context)
    if "polling" in request.GET:
        live.seen(game.pk, actor.seats)
        response["X-Present"] = ",".join(map(str, live.present(game.pk)))
    return response


def _screen(request: HttpRequest, snapshot: Snapshot, actor: Actor, page: str) -> Screen:
    game = snapshot.game
    if game.status == Status.DELETED:
        return Screen("table/deleted.html", "Deleted", "deleted")
    if game.source == Source.REMEMBERED:
        return Screen("table/remembered.html", "A remembered record")
    if page == "sheet" and game.kind == Kind.OH_SHIT:
        return Screen("table/sheet.html", "Score sheet", context=snapshot.once(_paper))
    if not game.playing:
        return _result(snapshot, actor)
    if page == "board" or not actor.at_table:
        return _board(snapshot)
    return _pad(request, snapshot, actor)


def _paper(snapshot: Snapshot) -> dict[str, Any]:
    sheet = snapshot.sheet
    by_seat = {standing.seat.pk: standing for standing in sheet.standings}
    grid = grid_of(sheet)
    return {
        "grid": grid,
        "doubtful": listed([str(line.number) for line in grid if line.doubtful]),
        "footer": [by_seat[seat.pk] for seat in sheet.players],
        "race": snapshot.once(race_chart),
        "who_can_win": outlook.who_can_win(sheet) if sheet.current and sheet.scored else "",
    }


def _pad(request: HttpRequest, snapshot: Snapshot, actor: Actor) -> Screen:
    context = snapshot.once(pad)
    hand = context["hand"]
    seats = "-".join(str(row.seat.pk) for row in context["rows"])
    stage = f"{hand.pk}-{context['stage']}-{seats}-{len(actor.seats)}-{len(snapshot.claims)}"
    # A scorekeeper needs no seat to write down bids.
    context = {**context, **({} if actor.keeper else seat_picker(snapshot, actor))}
    if not context["race"]:
        context["join_link"] = link(request, Right.JOIN, snapshot.game.join_secret)
    return Screen("table/pad.html", f"Hand {hand.number}", stage, context)


def _board(snapshot: Snapshot) -> Screen:
    context = snapshot.once(pad)
    rows = sorted([*context["rows"], *context["resting"]], key=lambda row: -row.total)
    return Screen("table/board.html", "Scoreboard", context={**context, "rows": rows})


def _result(snapshot: Snapshot, actor: Actor) -> Screen:
    context = snapshot.once(_finish)
    rematch = context["rematch"]
    if rematch and not actor_of(actor.phone, rematch.group_id, rematch.pk).reads_game:
        context = {**context, "rematch": None}
    if not (actor.reads_group or actor.at_table):
        context = {**context, "tally": None}  # a result link shows this game and no other
    return Screen("table/result.html", context["headline"], "over", context)


def _finish(snapshot: Snapshot) -> dict[str, Any]:
    game, sheet = snapshot.game, snapshot.sheet
    winners = [seat.name for seat in sheet.winners]
    headline = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
    return {
        **snapshot.once(_paper),
        "headline": headline if game.finished else "Abandoned",
        "occasion": outlook.occasion(sheet),
        "tally": outlook.evening_tally(game),
        "rematch": Game.objects.shown().filter(previous=game).first(),
    }


def seat_picker(snapshot: Snapshot, actor: Actor) -> dict[str, Any]:
    """The names from which a guest who has scanned the code picks their own."""
    if actor.seats or not actor.at_table:
        return {}
    seats = [s for s in snapshot.sheet.seats if not s.is_computer and s.presence != Presence.LEFT]
    return {
        "pick_from": [(seat, seat.pk in snapshot.taken) for seat in seats],
        "asked_for": next((seat for seat in seats if seat.pk in actor.claims), None),
    }


def link(request: HttpRequest, right: str, secret: str) -> str:
    return addresses.origin(request) + reverse(f"{right}-link", args=[secret])
