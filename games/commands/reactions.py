"""Cheers and groans at a card table."""

from games.commands.change import Change, command
from games.commands.refusals import NotAllowed, Refused

REACTIONS = {
    "clap": ("👏", "Well played"),
    "laugh": ("😂", "Ha!"),
    "scream": ("😱", "Oh shit"),
    "think": ("🤔", "Hmm"),
    "hurry": ("⏰", "Your turn"),
}


@command
def react(change: Change, seat_id: int, reaction: str) -> None:
    if seat_id not in change.actor.seats:
        raise NotAllowed("Take a seat first.")
    if reaction not in REACTIONS:
        raise Refused("That is not one of the reactions.")
    sign, words = REACTIONS[reaction]
    change.log("react", f"{change.seat(seat_id).name}: {sign} {words}", told=True)
