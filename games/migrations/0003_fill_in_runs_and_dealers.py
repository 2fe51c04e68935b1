from typing import Any

from django.db import migrations


def fill_in(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    runs: dict[int, int] = {}
    rematches = games.exclude(previous=None).order_by("pk").values_list("pk", "previous")
    for pk, previous in list(rematches):
        runs[pk] = runs.get(previous, previous)
        games.filter(pk=pk).update(run=runs[pk])

    for hand in apps.get_model("games", "Hand").objects.filter(scored=False):
        log = hand.game.actions.filter(verb__in=["dealer", "misdeal"], undone=False)
        if hand.number == 1 or log.filter(text__regex=f" hand {hand.number}( is|$)").exists():
            hand.chosen_dealer_id = hand.dealer_id
            hand.save(update_fields=["chosen_dealer"])

    # Sitting down ends a phone's request for another seat.
    grants = apps.get_model("games", "Grant").objects
    for claim in grants.filter(right="claim"):
        if grants.filter(right="seat", phone=claim.phone, game=claim.game, pk__gt=claim.pk):
            claim.delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0002_runs_dealers_and_the_pencil")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
