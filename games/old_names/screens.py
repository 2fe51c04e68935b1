"""The screens as release 1.0 gave them: a template and a dictionary, made from today's values."""

from dataclasses import dataclass, field, fields
from typing import Any

from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import live
from games.commands.reactions import REACTIONS
from games.deals import Deal
from games.live.snapshot import Snapshot
from games.rights import HOST, Actor
from games.rules import oh_shit, shithead
from games.screens import base
from games.screens import pad as todays
from games.screens.holder import CardScreen, Holder, OpenHand
from games.screens.live_page import LivePage
from games.screens.lobby import lobby_screen
from games.screens.mixed import mixed_screen, unchecked_of
from games.screens.oh_shit import bid_balance as bid_balance
from games.screens.oh_shit import last_hand, last_results, oh_shit_screen
from games.screens.race import race_of
from games.screens.shithead import latest_move, shithead_screen
from games.sheet import Line, Sheet
from games.templatetags.table import drawn


@dataclass(frozen=True)
class Screen:
    template: str
    title: str
    stage: str = ""
    context: dict[str, Any] = field(default_factory=dict)
    cards: bool = False
    turn: str = ""
    hold: int = 0
    showing: int | None = None


def _values(value: Any) -> dict[str, Any]:
    return {one.name: getattr(value, one.name) for one in fields(value)}


def _as_released(screen: base.Screen, deal: Deal | None = None) -> Screen:
    context = _values(screen) | {"screen": screen}
    if deal and isinstance(screen, CardScreen):
        context |= common(deal, screen.holder) | {"hand": screen.hand}
        context["cards"] = getattr(screen, "own_cards", [])
    frame = (screen.cards, screen.turn, screen.hold, screen.showing)
    return Screen(screen.template, screen.title, screen.stage, context, *frame)


def screen_for(request: HttpRequest, snapshot: Snapshot, actor: Actor, page: str) -> Screen:
    shown = LivePage(snapshot, actor, page, request.GET.get("seat", ""))
    screen = _as_released(shown.screen, snapshot.deal)
    screen.context.update(live=shown, looker=shown.looker, watching=shown.watching)
    return screen


def lobby(snapshot: Snapshot, deal: Deal, holder: Holder) -> Screen:
    return _as_released(lobby_screen(snapshot, deal, holder), deal)


def mixed(snapshot: Snapshot, deal: Deal, actor: Actor, asked: str) -> Screen:
    return _as_released(mixed_screen(snapshot, deal, actor, asked), deal)


def tricks(deal: Deal, holder: Holder) -> Screen:
    return _as_released(oh_shit_screen(deal, holder), deal)


def pile(deal: Deal, holder: Holder) -> Screen:
    return _as_released(shithead_screen(deal, holder), deal)


def felt(deal: Deal, holder: Holder, view: oh_shit.View) -> dict[str, Any]:
    context = tricks(deal, holder).context
    return context | {"view": view, "bids": context["screen"].bids}


def common(deal: Deal, holder: Holder) -> dict[str, Any]:
    hand = OpenHand.of(deal, holder)
    return {
        "hand": {"pk": hand.pk, "number": hand.number, "size": hand.size, "trump": deal.hand.trump},
        "moment": hand.moment,
        "holder": holder,
        "waiting_for": deal.waiting_for,
        "missed": hand.awaited_afar,
        "present": ",".join(map(str, live.present(deal.hand.game_id))),
        "reactions": REACTIONS,
    }


def unchecked(deal: Deal, actor: Actor, asked: str) -> dict[str, Any]:
    shown = unchecked_of(deal, actor, asked)
    cards = [(card, True) for card in shown.own_cards]
    return _values(shown) | {"unchecked": True, "shown": shown.plays, "cards": cards}


def last_move(deal: Deal, table: shithead.PublicState) -> dict[str, Any]:
    last = latest_move(deal, table)
    return _values(last) | {
        "move_number": last.number,
        "flipper": last.by,
        "flip_failed": bool(last.picked_up),
    }


def last_trick(snapshot: Snapshot) -> dict[str, Any]:
    if (ended := last_hand(snapshot.sheet)) is None:
        return {}
    return {
        "last_hand": ended.number,
        "last_plays": ended.plays,
        "last_winner": ended.winner,
        "results": [
            _values(row) | {"bid": row.entry.bid, "won": row.entry.tricks}
            for row in last_results(snapshot.sheet)
        ],
    }


def race_chart(snapshot: Snapshot) -> str:
    return drawn("table/race.html", race=race_of(snapshot.sheet), sheet=snapshot.sheet)


class Row(todays.Row):
    @property
    def heading(self) -> SafeString:
        return format_html(
            '<div class="who"><b class="name c{}">{}</b><span class="mark">{}</span>'
            '<span class="said">{}</span><span class="standing"><small>{}</small> '
            '<b class="total">{}</b></span></div>',
            *(self.seat.order, self.name, self.mark),
            *(f"bid {self.bid}" if self.line.all_bid else "", self.place, self.total),
        )

    @property
    def chips(self) -> SafeString:
        return drawn("table/row_chips.html", row=self)

    @property
    def figures(self) -> SafeString:
        return drawn("table/row_figures.html", row=self)


def rows_of(sheet: Sheet, line: Line) -> tuple[list[Row], list[Row]]:
    playing, resting = todays.rows_of(sheet, line)
    return [Row(**_values(row)) for row in playing], [Row(**_values(row)) for row in resting]


def pad(snapshot: Snapshot) -> dict[str, Any]:
    screen = todays.pad_screen(snapshot, HOST)
    rows, resting = rows_of(snapshot.sheet, snapshot.sheet.lines[-1])
    released = {
        "stage": screen.step,
        "rows": rows,
        "resting": resting,
        "race": race_chart(snapshot),
    }
    return _values(screen) | released
