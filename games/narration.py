"""What has just happened at a card table, in words. It names only cards that all have seen."""

from games.rules.cards import RANK_NAMES, a_rank, rank, spoken
from games.rules.shithead import LastMove, PublicState
from games.wording import YOU, counted, does, listed, plural, spelled


def shithead_news(table: PublicState, names: list[str]) -> str:
    """The last move, and what a house rule made of it."""
    last = table.last
    assert last is not None
    move = shithead_move(last, names[last.seat])
    if last.skipped is not None:
        name = names[last.skipped]
        return f"{move}; you are skipped" if name == YOU else f"{move}; {name} is skipped"
    if table.pile and rank(table.pile[-1]) == table.options.invisible:
        return f"{move}; the {table.options.invisible} is invisible"
    return move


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
