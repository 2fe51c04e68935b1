import errno
import os
import signal
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.addresses import EVERY_INTERFACE
from games.management.base import PlainCommand, groups_by_last_play, storage_faults_explained
from scorekeeper import environment
from scorekeeper.server import awake, run, static, tunnel
from scorekeeper.server.address import DEFAULT_PORT, ServedAddress
from scorekeeper.storage import automatic_backups, data_dir, database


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
        public = parser.add_mutually_exclusive_group()
        public.add_argument(
            "--public-url", metavar="URL", help="the address of a tunnel or proxy, for links to use"
        )
        public.add_argument(
            "--share", action="store_true", help="get a public address from cloudflared, until exit"
        )

    def handle(
        self,
        *args: Any,
        host: str,
        port: int,
        public_url: str | None,
        share: bool = False,
        **_: Any,
    ) -> None:
        settings.SERVE_HOST = host = host.strip("[] ") or settings.SERVE_HOST
        public = environment.public_url(public_url or "", "--public-url") or settings.PUBLIC_URL
        cloudflared = tunnel.find_program() if share else None
        with storage_faults_explained(), ExitStack() as held:
            try:
                listening = listen(host, port)
            except CommandError:
                # Another port is no help if it is this folder's server that has this one.
                if settings.DATA_DIR.is_dir():
                    with database.only_server():
                        pass
                raise
            served = ServedAddress(host, listening.getsockname()[1], public)
            # In this order, so that a second `serve` doesn't upgrade the database under the first.
            held.enter_context(database.only_server(served.origin))
            held.enter_context(database.in_use(thorough=True))
            sharing = held.enter_context(ExitStack())
            if cloudflared:
                served = sharing.enter_context(shared(served, cloudflared))
            with data_dir.lock("set-up.lock"):
                static.collect()
                publish(served)
            text = banner(served, on_a_terminal=sys.stdout.isatty())
            connection.close()
            automatic_backups.start()

            def ready() -> None:
                print(text, flush=True)
                awake.start()

            run.Server(ready, stopping=sharing.close).run([listening])


def publish(served: ServedAddress) -> None:
    """Have links use this address, on phones and from `links`."""
    settings.PUBLIC_URL = served.public_url
    settings.CSRF_TRUSTED_ORIGINS = [served.public_url] if served.public_url else []
    settings.SECURE_SSL_HOST = served.public_url.partition("https://")[2] or None
    served.remember()


@contextmanager
def shared(served: ServedAddress, cloudflared: str) -> Iterator[ServedAddress]:
    def unshare() -> None:
        with suppress(OSError):
            publish(served)

    # Until the server takes signals over, this one would leave the tunnel open.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(tunnel.Tunnel(cloudflared, served.loopback, closed=unshare)) as opened:
        yield replace(served, public_url=opened.wait_for_address())


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if host in EVERY_INTERFACE:
            # macOS and Windows would let another program keep 127.0.0.1, where a tunnel comes in.
            socket.create_server(("127.0.0.1", port)).close()
        bound = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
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
    # asyncio sends small writes at once only on a socket that names its protocol.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


def banner(served: ServedAddress, *, on_a_terminal: bool) -> str:
    # Output that isn't a terminal is a log, and a log must hold no link.
    group = groups_by_last_play().first() if on_a_terminal else None
    address = served.link("keeper-link", group.keeper_secret) if group else served.origin
    lines = [f"Scorekeeper is ready at {served.origin}", "", *qr_code(address, on_a_terminal), ""]
    if group:
        lines += [f"Scan this to keep score for {group.name}, or open", f"  {address}", ""]
    else:
        lines += ["Scan this with a phone, or open the address above.", ""]
    if served.wifi and served.public_url:
        lines.append(f"On this Wi-Fi:    {served.wifi}")
    if served.by_name:
        lines.append(f"By name:          {served.by_name} (this one lasts, so bookmark it)")
    if served.local != served.origin:
        lines.append(f"On this computer: {served.local}")
    if not (served.wifi or served.public_url):
        lines.append("Only this computer can reach that address.")
    lines.append(f"Data folder:      {settings.DATA_DIR}")
    if automatic_backups.schedule.offered:
        lines.append(f"Daily backups:    {settings.BACKUP_DIR} (they hold the keeper links)")
    else:
        lines.append("No backups are made of PostgreSQL, so use its pg_dump.")
    lines.append("Press Ctrl-C to stop.")
    return "\n".join(lines)


def qr_code(address: str, on_a_terminal: bool) -> list[str]:
    in_colour = on_a_terminal and not os.environ.get("NO_COLOR")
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
    return [f"  \x1b[97;40m{line}\x1b[0m" if in_colour else f"  {line}" for line in lines]
