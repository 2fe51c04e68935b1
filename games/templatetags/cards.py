"""Playing cards, drawn in SVG. The four pips are defined once a page, by cards/pips.html."""

from collections.abc import Container
from functools import cache

from django import template
from django.utils.safestring import SafeString

from games import bots
from games.rules.cards import RANKS, Card, face, spoken
from games.templatetags.table import drawn

register = template.Library()

LEFT, MIDDLE, RIGHT = 22, 30, 38


def _pairs(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for y in rows for x in (LEFT, RIGHT)]


PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(MIDDLE, 20), (MIDDLE, 64)],
    "3": [(MIDDLE, 20), (MIDDLE, 42), (MIDDLE, 64)],
    "4": _pairs(22, 62),
    "5": [*_pairs(22, 62), (MIDDLE, 42)],
    "6": _pairs(22, 42, 62),
    "7": [*_pairs(22, 42, 62), (MIDDLE, 32)],
    "8": [*_pairs(22, 42, 62), (MIDDLE, 32), (MIDDLE, 52)],
    "9": [*_pairs(19, 33, 51, 65), (MIDDLE, 42)],
    "T": [*_pairs(17, 35, 49, 67), (MIDDLE, 26), (MIDDLE, 58)],
}


@register.simple_tag(name="card")
@cache  # a table shows dozens of cards, of which there are 52
def draw_card(card: Card, label: bool = True) -> SafeString:
    """`label=False` where the control around the card already says its name."""
    rank, size = card[0], 14 if card[0] in "23" else 10
    pips = [(x - size // 2, y - size // 2, x, y) for x, y in PIPS.get(rank, [])]
    return drawn(
        "cards/card.html", card=card, rank=rank, suit=card[1], pips=pips, size=size, label=label
    )


@register.simple_tag
def deck_picker(name: str, mode: str, gone: Container[Card] = ()) -> SafeString:
    """The whole deck on one screen. `gone` holds only cards that the whole table has seen.

    In the mode `submit` a tap sends the card at once; `checkbox` and `radio` choose.
    """
    suits = {suit: [rank + suit for rank in reversed(RANKS)] for suit in "SHCD"}
    return drawn("cards/deck_picker.html", name=name, mode=mode, gone=gone, suits=suits)


register.filter("spoken", spoken)
register.filter("face", face)


register.simple_tag(bots.strong_is_missing)
