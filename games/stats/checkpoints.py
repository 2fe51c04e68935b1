"""A group's tally in a time that doesn't grow with its history.

A rating depends on every earlier game, in order, so no query can sum it up. The tally is stored
instead as it stood a few games ago, and only the games since are counted for each page. Correcting
one of those costs nothing. Correcting an older game spoils the checkpoints after it
(`Checkpoint.forget`), and the count goes on from the last one that is left.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from games.commands.change import lock
from games.days import day_from
from games.models import Checkpoint, Entry, Game, Group, Seat, Source
from games.stats.tally import EDITION, Finish, Result, Tally

LEFT_OPEN = 5  # the latest games, which are the ones that get corrected
MOST_OPEN = 15
KEPT_EVERY = 500


Span = tuple[datetime, datetime]


def counted_games(group: Group) -> QuerySet[Game]:
    return group.games.finished().exclude(source=Source.REMEMBERED)


def left_to_count(
    group: Group, year: int, span: Span | None
) -> tuple[Checkpoint | None, QuerySet[Game]]:
    """The latest checkpoint, and the games since."""
    kept = group.checkpoints.filter(year=year, edition=EDITION, stale=False)
    stored, games = kept.order_by("-games").first(), counted_games(group)
    if year:
        games = games.filter(date__year=year)
    if span:
        games = games.filter(ranked_at__lte=span[1])
    if stored:
        games = games.filter(ranked_at__gte=stored.until)
        games = games.exclude(ranked_at=stored.until, pk__lte=stored.until_game)
    elif span:
        games = games.filter(ranked_at__gte=span[0])
    return stored, games


def tally_of(group: Group, year: int = 0, span: Span | None = None) -> Tally:
    """All time, or one year. `span`, from the all-time tally, spares a search for that year."""
    return count_on(group, year, *left_to_count(group, year, span))


def count_on(group: Group, year: int, stored: Checkpoint | None, games: QuerySet[Game]) -> Tally:
    tally = Tally.from_json(stored.tally) if stored else Tally()
    results = results_of(games)
    last = tally.games + len(results) - LEFT_OPEN if len(results) > MOST_OPEN else 0
    made = []
    for result in with_finishes(results):
        tally.add(result)
        if tally.games == last or (tally.games < last and tally.games % KEPT_EVERY == 0):
            made.append(
                Checkpoint(
                    group=group,
                    year=year,
                    edition=EDITION,
                    games=tally.games,
                    until=result.ranked_at,
                    until_game=result.game,
                    tally=tally.to_json(),
                )
            )
    if made:
        _store(group, made, stored)
    return tally


def _store(group: Group, made: list[Checkpoint], earlier: Checkpoint | None) -> None:
    with transaction.atomic():
        # Any change to a result raises the revision, so this proves that the count still holds.
        if lock(group.pk).revision != group.revision:
            return
        same = group.checkpoints.filter(year=made[0].year)
        same.exclude(edition=EDITION, stale=False).delete()
        spent = earlier.games + (earlier.games % KEPT_EVERY == 0) if earlier else 0
        same.filter(games__gte=spent).delete()
        Checkpoint.objects.bulk_create(made)


def warm(group: Group) -> None:
    """Count now, after an import, rather than on the first visit to a page."""
    group.refresh_from_db()
    tally_of(group)


def results_of(games: QuerySet[Game]) -> list[Result]:
    """In the order of play, and as yet without their finishes."""
    rows = games.order_by("ranked_at", "pk").values_list(
        *("pk", "kind", "scoring", "date", "year_only"),
        *("ranked_at", "players", "began_with_computer"),
    )
    return [
        Result(pk, kind, scoring, day_from(day, year_only), *rest)
        for pk, kind, scoring, day, year_only, *rest in rows
    ]


def with_finishes(results: list[Result], *, bids: bool = True) -> Iterator[Result]:
    for start in range(0, len(results), KEPT_EVERY):
        # Copies, so that a long history's finishes are not all in memory at once.
        some = {r.game: replace(r, finishes=[]) for r in results[start : start + KEPT_EVERY]}
        calls = defaultdict(list)
        entries = Entry.objects.filter(hand__game__in=some, hand__scored=True, bid__isnull=False)
        entries = entries if bids else entries.none()
        for seat, cards, bid, tricks in entries.order_by("hand__number").values_list(
            "seat", "hand__size", "bid", "tricks"
        ):
            calls[seat].append((cards, bid or 0, tricks))
        seats = Seat.objects.filter(game__in=some, place__isnull=False)
        for seat, game, player, place, total, loser, assisted, start in seats.order_by(
            "order"
        ).values_list(
            "pk", "game", "player", "place", "total", "loser", "assisted", "starting_total"
        ):
            some[game].firsts += place == 1
            if player and place:
                finish = Finish(player, place, total, loser, assisted, calls[seat], start)
                some[game].finishes.append(finish)
        yield from some.values()
