"""What goes on what. Suits don't matter, so a bare rank will do for a card throughout."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.cards import RANKS, Card, Cards, height, rank
from games.rules.options import NamedOptions, Option, option


@dataclass(frozen=True)
class Options(NamedOptions):
    game = "shithead"

    swap: bool = option(Option("Swap", "Trade hand cards with your face-up cards before play."))
    fast: bool = option(Option("Fast", "No deck: the undealt cards are put aside."))
    seven_lower: bool = option(Option("7 goes lower", "The card on a 7 must be lower than 7."))
    nine_invisible: bool = option(
        Option("Invisible 9", "A 9 goes on anything; play on what is under it.")
    )


def is_wild(card: Card, options: Options) -> bool:
    """Whether it can be played at any time."""
    return rank(card) in ("29T" if options.nine_invisible else "2T")


def strength(card: Card, options: Options) -> int:
    """3 is lowest. The cards that can be played at any time count as highest."""
    return len(RANKS) if is_wild(card, options) else height(card)


def fanned(cards: Iterable[Card], options: Options) -> Cards:
    """Low to high, with the cards that can be played at any time on the right."""
    return tuple(sorted(cards, key=lambda card: (strength(card, options), height(card), card)))


def to_beat(pile: Cards, options: Options) -> Card | None:
    """The top card, seen through invisible 9s; None if anything goes."""
    for card in reversed(pile):
        if not (options.nine_invisible and rank(card) == "9"):
            return None if rank(card) == "2" else card
    return None


def goes_lower(top: Card | None, options: Options) -> bool:
    return top is not None and options.seven_lower and rank(top) == "7"


def may_play(card: Card, top: Card | None, options: Options) -> bool:
    """`top` is what `to_beat` gives."""
    if top is None or is_wild(card, options):
        return True
    if goes_lower(top, options):
        return height(card) < height(top)
    return height(card) >= height(top)


def burns(pile: Cards) -> bool:
    """A 10 on top does it, and so do four of a rank, whoever played them."""
    top = rank(pile[-1])
    return top == "T" or [rank(card) for card in pile[-4:]] == [top] * 4
