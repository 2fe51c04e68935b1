"""What goes on what. Suits don't matter, so a bare rank will do for a card throughout."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from games.rules.cards import RANKS, Card, Cards, a_rank, height, rank
from games.rules.options import NamedOptions, Option, option

ON_A_SEVEN = "The card on a 7"


def _invisible(card: str) -> Option:
    about = f"{a_rank(card).capitalize()} goes on anything; play on what is under it."
    return Option(f"Invisible {card}", about, choice="An invisible card")


@dataclass(frozen=True)
class Options(NamedOptions):
    game = "shithead"

    swap: bool = option(Option("Swap", "Trade hand cards with your face-up cards before play."))
    fast: bool = option(Option("Fast", "No deck: the undealt cards are put aside."))
    seven_lower: bool = option(
        Option("7 goes lower", "The card on a 7 must be lower than 7.", choice=ON_A_SEVEN)
    )
    nine_invisible: bool = option(_invisible("9"))
    seven_or_lower: bool = option(
        Option("7 or lower", "The card on a 7 must be a 7 or lower.", choice=ON_A_SEVEN)
    )
    eight_invisible: bool = option(_invisible("8"))
    three_invisible: bool = option(_invisible("3"))
    eight_skips: bool = option(
        Option("8 skips", "After 8s, the next player misses a turn.", excludes="eight-invisible")
    )
    pick_up_freely: bool = option(
        Option("Pick up by choice", "You may pick up the pile even when you could play.")
    )

    @cached_property
    def invisible(self) -> str:
        """The rank that is seen through, if any."""
        return "9" * self.nine_invisible + "8" * self.eight_invisible + "3" * self.three_invisible


def is_wild(card: Card, options: Options) -> bool:
    """Whether it can be played at any time."""
    return rank(card) in ("2", "T", options.invisible)


def strength(card: Card, options: Options) -> int:
    """3 is lowest. The cards that can be played at any time count as highest."""
    return len(RANKS) if is_wild(card, options) else height(card)


def fanned(cards: Iterable[Card], options: Options) -> Cards:
    """Low to high, with the cards that can be played at any time on the right."""
    return tuple(sorted(cards, key=lambda card: (strength(card, options), height(card), card)))


def to_beat(pile: Cards, options: Options) -> Card | None:
    """The top card, seen through invisible ones; None if anything goes."""
    for card in reversed(pile):
        if rank(card) != options.invisible:
            return None if rank(card) == "2" else card
    return None


def goes_lower(top: Card | None, options: Options) -> bool:
    return top is not None and rank(top) == "7" and (options.seven_lower or options.seven_or_lower)


def may_play(card: Card, top: Card | None, options: Options) -> bool:
    """`top` is what `to_beat` gives."""
    if top is None or is_wild(card, options):
        return True
    if goes_lower(top, options):
        return height(card) < height(top) or (options.seven_or_lower and rank(card) == "7")
    return height(card) >= height(top)


def skips(card: Card, options: Options) -> bool:
    return options.eight_skips and rank(card) == "8"


def burns(pile: Cards) -> bool:
    """A 10 on top does it, and so do four of a rank, whoever played them."""
    top = rank(pile[-1])
    return top == "T" or [rank(card) for card in pile[-4:]] == [top] * 4
