"""Taps: small posts that a phone queues, and may send more than once."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.commands import dealing, entries, phones, status
from games.commands import undo as undoing
from games.commands.pencil import take_pencil, take_pencil_back
from games.commands.refusals import Conflict, NotAllowed, Refused
from games.models import Action, Game, new_secret
from games.rights import Actor
from games.views import access, live_pages
from games.views.responses import command_id, done, is_script, plain
from games.views.tap_fields import number, numbers

Tap = Callable[[HttpRequest, Game, Actor, str], object]


def tap(send: Tap) -> Callable[[HttpRequest, int], HttpResponse]:
    """A view from one call of a command, which checks the right to act for itself."""

    @require_POST
    def view(request: HttpRequest, game_id: int) -> HttpResponse:
        game, actor = access.game_to_tap(request, game_id)
        try:
            action = send(request, game, actor, command_id(request))
        except Refused as refusal:
            code = {Conflict: 409, NotAllowed: 403}.get(type(refusal), 422)
            if is_script(request):
                return plain(str(refusal), code)
            return live_pages.refused(request, game, str(refusal), code)
        if isinstance(action, Action) and action.change and "X-Sheet" in request.headers:
            headers = {"X-Revision": game.revision}
            return HttpResponse(action.change, content_type="application/json", headers=headers)
        return done(request, game)

    return view


@tap
def bids(request: HttpRequest, game: Game, actor: Actor, id: str) -> Action | None:
    return entries.record_bids(game, actor, id, number(request, "hand"), numbers(request))


@tap
def tricks(request: HttpRequest, game: Game, actor: Actor, id: str) -> Action | None:
    return entries.record_tricks(game, actor, id, number(request, "hand"), numbers(request))


@tap
def score(request: HttpRequest, game: Game, actor: Actor, id: str) -> Action | None:
    hand, won = number(request, "hand"), numbers(request)
    if not is_script(request):
        # Without scripts no tap has been stored yet, and a refusal must not lose them.
        entries.record_tricks(game, actor, new_secret(), hand, won)
    return entries.score_hand(game, actor, id, hand, won)


@tap
def correct_bids(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    entries.correct_bids(game, actor, id, number(request, "hand"), numbers(request))


@tap
def trump(request: HttpRequest, game: Game, actor: Actor, id: str) -> Action | None:
    suit, saw = request.POST.get("n-trump", ""), request.POST.get("saw-trump", "")
    return entries.name_trump(game, actor, id, number(request, "hand"), suit, saw)


@tap
def misdeal(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    entries.misdeal(game, actor, id, number(request, "hand"))


@tap
def undo(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    undoing.undo(game, actor, id, request.POST.get("saw", ""))


@tap
def cards(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    dealing.change_cards(game, actor, id, request.POST.get("mode", ""))


@tap
def abandon(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    status.abandon(game, actor, id)


@tap
def delete(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    status.delete(game, actor, id)


@tap
def bring_back(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    status.bring_back(game, actor, id)


@tap
def claim(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    phones.claim_seat(game, actor, id, number(request, "seat"))


@tap
def answer(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    approved = request.POST.get("answer") == "yes"
    phones.answer_claim(game, actor, id, number(request, "claim"), approved)


@tap
def withdraw(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    phones.withdraw_claim(game, actor, id)


@tap
def pencil(request: HttpRequest, game: Game, actor: Actor, id: str) -> None:
    take = take_pencil_back if actor.keeper else take_pencil
    take(game, actor, id)
