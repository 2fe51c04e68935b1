"""Taps at a card table."""

from django.http import HttpRequest

from games.commands import dealing, going_out, mixed_table, pace, phones, reactions, stand_ins
from games.commands.refusals import Refused
from games.models import Game
from games.rights import Actor
from games.views.tap_fields import number
from games.views.taps import tap


def _move(request: HttpRequest) -> str:
    """Several cards may go together, and a swap names one of each kind."""
    give, take = request.POST.get("give"), request.POST.get("take")
    if give and take:  # whichever button was pressed, two picked cards are a swap
        return f"swap {give} {take}"
    if not (parts := request.POST.getlist("move")):
        raise Refused("Choose what to play first.")
    return " ".join(parts)


def _place(request: HttpRequest) -> tuple[int, int]:
    return number(request, "hand"), number(request, "seat")


def _saw(request: HttpRequest) -> str:
    return request.POST.get("saw", "")


@tap
def deal(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    dealing.deal_cards(game, actor, id, number(request, "hand"))


@tap
def move(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    dealing.play(game, actor, id, *_place(request), _move(request), _saw(request))


@tap
def stand_in(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    stand_ins.hand_to_computer(game, actor, id, number(request, "seat"))


@tap
def take_seat_back(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    stand_ins.take_seat_back(game, actor, id, number(request, "seat"))


@tap
def react(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    reactions.react(game, actor, id, number(request, "seat"), request.POST.get("reaction", ""))


@tap
def set_pace(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    pace.set_pace(game, actor, id, request.POST.get("pace", ""))


@tap
def skip(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    pace.skip_to_end(game, actor, id, number(request, "hand"))


@tap
def out(request: HttpRequest, game: Game, actor: Actor, id: str) -> object:
    return going_out.go_out(game, actor, id, number(request, "seat"))


@tap
def stalemate(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    going_out.call_stalemate(game, actor, id)


@tap
def turn_up(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    mixed_table.turn_up(game, actor, id, number(request, "hand"), _move(request), _saw(request))


@tap
def tap_in(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    mixed_table.tap_in(game, actor, id, *_place(request), " ".join(request.POST.getlist("move")))


@tap
def lay(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    action = mixed_table.play(game, actor, id, *_place(request), _move(request), _saw(request))
    if action and action.verb == mixed_table.REFUSED:
        raise Refused(f"{action.text}.")


@tap
def take_back(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    mixed_table.take_back(game, actor, id, number(request, "hand"), _saw(request))


@tap
def stop_tapping(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    for_the_game = request.POST.get("for") == "game"
    mixed_table.stop_tapping(game, actor, id, number(request, "hand"), for_the_game)


@tap
def play_on(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    phones.accept_seen_cards(game, actor, id, *_place(request))


@tap
def show(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    back = "back" in request.POST
    mixed_table.show_card(game, actor, id, *_place(request), _move(request), back)
