import errno
import os
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.management.base import PlainCommand, groups_by_last_play, storage_faults_explained
from scorekeeper import database, environment, folder, server, static
from scorekeeper.doorstep import DEFAULT_PORT, Doorstep


def port_number(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 6 and int(typed) < 2**16):
        raise ArgumentTypeError(f"“{typed}” isn’t a number from 0 to 65535")
    return int(typed)


class Command(PlainCommand):
    help = "Run the app, and print its address and a QR code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default=settings.SERVE_HOST,
            help="the address to listen on (default: all, so that phones on the Wi-Fi can connect)",
        )
        parser.add_argument(
            "--port",
            type=port_number,
            default=DEFAULT_PORT,
            help="the port to listen on, or 0 for any that is free (default: %(default)s)",
        )
        parser.add_argument(
            "--public-url", metavar="URL", help="the address of a tunnel or proxy, for links to use"
        )

    def handle(self, *args: Any, host: str, port: int, public_url: str | None, **_: Any) -> None:
        settings.SERVE_HOST = host = host.strip("[] ") or settings.SERVE_HOST
        if public_url:
            settings.PUBLIC_URL = environment.public_url(public_url, "--public-url")
            settings.CSRF_TRUSTED_ORIGINS = [settings.PUBLIC_URL]
            settings.SECURE_SSL_HOST = settings.PUBLIC_URL.partition("https://")[2] or None
        with storage_faults_explained():
            try:
                listening = listen(host, port)
            except CommandError:
                # Another port is no help if it is this folder's server that has this one.
                if settings.DATA_DIR.is_dir():
                    with only_server():
                        pass
                raise
            doorstep = Doorstep(host, listening.getsockname()[1], settings.PUBLIC_URL)
            # In this order, so that a second `serve` doesn't upgrade the database under the first.
            with only_server(doorstep.origin), database.in_use(thorough=True):
                with database.setting_up():
                    static.collect()
                    doorstep.remember()
                greeting = Greeting(doorstep, on_a_terminal=sys.stdout.isatty())
                connection.close()
                server.Server(ready=greeting.show).run_until_stopped(listening)


@contextmanager
def only_server(origin: str = "") -> Iterator[None]:
    """SQLite can't tell one process of another's taps, so its folder takes one server."""
    with ExitStack() as held:
        if connection.vendor == "sqlite":
            folder.create(settings.DATA_DIR)
            address = settings.DATA_DIR / "serve.address"
            # So that whoever finds the lock taken also finds its holder's address.
            with database.setting_up():
                try:
                    held.enter_context(folder.lock(settings.DATA_DIR / "serve.lock", patience=0.5))
                except folder.InUse:
                    raise CommandError(
                        f"Scorekeeper is already serving {settings.DATA_DIR} at "
                        f"{address.read_text('utf-8')}, so use that one or stop it first."
                    ) from None
                address.write_text(origin, "utf-8")
        yield


def listen(host: str, port: int) -> socket.socket:
    try:
        return server.listen(host, port)
    except (OSError, ValueError, TypeError) as error:
        fault = getattr(error, "errno", None)
        if fault == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else DEFAULT_PORT
            sentence = f"Port {port} is taken, so stop what is using it or add --port {other}."
        elif fault == errno.EACCES:
            sentence = f"This user may not listen on port {port}, so try --port {DEFAULT_PORT}."
        else:
            sentence = f"Can’t listen on “{host}”: --host must be an address of this machine."
        raise CommandError(sentence) from None


class Greeting:
    def __init__(self, doorstep: Doorstep, *, on_a_terminal: bool) -> None:
        self.doorstep = doorstep
        # Output that isn't a terminal is a log, and a log must hold no link.
        self.group = groups_by_last_play().first() if on_a_terminal else None
        self.in_colour = on_a_terminal and not os.environ.get("NO_COLOR")

    def show(self) -> None:
        doorstep, group = self.doorstep, self.group
        address = doorstep.link("keeper-link", group.keeper_secret) if group else doorstep.origin
        lines = [f"Scorekeeper is ready at {doorstep.origin}", "", *self.qr_code(address), ""]
        if group:
            lines += [f"Scan this to keep score for {group.name}, or open", f"  {address}", ""]
        else:
            lines += ["Scan this with a phone, or open the address above.", ""]
        if doorstep.wifi and doorstep.public_url:
            lines.append(f"On this Wi-Fi:    {doorstep.wifi}")
        if doorstep.local != doorstep.origin:
            lines.append(f"On this computer: {doorstep.local}")
        if not (doorstep.wifi or doorstep.public_url):
            lines.append("Only this computer can reach that address.")
        lines += [f"Data folder:      {settings.DATA_DIR}", "Press Ctrl-C to stop."]
        print("\n".join(lines), flush=True)

    def qr_code(self, address: str) -> list[str]:
        rows = [list(row) for row in segno.make(address, micro=False).matrix_iter(border=2)]
        if "▀".encode(sys.stdout.encoding, "ignore"):
            rows.append([0] * len(rows))
            lines = [
                "".join("█▀▄ "[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
                for upper, lower in zip(rows[::2], rows[1::2], strict=True)
            ]
        else:
            lines = ["".join("  " if dark else "##" for dark in row) for row in rows]
        # White ink on black whatever the terminal's theme: not every camera reads a negative.
        return [f"  \x1b[97;40m{line}\x1b[0m" if self.in_colour else f"  {line}" for line in lines]
