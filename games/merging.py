"""Joining what a phone did by itself with what the table did meanwhile, cell by cell."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from games.models import Game, Presence
from games.paper import Call, Paper, PaperHand
from games.rules.house import Rules
from games.rules.scoring import DEFAULT_SCORING, scoring_of
from games.rules.trumps import stated
from games.sheet import points
from games.wording import counted, ordinal

Value = TypeVar("Value")
PHONE, TABLE = "phone", "table"
_MISSED = -1


@dataclass(frozen=True)
class Clash:
    """Both changed one thing, each in their own way."""

    about: str
    phone: str
    table: str
    # Where those two only sum up: the lines that go with each, for the log.
    details: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())

    @property
    def key(self) -> str:
        """An answer holds only for the two values that the keeper was shown."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


class Merge:
    """`base` is the sheet that both began from. A clash with no answer is left in `open`."""

    def __init__(self, game: Game, names: Mapping[int, str], answers: Mapping[str, str]) -> None:
        self.game, self.names, self.answers = game, names, answers
        self.open: list[Clash] = []
        self.settled: list[tuple[Clash, str]] = []

    def phone_wins(self, about: str, phone: str, table: str) -> bool:
        return self._settle(Clash(about, phone, table))

    def _settle(self, clash: Clash) -> bool:
        if answer := self.answers.get(clash.key):
            self.settled.append((clash, answer))
        else:
            self.open.append(clash)
        return answer != TABLE

    def cell(
        self, about: str, base: Value, phone: Value, table: Value, say: Callable[[Value], str]
    ) -> Value:
        if phone in (base, table):
            return table
        return phone if table == base or self.phone_wins(about, say(phone), say(table)) else table

    def papers(self, base: Paper, phone: Paper, table: Paper) -> Paper:
        numbers = range(1, max(len(phone.hands), len(table.hands)) + 1)
        hands = [self._hand(n, base.hand(n), phone.hand(n), table.hand(n)) for n in numbers]
        sizes = self.cell("The hands", base.sizes, phone.sizes, table.sizes, _spaced)
        # Even the usual scoring is named, where the other side has another.
        say_rules = partial(_rules, with_scoring=phone.rules.scoring != table.rules.scoring)
        merged = Paper(
            sizes=sizes,
            hands=_closed_up(hands, sizes),
            places=self._places(base.places, phone.places, table.places),
            abandoned=self._abandoned(base, phone, table),
            rules=self.cell("The house rules", base.rules, phone.rules, table.rules, say_rules),
        )
        merged = self._seated(merged, base, phone, table)
        lost_a_hand = any(hand and hand.begun for hand in hands[len(merged.hands) :])
        if self.open or not (lost_a_hand or merged.fault()):
            return merged
        details = self._hands(phone), self._hands(table)
        ours, theirs = (
            self._game(side) + f" (rules: {say_rules(side.rules)})" * (phone.rules != table.rules)
            for side in (phone, table)
        )
        whole = self._settle(Clash("The whole game", ours, theirs, details))
        return self._seated(phone, base, phone, table) if whole else table

    def _abandoned(self, base: Paper, phone: Paper, table: Paper) -> bool:
        if table.abandoned and not (base.abandoned or phone.abandoned or phone == base):
            return not self.phone_wins("This game", "played on", "abandoned")
        if phone.abandoned and not (base.abandoned or table.abandoned) and table.finished:
            return self.phone_wins("This game", "abandoned", "finished")
        return table.abandoned if phone.abandoned == base.abandoned else phone.abandoned

    def _seated(self, paper: Paper, base: Paper, phone: Paper, table: Paper) -> Paper:
        shared = {*phone.seats} & {*table.seats} & {*(base.seats or table.seats)}
        orders = [[who for who in one.seats if who in shared] for one in (base, phone, table)]
        seats = self.cell("The seats", orders[0], orders[1], orders[2], self._listed)
        played = {who for hand in paper.hands for who in hand.calls}
        for side in (table, phone):
            for i, who in enumerate(side.seats):
                if who not in seats and (who in played or who not in base.seats):
                    before = next((s for s in side.seats[:i][::-1] if s in seats), None)
                    seats.insert(seats.index(before) + 1 if before else 0, who)
        presence = {}
        for who in seats:
            was = base.presence.get(who, Presence.PLAYING)
            both = phone.presence.get(who, was), table.presence.get(who, was)
            presence[who] = self.cell(self.names[who], was, *both, _presence)
        if len(_playing(presence)) < 2:  # each had someone else sit out
            both_say = (self._listed(_playing(side.presence)) for side in (phone, table))
            side = phone if self.phone_wins("Who is playing", *both_say) else table
            presence = {who: side.presence.get(who, presence[who]) for who in seats}
        starts = {}
        for who in seats:
            # Both may have dealt the same latecomer in.
            ours = phone.starts.get(who, 0)
            theirs = table.starts.get(who, 0) if who in table.seats else ours
            was_on = base.starts.get(who, 0)
            if total := self.cell(f"{self.names[who]} starts on", was_on, ours, theirs, str):
                starts[who] = total
        return replace(paper, seats=seats, presence=presence, starts=starts)

    def _places(
        self, base: dict[int, int], phone: dict[int, int], table: dict[int, int]
    ) -> dict[int, int]:
        if base.items() <= table.items() <= phone.items():
            return phone
        if base.items() <= phone.items() <= table.items():
            return table
        return self.cell("The order of going out", base, phone, table, self._out)

    def _hand(
        self, number: int, base: PaperHand | None, phone: PaperHand | None, table: PaperHand | None
    ) -> PaperHand | None:
        """It has the table's id, unless it is another deal than the table's."""
        phone_redealt = bool(base and phone and base.id > 0 and phone.id != base.id)
        table_redealt = bool(base and table and base.id > 0 and table.id != base.id)
        same_deal = bool(phone and table and not (phone_redealt or table_redealt))
        if phone == table or (phone == base and not phone_redealt):
            return table
        if phone and table and same_deal:
            phone = replace(phone, id=table.id)
        if table == base and not table_redealt:
            return phone
        if not (_begun(table) or (_begun(base) and _begun(phone))):
            return phone
        if not (_begun(phone) or _begun(base)):
            return table
        if phone and table and same_deal and phone.size == table.size and not table.dealt:
            merged = self._cells(f"Hand {number}", base, phone, table)
            if self.open or not merged.fault(self.game.options):
                return merged
        keep = self.phone_wins(f"Hand {number}", self._calls(phone), self._calls(table))
        return phone if keep else table

    def _cells(
        self, hand: str, base: PaperHand | None, phone: PaperHand, table: PaperHand
    ) -> PaperHand:
        both = [who for who in phone.calls if who in table.calls]
        base = base or PaperHand(phone.size, dict.fromkeys(both, (None, None)))
        bids, tricks, scored = {}, {}, phone.scored if table.scored == base.scored else table.scored
        tricks_clash = False
        for who in phone.calls | table.calls:
            was, ours, theirs = (_compared(one, who) for one in (base, phone, table))
            about = f"{hand}, {self.names[who]}’s bid"
            bid = self.cell(about, was[0], ours[0], theirs[0], _number)
            # Whoever has bid stays in the hand, even if the other side had them sit out.
            if bid is not None or who in both or not (who in base.calls or scored):
                bids[who] = bid
                tricks[who] = theirs[1] if ours[1] == was[1] else ours[1]
                tricks_clash |= len({was[1], ours[1], theirs[1]}) == 3
        if tricks_clash:  # as one question, since they must add up
            keep = self.phone_wins(f"{hand}, tricks", self._tricks(phone), self._tricks(table))
            side = phone if keep else table
            tricks = {who: side.calls.get(who, (None, None))[1] for who in bids}
            scored = side.scored
        return replace(
            table,
            calls={
                who: (bids[who], None if tricks[who] == _MISSED else tricks[who]) for who in bids
            },
            options=phone.options if table.options is None else table.options,
            dealer=self.cell(
                f"{hand}, dealer", base.dealer, phone.dealer, table.dealer, self._name
            ),
            trump=self.cell(f"{hand}, trump", base.trump, phone.trump, table.trump, stated),
            scored=scored,
            dealer_chosen=phone.dealer_chosen or table.dealer_chosen,
        )

    def _name(self, who: int | None) -> str:
        return self.names[who] if who else "nobody"

    def _listed(self, players: list[int]) -> str:
        return ", ".join(map(self._name, players))

    def _out(self, places: dict[int, int]) -> str:
        ranked = sorted(places, key=places.__getitem__)
        return ", ".join(f"{ordinal(places[who])} {self.names[who]}" for who in ranked) or "nobody"

    def _tricks(self, hand: PaperHand) -> str:
        tricks = {who: hand.line.tricks(who) for who in sorted(hand.calls)}
        unknown = "missed" if hand.scored else "none"
        return ", ".join(
            f"{self.names[w]} {unknown if n is None else n}" for w, n in tricks.items()
        )

    def _calls(self, hand: PaperHand | None) -> str:
        if hand is None or not hand.begun:
            return "not begun"
        said = [f"{self.names[who]} {_call(hand.calls[who])}" for who in sorted(hand.calls)]
        return "dealt by the app: " * hand.dealt + ", ".join(said)

    def _hands(self, paper: Paper) -> tuple[str, ...]:
        begun = [(number, hand) for number, hand in enumerate(paper.hands, 1) if hand.begun]
        return tuple(f"hand {number}: {self._calls(hand)}" for number, hand in begun)

    def _game(self, paper: Paper) -> str:
        state = "finished" if paper.finished else "not finished"
        if not paper.sizes:
            return f"{state}: {self._out(paper.places)}"
        scored = [hand.line for hand in paper.hands if hand.scored]
        totals = dict.fromkeys(paper.seats, 0) | paper.starts
        for who, entry in (pair for line in scored for pair in line.entries.items()):
            totals[who] += points(entry, paper.rules.scoring)
        standing = ", ".join(f"{self.names[who]} {total}" for who, total in totals.items())
        return f"{state} after {counted(len(scored), 'hand')}: {standing}"


