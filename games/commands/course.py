"""The course of a game: its ending, its cards, and stopping it."""

from collections.abc import Sequence

from games import live
from games.commands import hands, players
from games.commands.change import Change, command
from games.commands.refusals import Conflict, Refused
from games.models import Game, Kind, Mode, Source, Status
from games.rules.endings import OWN_ENDING, ending_of, ending_title
from games.rules.errors import counted
from games.sheet import Sheet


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


@command
def change_cards(change: Change, mode: str) -> None:
    """Switch between real and dealt cards, from the first hand that has not begun."""
    change.require_keeper()
    change.require_playing()
    if change.game.kind != Kind.OH_SHIT or mode not in (Mode.REAL, Mode.DEALT):
        raise Refused("Only Oh Shit! can switch between real and dealt cards.")
    if mode != (was := change.game.mode):
        change.set(change.game, mode=mode)
        hands.refit(change)
        when = "the next" if change.sheet.lines[-1].begun else "this"
        real = "The table taps its cards" if was == Mode.UNCHECKED else "Real cards"
        cards = real if mode == Mode.REAL else "The app deals"
        change.log("cards", f"{cards} from {when} hand on", undoable=True, told=True)


@command
def abandon(change: Change) -> None:
    change.require_keeper()
    change.require_playing()
    change.set(change.game, status=Status.ABANDONED)
    change.log("abandon", "Abandoned the game", undoable=True, told=True)


@command
def delete(change: Change) -> None:
    change.require_keeper()
    if change.game.status != Status.DELETED:
        change.set(change.game, status=Status.DELETED, restores_to=change.game.status)
        live.announce_rights(change.group.pk)  # only keepers read a deleted game
        change.log("delete", "Deleted the game")


@command
def bring_back(change: Change) -> None:
    change.require_keeper()
    if change.game.status == Status.DELETED:
        change.set(change.game, status=change.game.restores_to or Status.FINISHED, restores_to="")
        text = "Brought the game back"
        for seat in change.sheet.seats:
            if seat.player and seat.player.hidden:  # merged with someone else who sat here
                players.set_name(seat.player, seat.player.name, seat.player.number)
                text += f"; {seat.name} is in the group again"
        change.log("restore", text, told=True)
