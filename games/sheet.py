"""A game as a score sheet: totals, places, and who deals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.models import Entry, Game, Hand, Kind, Presence, Seat, Status
from games.rules import oh_shit
from games.rules.scoring import nearest_miss, places, score


def points(entry: Entry, scoring: str) -> int:
    """What a scored entry is worth. A miss with no count is charged as the nearest miss."""
    if entry.bid is None:
        return 0
    if entry.tricks is None:
        return score(entry.bid, nearest_miss(entry.bid), scoring)
    return score(entry.bid, entry.tricks, scoring)


def is_win(kind: str, place: int | None, firsts: int) -> bool:
    """Who won a finished game in which `firsts` seats took first place.

    A tie at the top is a win for each, but in Shithead it is a stalemate with nobody out.
    """
    return place == 1 and (kind == Kind.OH_SHIT or firsts == 1)


def winners_of(game: Game, seats: Iterable[Seat]) -> list[Seat]:
    """From the places that are stored."""
    over = Status.FINISHED in (game.status, game.restores_to)
    firsts = [seat for seat in seats if over and seat.place == 1]
    return [seat for seat in firsts if is_win(game.kind, seat.place, len(firsts))]


@dataclass(frozen=True)
class Line:
    """One hand's line across the sheet."""

    hand: Hand
    entries: dict[int, Entry]  # by seat id

    @property
    def bids(self) -> list[int]:
        return [entry.bid for entry in self.entries.values() if entry.bid is not None]

    @property
    def all_bid(self) -> bool:
        return len(self.bids) == len(self.entries)

    @property
    def begun(self) -> bool:
        return self.hand.scored or bool(self.bids) or self.hand.holds_cards

    def tricks(self, seat_id: int) -> int | None:
        """Until the hand is scored, tricks start from the bids."""
        entry = self.entries[seat_id]
        return entry.bid if entry.tricks is None and not self.hand.scored else entry.tricks

    def missed(self, seat_id: int) -> bool:
        return self.tricks(seat_id) != self.entries[seat_id].bid

    @property
    def as_noted(self) -> "Line":
        """As it is scored under made-or-missed, with no count for a miss."""
        entries = {
            seat_id: Entry(bid=entry.bid, tricks=None if self.missed(seat_id) else entry.bid)
            for seat_id, entry in self.entries.items()
        }
        return Line(Hand(size=self.hand.size, scored=True), entries)

    @property
    def uncounted(self) -> bool:
        """Whether it has a miss whose tricks are not known."""
        return self.hand.scored and any(entry.tricks is None for entry in self.entries.values())

    @property
    def tricks_total(self) -> int:
        return sum(self.tricks(seat_id) or 0 for seat_id in self.entries)

    @property
    def may_stand(self) -> bool:
        """Beside a miss with no count, the rules ask only that the others' tricks fit the cards."""
        return self.adds_up or (self.uncounted and self.tricks_total <= self.hand.size)

    @property
    def adds_up(self) -> bool:
        """Whether the tricks can be right, allowing for misses that have no count."""
        size = self.hand.size
        if any(bid > size for bid in self.bids):
            return False
        possible = {self.tricks_total}
        for seat_id, entry in self.entries.items():
            if self.tricks(seat_id) is None:
                counts = [count for count in range(size + 1) if count != entry.bid]
                possible = {a + b for a in possible for b in counts if a + b <= size}
        return size in possible


@dataclass(frozen=True)
class Standing:
    seat: Seat
    total: int
    place: int


