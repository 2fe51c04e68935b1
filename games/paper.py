"""A score sheet as one value, so that a phone's and the server's can be compared.

A seat is known by its player's id, which is the same on both.
"""

from dataclasses import dataclass, field

from games.models import Entry, Hand, Kind, Status
from games.rules import oh_shit
from games.rules.house import Rules
from games.sheet import Line, Sheet

Call = tuple[int | None, int | None]  # a bid, and the tricks won


@dataclass(frozen=True)
class PaperHand:
    size: int
    calls: dict[int, Call]
    dealer: int | None = None
    trump: str = ""
    scored: bool = False
    dealt: bool = False  # the app has dealt its cards, or is following them
    id: int = field(default=0, compare=False)  # below 0 until the server has given it one
    dealer_chosen: bool = field(default=False, compare=False)
    options: list[str] | None = None  # as on Hand
    trump_fixed: bool = field(default=False, compare=False)  # and so no sign that it has begun

    @property
    def line(self) -> Line:
        entries = {who: Entry(bid=bid, tricks=won) for who, (bid, won) in self.calls.items()}
        return Line(Hand(size=self.size, scored=self.scored), entries)

    @property
    def begun(self) -> bool:
        return self.dealt or bool(self.trump and not self.trump_fixed) or self.line.begun

    def fault(self, options: list[str]) -> str:
        """What the ordinary rules would have refused in it, if anything."""
        line = self.line
        if len(self.calls) < 2 or self.dealer not in self.calls:
            return "needs two players, one of whom deals"
        if any((number or 0) > self.size for call in self.calls.values() for number in call):
            return "has a number that is higher than its cards"
        if self.scored:
            whole = line.all_bid and line.may_stand
            return "" if whole else "is scored, but its bids are not all in or its tricks are off"
        others = [bid for who, (bid, _) in self.calls.items() if who != self.dealer]
        options = options if self.options is None else self.options
        barred = oh_shit.barred_bid(oh_shit.Options.from_names(options), self.size, others)
        return "breaks the hook" * (barred is not None and barred == self.calls[self.dealer][0])


@dataclass(frozen=True)
class Paper:
    seats: list[int] = field(default_factory=list)  # clockwise
    presence: dict[int, str] = field(default_factory=dict)
    sizes: list[int] = field(default_factory=list)
    hands: list[PaperHand] = field(default_factory=list)  # in Oh Shit! only
    places: dict[int, int] = field(default_factory=dict)  # in Shithead only
    abandoned: bool = False
    rules: Rules = field(default_factory=Rules)
    starts: dict[int, int] = field(default_factory=dict)  # the starting totals that are not 0

    @classmethod
    def of(cls, sheet: Sheet) -> "Paper":
        game = sheet.game
        players: dict[int | None, int] = {seat.pk: seat.player_id or 0 for seat in sheet.seats}
        hands = [
            PaperHand(
                size=line.hand.size,
                calls={players[pk]: (e.bid, e.tricks) for pk, e in line.entries.items()},
                dealer=players.get(line.hand.dealer_id),
                trump=line.hand.trump,
                scored=line.hand.scored,
                dealt=line.hand.holds_cards,
                id=line.hand.pk,
                dealer_chosen=bool(line.hand.chosen_dealer_id),
                options=line.hand.options,
                trump_fixed=bool(game.trumps),
            )
            for line in sheet.lines
        ]
        shithead = game.kind == Kind.SHITHEAD
        return cls(
            seats=list(players.values()),
            presence={players[seat.pk]: seat.presence for seat in sheet.seats},
            sizes=game.sizes,
            hands=[] if shithead else hands,
            places={players[s.pk]: s.place for s in sheet.seats if s.place and shithead},
            abandoned=Status.ABANDONED in (game.status, game.restores_to),
            rules=game.rules,
            starts={players[s.pk]: s.starting_total for s in sheet.seats if s.starting_total},
        )

    def hand(self, number: int) -> PaperHand | None:
        return self.hands[number - 1] if number <= len(self.hands) else None

    @property
    def finished(self) -> bool:
        if not self.sizes:
            return len(self.places) == len(self.seats)
        return len(self.hands) == len(self.sizes) and self.hands[-1].scored

    def fault(self) -> str:
        """Why its hands or places don't make a game, if they don't."""
        if [hand.size for hand in self.hands] != self.sizes[: len(self.hands)]:
            return "its hands are not those of its ending"
        if not all(hand.scored for hand in self.hands[:-1]):
            return "a hand was begun before the last was scored"
        if self.rules.counts_misses and any(hand.line.uncounted for hand in self.hands):
            return "its scoring needs the tricks of every miss"
        places = sorted(self.places.values())
        # Those who are still in at the end share the last place.
        last = places[-1] if places and self.finished else len(self.seats)
        if places != [min(place, last) for place in range(1, len(places) + 1)]:
            return "its places are not an order of going out"
        return ""
