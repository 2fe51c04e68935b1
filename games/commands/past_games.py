"""Adding a game that was played on paper, and putting any game right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from games.commands import start
from games.commands.change import Change, GroupChange, command, group_command, rewrite_cache
from games.commands.dating import dated, set_date
from games.commands.players import Person, player_for
from games.commands.refusals import Conflict, Refused
from games.days import written
from games.models import Checkpoint, Game, Kind, Seat, Source, Status
from games.rules.endings import ending_title
from games.rules.scoring import DEFAULT_SCORING, places, scoring_of
from games.sheet import Sheet
from games.wording import listed, ordinal, whose


@dataclass(frozen=True)
class About:
    day: date | None
    note: str = ""
    ending: str = ""
    scoring: str = DEFAULT_SCORING


@group_command
def add_game(
    change: GroupChange, kind: str, people: Sequence[Person], totals: Sequence[int], about: About
) -> None:
    """Shithead has no totals: its people come in the order of going out."""
    start.check_size(len(people))
    game = Game(group=change.group, kind=kind, status=Status.FINISHED, source=Source.ADDED)
    game.players, game.note = len(people), about.note
    if kind == Kind.OH_SHIT:
        game.ending, game.scoring = about.ending, about.scoring
    set_date(game, about.day)
    seats = start.seats_for(game, [start.Place(person) for person in people])
    for i, seat in enumerate(seats):
        if kind == Kind.OH_SHIT:
            seat.stated_total = totals[i]
        else:
            seat.place, seat.loser = i + 1, i + 1 == len(seats)
    Seat.objects.bulk_create(seats)
    rewrite_cache(game)
    Checkpoint.forget(game.group_id, since=game.ranked_at)
    text = f"Added a game of {game.get_kind_display()} with {listed([s.name for s in seats])}"
    change.log("add", text).game = game


@group_command
def start_past_game(change: GroupChange, plan: start.Plan, about: About) -> None:
    """An ordinary pad on which to copy a paper sheet. It leaves the group's usual rules alone."""
    game, _ = start.seat_table(change, plan)
    game.note = about.note
    set_date(game, about.day)
    change.log("date", f"Copied in from paper. The date is {_when(about.day)}").game = game


def has_stated_totals(sheet: Sheet) -> bool:
    return sheet.game.kind == Kind.OH_SHIT and not sheet.lines


def has_stated_places(sheet: Sheet) -> bool:
    dealt = any(line.hand.follows_moves for line in sheet.lines)
    return sheet.game.kind == Kind.SHITHEAD and sheet.game.finished and not dealt


@dataclass(frozen=True)
class Edit:
    """What a game is to be. Only the parts that its hands don't settle are used."""

    about: About
    totals: Mapping[int, int] = field(default_factory=dict)  # by seat id
    places: Mapping[int, int] = field(default_factory=dict)
    holder: int | None = None  # a player's id and the table's size, for a remembered record
    players: int | None = None


def last_edit(game: Game) -> str:
    """What a phone says that it saw. Taps at the table don't change it."""
    edits = game.actions.filter(verb__in=["date", "edit"], undone=False).order_by("-pk")
    return edits.values_list("text", flat=True).first() or ""


@command
def edit_game(change: Change, edit: Edit, saw: str) -> None:
    change.require_keeper()
    game, sheet, about = change.game, change.sheet, edit.about
    if game.status == Status.DELETED:
        raise Conflict("This game was deleted. Bring it back first.")
    if saw != (stands := last_edit(game)):
        raise Conflict(f"Another phone got there first: {stands or 'it undid a change'}.")
    said = []
    if game.source == Source.REMEMBERED:
        said += _set_holder(change, edit)
    if has_stated_totals(sheet):
        said += _set_totals(change, edit)
    if has_stated_places(sheet):
        said += _set_places(change, edit.places)
    moves = str(about.day) != str(game.day)
    if moves:
        said.append(f"The date is {_when(about.day)} (was {_when(game.day)})")
    # A remembered record's place can depend on its total.
    if moves or (said and game.source == Source.REMEMBERED):
        change.set(game, **dated(game, about.day, sheet.seats[0].stated_total))
    if about.note != game.note:
        was = f" (was “{game.note}”)" * bool(game.note)
        said.append((f"The note is “{about.note}”" if about.note else "The note is gone") + was)
        change.set(game, note=about.note)
    if said:
        change.log("date" if moves else "edit", ". ".join(said), undoable=True, told=True)


def _set_holder(change: Change, edit: Edit) -> list[str]:
    game, (seat,), said = change.game, change.sheet.seats, []
    if edit.holder and edit.holder != seat.player_id:
        player = player_for(change.group, Person(player_id=edit.holder))
        said.append(f"The record is {whose(player.label)} (was {whose(seat.name)})")
        change.set(seat, player_id=player.pk)
    if edit.players and edit.players != game.players:
        said.append(f"It had {edit.players} players (was {game.players})")
        change.set(game, players=edit.players)
    return said


def _set_totals(change: Change, edit: Edit) -> list[str]:
    game, about, said = change.game, edit.about, []
    for seat in change.sheet.seats:
        if (total := edit.totals.get(seat.pk, seat.stated_total)) != seat.stated_total:
            said.append(f"{whose(seat.name)} total is {total} (was {seat.stated_total})")
            change.set(seat, stated_total=total)
    if about.ending != game.ending:
        now, was = (ending_title(e) if e else "not known" for e in (about.ending, game.ending))
        said.append(f"The ending is {now} (was {was})")
    if about.scoring != game.scoring:
        now, was = (scoring_of(name).title for name in (about.scoring, game.scoring))
        said.append(f"The scoring is “{now}” (was “{was}”)")
    change.set(game, ending=about.ending, scoring=about.scoring)
    return said


def _set_places(change: Change, given: Mapping[int, int]) -> list[str]:
    seats = change.sheet.seats
    before = [seat.place or len(seats) for seat in seats]
    after = places([-given.get(seat.pk, was) for seat, was in zip(seats, before, strict=True)])
    if after == before:
        return []
    # Only a stalemate leaves a tie, though an old sheet may have had others.
    tied = [
        s.name for s, p in zip(seats, after, strict=True) if after.count(p) > 1 and p < max(after)
    ]
    if tied and sorted(after) != sorted(before):
        raise Refused(f"{listed(tied)} share a place. Only those still in at a stalemate can.")
    said = []
    for seat, was, place in zip(seats, before, after, strict=True):
        change.set(seat, place=place, loser=place == len(seats))
        if place != was:
            said.append(f"{seat.name} is {ordinal(place)} (was {ordinal(was)})")
    return said


def _when(day: date | None) -> str:
    return written(day) or "unknown"
