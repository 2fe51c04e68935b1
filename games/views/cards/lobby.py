"""Before a deal: who has arrived, and how the last hand ended."""

from games.deals import Deal
from games.views.cards import holder as holding
from games.views.cards.holder import Holder
from games.views.cards.tricks import last_trick
from games.views.race import race_chart
from games.views.screen import Screen
from games.views.snapshot import Snapshot


def screen(snapshot: Snapshot, deal: Deal, holder: Holder) -> Screen:
    arrivals = [(seat, bool(seat.level) or seat.pk in snapshot.taken) for seat in deal.seats]
    missing = [seat for seat, arrived in arrivals if not arrived]
    ended = snapshot.once(last_trick)
    context = {**holding.common(deal, holder), **ended, "arrivals": arrivals, "missing": missing}
    context["race"] = snapshot.once(race_chart) if ended else ""
    return Screen(
        "cards/lobby.html",
        "Waiting for players" if missing else "Ready to deal",
        stage=f"lobby-{deal.hand.pk}-{len(holder.seats)}",
        context=context,
        cards=True,
        hold=holding.hold(1.5) if ended else 0,
    )
