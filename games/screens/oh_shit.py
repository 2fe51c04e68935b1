"""The Oh Shit! card table, drawn from one seat's view."""

from dataclasses import dataclass

from games.deals import Deal
from games.models import Entry, Seat
from games.rules import oh_shit
from games.rules.cards import NO_TRUMP, SUIT_NAMES, Card, Cards, spoken, suit
from games.screens import holder as holding
from games.screens.holder import CardScreen, Holder, OpenHand
from games.screens.remarks import Remark, computers_remark
from games.sheet import Line, Sheet, points
from games.wording import counted, does, ordinal, spelled


@dataclass(frozen=True)
class Play:
    seat: Seat
    card: Card
    won: bool
    far: bool = False


@dataclass(frozen=True)
class Plate:
    """One seat as everyone sees it."""

    seat: Seat
    bid: int | None
    won: int
    total: int
    place: str
    deals: bool
    up: bool
    in_room: bool
    play: Play | None
    led: bool
    held: int = 0
    ended: bool = False  # the hand has

    @property
    def standing(self) -> str:
        """Against its bid: "made", "over" for any miss, or nothing while it is too early."""
        if self.bid is None or not (self.ended or self.won >= max(self.bid, 1)):
            return ""
        return "made" if self.won == self.bid else "over"


@dataclass(frozen=True)
class Result:
    seat: Seat
    entry: Entry
    points: int
    total: int
    in_room: bool

    @property
    def missed_by(self) -> int:
        bid, tricks = self.entry.bid, self.entry.tricks
        return 0 if bid is None or tricks is None else abs(bid - tricks)


@dataclass(frozen=True)
class LastHand:
    number: int
    plays: list[Play]
    winner: Seat


@dataclass(frozen=True)
class RealCards:
    """What a mixed hand adds to the table."""

    one_tap: bool  # this phone's own cards are real, so a tap plays one
    tap_for: Seat | None  # whose real card this phone may tap
    has_own_phone: bool
    gone: Cards
    clashed: bool
    may_take_back: bool


@dataclass(frozen=True, kw_only=True)
class OhShitScreen(CardScreen):
    view: oh_shit.View
    plates: list[Plate]
    balance: str
    news: str
    last_card: str
    prompt: str
    previous: list[Play]
    taken_by: Seat | None  # the trick in the middle is swept to them
    remark: Remark | None
    real: RealCards | None = None

    @property
    def own_cards(self) -> list[tuple[Card, bool]]:
        """Each with whether it may be picked up."""
        view = self.view
        return [(card, view.bidding or not view.legal or card in view.legal) for card in view.hand]

    @property
    def form_id(self) -> str:
        """A selection lasts for as long as this stays the same."""
        seat = self.holder.seat.pk if self.holder.seat else 0
        return f"play-{self.hand.pk}-{seat}-{len(self.view.hand)}" + "-bid" * self.view.bidding

    @property
    def picking(self) -> bool:
        """The felt makes room for the whole deck, on which someone's real card is tapped."""
        real = self.real
        return bool(real and real.tap_for and not (real.has_own_phone or self.view.bidding))

    @property
    def source(self) -> str:
        """Where the cards in a hand came from."""
        return next(f"at-{plate.seat.pk}" for plate in self.plates if plate.deals)

    @property
    def forced(self) -> bool:
        return len(self.view.legal) == 1 and not self.view.bidding

    @property
    def trump_note(self) -> str:
        if self.view.trump == NO_TRUMP:
            return ""
        if self.view.trump_broken:
            return ", broken"
        return "" if self.view.bidding or self.view.options.lead_trump else ", not broken"

    @property
    def bids(self) -> list[tuple[int, bool]]:
        return [(bid, bid != self.view.barred_bid) for bid in range(self.view.size + 1)]


def plays(deal: Deal, trick: oh_shit.Trick) -> list[Play]:
    return [
        Play(seat, card, number == trick.winner, bool(deal.mixed) and not deal.at_table(seat))
        for number, card in trick.plays
        for seat in [deal.seats[number]]
    ]


def in_the_middle(table: oh_shit.Table) -> oh_shit.Trick:
    """A whole trick stays, with its winner, until the next card is led."""
    return table.trick if table.trick.cards or not table.past else table.past[-1]


def last_hand(sheet: Sheet) -> LastHand | None:
    """The end of the hand before this one, if the app saw it."""
    if not sheet.scored or not sheet.scored[-1].hand.deal:
        return None
    deal = Deal.of(sheet, sheet.scored[-1])
    if not isinstance(deal.state, oh_shit.State):
        return None
    trick = deal.state.past[-1]
    return LastHand(deal.hand.number, plays(deal, trick), deal.seats[trick.winner or 0])


