"""Shithead by rule of thumb: shed the lowest cards, and save the 2s and 10s."""

from random import Random

from games.bots.advice import Hint
from games.rules.cards import Card, Cards, height, rank, write_cards
from games.rules.shithead import Options, View, is_wild

BORED = 24  # moves without progress, after which play may be going round in circles


def advise(view: View, rng: Random) -> Hint:
    if view.swapping:
        return Hint(_swap(view))
    if view.part == "face-down" or view.legal == ("pick up",):
        return Hint(view.legal[0])
    playable = [move for move in view.legal if move != "pick up"]
    if view.quiet > BORED and rng.random() < 0.3:
        ordinary = [card for card in playable if not is_wild(card, view.options)]
        return Hint(write_cards(like(view, rng.choice(ordinary or playable))))
    lowest = min(playable, key=lambda card: worth(card, view.options))
    cards = like(view, lowest)
    save_the_rest = is_wild(lowest, view.options) and len(cards) < len(to_play_from(view))
    return Hint(write_cards(cards[:1] if save_the_rest else cards))


def worth(card: Card, options: Options) -> int:
    """3 up to ace, and then an invisible card, a 2 and a 10."""
    return {options.invisible: 13, "2": 14, "T": 15}.get(rank(card), height(card))


def to_play_from(view: View) -> Cards:
    assert view.seat is not None
    return view.hand or view.face_up[view.seat]


def like(view: View, card: Card) -> Cards:
    """All the cards that could go down together with this one."""
    return tuple(other for other in to_play_from(view) if rank(other) == rank(card))


def _swap(view: View) -> str:
    """The best cards go face up, to be there at the end."""
    assert view.seat is not None
    best = max(view.hand, key=lambda card: worth(card, view.options))
    worst = min(view.face_up[view.seat], key=lambda card: worth(card, view.options))
    better = worth(best, view.options) > worth(worst, view.options)
    return f"swap {best} {worst}" if better else "ready"
