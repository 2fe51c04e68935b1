"""One step of a finished deal, with all cards shown."""

from dataclasses import dataclass, field

from games.deals import Deal
from games.models import Seat
from games.rules import oh_shit, positions, shithead
from games.rules.cards import Card, Cards
from games.rules.trumps import announced
from games.screens.oh_shit import Play, in_the_middle, news, plays
from games.screens.shithead import latest_move


@dataclass(frozen=True)
class ShownSeat:
    seat: Seat
    note: str
    parts: dict[str, Cards]
    up: bool


@dataclass(frozen=True)
class Review:
    news: str
    rows: list[ShownSeat]
    turned: Card | None = None
    plays: list[Play] = field(default_factory=list)
    pile: Cards = ()
    deck_size: int = 0
    trump: str = ""  # in words; empty in Shithead
    demand: str = ""


def review_of(deal: Deal, state: positions.State) -> Review:
    return _shithead(deal, state) if isinstance(state, shithead.State) else _oh_shit(deal, state)


def _oh_shit(deal: Deal, state: oh_shit.State) -> Review:
    rows = []
    for n, seat in enumerate(deal.seats):
        note = "to bid" if state.bids[n] is None else f"bid {state.bids[n]}, won {state.tricks[n]}"
        rows.append(ShownSeat(seat, note, {"hand": state.hands[n]}, n == state.turn))
    middle = plays(deal, in_the_middle(state))
    return Review(news(deal, state), rows, state.turned, middle, trump=announced(state.trump))


def _shithead(deal: Deal, state: shithead.State) -> Review:
    parts = {"hand": state.hands, "face up": state.face_up, "face down": state.face_down}
    rows = []
    for n, seat in enumerate(deal.seats):
        held = {name: cards[n] for name, cards in parts.items() if cards[n]}
        rows.append(ShownSeat(seat, "out" if n in state.out else "", held, n == state.turn))
    told, demand = latest_move(deal, state).news, "" if state.finished else state.demand
    return Review(told, rows, pile=state.pile[-6:], deck_size=len(state.deck), demand=demand)
