from typing import Any

from django.core.management.base import CommandParser

from games.archive.exporting import export_csv, export_json
from games.management.base import DatabaseCommand, find_group


class Command(DatabaseCommand):
    help = "Writes a group’s whole history to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--group", required=True, metavar="NAME")
        parser.add_argument("--format", choices=["json", "csv"], default="json", type=str.lower)

    def handle(self, *args: str, **options: Any) -> None:
        group = find_group(options["group"])
        # A file is UTF-8 with its own line ends, whatever the terminal's habits.
        if reconfigure := getattr(self.stdout, "reconfigure", None):
            reconfigure(encoding="utf-8", newline="")
        for piece in (export_csv if options["format"] == "csv" else export_json)(group):
            self.stdout.write(piece, ending="")
