"""Abandoning, deleting and restoring a game."""

from games import live
from games.commands import players
from games.commands.change import Change, command
from games.models import Status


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
