"""Small drawings and controls, and the filters that templates share."""

from collections.abc import Sequence
from functools import lru_cache

import segno
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games import days, wording
from games.kit import kit
from games.models import Game, Seat, new_secret
from games.rules.scoring import scoring_of
from games.rules.trumps import TRUMP_NAMES, TRUMP_SIGNS, announced
from games.sheet import winners_of

register = template.Library()

HIGHEST_IN_SIGHT = 7


def drawn(name: str, /, **context: object) -> SafeString:
    return mark_safe(render_to_string(name, context).strip())


@register.simple_tag
@lru_cache(maxsize=64)  # icons were a tenth of a card table's rendering
def icon(name: str) -> SafeString:
    return drawn("parts/icon.html", name=name)


@register.simple_tag
def command() -> SafeString:
    """Makes a form safe to submit twice."""
    return drawn("parts/command.html", id=new_secret())


@register.simple_tag
def kit_url() -> str:
    return kit().url


@register.simple_tag
def chips(
    seat_id: int,
    size: int,
    shown: int | None,
    saw: int | None,
    bid: int | None = None,
    prefix: str = "",
) -> SafeString:
    """One radio button for each possible number, with the bid outlined among the tricks."""
    numbers = range(size + 1)
    return drawn(
        "parts/chips.html",
        name=f"{prefix}n-{seat_id}",
        saw_name=f"{prefix}saw-{seat_id}",
        low=numbers[: HIGHEST_IN_SIGHT + 1],
        high=numbers[HIGHEST_IN_SIGHT + 1 :],
        shown=shown,
        saw=saw,
        bid=bid,
    )


@register.simple_tag
def staircase(sizes: Sequence[int], number: int = 0) -> SafeString:
    """The game's hands as steps, with the one on the table picked out."""
    top = max(sizes, default=1)
    steps = [(4 * i, top - size, size) for i, size in enumerate(sizes)]
    return drawn("parts/stairs.html", steps=steps, width=4 * len(sizes) - 1, top=top, number=number)


@register.simple_tag
@lru_cache(maxsize=256)  # a code takes longer to make than the rest of the pad does to render
def qr(link: str, label: str) -> SafeString:
    code = segno.make(link, error="m", micro=False)
    svg = code.svg_inline(border=3, omitsize=True, svgclass=None, lineclass=None)
    return drawn("parts/qr.html", label=label, svg=mark_safe(svg))


@register.filter
def player_names(game: Game) -> str:
    return wording.listed([seat.name for seat in game.seats.all()])


@register.filter
def winners(game: Game) -> list[Seat]:
    return winners_of(game, game.seats.all())


@register.filter
def winner_names(game: Game) -> str:
    return wording.listed([seat.name for seat in winners(game)])


@register.filter
def result(seat: Seat) -> str:
    """What follows a name in a list of games. No line breaks before a total."""
    outcome = f"\xa0{seat.total}" if seat.total is not None else " (Shithead)" * seat.loser
    return " (computer)" * seat.is_computer + outcome


@register.filter
def by_place(game: Game) -> list[Seat]:
    return sorted(game.seats.all(), key=lambda seat: (seat.place is None, seat.place))


@register.filter
def scoring_title(scoring: str) -> str:
    return scoring_of(scoring).title


register.filter("day", days.written)
register.filter("does", wording.does)
register.filter("whose", wording.whose)
register.filter("listed", lambda seats: wording.listed([seat.name for seat in seats]))
register.filter("ordinal", wording.ordinal)
register.filter("count_of", wording.counted)
register.filter("suit_name", lambda suit: TRUMP_NAMES.get(suit, ""))
register.filter("suit_sign", lambda suit: TRUMP_SIGNS.get(suit, ""))
register.filter("announced", announced)
