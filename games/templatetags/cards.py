"""Playing cards, drawn in SVG. The four pips are defined once a page, by cards/pips.svg."""

from collections.abc import Container
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games.rules.cards import RANKS, Card, face, spoken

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

# What a court card wears, above its suit.
HATS = {
    "K": "M21 38l-1-15 5.5 7L30 20l4.5 10 5.5-7-1 15z",
    "Q": "M22 38l-2-10q4 3 6 0 2-2 4-7 2 5 4 7 2 3 6 0l-2 10z",
    "J": "M21 38q-1-11 8-11 2-6 11-7-1 6-6 8 6 3 5 10z",
}


def _pip(suit: str, x: float, y: float, size: float) -> str:
    turned = f' transform="rotate(180 {x} {y})"' if y > 50 and size < 15 else ""
    return (
        f'<use href="#pip-{suit}" x="{x - size / 2:g}" y="{y - size / 2:g}" '
        f'width="{size}" height="{size}"{turned}/>'
    )


@cache
def _drawing(card: Card) -> SafeString:
    rank, suit = card[0], card[1]
    if rank in HATS:
        middle = (
            '<rect class="court" x="17" y="13" width="26" height="58" rx="2"/>'
            f'<path class="hat" d="{HATS[rank]}"/>{_pip(suit, MIDDLE, 53, 19)}'
        )
    elif rank == "A":
        middle = _pip(suit, MIDDLE, 42, 28)
    else:
        middle = "".join(_pip(suit, x, y, 14 if rank in "23" else 10) for x, y in PIPS[rank])
    squeeze = ' textLength="15" lengthAdjust="spacingAndGlyphs"' if rank == "T" else ""
    corner = f'<text x="9.5" y="17"{squeeze}>{face(card)}</text>{_pip(suit, 9.5, 26.5, 12)}'
    return mark_safe(f'{corner}<g transform="rotate(180 30 42)">{corner}</g>{middle}')


@register.simple_tag(name="card")
@cache
def draw_card(card: Card, label: bool = True) -> SafeString:
    """`label=False` where the control around the card already says its name."""
    said = format_html('role="img" aria-label="{}"', spoken(card))
    return format_html(
        '<svg class="card suit-{}" viewBox="0 0 60 84" {}>{}</svg>',
        card[1],
        said if label else mark_safe('aria-hidden="true"'),
        _drawing(card),
    )


@register.simple_tag
def deck_picker(name: str, mode: str, gone: Container[Card] = ()) -> SafeString:
    """The whole deck on one screen. `gone` holds only cards that the whole table has seen.

    In the mode `submit` a tap sends the card at once; `checkbox` and `radio` choose.
    """
    if mode == "submit":
        control = (
            '<button class="pick suit-{1}" name="{0}" value="{2}" aria-label="{3}"{4}>{5}</button>'
        )
    else:
        control = (
            f'<label class="pick suit-{{1}}"><input type="{mode}" name="{{0}}" value="{{2}}" '
            'aria-label="{3}"{4}>{5}</label>'
        )

    def row(suit: str) -> SafeString:
        cards = (rank + suit for rank in reversed(RANKS))
        return format_html_join(
            "",
            control,
            ((name, suit, c, spoken(c), " disabled" * (c in gone), _small(c)) for c in cards),
        )

    return format_html(
        '<div class="deck-picker">{}</div>',
        format_html_join("", "<div>{}</div>", ([row(suit)] for suit in "SHCD")),
    )


@cache
def _small(card: Card) -> SafeString:
    return format_html(
        '<span aria-hidden="true">{}<svg><use href="#pip-{}"/></svg></span>', face(card), card[1]
    )


register.filter("spoken", spoken)
register.filter("face", face)
