"""The date of a game, which may be no more than a year."""

from datetime import date

from django.utils import dateformat


class Year(date):
    """It sorts as its first day. Store `plain(day)`, since a database can't read "2019"."""

    def isoformat(self) -> str:
        return str(self.year)


def day_from(stored: date | None, year_only: bool) -> date | None:
    return Year(stored.year, 1, 1) if stored and year_only else stored


def plain(day: date | None) -> date | None:
    return day and date(day.year, day.month, day.day)


def day_of(stored: str | None) -> date | None:
    """From its `isoformat()`."""
    if not stored:
        return None
    return Year(int(stored), 1, 1) if stored.isdigit() else date.fromisoformat(stored)


def written(day: date | None, format: str = "j M Y") -> str:
    """As Django's `date` filter would, but a year is only ever a year."""
    return dateformat.format(day, "Y" if isinstance(day, Year) else format) if day else ""
