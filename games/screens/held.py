"""What a phone needs to draw a game, or a keeper's phone its group, with no server."""

from collections.abc import Iterable
from typing import Any

from games import held
from games.commands.start import planned_sizes
from games.live.snapshot import snapshot_of
from games.models import Action, Game, Group, Kind
from games.queries import last_played, own_scorings, players_of, unfinished
from games.records import Book, Record, books_of
from games.rules.endings import MOST_CARDS
from games.rules.scoring import SCORINGS, score, scoring_of
from games.sheet import Sheet
from games.stats import shithead_books
from games.stats.record_chase import book_of
from games.stats.recount import tally_now
from games.stats.standings import labels_of

Json = dict[str, Any]


def scorings_data(names: Iterable[str]) -> Json:
    """With the points by bid and then by tricks, so that no script needs a formula."""
    numbers = range(MOST_CARDS + 1)
    return {
        name: {
            "title": scoring_of(name).title,
            "counts_misses": scoring_of(name).counts_misses,
            "points": [[score(bid, won, name) for won in numbers] for bid in numbers],
        }
        for name in names
    }


def sheet_data(sheet: Sheet, undoable: list[Action], record: Record | None) -> Json:
    """`record` is the one that this game has, or had, to beat."""
    game, data = sheet.game, held.rows_of(sheet)
    data["game"]["planned"] = planned_sizes(game) if game.finished else None
    data["undo"] = [held.undo_of(action) for action in undoable]
    # The kit has the named ones. Undo may bring an earlier scoring back.
    earlier = (was for action in undoable for *_, was in action.steps if "scoring" in was)
    if own := {game.scoring, *(was["scoring"] for was in earlier)} - SCORINGS.keys():
        data["scorings"] = scorings_data(sorted(own))
    data["record"] = {"players": len(sheet.players)}
    if record:  # no more of it than the chase says aloud
        holders = [{"player_id": mark.player_id, "name": mark.name} for mark in record.holders]
        data["record"] |= {"total": record.total, "holders": holders}
    return data


def record_to_beat(sheet: Sheet) -> Record | None:
    game = sheet.game
    if game.kind != Kind.OH_SHIT:
        return None
    return book_of(game).record(len(sheet.players), before=game if game.finished else None)


def game_data(game: Game) -> Json | None:
    """For a keeper. None if the game needs the server."""
    snapshot = snapshot_of(game)
    if not held.can_hold(snapshot.sheet):
        return None
    return sheet_data(snapshot.sheet, snapshot.undoable, record_to_beat(snapshot.sheet))


def group_data(group: Group) -> Json:
    games = [*unfinished(Game.objects.filter(group=group)), last_played(group)]
    sheets = [(game, game_data(game)) for game in games if game]
    return {
        "pk": group.pk,
        "key": group.key,
        "name": group.name,
        "players": [
            {"pk": player.pk, "name": player.name, "label": player.label, "retired": player.retired}
            for player in players_of(group)
        ],
        "house_rules": group.house_rules,
        "scorings": scorings_data(own_scorings(group)),
        "books": [_book(book) for book in books_of(group) if not book.assisted],
        "shithead": _shithead(group),
        "sheets": [sheet for _, sheet in sheets if sheet],
        "dealt": sum(game.playing and not sheet for game, sheet in sheets),
    }


def _book(book: Book) -> Json:
    records = [_record(record) for record in book.records()]
    return {"scoring": book.scoring, "title": scoring_of(book.scoring).title, "records": records}


def _record(record: Record) -> Json:
    holders = [
        {"player_id": m.player_id, "name": m.name, "date": m.date, "remembered": m.remembered}
        for m in record.holders
    ]
    return {"players": record.players, "total": record.total, "holders": holders}


def _shithead(group: Group) -> list[Json]:
    if not group.games.finished().filter(kind=Kind.SHITHEAD).exists():
        return []
    return [
        {
            "players": record.players,
            "title": record.title,
            "total": record.count,
            "holders": [{"name": holder.name, "date": holder.date} for holder in record.holders],
        }
        for record in shithead_books.records_in(tally_now(group), labels_of(group))
    ]
