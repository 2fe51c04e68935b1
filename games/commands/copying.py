"""Copying a paper onto a game's rows, with the lines of the log that its taps would have left."""

from datetime import datetime

from games.commands import hands
from games.commands.change import Change
from games.commands.house_rules import differences
from games.commands.seating import joins, starts_on
from games.models import Entry, Hand, Mode, Presence, Seat, Status
from games.paper import Paper, PaperHand
from games.rules.endings import ending_of
from games.rules.trumps import stated
from games.sheet import Line
from games.wording import counted


class Copying:
    def __init__(self, change: Change, names: dict[int, str], played_at: datetime) -> None:
        self.change, self.names, self.played_at = change, names, played_at
        self.seats = {seat.player_id or 0: seat for seat in change.sheet.seats}
        self.logged = 0
        self.scored = 0  # the hand whose line waits for the next hand to open

    def log(self, verb: str, text: str, *, undoable: bool = True) -> None:
        action = self.change.log(verb, text, undoable=undoable)
        self.logged += 1
        action.command_id, action.at = f"{self.change.command_id}-{self.logged}", self.played_at
        action.save()
        self.change.steps = []

    def copy(self, paper: Paper, was: Paper) -> None:
        change, game = self.change, self.change.game
        if paper == was and [h.id for h in paper.hands] == [h.id for h in was.hands]:
            return
        if (rules := paper.rules) != was.rules:
            change.set(game, scoring=rules.scoring, options=rules.option_names, trumps=rules.trumps)
            self.log("rules", differences(was.rules, rules))
        self._seats(paper)
        if not paper.finished and game.status != Status.PLAYING:
            change.set(game, status=Status.PLAYING)
        if paper.sizes:
            self._hands(paper, was)
        else:
            self._places(paper)
        for who in self.seats.keys() - paper.seats:
            change.remove(self.seats[who])
        self._end(paper)
        if was.abandoned or not _only_adds_numbers(was, paper):
            change.close_undo()  # between two of these lines, the sheet was not whole
        change.steps = []
        if paper.abandoned:
            change.set(game, status=Status.ABANDONED)
            self.log("abandon", "Abandoned the game")

    def _seats(self, paper: Paper) -> None:
        change, moved = self.change, {}
        for order, who in enumerate(paper.seats):
            start = paper.starts.get(who, 0)
            if who not in self.seats:
                seat = Seat(game=change.game, player_id=who, order=order, starting_total=start)
                self.seats[who] = change.add(seat)
                self.log("join", joins(self.names[who], start))
            else:
                moved[self.seats[who].order] = order
            seat = self.seats[who]
            was = seat.starting_total
            change.set(seat, order=order, starting_total=start)
            if start != was:
                self.log("starting-total", starts_on(self.names[who], start, was))
            if seat.presence != paper.presence[who]:
                change.set(seat, presence=paper.presence[who])
                self.log("presence", f"{self.names[who]}: {Presence(seat.presence).label.lower()}")
        # A deal knows its seats by their order.
        for hand in (line.hand for line in change.sheet.lines if "seats" in line.hand.state):
            change.set(hand, state={**hand.state, "seats": [moved[o] for o in hand.state["seats"]]})

    def _hands(self, paper: Paper, was: Paper) -> None:
        lines = self.change.sheet.lines
        for line in lines[len(paper.hands) :]:
            hands.remove_hand(self.change, line)
        for number, hand in enumerate(paper.hands, 1):
            old = was.hand(number)
            if old and (old.id, old.dealt) == (hand.id, hand.dealt):
                if old != hand:
                    self._fill(lines[number - 1], hand)
                continue
            if old:
                hands.remove_hand(self.change, lines[number - 1])
            row = self.change.add(Hand(game=self.change.game, number=number, size=hand.size))
            if old and old.begun:
                self.log("misdeal", f"Misdeal: hand {number} is dealt again")
            self._fill(Line(row, {}), hand)

    def _fill(self, line: Line, hand: PaperHand) -> None:
        change, row = self.change, line.hand
        seats = {self.seats[who].pk: who for who in hand.calls}
        dealer_id = self.seats[hand.dealer].pk if hand.dealer else None
        change.set(row, size=hand.size, dealer_id=dealer_id, options=hand.options)
        change.set(row, chosen_dealer_id=dealer_id if hand.dealer_chosen else None)
        if hand.begun and not hand.dealt:  # even if the table was about to let the app deal it
            change.set(row, mode=Mode.REAL)
        for seat_id in line.entries.keys() - seats.keys():
            change.remove(line.entries[seat_id])
        entries = {
            who: line.entries.get(seat_id) or change.add(Entry(hand=row, seat_id=seat_id))
            for seat_id, who in seats.items()
        }
        if hand.trump_fixed and not line.begun:  # it came with the hand, and not from a tap
            change.set(row, trump=hand.trump)
        self._log_score()
        verb, of = ("correct", f"Hand {row.number}: ") if row.scored else ("", "")
        if row.trump != hand.trump:
            change.set(row, trump=hand.trump)
            self.log(verb or "trump", f"{of}Trump is {stated(hand.trump)}")
        won = []
        for who, entry in entries.items():
            bid = hand.calls[who][0]
            if entry.bid != bid:
                said = f"bids {bid}" if bid is not None else "has no bid"
                text = f"{of}{self.names[who]} {said}{_was(entry.bid)}"
                change.set(entry, bid=bid)
                self.log(verb or "bid", text)
        for who, entry in entries.items():
            tricks = hand.calls[who][1]
            if entry.tricks != tricks and tricks is not None:
                won.append(f"{self.names[who]} won {tricks}{_was(entry.tricks)}")
            elif entry.tricks != tricks and row.scored and hand.scored:
                won.append(f"{self.names[who]} missed{_was(entry.tricks)}")
            change.set(entry, tricks=tricks)
        if hand.scored and not row.scored:
            self.scored = row.number
        elif won:
            self.log(verb or "tricks", of + ", ".join(won))
        change.set(row, scored=hand.scored)

    def _log_score(self) -> None:
        if self.scored:
            self.log("score", f"Scored hand {self.scored}")
            self.scored = 0

    def _places(self, paper: Paper) -> None:
        everyone = len(paper.seats)
        for who in sorted(paper.seats, key=lambda who: paper.places.get(who, 0)):
            seat, place = self.seats[who], paper.places.get(who)
            changed = seat.place != place
            self.change.set(seat, place=place, loser=place == everyone)
            # The last to go out, and those left in, belong to the finish.
            last = max(paper.places.values()) - 1 if paper.finished else everyone
            if changed and place and place < last:
                self.log("out", f"{self.names[who]} is out")
        self.change.set(self.change.sheet.lines[-1].hand, scored=paper.finished)

    def _end(self, paper: Paper) -> None:
        change, game = self.change, self.change.game
        resized = paper.sizes != game.sizes
        if resized:
            change.set(game, sizes=paper.sizes, ending=ending_of(paper.sizes))
        sheet = change.reload()
        if paper.finished and (resized or not game.finished):
            change.set(game, status=Status.FINISHED)
            hands_played = f" after {counted(len(paper.hands), 'hand')}" if paper.hands else ""
            self.log("finish", f"Finished{hands_played}")
        elif paper.sizes and not paper.finished:
            if sheet.current is None:
                first = None if sheet.lines else hands.present(sheet.seats)[-1]
                hands.open_hand(change, len(sheet.lines) + 1, first)
            self._log_score()
            if resized:
                self.log("ending", f"The hands are {' '.join(map(str, paper.sizes))}")
        if game.playing:
            change.set(game, players=len(change.reload().players))


def _was(number: int | None) -> str:
    return "" if number is None else f" (was {number})"


def _only_adds_numbers(was: Paper, paper: Paper) -> bool:
    def frame(hand: PaperHand) -> object:
        return hand.id, hand.dealt, hand.size, hand.dealer, hand.calls.keys()

    table = (was.seats, was.presence, was.sizes) == (paper.seats, paper.presence, paper.sizes)
    return (
        table
        and (was.rules, was.starts) == (paper.rules, paper.starts)
        and was.places.items() <= paper.places.items()
        and len(was.hands) <= len(paper.hands)
        and all(
            frame(old) == frame(new)
            and old.scored <= new.scored
            and len(old.line.bids) <= len(new.line.bids)
            for old, new in zip(was.hands, paper.hands, strict=False)
        )
    )
