"""The Oh Shit! record books. They follow from the games, so nothing here is stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import reduce
from operator import or_

from django.db.models import F, Max, Min, Q, QuerySet

from games.days import day_from
from games.models import Game, Group, Seat, Source
from games.names import numbered
from games.rules.endings import ENDINGS, OWN_ENDING, ending_title
from games.rules.scoring import DEFAULT_SCORING, in_order, places
from games.wording import listed

# A page names the holders from this many tied games at most.
MOST_TIES = 50


@dataclass(frozen=True)
class Mark:
    """One player's total in one finished game."""

    player_id: int
    name: str
    total: int
    players: int
    date: date | None
    game_id: int
    ending: str
    remembered: bool
    ranked_at: datetime


@dataclass(frozen=True)
class Record:
    """A total, and everyone who shares it, whoever got there first named first."""

    holders: list[Mark]

    @property
    def total(self) -> int:
        return self.holders[0].total

    @property
    def players(self) -> int:
        return self.holders[0].players

    @property
    def names(self) -> str:
        return listed([mark.name for mark in self.holders])


@dataclass(frozen=True)
class Page:
    """All that a book says about one number of players."""

    players: int
    top_ten: list[tuple[int, Mark]]  # with their places
    by_ending: list[tuple[str, Record]]  # with the endings' titles
    line: list[Record]  # from the first holder to today's


@dataclass(frozen=True)
class Book:
    """Each scoring has a book among people, and one for games with a computer or a hint."""

    group: Group
    scoring: str = DEFAULT_SCORING
    assisted: bool = False

    @property
    def _best(self) -> str:
        return "best_assisted" if self.assisted else "best"

    def _games(self, **where: object) -> QuerySet[Game]:
        return Game.objects.finished().filter(
            group=self.group, scoring=self.scoring, **{f"{self._best}__isnull": False}, **where
        )

    def _top(self, limit: int | None, **where: object) -> Q:
        games = self._games(**where).order_by(f"-{self._best}", "ranked_at", "pk")
        return Q(game__in=games.values("pk")[:limit])

    def _reaching(self, best: object, limit: int | None = MOST_TIES, **where: object) -> Q:
        """The first games to reach `best`, which none of them passes."""
        # Asked for an equal total, SQLite would walk the group's whole history by date.
        return self._top(limit, **{f"{self._best}__gte": best}, **where)

    def _marks(self, choices: Iterable[Q]) -> list[Mark]:
        """Every total of the chosen games that belongs in this book, the highest first."""
        helped = Q(assisted=True) | Q(game__began_with_computer=True)
        rows = (
            Seat.objects.filter(reduce(or_, choices, Q(pk__in=[])), total__isnull=False)
            .filter(helped if self.assisted else ~helped, player__isnull=False, starting_total=0)
            .order_by("-total", "game__ranked_at", "game", "order")
            .values_list(
                *("player", "player__name", "player__number", "total", "game__players"),
                *("game__date", "game__year_only", "game", "game__ending", "game__source"),
                "game__ranked_at",
            )
        )
        return [
            Mark(
                *(pk, numbered(name, n), total, size, day_from(day, year_only)),
                *(game, ending, source == Source.REMEMBERED, at),
            )
            for pk, name, n, total, size, day, year_only, game, ending, source, at in rows
        ]

    def records(self, ties: int | None = MOST_TIES) -> list[Record]:
        """The record for each number of players."""
        highest = self._games().values_list("players").annotate(Max(self._best))
        bests: dict[int, int] = dict(highest.order_by("players"))
        marks = self._marks(
            self._reaching(best, ties, players=size) for size, best in bests.items()
        )
        found = (_record(m for m in marks if m.players == size) for size in bests)
        return [record for record in found if record]

    def record(self, players: int, before: Game | None = None) -> Record | None:
        """The record at one table size: today's, or as it stood when a game ended."""
        games = self._games(players=players)
        if before:
            at = before.ranked_at
            games = games.filter(Q(ranked_at__lt=at) | Q(ranked_at=at, pk__lt=before.pk))
        games = games.order_by(f"-{self._best}")
        best = games.values(self._best)[:1]
        tied = games.filter(**{f"{self._best}__gte": best})
        first = tied.order_by(f"-{self._best}", "ranked_at", "pk").values("pk")[:MOST_TIES]
        return _record(self._marks([Q(game__in=first, total=F(f"game__{self._best}"))]))

    def page(self, players: int) -> Page:
        # When each total was first reached, by ending: a few dozen rows, read from an index.
        # Records remembered with one date, or with none, can only have come lowest first.
        firsts: list[tuple[int, str, datetime]] = list(
            self._games(players=players)
            .values_list(self._best, "ending")
            .annotate(first=Min("ranked_at"))
            .order_by("first", self._best)
        )
        steps: list[tuple[int, datetime]] = []
        endings: dict[str, int] = {}
        for best, ending, first in firsts:
            endings[ending] = max(best, endings.get(ending, best))
            if not steps or best > steps[-1][0]:
                steps.append((best, first))
        # A step's total was the record until the next step was reached.
        reigns = [(best, steps[i + 1][1]) for i, (best, _) in enumerate(steps[:-1])]

        marks = self._marks(
            [
                self._top(10, players=players),
                *(
                    self._top(MOST_TIES, players=players, ending=ending, **{self._best: best})
                    for ending, best in endings.items()
                ),
                *(self._reaching(best, players=players, ranked_at__lte=at) for best, at in reigns),
            ]
        )
        line = [
            _record(m for m in marks if m.total == best and _before(m, until))
            for best, until in reigns
        ]
        by_ending = {e: _record(m for m in marks if m.ending == e) for e in (*ENDINGS, OWN_ENDING)}
        top_ten = marks[:10]
        return Page(
            players=players,
            top_ten=list(zip(places([mark.total for mark in top_ten]), top_ten, strict=True)),
            by_ending=[(ending_title(e), record) for e, record in by_ending.items() if record],
            line=[record for record in (*line, _record(marks)) if record],
        )


def _before(mark: Mark, moment: datetime) -> bool:
    return mark.ranked_at < moment or (mark.remembered and mark.ranked_at == moment)


def _record(marks: Iterable[Mark]) -> Record | None:
    """The highest of these marks, which come highest and earliest first."""
    holders: dict[int, Mark] = {}
    for mark in marks:
        if holders and mark.total < next(iter(holders.values())).total:
            break
        holders.setdefault(mark.player_id, mark)
    return Record(list(holders.values())) if holders else None


def books_of(group: Group) -> list[Book]:
    """The books that have something in them."""
    games = Game.objects.finished().filter(group=group)
    among_people, assisted = (
        games.filter(**{f"{best}__isnull": False}).values_list("scoring", flat=True).distinct()
        for best in ("best", "best_assisted")
    )
    return [
        *(Book(group, scoring) for scoring in in_order(among_people)),
        *(Book(group, scoring, assisted=True) for scoring in in_order(assisted)),
    ]