def _closed_up(hands: list[PaperHand | None], sizes: list[int]) -> list[PaperHand]:
    """Up to the first gap, and without a last hand that was only opened and no longer fits."""
    kept: list[PaperHand] = []
    for number, hand in enumerate(hands, 1):
        if hand is None:
            break
        fits = sizes[number - 1 : number] == [hand.size] and all(one.scored for one in kept)
        if not (hand.begun or fits):
            break
        kept.append(hand)
    return kept


def _playing(presence: dict[int, str]) -> list[int]:
    return [who for who in presence if presence[who] == Presence.PLAYING]


def _begun(hand: PaperHand | None) -> bool:
    return bool(hand and hand.begun)


def _number(number: int | None) -> str:
    return "none" if number is None else str(number)


def _call(call: Call) -> str:
    bid, tricks = call
    return f"bid {_number(bid)}" + ("" if tricks is None else f" and won {tricks}")


def _spaced(sizes: list[int]) -> str:
    return " ".join(map(str, sizes))


def _compared(hand: PaperHand, who: int) -> Call:
    """A miss with no count must not pass for tricks that nobody has touched."""
    bid, tricks = hand.calls.get(who, (None, None))
    return bid, _MISSED if hand.scored and bid is not None and tricks is None else tricks


def _rules(rules: Rules, *, with_scoring: bool) -> str:
    usual = with_scoring and rules.scoring == DEFAULT_SCORING
    return " · ".join(rules.words + [scoring_of(rules.scoring).title] * usual) or "the usual ones"


def _presence(presence: str) -> str:
    return Presence(presence).label.lower()
