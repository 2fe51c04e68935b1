"""Where a game stands in history, when it is given a date by hand."""

from datetime import date, datetime, time, timedelta
from typing import Any

from games.days import Year, plain
from games.models import LONG_AGO, Game, Source

LONGEST_DAY = timedelta(days=2)  # from its midnight to the end of its evening
MOMENT = timedelta(microseconds=1)


def dated(game: Game, day: date | None, total: int | None = None) -> dict[str, Any]:
    """The fields that put it after that day's other games, and in their evening.

    A remembered record gives its `total`. With no date, it follows those that it beats.
    """
    year_only = isinstance(day, Year)
    others = game.group.games.shown().exclude(pk=game.pk).order_by("-ranked_at")
    ranked_at = start = datetime.combine(day, time(), game.group.zone) if day else LONG_AGO
    evening = None
    if game.source != Source.REMEMBERED:
        that_day = others.filter(date=plain(day), year_only=year_only)
        last = that_day.filter(ranked_at__range=(start, start + LONGEST_DAY)).first()
        ranked_at = (last.ranked_at if last else start) + MOMENT
        if day and not year_only:
            evening = (last and last.evening) or start
    elif day is None:
        book = others.filter(source=Source.REMEMBERED, scoring=game.scoring, players=game.players)
        beaten = book.filter(best__lte=total).first()
        ranked_at = beaten.ranked_at if beaten else start
    return {"date": plain(day), "year_only": year_only, "evening": evening, "ranked_at": ranked_at}


def set_date(game: Game, day: date | None, total: int | None = None) -> None:
    """For a game that is being made, which has nothing to undo."""
    for name, value in dated(game, day, total).items():
        setattr(game, name, value)
    game.save()
