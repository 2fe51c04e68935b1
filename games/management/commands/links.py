from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.conf import settings

from games.management.base import DatabaseCommand, groups_by_last_play
from scorekeeper import environment
from scorekeeper.server.address import ServedAddress


class Command(DatabaseCommand):
    help = "Print each group’s links, the group that played last first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--public-url", metavar="URL", help="the address to use (default: as last served)"
        )

    def handle(self, *args: Any, public_url: str | None, **_: Any) -> None:
        served = ServedAddress.last_served()
        chosen = environment.public_url(public_url or "", "--public-url") or settings.PUBLIC_URL
        served = replace(served, public_url=chosen or served.public_url)
        entries = [
            f"{group.name} (#{group.pk})\n"
            f"  keeper  {served.link('keeper-link', group.keeper_secret)}\n"
            f"  watch   {served.link('watch-link', group.watch_secret)}\n"
            for group in groups_by_last_play()
        ]
        if entries:
            self.stdout.write("\n".join(entries))
        else:
            self.stderr.write("There are no groups yet: run `scorekeeper serve` and start a game.")
