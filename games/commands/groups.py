"""Who may read a group's books, and the end of a group."""

from django.db import transaction

from games import live
from games.commands.change import GroupChange, group_command, lock
from games.commands.refusals import Refused
from games.models import Checkpoint, Group, Import, Status, new_secret
from games.names import fold
from games.rights import Actor


@group_command
def let_seats_browse(change: GroupChange, allowed: bool) -> None:
    group = change.group
    if allowed != group.seats_browse:
        group.seats_browse = allowed
        group.save(update_fields=["seats_browse"])
        live.announce_rights(group.pk)
        change.log(
            "group", f"Players’ phones can {'now' if allowed else 'no longer'} read the books"
        )


@transaction.atomic
def delete_group(seen: Group, actor: Actor, typed_name: str) -> None:
    """For good, and so with no log. `importing.sweep` then clears its rows away."""
    change = GroupChange(lock(seen.pk), actor, "")
    change.require_keeper()
    group = change.group
    # A phone's keyboard curls an apostrophe by itself.
    if fold(typed_name).replace("’", "'") != fold(group.name).replace("’", "'"):
        raise Refused(f"Nothing was deleted: the group’s name is “{group.name}”.")
    if group.imports.filter(stage=Import.Stage.WRITING).exists():
        raise Refused("Nothing was deleted: an import is still being written.")
    change.end_rights(group.grants.all())
    # One long transaction would stop every other table. So the group is made to look like one
    # whose only import was undone, which is cleared away a little at a time, even after a crash.
    group.imports.all().delete()
    batch = group.imports.create(stage=Import.Stage.DISCARDED)
    group.games.update(status=Status.IMPORTING, batch=batch)
    group.players.update(hidden=True, batch=batch)
    group.actions.filter(game=None).delete()
    Checkpoint.forget(group.pk)
    group.keeper_secret, group.watch_secret = new_secret(), new_secret()
    group.save()