def last_results(sheet: Sheet) -> list[Result]:
    """From the sheet, since the app may not have seen the cards, or they were corrected there."""
    if not sheet.scored:
        return []
    deal, entries, totals = Deal.of(sheet, sheet.scored[-1]), sheet.scored[-1].entries, sheet.totals
    return [
        Result(seat, entry, points(entry, sheet.game.scoring), totals[seat.pk], deal.at_table(seat))
        for seat in sorted(deal.seats, key=lambda seat: -totals[seat.pk])
        if (entry := entries.get(seat.pk))
    ]


def bid_balance(line: Line) -> str:
    """Bids total 6 for 7 cards: one under."""
    size, total = line.hand.size, sum(line.bids)
    cards = counted(size, "card")
    if not line.bids:
        return f"No bids yet for {cards}"
    if not line.all_bid:
        return f"Bids so far: {total} for {cards}" + (", already over" if total > size else "")
    if total == size:
        return f"Bids total {total} for {cards}: even"
    way = "over" if total > size else "under"
    return f"Bids total {total} for {cards}: {spelled(abs(total - size))} {way}"


def _plates(deal: Deal, holder: Holder, view: oh_shit.View) -> list[Plate]:
    sheet, middle = deal.sheet, in_the_middle(view)
    laid = {play.seat.pk: play for play in plays(deal, middle)}
    places = {row.seat.pk: ordinal(row.place) for row in sheet.standings if sheet.scored}
    tricks, held, waiting = view.tricks, view.held, deal.waiting_for
    return [
        Plate(
            seat=seat,
            bid=view.bids[number],
            won=tricks[number],
            held=held[number],
            ended=not any(held),
            total=sheet.totals[seat.pk],
            place=places.get(seat.pk, ""),
            deals=number == view.dealer,
            up=seat in waiting,
            in_room=deal.at_table(seat),
            play=laid.get(seat.pk),
            led=middle.seats[:1] == (number,),
        )
        for number in holding.around(deal, holder)
        for seat in [deal.seats[number]]
    ]


def oh_shit_screen(deal: Deal, holder: Holder) -> OhShitScreen:
    view = deal.view(holder.seat)
    assert isinstance(view, oh_shit.View)
    # Real cards stay on the screen until the next lead, since people look up from them late.
    winner = None if deal.mixed else in_the_middle(view).winner
    return OhShitScreen(
        template="cards/oh_shit.html",
        title=holding.title(deal, holder),
        stage=f"{deal.hand.pk}-{len(view.hand)}-{view.bidding}-{holder.showing}",
        turn=holding.turn(deal, holder),
        showing=holder.showing,
        hold=holder.hold,
        holder=holder,
        hand=OpenHand.of(deal, holder),
        view=view,
        plates=_plates(deal, holder, view),
        balance=bid_balance(next(line for line in deal.sheet.lines if line.hand == deal.hand)),
        news=news(deal, view),
        last_card=_last_card(deal, view),
        prompt=_prompt(deal, holder, view),
        previous=plays(deal, view.past[-1]) if view.past else [],
        taken_by=None if winner is None else deal.seats[winner],
        remark=computers_remark(deal, view),
    )


def news(deal: Deal, view: oh_shit.Table) -> str:
    trick = in_the_middle(view)
    if trick.winner is not None:
        card = trick.cards[trick.seats.index(trick.winner)]
        return does(deal.seats[trick.winner].name, f"takes the trick with the {spoken(card)}")
    if trick.cards:
        return does(deal.seats[trick.seats[-1]].name, f"plays the {spoken(trick.cards[-1])}")
    before = (view.dealer if not view.bidding else (view.turn or 0) - 1) % view.players
    bid = view.bids[before]
    return does(deal.seats[before].name, "deals" if bid is None else f"bids {bid}")


def _last_card(deal: Deal, view: oh_shit.Table) -> str:
    """For a screen reader, the card that ended a trick, unless the news names it."""
    trick = in_the_middle(view)
    if trick.winner is None or trick.winner == trick.seats[-1]:
        return ""
    return does(deal.seats[trick.seats[-1]].name, f"plays the {spoken(trick.cards[-1])}.")


def _prompt(deal: Deal, holder: Holder, view: oh_shit.View) -> str:
    verb = "bid" if view.bidding else "play" if view.trick.cards else "lead"
    if not holder.my_turn:
        return f"{deal.waiting_for[0].name} to {verb}" if deal.waiting_for else "That’s the hand"
    if view.bidding:
        barred = view.barred_bid
        return "Your bid" + ("" if barred is None else f": the hook bars {barred}")
    free = len(view.legal) == len(view.hand)
    if not view.trick.cards:
        return "Your lead" + ("" if free else ": trump isn’t broken")
    led, due = suit(view.trick.cards[0]), suit(view.legal[0])
    if due == led:
        return f"Your turn: follow {SUIT_NAMES[led]}"
    return "Your turn: any card" if free else "Your turn: you must trump"
