"""What opens over a card table: hints, stand-ins, and putting a card right."""

from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse

from games import bots
from games.commands import company, mixed_table
from games.commands.refusals import Refused
from games.deals import Deal
from games.models import Game, Mode
from games.names import listed
from games.rights import Actor
from games.rules.cards import spoken
from games.sheet import is_assisted
from games.views import access
from games.views.answers import command_id, dialog, done
from games.views.cards.holder import Holder
from games.views.cards.mixed import seen_by_all
from games.views.posted import number
from games.views.snapshot import current_deal, snapshot_of


def _holding(request: HttpRequest, game_id: int) -> tuple[Game, Actor, Deal | None, Holder]:
    game, actor = access.game_to_read(request, game_id)
    snapshot = snapshot_of(game)
    deal, actor = snapshot.once(current_deal), snapshot.rights(game, actor)
    asked = request.GET.get("seat") or request.POST.get("seat", "")
    return game, actor, deal, Holder.of(deal, actor, asked) if deal else Holder([], None, [])


def hint(request: HttpRequest, game_id: int) -> HttpResponse:
    """Says first what a hint costs, unless the seat has nothing more to lose."""
    refusal = ""
    if request.method == "POST":
        game, actor = access.game_to_read(request, game_id)
        try:
            place = number(request, "hand"), number(request, "seat")
            company.accept_hints(game, actor, command_id(request), *place)
        except Refused as error:
            refusal = str(error)
    game, _, deal, holder = _holding(request, game_id)
    seat = holder.seat if deal and holder.seat in deal.waiting_for else None
    context: dict[str, Any] = {"game": game, "seat": seat, "refusal": refusal}
    if deal and seat:
        bots.warm_up()
        context["hand_id"] = deal.hand.pk
        if is_assisted(game, seat):
            view = deal.view(seat)
            # Asking twice gives the same answer.
            advice = bots.hint(view, Random(f"{deal.hand.pk} {deal.moment}"), deal.standing)
            chances = [(bid, round(100 * chance)) for bid, chance in sorted(advice.chances.items())]
            context |= {**_advice(advice.move), "chances": chances}
    return dialog(request, "cards/hint.html", context, refused=bool(refusal))


def _advice(move: str) -> dict[str, Any]:
    verb, *cards = move.split()
    if verb == "swap":
        text = f"Swap the {spoken(cards[0])} for the {spoken(cards[1])}"
        return {"advice": text, "advised": cards}
    sayings = {"ready": "Keep your cards as they are", "flip": "Flip any: it is pure luck"}
    if verb in ("bid", "pick", *sayings):
        return {"advice": sayings.get(verb, move.capitalize())}
    cards = [verb, *cards]
    return {"advice": f"Play the {listed([spoken(card) for card in cards])}", "advised": cards}


def stand_ins(request: HttpRequest, game_id: int) -> HttpResponse:
    game, actor = access.game_to_read(request, game_id)
    deal = snapshot_of(game).once(current_deal)
    seats = [s for s in deal.seats if not (s.is_computer or deal.at_table(s))] if deal else []
    return dialog(request, "cards/stand_ins.html", {"game": game, "actor": actor, "seats": seats})


def wrong_card(request: HttpRequest, game_id: int) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        game, actor = access.game_to_read(request, game_id)
        try:
            _correct(request, game, actor)
            return done(request, game)
        except Refused as error:
            refusal = str(error)
    game, actor, deal, holder = _holding(request, game_id)
    context: dict[str, Any] = {"game": game, "refusal": refusal}
    if deal and deal.mixed and deal.hand.mode == Mode.MIXED:
        mixed = deal.mixed
        context |= {"hand_id": deal.hand.pk, "turned": mixed.turned, "gone": seen_by_all(mixed)[:1]}
        context["may_turn"] = not (mixed.state and mixed.state.played)
        context["sees_table"] = deal.sees_table(actor)
        tapped = [s for s in holder.seats if deal.at_table(s) and deal.holds_cards(s)]
        # A shared phone asks who is holding it before it shows a hand.
        asked = request.GET.get("seat")
        if seat := next((s for s in tapped if str(s.pk) == asked or not holder.shared), None):
            at = deal.seats.index(seat)
            context |= {"seat": seat, "own": mixed.hands[at], "clash": mixed.clash_of(at)}
            context["wrong"] = request.POST.get("wrong") or next(iter(context["clash"]), "")
        else:
            context["seats"] = tapped
    template = "cards/wrong_turned.html" if "turned" in request.GET else "cards/wrong_card.html"
    return dialog(request, template, context, refused=bool(refusal))


def _correct(request: HttpRequest, game: Game, actor: Actor) -> None:
    id, hand_id = command_id(request), number(request, "hand")
    wrong, real = request.POST.get("wrong", ""), request.POST.get("real", "")
    if "turned" in request.GET:
        mixed_table.turn_up(game, actor, id, hand_id, real, wrong)
    else:
        mixed_table.correct_card(game, actor, id, hand_id, number(request, "seat"), wrong, real)