class Sheet:
    """A reading of a game at one moment. After changing the game, load it again."""

    def __init__(self, game: Game, seats: Sequence[Seat], lines: Sequence[Line]) -> None:
        self.game = game
        self.seats = sorted(seats, key=lambda seat: seat.order)
        self.lines = list(lines)

    @classmethod
    def load(cls, game: Game) -> "Sheet":
        seats = list(Seat.objects.filter(game=game).select_related("player"))
        hands = Hand.objects.filter(game=game).order_by("number")
        lines = {hand.pk: Line(hand, {}) for hand in hands}
        for entry in Entry.objects.filter(hand__game=game):
            if line := lines.get(entry.hand_id):  # a hand may have been dealt meanwhile
                line.entries[entry.seat_id] = entry
        return cls(game, seats, list(lines.values()))

    def seat(self, seat_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.pk == seat_id), None)

    def line(self, hand_id: int) -> Line | None:
        """A phone that has opened a hand ahead of the server names it by minus its number."""
        return next((s for s in self.lines if hand_id in (s.hand.pk, -s.hand.number)), None)

    @cached_property
    def scored(self) -> list[Line]:
        return [line for line in self.lines if line.hand.scored]

    @property
    def current(self) -> Line | None:
        """The hand on the table."""
        if self.game.playing and self.lines and not self.lines[-1].hand.scored:
            return self.lines[-1]
        return None

    def clockwise_after(self, seat_id: int | None) -> list[Seat]:
        """Everyone from that seat's left, round to the seat itself."""
        start = next((i + 1 for i, seat in enumerate(self.seats) if seat.pk == seat_id), 0)
        return self.seats[start:] + self.seats[:start]

    def dealer_due(self, number: int, chosen_id: int | None = None) -> Seat:
        """Who deals this hand: the one chosen, or else the left of the last dealer.

        The deal passes by anyone who is not playing.
        """
        if chosen_id:
            *others, chosen = self.clockwise_after(chosen_id)
            order = [chosen, *others]
        else:
            order = self.clockwise_after(self.lines[number - 2].hand.dealer_id)
        return next(seat for seat in order if seat.presence == Presence.PLAYING)

    def bidding_order(self, line: Line) -> list[Seat]:
        return [s for s in self.clockwise_after(line.hand.dealer_id) if s.pk in line.entries]

    def options_in(self, line: Line) -> list[str]:
        return list(self.game.options if line.hand.options is None else line.hand.options)

    def barred_bid(self, line: Line) -> int | None:
        *others, _ = (line.entries[seat.pk].bid for seat in self.bidding_order(line))
        options = oh_shit.Options.from_names(self.options_in(line))
        return oh_shit.barred_bid(options, line.hand.size, others)

    @cached_property
    def running(self) -> list[dict[int, int]]:
        """Every seat's total at the start, and after each scored hand."""
        totals = [{seat.pk: seat.stated_total or seat.starting_total for seat in self.seats}]
        for line in self.scored:
            after = dict(totals[-1])
            for seat_id, entry in line.entries.items():
                after[seat_id] += points(entry, self.game.scoring)
            totals.append(after)
        return totals

    @property
    def totals(self) -> dict[int, int]:
        return self.running[-1]

    @cached_property
    def players(self) -> list[Seat]:
        """Everyone who has played a hand, or is playing one."""
        if not self.lines or self.game.kind == Kind.SHITHEAD:
            return self.seats
        played = {seat_id for line in self.lines for seat_id in line.entries}
        return [seat for seat in self.seats if seat.pk in played]

    @cached_property
    def standings(self) -> list[Standing]:
        totals = [self.totals[seat.pk] for seat in self.players]
        rows = map(Standing, self.players, totals, places(totals))
        return sorted(rows, key=lambda standing: standing.place)

    @property
    def winners(self) -> list[Seat]:
        """Or, in a game of Oh Shit! that is not finished, those in the lead."""
        if self.game.kind == Kind.SHITHEAD:
            return winners_of(self.game, self.seats)
        return [standing.seat for standing in self.standings if standing.place == 1]


def is_assisted(game: Game, seat: Seat) -> bool:
    """Whether this seat's total belongs in the book of games with a computer."""
    return game.began_with_computer or seat.assisted


def settle(game: Game, seats: Sequence[Seat], totals: Iterable[int | None]) -> None:
    """Fill in, unsaved, the cache that the record books read.

    `totals` go with `seats`; a seat that played no hand has None.
    """
    played = {i: total for i, total in enumerate(totals) if total is not None}
    ranks = dict(zip(played, places(list(played.values())), strict=True))
    over = game.status not in (Status.PLAYING, Status.ABANDONED)
    books: dict[bool, list[int]] = {False: [], True: []}
    for i, seat in enumerate(seats):
        seat.total, seat.place = (played.get(i), ranks.get(i)) if over else (None, None)
        if seat.total is not None and not (seat.is_computer or seat.starting_total):
            books[is_assisted(game, seat)].append(seat.total)
    game.best = max(books[False], default=None)
    game.best_assisted = max(books[True], default=None)
    if len(seats) > 1:  # a remembered record states the size of its table
        game.players = len(played)
