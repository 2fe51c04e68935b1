"""Before a deal: who has arrived, and how the last hand ended."""

from dataclasses import dataclass

from games.deals import Deal
from games.live.snapshot import Snapshot
from games.models import Seat
from games.screens.holder import CardScreen, Holder, OpenHand, hold
from games.screens.oh_shit import LastHand, Result, last_hand, last_results
from games.screens.race import Race, race_of


@dataclass(frozen=True, kw_only=True)
class LobbyScreen(CardScreen):
    seats: list[Seat]
    missing: list[Seat]
    last_hand: LastHand | None
    results: list[Result]
    race: Race | None


def lobby_screen(snapshot: Snapshot, deal: Deal, holder: Holder) -> LobbyScreen:
    missing = [seat for seat in deal.seats if not (seat.level or seat.pk in snapshot.taken)]
    ended = last_hand(snapshot.sheet)
    return LobbyScreen(
        template="cards/lobby.html",
        title="Waiting for players" if missing else "Ready to deal",
        stage=f"lobby-{deal.hand.pk}-{len(holder.seats)}",
        hold=hold(1) if ended else 0,
        holder=holder,
        hand=OpenHand.of(deal, holder),
        seats=deal.seats,
        missing=missing,
        last_hand=ended,
        results=last_results(snapshot.sheet),
        race=race_of(snapshot.sheet) if ended else None,
    )
