"""What the dialogs over a table show."""

from dataclasses import dataclass
from random import Random

from games import bots
from games.commands.entries import Number, Numbers
from games.commands.undo import may_undo
from games.deals import Deal
from games.live.snapshot import Snapshot
from games.models import Action, Hand, Kind, Mode, Right, Seat
from games.rights import Actor
from games.rules.cards import Card, Cards, spoken
from games.screens.holder import Holder
from games.screens.mixed import seen_by_all
from games.sheet import Line, Sheet
from games.wording import listed


@dataclass(frozen=True)
class Menu:
    hand: Hand | None
    plays: bool
    may_redeal: bool
    may_stop_tapping: bool
    reviewed: int | None  # the latest hand whose cards can be stepped through
    undo: Action | None  # here, since beside a hand of cards Undo would seem to mean a card

    @classmethod
    def of(cls, snapshot: Snapshot, actor: Actor) -> "Menu":
        sheet, deal, plays = snapshot.sheet, snapshot.deal, actor.keeper or bool(actor.seats)
        hand = sheet.current.hand if sheet.current else None
        redeals = plays if deal and deal.mixed else actor.keeper
        last = (
            snapshot.undoable[0] if snapshot.undoable and deal and deal.hand.follows_moves else None
        )
        return cls(
            hand=hand,
            undo=last if last and may_undo(actor, last) else None,
            plays=plays,
            may_redeal=bool(hand and sheet.game.kind == Kind.OH_SHIT and redeals),
            may_stop_tapping=bool(
                deal and deal.may_stop_tapping and deal.sees_table(actor) and not deal.untapped
            ),
            reviewed=next((s.hand.number for s in sheet.scored[::-1] if s.hand.deal), None),
        )


@dataclass(frozen=True)
class Correction:
    """One seat's row: each number as it is to be shown, and as it stands."""

    seat: Seat
    bid: Number
    won: Number
    size: int

    @property
    def oddity(self) -> str:
        """What an imported sheet may say that no chip can show."""
        if self.won.saw is None:
            return ", missed"
        return f", written as {self.won.saw}" if self.won.saw > self.size else ""


def corrections(sheet: Sheet, line: Line, bids: Numbers, tricks: Numbers) -> list[Correction]:
    def shown(entered: Number | None, stands: int | None) -> Number:
        # What was entered stays, unless another phone has changed that number meanwhile.
        return entered if entered and entered.saw == stands else Number(stands, stands)

    return [
        Correction(
            seat,
            shown(bids.get(seat.pk), line.entries[seat.pk].bid),
            shown(tricks.get(seat.pk), line.tricks(seat.pk)),
            line.hand.size,
        )
        for seat in sheet.bidding_order(line)
    ]


@dataclass(frozen=True)
class SeatPhone:
    seat: Seat
    mine: bool
    taken: bool
    keeps: bool


def seat_phones(snapshot: Snapshot, actor: Actor) -> list[SeatPhone]:
    keepers = {grant.phone for grant in snapshot.game.group.grants.filter(right=Right.KEEPER)}
    keeping = {grant.seat_id for grant in snapshot.seated if grant.phone in keepers}
    return [
        SeatPhone(seat, seat.pk in actor.seats, seat.pk in snapshot.taken, seat.pk in keeping)
        for seat in snapshot.sheet.seats
        if not seat.is_computer
    ]


@dataclass(frozen=True)
class Advice:
    text: str
    cards: list[Card]
    chances: list[tuple[int, int]]  # of making each bid, in percent

    @classmethod
    def of(cls, deal: Deal, seat: Seat) -> "Advice":
        # Asking twice gives the same answer.
        hint = bots.hint(deal.view(seat), Random(f"{deal.hand.pk} {deal.moment}"), deal.standing)
        chances = [(bid, round(100 * chance)) for bid, chance in sorted(hint.chances.items())]
        verb, *cards = hint.move.split()
        sayings = {"ready": "Keep your cards as they are", "flip": "Flip any: it is pure luck"}
        if verb == "swap":
            return cls(f"Swap the {spoken(cards[0])} for the {spoken(cards[1])}", cards, chances)
        if verb in ("bid", "pick", *sayings):
            return cls(sayings.get(verb, hint.move.capitalize()), [], chances)
        cards = [verb, *cards]
        return cls(f"Play the {listed([spoken(card) for card in cards])}", cards, chances)


@dataclass(frozen=True)
class WrongCard:
    hand_id: int
    turned: Card | None
    gone: Cards
    sees_table: bool
    may_turn: bool
    tapped_in: list[Seat]  # this phone's seats
    seat: Seat | None  # the one whose cards are shown
    own_cards: Cards
    clash: Cards


def wrong_card(deal: Deal | None, actor: Actor, asked: str) -> WrongCard | None:
    if not (deal and deal.mixed and deal.hand.mode == Mode.MIXED):
        return None
    mixed, holder = deal.mixed, Holder.of(deal, actor, asked)
    tapped = [seat for seat in holder.seats if deal.at_table(seat) and deal.holds_cards(seat)]
    # A shared phone asks who is holding it before it shows a hand.
    seat = next((seat for seat in tapped if str(seat.pk) == asked or not holder.shared), None)
    return WrongCard(
        hand_id=deal.hand.pk,
        turned=mixed.turned,
        gone=seen_by_all(mixed)[:1],
        sees_table=deal.sees_table(actor),
        may_turn=bool(mixed.turned) and not (mixed.state and mixed.state.played),
        tapped_in=tapped,
        seat=seat,
        own_cards=mixed.hands[deal.seats.index(seat)] if seat else (),
        clash=mixed.clash_of(deal.seats.index(seat)) if seat else (),
    )
