"""Which screen a phone gets, and the panels around it, from the game and the phone's rights."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property, partial
from itertools import takewhile

from django.utils import timezone

from games import live
from games.commands.undo import may_undo
from games.deals import Deal
from games.held import can_hold
from games.live.snapshot import Snapshot
from games.models import Action, Game, Kind, Mode, Presence, Seat, Source, Status
from games.rights import Actor, actor_of
from games.screens.base import Screen
from games.screens.held import Json, record_to_beat, sheet_data
from games.screens.holder import Holder, hold
from games.screens.lobby import lobby_screen
from games.screens.mixed import mixed_screen
from games.screens.oh_shit import oh_shit_screen
from games.screens.pad import pad_screen
from games.screens.remarks import Remark, persons_remark
from games.screens.result import result_screen
from games.screens.sheet import sheet_screen
from games.screens.shithead import shithead_screen

JUST_NOW = timedelta(seconds=5)


@dataclass(frozen=True)
class LivePage:
    snapshot: Snapshot
    actor: Actor
    name: str  # of its route: "game", "sheet" or "board"
    asked: str = ""  # on a shared phone, the id of the seat to uncover
    on_felt: str = ""  # the id of the hand that this phone has been showing

    @property
    def watching(self) -> bool:
        """The scoreboard lies in the middle of the table, whoever's phone it is on."""
        return self.name == "board" or not self.actor.at_table

    @property
    def looker(self) -> Actor:
        return Actor() if self.watching else self.actor

    @cached_property
    def just_ended(self) -> Deal | None:
        """The dealt hand on this phone's felt, if its last move has yet to be seen there."""
        sheet, next_deal = self.snapshot.sheet, self.snapshot.deal
        line = sheet.scored[-1] if sheet.scored else None
        if not (line and str(line.hand.pk) == self.on_felt and line.hand.mode == Mode.DEALT):
            return None
        deal = Deal.of(sheet, line)
        overtaken = next_deal and next_deal.state
        return deal if deal.state and hold(1) and not (overtaken or deal.skipping) else None

    @cached_property
    def screen(self) -> Screen:
        snapshot, looker = self.snapshot, self.looker
        game, sheet, deal = snapshot.game, snapshot.sheet, snapshot.deal
        if game.status == Status.DELETED:
            return Screen(template="table/deleted.html", title="Deleted", stage="deleted")
        if game.source == Source.REMEMBERED:
            return Screen(template="table/remembered.html", title="A remembered record")
        if self.name == "sheet" and game.kind == Kind.OH_SHIT:
            return sheet_screen(sheet)
        if ended := self.just_ended:
            felt = shithead_screen if ended.is_shithead else oh_shit_screen
            last = felt(ended, Holder.of(ended, looker, self.asked))
            return replace(last, lasts=hold(2.4 if ended.is_shithead else 1.8))
        if not game.playing:
            return result_screen(sheet, self.actor)
        if deal is None and game.kind == Kind.SHITHEAD:
            return Screen(template="table/going_out.html", title="Shithead", stage="going-out")
        if deal is None or deal.hand.mode == Mode.UNCHECKED:
            return pad_screen(snapshot, looker, self.asked)
        if deal.hand.mode == Mode.MIXED:
            return mixed_screen(snapshot, deal, looker, self.asked)
        holder = Holder.of(deal, looker, self.asked)
        if deal.state is None:
            return lobby_screen(snapshot, deal, holder)
        return shithead_screen(deal, holder) if deal.is_shithead else oh_shit_screen(deal, holder)

    @cached_property
    def held(self) -> Json | None:
        """The sheet as data, with who is looking at it, if this phone can draw it by itself."""
        snapshot, actor = self.snapshot, self.actor
        # Only a scorer can change a game that is over, so nobody else is told what it had to beat.
        may_change = snapshot.game.playing or actor.scores
        if self.just_ended or not (can_hold(snapshot.sheet) and may_change):
            return None
        viewer = {
            "keeper": actor.keeper,
            "scores": actor.scores,
            "seats": sorted(actor.seats),
            "at_table": actor.at_table,
            "reads_group": actor.reads_group,
            "reads_books": actor.reads_books,
            "page": self.name,
            "pencil": snapshot.pencil and snapshot.pencil.name,
        }
        sheet = sheet_data(snapshot.sheet, self.undoable, record_to_beat(snapshot.sheet))
        return {"sheet": sheet, "viewer": viewer}

    @property
    def panels(self) -> str:
        """Like the screen's stage, for the panels that move the controls below them."""
        snapshot, looker = self.snapshot, self.looker
        requests = len(snapshot.requests if looker.keeper else looker.claims)
        panels = [len(looker.seats), requests, len(self.seen_elsewhere), bool(snapshot.pencil)]
        return "-".join(map(str, panels))

    @property
    def pick_from(self) -> list[Seat]:
        """The names from which a guest who has scanned the code picks their own."""
        deal, looker = self.snapshot.deal, self.looker
        # A scorekeeper needs no seat to write down what real cards did.
        needs_seat = not looker.keeper or (deal and deal.hand.mode == Mode.DEALT)
        if looker.seats or not needs_seat:
            return []
        seats = self.snapshot.sheet.seats
        return [seat for seat in seats if not seat.is_computer and seat.presence != Presence.LEFT]

    @property
    def seen_elsewhere(self) -> list[Seat]:
        deal = self.snapshot.deal
        if deal is None:
            return []
        own = [seat for seat in deal.seats if seat.pk in self.looker.seats]
        return [seat for seat in own if deal.hand.seen_elsewhere(seat.pk)]

    @cached_property
    def undoable(self) -> list[Action]:
        return list(takewhile(partial(may_undo, self.actor), self.snapshot.undoable))

    @cached_property
    def rematch(self) -> Game | None:
        game = self.snapshot.rematch
        readable = game and actor_of(self.actor.phone, game.group_id, game.pk).reads_game
        return game if readable else None

    @property
    def just_told(self) -> list[Action]:
        """For a browser without scripts, which is told nothing as it happens."""
        return [told for told in self.snapshot.told[-1:] if timezone.now() - told.at < JUST_NOW]

    @cached_property
    def reaction(self) -> Remark | None:
        told = self.just_told
        return persons_remark(told[0], self.snapshot.sheet.seats) if told else None

    @property
    def stream(self) -> str:
        seats = self.actor.seats if self.screen.cards else ()
        return live.stream_url(self.snapshot.game.pk, seats, self.actor.phone)

    @property
    def present(self) -> str:
        return ",".join(map(str, sorted(live.present(self.snapshot.game.pk))))

    @property
    def unattended(self) -> bool:
        return live.presence.unattended(self.snapshot.game.pk)
