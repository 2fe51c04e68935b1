"""What has just happened at a card table, in words. It names only cards that all have seen."""

from games.rules.cards import RANK_NAMES, a_rank, spoken
from games.rules.shithead import LastMove
from games.wording import YOU, counted, does, listed, plural, spelled


def shithead_move(last: LastMove, name: str) -> str:
    if last.kind == "ready":
        return does(name, "is ready")
    if last.kind == "swap":
        return does(name, "swaps a card")
    parts = []
    if last.kind == "flip":
        parts.append(f"flips the {spoken(last.cards[0])}")
    elif len(last.cards) == 1:
        parts.append(f"plays {a_rank(last.cards[0])}")
    elif last.cards:
        parts.append(f"plays {spelled(len(last.cards))} {RANK_NAMES[last.cards[0][0]]}s")
    if last.burnt:
        parts.append("burns the pile")
    if last.picked_up:
        parts.append(f"picks up {counted(len(last.picked_up), 'card')}")
    if last.went_out:
        parts.append("is out")
    return f"{name} {listed([plural(part) if name == YOU else part for part in parts])}"
