"""What a file's owner can say about it, as a flag or on the preview, and in what words."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from games.archive.history import Choices, house_scoring, read_when
from games.archive.refusals import Ambiguous, Option, Unreadable, quoted
from games.models import Group
from games.rules.options import plain_name
from games.rules.scoring import read_scoring

ANSWERS = {
    "game": {"shithead": "Shithead: the order of going out", "oh-shit": "Oh Shit!: totals"},
    "layout": {"turned": "Each column is a game", "upright": "They are parts of one game"},
    "other-games": {"skip": "Other games: leave them out", "keep": "They are all ours"},
    "dates": {"day-first": "The day comes first", "month-first": "The month comes first"},
    "blank-dates": {"above": "They share the date above", "unknown": "Their date is unknown"},
    "scores": {
        "per-hand": "Each hand’s own scores",
        "running": "Running totals",
        "final": "Each row is a whole game",
    },
    "pairs": {
        "bid-tricks": "Bid, then tricks",
        "tricks-bid": "Tricks, then bid",
        "bid-score": "Bid, then score",
        "score-bid": "Score, then bid",
    },
    "dashes": {"zero": "It stands for 0", "absent": "They sat that one out"},
    "repeats": {"once": "One game, written twice", "keep": "Two games"},
    "unlikely": {"keep": "The totals are right as they stand"},
}
# What a column can be taken for.
ROLES = {
    "player": "Player",  # one player's scores under their name, or a column of names
    "bid": "Bids",
    "tricks": "Tricks won",
    "made": "Made or missed",
    "pair": "Bid and tricks",
    "score": "Points",
    "running": "Running total",
    "total": "Final total",
    "place": "Place",
    "date": "Date",
    "day": "Day of the month",
    "month": "Month",
    "year": "Year",
    "table": "Table size",
    "game": "Which game",
    "hand": "Which hand",
    "cards": "Cards dealt",
    "trump": "Trump",
    "dealer": "Dealer",
    "skip": "Left out",
}
ROW_ROLES = {"keep": "Read it", "skip": "Leave it out"}
_ADDRESSED = re.compile(r"((?:[0-9]{1,4}:)?(?:[A-Z]{1,3}|[0-9]{1,7}))(?:=(\w+))?")


def question(doubt: str, setting: str) -> Ambiguous:
    return Ambiguous(doubt, setting, ANSWERS[setting])


def options_for(address: str, roles: Iterable[str]) -> list[Option]:
    """A letter is a column of the file and a number a row, whichever way its table runs."""
    setting = "row" if address[-1].isdigit() else "column"
    return [Option(setting, f"{address}={role}", (ROLES | ROW_ROLES)[role]) for role in roles]


def answer(setting: str, value: str) -> Option:
    return Option(setting, value, ANSWERS[setting][value])


def question_about(doubt: str, address: str, roles: Iterable[str], *others: Option) -> Ambiguous:
    options = options_for(address, roles)
    return Ambiguous(doubt, options[0].setting, {o.value: o.meaning for o in options}, others)


def read_choices(said: Mapping[str, Any], roles: Iterable[str], group: Group | None) -> Choices:
    """From flags or a form. Of two roles for one address, the later holds. Raises Unreadable."""
    values = {key.replace("-", "_"): said.get(key) or "" for key in (*ANSWERS, "encoding")}
    scoring, date = ((said.get(key) or "").strip() for key in ("scoring", "date"))
    try:
        # A dash in a group's own numbers is a minus sign.
        scoring = scoring and read_scoring(scoring if "/" in scoring else plain_name(scoring))
    except ValueError as refusal:
        raise Unreadable(str(refusal)) from None
    try:
        if date:
            read_when(date)
    except ValueError:
        raise Unreadable(f"{quoted(date)} is not a date such as 2024-12-26, nor a year.") from None
    taken = tuple(sorted(dict(map(_read_role, roles)).items()))
    return Choices(
        scoring, house_scoring=house_scoring(group), date=date, roles=taken, group=group, **values
    )


def _read_role(text: str) -> tuple[str, str]:
    match = _ADDRESSED.fullmatch(text.replace(" ", "").upper())
    if not match:
        raise Unreadable(f"{quoted(text)} names no column or row: write it as C=bid, or 5=skip.")
    role = (match[2] or "skip").lower()
    if role not in ROLES | ROW_ROLES:
        known = ", ".join(ROLES)
        raise Unreadable(f"A column is one of {known}, and a row keep or skip: not {quoted(role)}.")
    return match[1], role
