"""What happened on one evening."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from games.models import Game, Group, Kind, Seat, Source, Status
from games.sheet import winners_of
from games.stats.checkpoints import results_of, with_finishes
from games.stats.tally import Finish, Result
from games.wording import listed, whose


class Share(NamedTuple):
    """One person's evening."""

    player_id: int
    name: str
    games: int
    wins: int
    losses: int


class Highlight(NamedTuple):
    title: str
    text: str
    game_id: int | None = None
    record: bool = False


@dataclass(frozen=True)
class Evening:
    began: datetime
    results: list[Result]
    labels: dict[int, str]

    @property
    def date(self) -> date | None:
        return self.results[0].date

    @property
    def finishes(self) -> list[tuple[Result, Finish]]:
        return [(result, finish) for result in self.results for finish in result.finishes]

    @property
    def shares(self) -> list[Share]:
        games = Counter(finish.player for _, finish in self.finishes)
        wins = Counter(finish.player for result, finish in self.finishes if result.won_by(finish))
        losses = Counter(finish.player for _, finish in self.finishes if finish.loser)
        shares = [Share(p, self.name(p), games[p], wins[p], losses[p]) for p in games]
        places = Counter[int]()
        for _, finish in self.finishes:
            places[finish.player] += finish.place
        return sorted(shares, key=lambda s: (-s.wins, s.losses, places[s.player_id] / s.games))

    @property
    def headline(self) -> str:
        shares = self.shares
        best = [share.name for share in shares if share.wins == shares[0].wins > 0]
        if len(best) == 1:
            return f"{whose(best[0])} evening"
        return f"{listed(best)} share the evening" if best else "Nobody’s evening"

    def name(self, player: int) -> str:
        return self.labels.get(player, "")

    def highlights(self) -> Iterator[Highlight]:
        """Of Oh Shit!, since Shithead leaves nothing but places."""
        scored = [
            (result, finish)
            for result, finish in self.finishes
            if finish.total is not None and not finish.starting_total
        ]
        if len(self.results) > 1 and len({result.scoring for result, _ in scored}) == 1:
            yield self._most("Highest total", scored, lambda finish: finish.total or 0, "{}")
        if any(_boldest(finish) > 1 for _, finish in scored):
            yield self._most("Boldest bid", scored, _boldest, "{} bid and made")

        bids, exact = Counter[int](), Counter[int]()
        for _, finish in scored:
            bids[finish.player] += len(finish.calls)
            exact[finish.player] += sum(bid == tricks for _, bid, tricks in finish.calls)
        # Someone who sat in for a hand or two is not in the running.
        rates = {p: (exact[p] / bids[p], bids[p]) for p in bids if 2 * bids[p] > max(bids.values())}
        if sharpest := [p for p in rates if exact[p] and rates[p] == max(rates.values())]:
            names, one = listed([self.name(p) for p in sharpest]), sharpest[0]
            yield Highlight("Sharpest bidding", f"{names}, {exact[one]} of {bids[one]} exact")

        races = [(_margin(r), r) for r in self.results if r.kind == Kind.OH_SHIT and _ranked(r)]
        if len(races) > 1:
            margin, result = min(races, key=lambda race: race[0])
            first, second = (
                listed([self.name(f.player) for f in result.finishes if f.place == place])
                for place in (1, 2)
            )
            text = f"{first} beat {second} by {margin}" if margin else f"{first} tied"
            yield Highlight("Closest game", text, result.game)

    def _most(
        self,
        title: str,
        among: list[tuple[Result, Finish]],
        figure: Callable[[Finish], int],
        saying: str,
    ) -> Highlight:
        most = max(figure(finish) for _, finish in among)
        reached = [(result, finish) for result, finish in among if figure(finish) == most]
        names = listed(list(dict.fromkeys(self.name(finish.player) for _, finish in reached)))
        return Highlight(title, f"{names}, {saying.format(most)}", reached[0][0].game)


def _boldest(finish: Finish) -> int:
    return max((bid for _, bid, tricks in finish.calls if bid == tricks), default=0)


def _ranked(result: Result) -> list[Finish]:
    """Empty unless people took the first two places."""
    ranked = sorted(result.finishes, key=lambda finish: finish.place)
    return ranked if len(ranked) > 1 and ranked[0].place == 1 and ranked[1].place <= 2 else []


def _margin(result: Result) -> int:
    first, second = _ranked(result)[:2]
    return (first.total or 0) - (second.total or 0)


@dataclass(frozen=True)
class EveningTally:
    games: int
    wins: list[tuple[str, int]]
    losses: list[tuple[str, int]]  # as the Shithead


def evening_tally(game: Game) -> EveningTally | None:
    """The wins of this game's evening, in both games. A shared win counts for each."""
    if game.evening is None:
        return None
    games = Game.objects.finished().filter(group=game.group_id, evening=game.evening)
    seats = Seat.objects.filter(game__in=games).select_related("game", "player")
    played, wins, losses = 0, Counter[str](), Counter[str]()
    for one, its_seats in groupby(
        seats.order_by("game__ranked_at", "game", "order"), attrgetter("game")
    ):
        labels = {s: f"{s.name} (computer)" if s.is_computer else s.name for s in its_seats}
        winners = winners_of(one, labels)
        played += 1
        for seat, label in labels.items():
            wins[label] += seat in winners
            losses[label] += seat.loser
    return EveningTally(played, (+wins).most_common(), (+losses).most_common()) if played else None


def games_of_evenings(group: Group) -> QuerySet[Game]:
    # Written as an exclusion, so that SQLite takes the index on evenings and not that on status.
    others = [status for status in Status if status != Status.FINISHED]
    games = group.games.filter(evening__isnull=False).exclude(status__in=others)
    return games.exclude(source=Source.REMEMBERED)


def evenings_of(
    group: Group, starts: Sequence[datetime], labels: dict[int, str], *, bids: bool = False
) -> list[Evening]:
    games = games_of_evenings(group).filter(evening__in=starts)
    began = dict(games.values_list("pk", "evening"))
    evenings = {start: Evening(start, [], labels) for start in starts}
    for result in with_finishes(results_of(Game.objects.filter(pk__in=games)), bids=bids):
        if start := began.get(result.game):
            evenings[start].results.append(result)
    return [evening for evening in evenings.values() if evening.results]


def records_set(group: Group, evening: Evening) -> list[Highlight]:
    """The records that fell, among people, whether or not they still stand."""
    before = group.games.finished().filter(
        scoring=OuterRef("scoring"),
        players=OuterRef("players"),
        best__isnull=False,
        ranked_at__lt=OuterRef("ranked_at"),
    )
    games = games_of_evenings(group).filter(evening=evening.began, best__isnull=False)
    stood = Subquery(before.order_by("-best").values("best")[:1])
    marks = {pk: (best, was) for pk, best, was in games.values_list("pk", "best", stood)}
    highlights = []
    for result in evening.results:
        best, was = marks.get(result.game, (None, None))
        if best is not None and best > 0 and (was is None or best > was):
            holders = [
                f.player
                for f in result.finishes
                if f.total == best and not (f.assisted or f.starting_total)
            ]
            text = f"{listed([evening.name(player) for player in holders])}, {best}"
            text += "" if was is None else f" (it was {was})"
            title = f"{'First' if was is None else 'New'} record for {result.players} players"
            highlights.append(Highlight(title, text, result.game, record=True))
    return highlights
