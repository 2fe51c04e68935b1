import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import transaction
from tqdm import tqdm

from games.archive.files import read_stream
from games.archive.history import Choices, History, PastGame, house_scoring
from games.archive.importing import run_import, sweep, unused_groups
from games.archive.planning import Plan, plan_import
from games.archive.refusals import Unreadable
from games.archive.spreadsheets.dates import DATE_ORDERS
from games.archive.spreadsheets.scores import SCORE_STYLES
from games.management.base import DatabaseCommand, group_if_any
from games.models import Group, Import
from games.names import fold, read_name, tidy
from games.rights import HOST
from games.rules.options import plain_name
from games.rules.scoring import SCORINGS
from games.stats.checkpoints import warm
from games.wording import counted, listed

MOST_LISTED = 50


class Command(DatabaseCommand):
    help = "Reads a score sheet or an export into a group, which is created if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="CSV, TSV, xlsx or a JSON export; - for standard input")
        add("--group", required=True, metavar="NAME")
        add(
            "--scoring",
            choices=SCORINGS,
            type=plain_name,
            help="by default the group’s own, or plus-one",
        )
        add("--dry-run", action="store_true", help="say what would be added, and add nothing")
        add("--json", action="store_true")
        add("--dates", choices=DATE_ORDERS, help="whether 03/04/2024 is in April or in March")
        add("--scores", choices=SCORE_STYLES, help="what scores with no bids beside them are")
        add("--encoding", metavar="NAME", help="of text that isn’t Unicode, such as cp1251")

    def handle(self, *args: str, **options: Any) -> None:
        group = _group_called(options["group"])
        said = {key: options[key] or "" for key in ("scoring", "dates", "scores", "encoding")}
        try:
            name = group.name if group else read_name(options["group"])
            choices = Choices(**said, house_scoring=house_scoring(group))
            history = self.read(options["file"], choices)
            if options["dry_run"]:
                plan = plan_import(group, history)
            else:
                plan = self.store(group, name, history, Path(options["file"]).name)
        except ValueError as refusal:
            raise CommandError(refusal) from None
        for warning in history.warnings[:MOST_LISTED]:
            self.stderr.write(f"Warning: {warning}", style_func=str)
        if (more := len(history.warnings) - MOST_LISTED) > 0:
            self.stderr.write(f"And {more:,} more warnings; --json lists all.", style_func=str)
        self.stdout.write(
            _as_json(plan) if options["json"] else _as_text(plan, name, options["dry_run"])
        )

    def read(self, file: str, choices: Choices) -> History:
        try:
            if file == "-":
                return read_stream(sys.stdin.buffer, choices)
            with Path(file).open("rb") as opened:
                if (size := Path(file).stat().st_size) > 2**20:
                    self.stderr.write(f"Reading {size / 2**20:.0f} MB", style_func=str)
                return read_stream(opened, choices)
        except OSError as error:
            raise Unreadable(f"Can’t read {file}: {str(error.strerror).lower()}.") from None

    def store(self, group: Group | None, name: str, history: History, file: str) -> Plan:
        sweep()
        # In one commit: by its import, a sweep knows a new group that a kill has left behind.
        with transaction.atomic():
            home = group and Group.objects.filter(pk=group.pk).first()
            home = home or Group.objects.create(name=name, time_zone=history.time_zone or "UTC")
            batch = home.imports.create(name=tidy(file)[:255])
        # A bar on a terminal; in a log, a line now and then.
        pace = 0.1 if sys.stderr.isatty() else 2
        try:
            with tqdm(desc="Importing", unit=" games", delay=0.5, mininterval=pace) as bar:

                def progress(written: int, of: int) -> None:
                    bar.total = of
                    bar.update(written - bar.n)

                plan = run_import(batch, HOST, history, progress=progress)
        except BaseException:
            unpublished = home.imports.filter(pk=batch.pk, stage=Import.Stage.WRITING)
            unpublished.update(stage=Import.Stage.DISCARDED)
            sweep()
            raise
        warm(home)
        return plan


def _group_called(name: str) -> Group | None:
    """What a killed import left behind is used again, but is no rival to a group in use."""
    in_use = Group.objects.exclude(pk__in=unused_groups())
    found = [group for group in in_use if fold(group.name) == fold(name)]
    return found[0] if len(found) == 1 else group_if_any(name)


def _as_json(plan: Plan) -> str:
    games = [
        {
            "date": game.date and game.date.isoformat(),
            "totals": game.named_totals(),
            "winners": game.winners(),
            "impossible_hands": game.impossible_hands(),
            "skipped": known,
        }
        for game, known in zip(plan.history.games, plan.known, strict=True)
    ]
    counts = {"added": len(plan.new_games), "skipped": sum(plan.known)}
    return json.dumps({**counts, "warnings": plan.history.warnings, "games": games})


def _as_text(plan: Plan, group: str, dry_run: bool) -> str:
    games = plan.new_games
    lines = [f"{game.date or 'no date'!s:10}  {_result(game)}" for game in games[:MOST_LISTED]]
    if len(games) > MOST_LISTED:
        lines.append(f"and {len(games) - MOST_LISTED:,} more")
    if newcomers := plan.newcomers:
        lines.append(f"New in the group: {listed(newcomers)}")
    done = f"{'Would add' if dry_run else 'Added'} {counted(len(games), 'game')} to {group}"
    skipped = sum(plan.known)
    lines.append(f"{done}; skipped {skipped} that it has already." if skipped else f"{done}.")
    return "\n".join(lines)


def _result(game: PastGame) -> str:
    return ", ".join(name if total is None else f"{name} {total}" for name, total in game.result())
