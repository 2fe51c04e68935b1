"""A game of Shithead.

Moves are text: "5S 5D", "pick up", "flip 1" and, before play under the `swap` option,
"swap 3C AS" (a hand card, then a face-up card) and "ready".
"""

from games.rules.shithead.dealing import FEWEST_PLAYERS, MOST_PLAYERS, deal, decks_for, start
from games.rules.shithead.moves import apply, legal_moves, plain_move, view
from games.rules.shithead.pile import Options, fanned, is_wild, may_play, skips, to_beat
from games.rules.shithead.saving import dump, load
from games.rules.shithead.table import HAND_SIZE, STALEMATE, LastMove, PublicState, State, View

NAME = Options.game

__all__ = [
    "FEWEST_PLAYERS",
    "HAND_SIZE",
    "MOST_PLAYERS",
    "NAME",
    "STALEMATE",
    "LastMove",
    "Options",
    "PublicState",
    "State",
    "View",
    "apply",
    "deal",
    "decks_for",
    "dump",
    "fanned",
    "is_wild",
    "legal_moves",
    "load",
    "may_play",
    "plain_move",
    "skips",
    "start",
    "to_beat",
    "view",
]
