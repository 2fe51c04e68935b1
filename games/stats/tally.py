"""Everything that the statistics pages show, counted up one game at a time."""

from dataclasses import asdict, dataclass, field
from datetime import date, datetime
from itertools import permutations, product
from typing import Any, NamedTuple, Self

from games.models import Kind
from games.sheet import is_win
from games.stats import rating

EDITION = 5  # raise it with any change to what is counted, and stored checkpoints are redone
RECENT = 10
MOST_POINTS = 64  # of a player's rating over time
MOST_REIGNS = 8  # of a Shithead record
FEATS = ("first", "shithead", "run")


class Finish(NamedTuple):
    """One person's result in one game."""

    player: int
    place: int
    total: int | None
    loser: bool
    assisted: bool
    calls: list[tuple[int, int, int | None]]  # the cards, bid and tricks of each hand
    starting_total: int = 0


@dataclass
class Result:
    game: int
    kind: str
    scoring: str
    date: date | None
    ranked_at: datetime
    players: int  # with the computer's seats
    with_computer: bool
    finishes: list[Finish] = field(default_factory=list)
    firsts: int = 0  # the seats in first place, with the computer's

    def won_by(self, finish: Finish) -> bool:
        return is_win(self.kind, finish.place, self.firsts)


@dataclass
class Streak:
    now: int = 0
    longest: int = 0

    def extend(self, goes_on: bool) -> None:
        self.now = self.now + 1 if goes_on else 0
        self.longest = max(self.longest, self.now)


@dataclass
class Career:
    """One player in one of the two games. It is stored as JSON, so every key is text."""

    games: int = 0
    wins: int = 0
    losses: int = 0  # games as the Shithead
    mu: float = rating.FIRST.mu
    sigma: float = rating.FIRST.sigma
    winning: Streak = field(default_factory=Streak)
    clean: Streak = field(default_factory=Streak)  # games without being the Shithead
    exact: Streak = field(default_factory=Streak)  # bids
    # [game, date, place, players, total, whether the Shithead, whether a win]
    recent: list[list[Any]] = field(default_factory=list)
    # [games played, date, rating], at every `stride`th game
    curve: list[list[Any]] = field(default_factory=list)
    stride: int = 1
    bests: dict[str, list[Any]] = field(
        default_factory=dict
    )  # "scoring players": [total, game, date]
    bids: dict[str, list[int]] = field(
        default_factory=dict
    )  # cards: [exact, over, under, uncounted]
    rivals: dict[str, list[int]] = field(default_factory=dict)  # player: [ahead, level, behind]
    places: int = 0  # added up
    totals: dict[str, list[int]] = field(default_factory=dict)  # scoring: [their sum, games]
    games_with_bids: int = 0

    @property
    def rating(self) -> int:
        return rating.shown(rating.Skill(self.mu, self.sigma))

    @property
    def bid_counts(self) -> list[int]:
        """Exact, over, under and uncounted, over all hand sizes."""
        return [sum(counts[way] for counts in self.bids.values()) for way in range(4)]

    def add(self, result: Result, finish: Finish) -> None:
        day = result.date and result.date.isoformat()
        self.games += 1
        won = result.won_by(finish)
        self.wins += won
        self.losses += finish.loser
        self.places += finish.place
        if finish.total is not None:
            points, games = self.totals.get(result.scoring, (0, 0))
            self.totals[result.scoring] = [points + finish.total - finish.starting_total, games + 1]
        self.winning.extend(won)
        self.clean.extend(not finish.loser)
        latest = [result.game, day, finish.place, result.players, finish.total, finish.loser, won]
        self.recent = [*self.recent[1 - RECENT :], latest]
        if self.games % self.stride == 0:
            self.curve.append([self.games, day, self.rating])
            if len(self.curve) == MOST_POINTS:
                self.curve, self.stride = self.curve[1::2], 2 * self.stride
        self.games_with_bids += bool(finish.calls)
        self._add_bids(finish)
        # As in the record books, a total with a hint in it doesn't stand beside the others.
        earned = not finish.starting_total and (result.with_computer or not finish.assisted)
        if finish.total is not None and earned:
            key = f"{result.scoring} {result.players}"
            if key not in self.bests or finish.total > self.bests[key][0]:
                self.bests[key] = [finish.total, result.game, day]

    def _add_bids(self, finish: Finish) -> None:
        for cards, bid, tricks in finish.calls:
            if tricks is None:  # a missed bid of nothing can only be over, and of all only under
                way = 1 if bid == 0 else 2 if bid >= cards else 3
            else:
                way = 0 if tricks == bid else 1 if tricks > bid else 2
            self.bids.setdefault(str(cards), [0, 0, 0, 0])[way] += 1
            self.exact.extend(way == 0)


