"""The screen of a game that is over."""

from dataclasses import dataclass

from games.deals import Deal
from games.models import Kind, Seat
from games.rights import Actor
from games.rules import shithead
from games.screens.base import Screen
from games.screens.holder import hold
from games.screens.oh_shit import LastHand, last_hand
from games.screens.race import Race, race_of
from games.screens.sheet import Grid
from games.screens.shithead import LastMove, latest_move
from games.sheet import Sheet
from games.stats.evenings import EveningTally, evening_tally
from games.stats.record_chase import Occasion, occasion
from games.wording import does, subject


@dataclass(frozen=True, kw_only=True)
class TotalsScreen(Screen):
    tally: EveningTally | None
    grid: Grid
    race: Race | None
    occasion: Occasion | None
    last_hand: LastHand | None


@dataclass(frozen=True, kw_only=True)
class PlacesScreen(Screen):
    tally: EveningTally | None
    places: list[Seat]
    has_loser: bool
    last: LastMove | None


def result_screen(sheet: Sheet, actor: Actor) -> Screen:
    # A result link shows this game and no other.
    tally = evening_tally(sheet.game) if actor.reads_group or actor.at_table else None
    return _places(sheet, tally) if sheet.game.kind == Kind.SHITHEAD else _totals(sheet, tally)


def _totals(sheet: Sheet, tally: EveningTally | None) -> TotalsScreen:
    finished = sheet.game.finished
    ended = last_hand(sheet) if finished else None
    return TotalsScreen(
        template="table/result.html",
        title=subject([seat.name for seat in sheet.winners], "wins") if finished else "Abandoned",
        stage="over",
        cards=bool(ended),
        hold=hold(1) if ended else 0,
        tally=tally,
        grid=Grid.of(sheet),
        race=race_of(sheet),
        occasion=occasion(sheet),
        last_hand=ended,
    )


def _places(sheet: Sheet, tally: EveningTally | None) -> PlacesScreen:
    loser = next((seat.name for seat in sheet.seats if seat.loser), None)
    headline = does(loser, "is the Shithead") if loser else "A stalemate: nobody is the Shithead"
    deal, last = Deal.of(sheet, sheet.scored[0]) if sheet.scored else None, None
    if deal and isinstance(deal.state, shithead.State):
        last = latest_move(deal, deal.state)
    return PlacesScreen(
        template="table/places.html",
        title=headline if sheet.game.finished else "Abandoned",
        stage="over",
        cards=bool(last),
        hold=hold(1) if last else 0,
        tally=tally,
        places=sorted(sheet.seats, key=lambda seat: seat.place or len(sheet.seats)),
        has_loser=bool(loser),
        last=last,
    )
