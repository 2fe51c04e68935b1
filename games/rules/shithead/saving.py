"""A whole state as JSON-friendly data, whose size does not grow with the moves made.

Stored games hold this, so a key once written must always load.
"""

from typing import Any

from games.rules.cards import write_cards
from games.rules.shithead.pile import Options
from games.rules.shithead.table import LastMove, State

FORMAT = 1

_PLAIN = ("dealer", "turn", "quiet", "moves_made")
_LISTS = ("swapping", "out", "could_hold")
_CARDS = ("deck", "aside", "pile", "burnt")
_CARDS_BY_SEAT = ("hands", "face_up", "face_down", "known")
_LAST_PLAIN = ("seat", "kind", "part", "drew", "went_out", "skipped")
_LAST_CARDS = ("cards", "burnt", "picked_up")


def dump(state: State) -> dict[str, Any]:
    """It holds every hidden card: never send it to a phone."""
    saved: dict[str, Any] = {"format": FORMAT, "options": list(state.options.names), "last": None}
    saved |= {key: getattr(state, key) for key in _PLAIN}
    saved |= {key: list(getattr(state, key)) for key in _LISTS}
    saved |= {key: write_cards(getattr(state, key)) for key in _CARDS}
    saved |= {key: [write_cards(cards) for cards in getattr(state, key)] for key in _CARDS_BY_SEAT}
    if state.last:
        saved["last"] = {key: getattr(state.last, key) for key in _LAST_PLAIN}
        saved["last"] |= {key: write_cards(getattr(state.last, key)) for key in _LAST_CARDS}
    return saved


def load(saved: dict[str, Any]) -> State:
    values = {key: saved[key] for key in _PLAIN}
    values |= {key: tuple(saved[key]) for key in _LISTS}
    values |= {key: tuple(saved[key].split()) for key in _CARDS}
    values |= {key: tuple(tuple(cards.split()) for cards in saved[key]) for key in _CARDS_BY_SEAT}
    if last := saved["last"]:
        shown = {key: last[key] for key in _LAST_PLAIN if key in last}
        shown |= {key: tuple(last[key].split()) for key in _LAST_CARDS}
        values["last"] = LastMove(**shown)
    return State(options=Options.from_names(saved["options"]), **values)