@dataclass
class Feats:
    """One player in one of Shithead's record books.

    Each figure is [its count, and when that was reached: the tally's games, the game, its date].
    """

    first: list[Any] = field(default_factory=lambda: [0])
    shithead: list[Any] = field(default_factory=lambda: [0])
    run: list[Any] = field(default_factory=lambda: [0])
    running: int = 0

    def add(self, result: Result, finish: Finish, games: int) -> None:
        when = [games, result.game, result.date and result.date.isoformat()]
        self.running = 0 if finish.loser else self.running + 1
        if result.won_by(finish):
            self.first = [self.first[0] + 1, *when]
        if finish.loser:
            self.shithead = [self.shithead[0] + 1, *when]
        if self.running > self.run[0]:
            self.run = [self.running, *when]


def league_of(kind: str, with_computer: bool = False) -> str:
    """Games that began with a computer in a seat are counted apart."""
    return f"{kind} with the computer" if with_computer else kind


@dataclass
class Tally:
    games: int = 0
    played: dict[str, int] = field(default_factory=dict)  # by league
    careers: dict[str, dict[int, Career]] = field(default_factory=dict)  # by league and player
    feats: dict[str, dict[int, Feats]] = field(default_factory=dict)  # by "assisted players"
    # By "assisted players feat": who has held it outright, as [player, their best, since when].
    reigns: dict[str, list[list[Any]]] = field(default_factory=dict)
    years: dict[int, tuple[datetime, datetime]] = field(default_factory=dict)  # of ranked_at
    stale: bool = False  # a recount is under way

    def add(self, result: Result) -> None:
        self.games += 1
        if result.date:
            first, _ = self.years.get(result.date.year, (result.ranked_at, None))
            self.years[result.date.year] = (first, result.ranked_at)
        league = league_of(result.kind, result.with_computer)
        self.played[league] = self.played.get(league, 0) + 1
        known = self.careers.setdefault(league, {})
        for finish in result.finishes:
            if finish.player not in known:
                known[finish.player] = Career()
        table = [(finish, known[finish.player]) for finish in result.finishes]
        if len(table) > 1:
            before = [rating.Skill(career.mu, career.sigma) for _, career in table]
            after = rating.rate(before, [finish.place for finish, _ in table])
            for (_, career), skill in zip(table, after, strict=True):
                career.mu, career.sigma = skill
        for finish, career in table:
            career.add(result, finish)
        if result.kind == Kind.SHITHEAD:
            self._add_feats(result)
        for (finish, career), (other, _) in permutations(table, 2):
            way = 1 + (finish.place > other.place) - (finish.place < other.place)
            career.rivals.setdefault(str(other.player), [0, 0, 0])[way] += 1

    def _add_feats(self, result: Result) -> None:
        books = set()
        for finish in result.finishes:
            books.add(book := f"{result.with_computer or finish.assisted:d} {result.players}")
            feats = self.feats.setdefault(book, {}).setdefault(finish.player, Feats())
            feats.add(result, finish, self.games)
        for book, feat in product(books, FEATS):
            reigns = self.reigns.setdefault(f"{book} {feat}", [])
            figures = {player: getattr(feats, feat) for player, feats in self.feats[book].items()}
            if reigns:  # first, so that whoever only keeps level doesn't take over
                reigns[-1][1] = figures[reigns[-1][0]][0]
            leader = max(sorted(figures), key=lambda player: figures[player][0])
            count, *when = figures[leader]
            if count > (reigns[-1][1] if reigns else 0):
                reigns[:] = [*reigns[1 - MOST_REIGNS :], [leader, count, when[-1]]]

    def to_json(self) -> dict[str, Any]:
        years = {year: [at.isoformat() for at in span] for year, span in self.years.items()}
        return asdict(self) | {"years": years}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        def career(fields: dict[str, Any]) -> Career:
            streaks = {name: Streak(**fields[name]) for name in ("winning", "clean", "exact")}
            return Career(**fields | streaks)

        moment = datetime.fromisoformat
        return cls(
            games=stored["games"],
            played=stored["played"],
            careers={
                league: {int(player): career(fields) for player, fields in known.items()}
                for league, known in stored["careers"].items()
            },
            feats={
                book: {int(player): Feats(**fields) for player, fields in known.items()}
                for book, known in stored["feats"].items()
            },
            reigns=stored["reigns"],
            years={int(year): (moment(a), moment(b)) for year, (a, b) in stored["years"].items()},
        )
