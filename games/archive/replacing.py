"""Games that one import takes over from another, or puts out of sight until it is undone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import Exists, F, Min, OuterRef, QuerySet

from games.archive.history import PastGame
from games.models import Checkpoint, Game, Group, Import, Seat, Source, Status

PASTED = "pasted text"
_NAMELESS = ("", "-", PASTED)
_MOST_COMPARED = 20  # games of one date


def resembling(stored: Iterable[PastGame], new: list[PastGame], labels: dict[str, str]) -> set[int]:
    """The ids of stored games of which a new game of that date looks like a correction."""
    by_date = defaultdict(list)
    for game in new:
        by_date[game.date].append(game)
    found = set()
    for old in stored:
        before = _figures(old, {})
        afters = (_figures(game, labels) for game in by_date[old.date][:_MOST_COMPARED])
        if any(2 * len(before & after) >= max(len(before), len(after)) for after in afters):
            found.add(old.pk)
    return found


def _figures(game: PastGame, labels: dict[str, str]) -> set[object]:
    names = [labels.get(seat.name, seat.name) for seat in game.seats]
    hands = enumerate(game.hands)
    calls = {(i, names[seat], call) for i, hand in hands for seat, call in hand.calls.items()}
    results = zip(names, game.seats, strict=True)
    return {*calls} or {(name, seat.stated_total, seat.place) for name, seat in results}


def outdated(group: Group, name: str, held: set[int], alike: set[int]) -> list[int]:
    """The games of this file's earlier imports that it no longer holds unchanged.

    An import was of this file if it had mostly the same games, or the same name and any of them.
    Failing that, it is the latest of that name.
    """
    imported = group.games.finished().filter(source=Source.IMPORTED).exclude(batch=None)
    brought = defaultdict(set)
    for pk, batch in imported.values_list("pk", "batch"):
        brought[batch].add(pk)
    imports = group.imports.filter(stage=Import.Stage.PUBLISHED).order_by("pk")
    earlier, namesakes, same = [], [], held | alike
    for pk, called, found in imports.values_list("pk", "name", "found"):
        games = brought[pk] | set(found)
        named = called == name and name not in _NAMELESS
        namesakes += [pk] * named
        if (common := len(games & same)) and (named or 2 * common >= len(games)):
            earlier.append(pk)
    return sorted(pk for batch in earlier or namesakes[-1:] for pk in brought[batch] - held)


def in_parts(ids: Sequence[int]) -> Iterator[QuerySet[Game]]:
    """A query can list only so many."""
    return (Game.objects.filter(pk__in=ids[i : i + 500]) for i in range(0, len(ids), 500))


def set_aside(group: Group, ids: Sequence[int]) -> None:
    _move(group, ids, Status.FINISHED, Status.IMPORTING)
    # A misspelt name goes with the games that it was in.
    seats = Seat.objects.filter(player=OuterRef("pk"))
    playing = seats.exclude(game__status=Status.IMPORTING)
    for games in in_parts(ids):
        people = group.players.filter(seats__game__in=games).exclude(batch=None)
        people.filter(~Exists(playing)).update(hidden=True)


def hand_over(batch: Import) -> None:
    """Before an import is undone, others get the games that they also brought."""
    own = set(batch.games.values_list("pk", flat=True))
    replaced = batch.replaced
    others = batch.group.imports.filter(stage=Import.Stage.PUBLISHED).exclude(pk=batch.pk)
    for heir in others.defer("upload").order_by("pk"):
        if heir.pk > batch.pk and own & set(heir.replaced):  # it corrected this one in turn
            heir.replaced, replaced = heir.replaced + replaced, []
        shared = own & set(heir.found)
        own -= shared
        for games in in_parts(sorted(shared)):
            games.update(batch=heir)
            batch.players.filter(seats__game__in=games).update(batch=heir)
        heir.added, heir.skipped = heir.added + len(shared), heir.skipped - len(shared)
        heir.found = [pk for pk in heir.found if pk not in shared]
        heir.save(update_fields=["added", "skipped", "found", "replaced"])
    _bring_back(batch.group, replaced)


def _bring_back(group: Group, ids: Sequence[int]) -> None:
    """But not a game that has been imported afresh meanwhile."""
    again = group.games.exclude(status=Status.IMPORTING).filter(
        fingerprint=OuterRef("fingerprint"), batch__gt=OuterRef("batch")
    )
    back = [
        pk
        for games in in_parts(ids)
        for pk in games.filter(~Exists(again), batch__stage=Import.Stage.PUBLISHED).values_list(
            "pk", flat=True
        )
    ]
    _move(group, back, Status.IMPORTING, Status.FINISHED)
    for games in in_parts(back):
        group.players.filter(seats__game__in=games).update(hidden=False)


def _move(group: Group, ids: Sequence[int], before: Status, after: Status) -> None:
    for games in in_parts(ids):
        games.filter(status=before).update(status=after, revision=F("revision") + 1)
        if since := games.aggregate(first=Min("ranked_at"))["first"]:
            Checkpoint.forget(group.pk, since)
