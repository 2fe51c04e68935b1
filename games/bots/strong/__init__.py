"""The strong level. Importing this loads NumPy and numba: see `games.bots.warming`."""

from random import Random

from games.bots.advice import GameSoFar, Hint
from games.bots.strong import oh_shit, shithead
from games.rules import oh_shit as oh_shit_rules
from games.rules import shithead as shithead_rules
from games.rules.positions import View


def advise(view: View, rng: Random, standing: GameSoFar) -> Hint:
    if isinstance(view, oh_shit_rules.View):
        return oh_shit.advise(view, rng, standing)
    return shithead.advise(view, rng)


def rehearse() -> None:
    """Run every kernel once, which compiles it or loads it from the cache."""
    rng = Random(0)
    hand = oh_shit_rules.deal(4, 7, 3, oh_shit_rules.Options(), rng)
    oh_shit.advise(oh_shit_rules.view(hand, 0), rng, GameSoFar())
    game = shithead_rules.deal(2, 1, shithead_rules.Options(swap=True, fast=True), rng)
    shithead.advise(shithead_rules.view(game, 0), rng)
    choice = shithead_rules.start([("3C", "4C"), ("5C",)], shithead_rules.Options())
    shithead.advise(shithead_rules.view(choice, 0), rng)
