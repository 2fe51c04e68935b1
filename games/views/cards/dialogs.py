"""What opens over a card table: hints, stand-ins, and putting a card right."""

from django.http import HttpRequest, HttpResponse

from games import bots
from games.commands import mixed_table
from games.commands.refusals import Refused
from games.commands.stand_ins import accept_hints
from games.models import Game
from games.rights import Actor
from games.screens import dialogs
from games.screens.holder import Holder
from games.sheet import is_assisted
from games.views import access
from games.views.responses import command_id, dialog, done
from games.views.tap_fields import number


def _asked(request: HttpRequest) -> str:
    return request.GET.get("seat") or request.POST.get("seat", "")


def hint(request: HttpRequest, game_id: int) -> HttpResponse:
    """Says first what a hint costs, unless the seat has nothing more to lose."""
    refusal = ""
    if request.method == "POST":
        game, actor = access.game_to_read(request, game_id)
        try:
            place = number(request, "hand"), number(request, "seat")
            accept_hints(game, actor, command_id(request), *place)
        except Refused as error:
            refusal = str(error)
    snapshot, actor = access.snapshot_to_read(request, game_id)
    game, deal = snapshot.game, snapshot.deal
    context: dict[str, object] = {"game": game, "refusal": refusal}
    if deal and (seat := Holder.of(deal, actor, _asked(request)).seat) and seat in deal.waiting_for:
        bots.warm_up()
        advice = dialogs.Advice.of(deal, seat) if is_assisted(game, seat) else None
        context |= {"seat": seat, "hand_id": deal.hand.pk, "advice": advice}
    return dialog(request, "cards/hint.html", context, refused=bool(refusal))


def stand_ins(request: HttpRequest, game_id: int) -> HttpResponse:
    snapshot, actor = access.snapshot_to_read(request, game_id)
    deal = snapshot.deal
    seats = [s for s in deal.seats if not (s.is_computer or deal.at_table(s))] if deal else []
    context = {"game": snapshot.game, "actor": actor, "seats": seats}
    return dialog(request, "cards/stand_ins.html", context)


def wrong_card(request: HttpRequest, game_id: int) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        game, actor = access.game_to_read(request, game_id)
        try:
            _correct(request, game, actor)
            return done(request, game)
        except Refused as error:
            refusal = str(error)
    snapshot, actor = access.snapshot_to_read(request, game_id)
    shown = dialogs.wrong_card(snapshot.deal, actor, _asked(request))
    wrong = request.POST.get("wrong") or next(iter(shown.clash if shown else ()), "")
    context = {"game": snapshot.game, "refusal": refusal, "shown": shown, "wrong": wrong}
    template = "cards/wrong_turned.html" if "turned" in request.GET else "cards/wrong_card.html"
    return dialog(request, template, context, refused=bool(refusal))


def _correct(request: HttpRequest, game: Game, actor: Actor) -> None:
    id, hand_id = command_id(request), number(request, "hand")
    wrong, real = request.POST.get("wrong", ""), request.POST.get("real", "")
    if "turned" in request.GET:
        mixed_table.turn_up(game, actor, id, hand_id, real, wrong)
    else:
        mixed_table.correct_card(game, actor, id, hand_id, number(request, "seat"), wrong, real)
