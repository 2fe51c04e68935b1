"""Changing the hands that a game has left."""

from collections.abc import Sequence

from games.commands import hands
from games.commands.change import Change, command
from games.commands.refusals import Conflict, Refused
from games.models import Game, Kind, Source, Status
from games.rules.endings import OWN_ENDING, ending_of, ending_title
from games.sheet import Sheet
from games.wording import counted


def begun_sizes(sheet: Sheet) -> list[int]:
    return [line.hand.size for line in sheet.lines if line.begun]


def may_change_ending(game: Game) -> bool:
    """A finished game can go on too, as when Traditional turns into Up the River."""
    return (
        game.kind == Kind.OH_SHIT
        and game.source == Source.TABLE
        and game.status in (Status.PLAYING, Status.FINISHED)
    )


@command
def change_ending(change: Change, sizes: Sequence[int], saw: str) -> None:
    """`saw` is the list that the phone was showing, such as "7 6 5 4 5 6 7"."""
    change.require_keeper()
    game, sheet, sizes = change.game, change.sheet, list(sizes)
    if not may_change_ending(game):
        raise Conflict("This game’s hands can’t be changed.")
    if sizes == game.sizes:
        return
    if saw != _spaced(game.sizes):
        raise Conflict(f"Another phone got there first: the hands are {_spaced(game.sizes)}.")
    begun = begun_sizes(sheet)
    if sizes[: len(begun)] != begun:
        raise Refused(f"The list must start with the hands already begun: {_spaced(begun)}.")

    was = _named(game.sizes)
    change.set(game, sizes=sizes, ending=ending_of(sizes))
    if sheet.current is None:
        change.set(game, status=Status.PLAYING)
        hands.move_on(change, sheet.lines[-1].hand)
    elif len(sizes) < sheet.current.hand.number:
        hands.remove_hand(change, sheet.current)
        hands.finish(change)
    hands.refit(change)
    verb = "finish" if game.finished else "ending"
    change.log(verb, f"The ending is {_named(sizes)} (was {was})", undoable=True, told=True)


@command
def finish_now(change: Change) -> None:
    """End the game with the hands that are scored, setting aside the one on the table."""
    change.require_keeper()
    change.require_playing()
    sheet = change.sheet
    if not (may_change_ending(change.game) and sheet.scored and sheet.current):
        raise Refused("A game can be finished early once a hand of Oh Shit! has been scored.")
    sizes = [line.hand.size for line in sheet.scored]
    change.set(change.game, sizes=sizes, ending=ending_of(sizes))
    hands.remove_hand(change, sheet.current)
    hands.finish(change)
    change.log("finish", f"Finished after {counted(len(sizes), 'hand')}", undoable=True, told=True)


def _spaced(sizes: Sequence[int]) -> str:
    return " ".join(map(str, sizes))


def _named(sizes: Sequence[int]) -> str:
    ending = ending_of(sizes)
    return _spaced(sizes) if ending == OWN_ENDING else ending_title(ending)
