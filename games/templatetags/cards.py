"""Playing cards and players' faces. The styles draw a card from one element."""

from collections.abc import Container
from functools import cache, lru_cache

from django import template
from django.utils.safestring import SafeString, mark_safe

from games import bots
from games.models import Seat
from games.rules.cards import RANKS, Card, face, spoken
from games.templatetags.table import drawn

register = template.Library()

PEOPLE, ROBOTS = 8, 4  # in art/faces.svg
MOST_BACKS = 7


@register.simple_tag(name="card")
@cache  # a table shows dozens of cards, of which there are 52
def draw_card(card: Card, label: bool = True) -> SafeString:
    """`label=False` where the control around the card already says its name."""
    return drawn("cards/card.html", card=card, label=label)


@register.simple_tag
def backs(count: int) -> SafeString:
    return mark_safe('<i class="card back"></i>' * min(count, MOST_BACKS))


@register.simple_tag
def portrait(seat: Seat, mood: str = "") -> SafeString:
    """A face, in the colour that its seat has on the chart."""
    drawing = f"robot-{seat.order % ROBOTS}" if seat.level else f"person-{seat.order % PEOPLE}"
    return _portrait(drawing, seat.order, mood)


@lru_cache(maxsize=128)  # every phone draws every face again for each card
def _portrait(drawing: str, order: int, mood: str) -> SafeString:
    return drawn("cards/face.html", drawing=drawing, order=order, mood=mood)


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
