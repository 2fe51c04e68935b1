import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from games.management.base import DatabaseCommand, find_group
from games.models import Group
from games.records import Book, Mark, books_of
from games.rules.scoring import scoring_of
from games.stats.checkpoints import tally_of
from games.stats.shithead_books import records_in, shithead_books
from games.stats.standings import labels_of
from games.wording import listed

HELPED = ", with a computer or a hint"


class Command(DatabaseCommand):
    help = "Print a group’s record books."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--group", required=True, metavar="NAME")
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, group: str, **options: Any) -> None:
        found = find_group(group)
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(found)))
        else:
            self.stdout.write("\n".join(_lines(found)).strip() or f"{found} has no records yet.")


def _as_json(group: Group) -> dict[str, Any]:
    oh_shit = [
        {
            "players": record.players,
            "total": record.total,
            "holders": [
                {"name": mark.name, "date": mark.date and mark.date.isoformat()}
                | ({"remembered": True} if mark.remembered else {})
                for mark in record.holders
            ],
        }
        for record in Book(group).records(ties=None)
    ]
    shithead = shithead_books(group)
    return {"oh-shit": oh_shit} | ({"shithead": shithead} if shithead else {})


def _held_by(mark: Mark) -> str:
    return f"{mark.name} ({mark.date or 'date unknown'}{', remembered' * mark.remembered})"


def _lines(group: Group) -> Iterator[str]:
    for book in books_of(group):
        yield f"\nOh Shit! ({scoring_of(book.scoring).title}){HELPED * book.assisted}"
        for record in book.records(ties=None):
            holders = listed([_held_by(mark) for mark in record.holders])
            yield f"  {record.players:2} players  {record.total:4}  {holders}"
            for title, best in book.page(record.players).by_ending:
                yield f"{'':14}{best.total:4}  {title}: {best.names}"
    tally, labels = tally_of(group), labels_of(group)
    for assisted in (False, True):
        if feats := records_in(tally, labels, assisted):
            yield f"\nShithead{HELPED * assisted}"
            for feat in feats:
                yield f"  {feat.players:2} players  {feat.count:4}  {feat.title}: {feat.names}"
