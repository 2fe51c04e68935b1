"""Inviting phones, and the links that do it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games import addresses
from games.commands import links, pencil, phones
from games.commands.refusals import Refused
from games.models import Game, Group, Right, new_secret
from games.rights import Actor
from games.screens import posters
from games.screens.dialogs import seat_phones
from games.sheet import Sheet
from games.views import access
from games.views.responses import command_id, dialog, form_page, link, outcome
from games.views.tap_fields import number

# The cookie of a phone that has answered the prompt to save its keeper link.
PROMPTED = "prompted"


def invite(request: HttpRequest, game_id: int) -> HttpResponse:
    """The table's code, and who sits on which phone."""
    game, actor = access.game_to_read(request, game_id)
    if not actor.at_table:
        raise PermissionDenied
    issued, refusal = None, ""
    if request.method == "POST":
        try:
            issued = _arrange_phones(request, game, actor)
        except Refused as error:
            refusal = str(error)
    snapshot, actor = access.snapshot_to_read(request, game_id)
    game = snapshot.game
    context = {
        "game": game,
        "actor": actor,
        "seats": seat_phones(snapshot, actor),
        "requests": snapshot.requests,
        # A keeper sees a seat's link only by issuing it, of which the table is told.
        "issued": snapshot.sheet.seat(issued),
        "origin": addresses.origin(request),
        "refusal": refusal,
        "outcome": outcome(request, game),
        "join_link": link(request, Right.JOIN, game.join_secret),
        "local_only": addresses.is_local_only(request),
    }
    return dialog(request, "dialogs/invite.html", context, refused=bool(refusal))


def _arrange_phones(request: HttpRequest, game: Game, actor: Actor) -> int | None:
    """Returns the seat whose link was issued just now, if any."""
    id, asked = command_id(request), request.POST.get("do")
    if asked == "replace":
        links.replace_game_link(game, actor, id, Right.JOIN)
        return None
    if asked == "withdraw":
        phones.withdraw_claim(game, actor, id)
        return None
    if asked in ("approve", "refuse"):
        phones.answer_claim(game, actor, id, number(request, "claim"), asked == "approve")
        return None
    seat_id = number(request, "seat")
    if asked == "link":
        # Always a new command: repeating an old id must not show the link that a seat has now.
        phones.new_seat_link(game, actor, new_secret(), seat_id)
        return seat_id
    commands = {
        "keeper": pencil.make_keeper,
        "leave": phones.leave_seat,
        "out": links.put_out,
        "sit": phones.claim_seat,
    }
    if asked not in commands:
        raise Refused("That is not something a seat can do.")
    commands[asked](game, actor, id, seat_id)
    return None


def share_result(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_browse(request, game_id)
    if request.method == "POST":
        game, actor = access.game_to_change(request, game_id)
        links.replace_game_link(game, actor, command_id(request), Right.RESULT)
        game.refresh_from_db()
    context = {
        "game": game,
        "actor": actor,
        "poster": posters.result(Sheet.load(game)),
        "link": actor.reads_game and link(request, Right.RESULT, game.result_secret),
        "local_only": addresses.is_local_only(request),
    }
    return dialog(request, "dialogs/share.html", context)


def group_links(request: HttpRequest, group_id: int) -> HttpResponse:
    group, actor = access.group_to_change(request, group_id)
    if "dismiss" in request.POST:
        return _end_prompt(redirect("group", group.pk), group)
    if (right := request.POST.get("replace")) in (Right.KEEPER, Right.WATCH):
        links.replace_group_link(group, actor, command_id(request), str(right))
        return redirect(f"{request.path}?replaced={right}")
    context = {
        "group": group,
        "actor": actor,
        "keeper_link": link(request, Right.KEEPER, group.keeper_secret),
        "watch_link": link(request, Right.WATCH, group.watch_secret),
        "local_only": addresses.is_local_only(request),
        "replaced": request.GET.get("replaced"),
    }
    response = form_page(request, "group/links.html", context)
    return _end_prompt(response, group) if request.GET.get("show") == "keeper" else response


def _end_prompt(response: HttpResponse, group: Group) -> HttpResponse:
    response.set_cookie(
        PROMPTED, group.key, access.COOKIE_LIFE, path=reverse("group", args=[group.pk])
    )
    return response
