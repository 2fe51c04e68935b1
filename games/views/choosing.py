"""Which screen a phone gets, from the state of the game and the phone's rights."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from games import addresses, outlook
from games.deals import Deal
from games.models import Game, Kind, Mode, Presence, Right, Source, Status
from games.names import listed
from games.rights import Actor, actor_of
from games.rules import shithead
from games.views.answers import link
from games.views.cards import lobby, mixed, pile, tricks
from games.views.cards.holder import Holder, hold
from games.views.grid import grid_of
from games.views.pad import pad
from games.views.race import race_chart
from games.views.screen import Screen
from games.views.snapshot import Snapshot, current_deal
from games.words import does, subject


def screen_for(request: HttpRequest, snapshot: Snapshot, actor: Actor, page: str) -> Screen:
    game = snapshot.game
    if game.status == Status.DELETED:
        return Screen("table/deleted.html", "Deleted", "deleted")
    if game.source == Source.REMEMBERED:
        return Screen("table/remembered.html", "A remembered record")
    if page == "sheet" and game.kind == Kind.OH_SHIT:
        return Screen("table/sheet.html", "Score sheet", context=snapshot.once(_paper))
    if not game.playing:
        return _result(snapshot, actor)

    # The scoreboard lies in the middle of the table, whoever's phone it is on.
    watching = page == "board" or not actor.at_table
    looker = Actor() if watching else actor
    screen = _in_play(snapshot, looker, request.GET.get("seat", ""))
    context = {**screen.context, "watching": watching, "looker": looker}
    if not watching:
        # A scorekeeper needs no seat to write down what real cards did.
        if not actor.keeper or snapshot.sheet.lines[-1].hand.mode == Mode.DEALT:
            context |= _seat_picker(snapshot, actor)
        if not snapshot.sheet.scored or "missing" in context:
            context["join_link"] = link(request, Right.JOIN, game.join_secret)
            context["local_only"] = addresses.is_local_only(request)
    # Each of these is a panel that moves the controls below it.
    panels = [
        len(looker.seats),
        len(looker.claims),
        len(snapshot.claims) if looker.keeper else 0,
        snapshot.pencil.pk if snapshot.pencil else 0,
        int(any(map(snapshot.sheet.lines[-1].hand.seen_elsewhere, looker.seats))),
    ]
    stage = "-".join(map(str, [screen.stage, *panels]))
    return replace(screen, context=context, stage=stage)


def _in_play(snapshot: Snapshot, actor: Actor, asked: str) -> Screen:
    deal = snapshot.once(current_deal)
    if deal is None:
        return (
            _going_out(snapshot) if snapshot.game.kind == Kind.SHITHEAD else _pad(snapshot, actor)
        )
    if deal.hand.mode == Mode.MIXED:
        return mixed.screen(snapshot, deal, actor, asked)
    if deal.hand.mode == Mode.UNCHECKED:
        screen, strip = _pad(snapshot, actor), mixed.unchecked(deal, actor, asked)
        stage = f"{screen.stage}-{len(strip['cards'])}"
        showing = strip["holder"].showing
        return replace(
            screen, context=screen.context | strip, stage=stage, cards=True, showing=showing
        )
    holder = Holder.of(deal, actor, asked)
    if deal.state is None:
        return lobby.screen(snapshot, deal, holder)
    return pile.screen(deal, holder) if deal.is_shithead else tricks.screen(deal, holder)


def _paper(snapshot: Snapshot) -> dict[str, Any]:
    sheet = snapshot.sheet
    by_seat = {standing.seat.pk: standing for standing in sheet.standings}
    grid = grid_of(sheet)
    return {
        "grid": grid,
        "ranked": bool(sheet.scored) and sheet.game.status != Status.ABANDONED,
        "doubtful": listed([str(line.number) for line in grid if line.doubtful]),
        "footer": [by_seat[seat.pk] for seat in sheet.players],
        "race": snapshot.once(race_chart),
        "who_can_win": outlook.who_can_win(sheet) if sheet.current and sheet.scored else "",
    }


def _pad(snapshot: Snapshot, actor: Actor) -> Screen:
    context, line = snapshot.once(pad), snapshot.sheet.lines[-1]
    ended = {} if line.begun else snapshot.once(tricks.last_trick)
    if not actor.at_table:
        rows = sorted([*context["rows"], *context["resting"]], key=lambda row: -row.total)
        context = {**context, **ended, "rows": rows}
        return Screen("table/board.html", "Scoreboard", context=context, cards=bool(ended))
    seats = "-".join(str(row.id) for row in context["rows"])
    stage = f"{line.hand.pk}-{context['stage']}-{seats}-{line.hand.size}"
    title = f"Hand {line.hand.number}"
    unbid = [row.seat for row in context["rows"] if row.bid is None]
    deal = snapshot.once(current_deal)
    own = {
        "unbid": unbid,
        "owes_bid": any(seat.pk in actor.seats for seat in unbid),
        "names_trump": deal.sees_table(actor) if deal else actor.keeper or bool(actor.seats),
    }
    return Screen("table/pad.html", title, stage, context | ended | own, cards=bool(ended))


def _going_out(snapshot: Snapshot) -> Screen:
    dealer = snapshot.sheet.lines[-1].hand.dealer_id
    return Screen("table/going_out.html", "Shithead", "going-out", {"dealer": dealer})


def rematch_for(snapshot: Snapshot, actor: Actor) -> Game | None:
    rematch = snapshot.rematch
    if rematch is None or rematch.status in (Status.DELETED, Status.IMPORTING):
        return None
    return rematch if actor_of(actor.phone, rematch.group_id, rematch.pk).reads_game else None


def _result(snapshot: Snapshot, actor: Actor) -> Screen:
    context = snapshot.once(_finish)
    if not (actor.reads_group or actor.at_table):
        context = {**context, "tally": None}  # a result link shows this game and no other
    template = "table/places.html" if "places" in context else "table/result.html"
    cards = "last_plays" in context or "news" in context
    return Screen(template, context["headline"], "over", context, cards, hold=hold(1.5) * cards)


def _finish(snapshot: Snapshot) -> dict[str, Any]:
    game = snapshot.game
    context = _places(snapshot) if game.kind == Kind.SHITHEAD else _totals(snapshot)
    return {
        **context,
        "headline": context["headline"] if game.finished else "Abandoned",
        "tally": outlook.evening_tally(game),
    }


def _totals(snapshot: Snapshot) -> dict[str, Any]:
    winners = [seat.name for seat in snapshot.sheet.winners]
    return {
        **snapshot.once(_paper),
        **(snapshot.once(tricks.last_trick) if snapshot.game.finished else {}),
        "headline": subject(winners, "wins"),
        "occasion": outlook.occasion(snapshot.sheet),
    }


def _places(snapshot: Snapshot) -> dict[str, Any]:
    sheet = snapshot.sheet
    loser = next((seat.name for seat in sheet.seats if seat.loser), None)
    context = {
        "places": sorted(sheet.seats, key=lambda seat: seat.place or len(sheet.seats)),
        "loser": loser,
        "headline": does(loser, "is the Shithead")
        if loser
        else "A stalemate: nobody is the Shithead",
    }
    deal = Deal.of(sheet, sheet.scored[0]) if sheet.scored else None
    if deal and isinstance(deal.state, shithead.State):
        return context | pile.last_move(deal, deal.state)
    return context


def _seat_picker(snapshot: Snapshot, actor: Actor) -> dict[str, Any]:
    """The names from which a guest who has scanned the code picks their own."""
    if actor.seats:
        return {}
    seats = [s for s in snapshot.sheet.seats if not s.is_computer and s.presence != Presence.LEFT]
    return {
        "pick_from": [(seat, seat.pk in snapshot.taken) for seat in seats],
    }
