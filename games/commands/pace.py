"""How quickly the computer plays."""

from games.commands.change import Change, command
from games.commands.dealing import deal_on_table, mover, require_moment, write_shithead
from games.commands.refusals import Conflict, Refused
from games.models import Pace
from games.rules import shithead


@command
def set_pace(change: Change, pace: str) -> None:
    change.require_player()
    change.require_playing()
    if pace not in Pace.values:
        raise Refused("The computer’s pace is slow, steady or quick.")
    if pace != change.game.pace:
        change.set(change.game, pace=pace)
        change.log("pace", f"The computer’s pace is now {pace}", told=True)


@command
def skip_to_end(change: Change, hand_id: int) -> None:
    """The computer's thread does the playing, a few moves at a time between other tables'."""
    change.require_player()
    deal = deal_on_table(change, hand_id)
    if not deal.only_computers_left:
        raise Conflict("A game of Shithead can be skipped once only computers are left in it.")
    if not deal.skipping:
        deal.hand.state["skipping"] = True
        deal.hand.save(update_fields=["state"])
        change.log("skip", "Skipped to the end")


@command
def play_several(change: Change, hand_id: int, moves: list[str], saw: str) -> None:
    """The computer's next moves in a game that is being skipped."""
    deal = deal_on_table(change, hand_id)
    require_moment(deal, saw)
    state = deal.state
    assert isinstance(state, shithead.State)
    for move in moves:
        [number] = state.waiting_for
        mover(change, deal, deal.seats[number].pk)
        state = shithead.apply(state, number, move)
    write_shithead(change, deal, state, *moves)
