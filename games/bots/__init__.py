"""Computer players. Each decides from one seat's view, and from nothing else.

Importing this loads neither NumPy nor numba.
"""

from importlib.util import find_spec
from random import Random

from games.bots import basic_oh_shit, basic_shithead
from games.bots.advice import GameSoFar, Hint
from games.bots.warming import Warming
from games.rules import oh_shit, shithead
from games.rules.cards import write_cards
from games.rules.errors import IllegalMove
from games.rules.positions import View

__all__ = [
    "DEFAULT_LEVEL",
    "LEVELS",
    "GameSoFar",
    "Hint",
    "choose",
    "hint",
    "strong_is_missing",
    "wait_until_warm",
    "warm_up",
]

LEVELS = ("random", "basic", "strong")
DEFAULT_LEVEL = "strong"
STRONG = Warming()


def choose(level: str, view: View, rng: Random, standing: GameSoFar | None = None) -> str:
    """One move. While seats swap in Shithead, ask again until the answer is "ready"."""
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level ({', '.join(LEVELS)})")
    _check_turn(view)
    if level == "random":
        return _at_random(view, rng)
    return (_basic if level == "basic" else hint)(view, rng, standing).move


def hint(view: View, rng: Random, standing: GameSoFar | None = None) -> Hint:
    """The strong player's move and, for a bid, the chance of making each one."""
    _check_turn(view)
    if strong := STRONG.advisor:
        return strong(view, rng, standing or GameSoFar())
    warm_up()
    return _basic(view, rng, standing)


def warm_up() -> None:
    """Start getting the strong player ready, and return at once. Until then, `basic` stands in."""
    STRONG.start()


def strong_is_missing() -> bool:
    """Whether `basic` stands in for good, as it does where numba has no build."""
    return STRONG.failed or not find_spec("numba")


def wait_until_warm() -> bool:
    """For callers whose results must not depend on timing. False if `basic` has to stand in."""
    return STRONG.wait()


def _check_turn(view: View) -> None:
    if not view.legal:
        raise IllegalMove("it is not your turn")


def _basic(view: View, rng: Random, standing: GameSoFar | None) -> Hint:
    if isinstance(view, oh_shit.View):
        return basic_oh_shit.advise(view, (standing or GameSoFar()).scoring)
    return basic_shithead.advise(view, rng)


def _at_random(view: View, rng: Random) -> str:
    move = rng.choice(view.legal)
    if not isinstance(view, shithead.View):
        return move
    if view.swapping:
        return rng.choice([move, "ready"])
    if view.part == "face-down" or move == "pick up":
        return move
    cards = basic_shithead.like(view, move)
    return write_cards(rng.sample(cards, rng.randint(1, len(cards))))
