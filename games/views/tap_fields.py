"""Reading the few fields of a tap."""

import re

from django.http import HttpRequest

from games.commands.entries import Number
from games.commands.refusals import Refused


def maybe_number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "").strip()
    if text and not re.fullmatch(r"-?[0-9]{1,15}", text):
        raise Refused(f"“{text[:20]}” is not a whole number.")
    return int(text) if text else None


def number(request: HttpRequest, name: str) -> int:
    value = maybe_number(request, name)
    if value is None:
        raise Refused(f"That tap did not say which {name} it meant.")
    return value


def numbers(request: HttpRequest, prefix: str = "") -> dict[int, Number]:
    """The number chips, `n-<seat>`, each with the `saw-<seat>` that the phone was showing."""
    seats = (re.fullmatch(prefix + r"n-([0-9]{1,15})", name) for name in request.POST)
    return {
        int(seat[1]): Number(
            maybe_number(request, seat[0]), saw=maybe_number(request, f"{prefix}saw-{seat[1]}")
        )
        for seat in seats
        if seat
    }
