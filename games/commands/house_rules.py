"""Changing the scoring, the options and the order of trumps during a game."""

from games.commands import hands
from games.commands.change import Change, command
from games.commands.refusals import Conflict, Refused
from games.models import Kind
from games.rules.house import MADE_OR_MISSED, OPTIONS, Rules
from games.rules.scoring import scoring_of
from games.rules.trumps import trump_of, written
from games.wording import listed


def as_seen(rules: Rules) -> str:
    return " ".join([rules.scoring, rules.trumps, *rules.option_names]).strip()


@command
def change_rules(change: Change, rules: Rules, saw: str) -> None:
    """A scoring is for the whole sheet. The rest waits for the first hand that has not begun."""
    change.require_keeper()
    change.require_playing()
    game, was, line = change.game, change.game.rules, change.sheet.current
    if game.kind != Kind.OH_SHIT or line is None:
        raise Refused("A game of Shithead keeps its rules. Change them for the next game.")
    if rules == was:
        return
    if saw != as_seen(was):
        raise Conflict("Another phone has just changed the rules. These now stand.")
    uncounted = [str(one.hand.number) for one in change.sheet.scored if one.uncounted]
    if rules.counts_misses and uncounted:
        raise Refused(
            f"That scoring needs each miss’s tricks. First fill them in on the sheet, in hand "
            f"{listed(uncounted)}."
        )
    if rules.fault:
        raise Refused(rules.fault)

    if line.begun and line.hand.options is None:
        change.set(line.hand, options=game.options)
    if not line.begun and rules.trumps != was.trumps:
        change.set(line.hand, trump=trump_of(rules.trumps, line.hand.number))
    change.set(game, scoring=rules.scoring, options=rules.option_names, trumps=rules.trumps)
    to_deal = game.sizes[line.hand.number - (not line.begun) :]
    hands.check_deck(game, hands.present(change.sheet.seats), to_deal)
    change.log("rules", differences(was, rules, later=line.begun), undoable=True, told=True)


def differences(was: Rules, rules: Rules, *, later: bool = False) -> str:
    when, said = " from the next hand" * later, []
    if rules.scoring != was.scoring:
        said.append(f"The whole sheet is scored “{scoring_of(rules.scoring).title}”")
    for name, option in OPTIONS.items():
        if (on := name in rules.options) != (name in was.options):
            said.append(
                f"{option.label} is {'on' if on else 'off'}{when * (name != MADE_OR_MISSED)}"
            )
    if rules.trumps != was.trumps:
        order = f"Trumps go {written(rules.trumps)}" if rules.trumps else "Trump is turned up"
        said.append(order + when)
    return ". ".join(said)
