"""Small drawings and controls. They are built in Python because every tap renders them again."""

from collections.abc import Sequence
from functools import lru_cache

import segno
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games import names, words
from games.models import Game, Seat, new_secret
from games.rules.cards import SUIT_NAMES, SUIT_SYMBOLS
from games.rules.errors import counted
from games.rules.scoring import SCORINGS
from games.sheet import winners_of

register = template.Library()

HIGHEST_IN_SIGHT = 7

ICONS = {
    "back": "M15 5l-7 7 7 7",
    "bell": "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
    "bot": "M5 9h14v10H5zM12 9V5M9 13v1.5M15 13v1.5M2 13v3M22 13v3",
    "cards": "M9 4h10v14H9zM6 7l-2.5 1L7 21l7-2",
    "clock": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2",
    "close": "M6 6l12 12M18 6L6 18",
    "code": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2z",
    "crown": "M4 18L3 7l5.5 4.5L12 5l3.5 6.5L21 7l-1 11z",
    "cup": "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
    "face": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9 9.5v1M15 9.5v1M8 14q4 4 8 0",
    "grid": "M4 4h16v16H4zM4 9h16M4 14.5h16M9 4v16",
    "home": "M4 11l8-7 8 7M6 10v10h12V10",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "podium": "M3 20v-7h6v7M9 20V6h6v14M15 20V10h6v10M2 20h20",
    "undo": "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
}


@register.simple_tag
@lru_cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', ICONS[name]
    )


@register.simple_tag
def command() -> SafeString:
    """Makes a form safe to submit twice."""
    return format_html('<input type="hidden" name="command" value="{}">', new_secret())


@register.simple_tag
@lru_cache(maxsize=512)
def chips(
    seat_id: int,
    size: int,
    shown: int | None,
    saw: int | None,
    bid: int | None = None,
    prefix: str = "",
) -> SafeString:
    """One radio button for each possible number, with the bid outlined among the tricks."""

    def row(numbers: range) -> str:
        return "".join(
            f'<label class="chip{" bid" * (n == bid)}"><input type="radio" '
            f'name="{prefix}n-{seat_id:d}" value="{n}"{" checked" * (n == shown)}>'
            f"<span>{n}</span></label>"
            for n in numbers
        )

    seen = "" if saw is None else int(saw)
    html = f'<input type="hidden" name="{prefix}saw-{seat_id:d}" value="{seen}">'
    html += row(range(min(size, HIGHEST_IN_SIGHT) + 1))
    if size > HIGHEST_IN_SIGHT:
        high = f"{shown:d}" if shown is not None and shown > HIGHEST_IN_SIGHT else "more"
        html += (
            f'<details class="more"><summary class="chip"><span>{high}</span></summary>'
            f"<div>{row(range(HIGHEST_IN_SIGHT + 1, size + 1))}</div></details>"
        )
    return mark_safe(html)


@register.simple_tag
def staircase(sizes: Sequence[int], number: int = 0) -> SafeString:
    """The game's hands as steps, with the one on the table picked out."""
    return _staircase(tuple(sizes), number)


@lru_cache(maxsize=256)
def _staircase(sizes: tuple[int, ...], number: int) -> SafeString:
    top = max(sizes, default=1)
    steps = format_html_join(
        "",
        '<rect class="{}" x="{}" y="{}" width="3" height="{}"/>',
        (
            ("now" if i == number else "past" if i < number else "", 4 * i - 4, top - size, size)
            for i, size in enumerate(sizes, 1)
        ),
    )
    return format_html(
        '<svg class="stairs" viewBox="0 0 {} {}" preserveAspectRatio="none" aria-hidden="true">'
        "{}</svg>",
        4 * len(sizes) - 1,
        top,
        steps,
    )


@register.simple_tag
@lru_cache(maxsize=256)
def qr(link: str, label: str) -> SafeString:
    code = segno.make(link, error="m", micro=False)
    svg = code.svg_inline(border=3, omitsize=True, svgclass=None, lineclass=None)
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, mark_safe(svg))


@register.filter
def player_names(game: Game) -> str:
    return names.listed([seat.name for seat in game.seats.all()])


@register.filter
def winners(game: Game) -> list[Seat]:
    return winners_of(game, game.seats.all())


@register.filter
def winner_names(game: Game) -> str:
    return names.listed([seat.name for seat in winners(game)])


@register.filter
def by_place(game: Game) -> list[Seat]:
    return sorted(game.seats.all(), key=lambda seat: (seat.place is None, seat.place))


@register.filter
def scoring_title(scoring: str) -> str:
    return SCORINGS[scoring].title


register.filter("does", words.does)
register.filter("whose", words.whose)
register.filter("listed", lambda seats: names.listed([seat.name for seat in seats]))
register.filter("ordinal", words.ordinal)
register.filter("count_of", counted)
register.filter("suit_name", lambda suit: SUIT_NAMES.get(suit, ""))
# The variation selector keeps a phone from drawing a suit as an emoji.
register.filter("suit_sign", lambda suit: SUIT_SYMBOLS.get(suit, "") + "\ufe0e")
