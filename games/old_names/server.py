"""The server's classes and functions as release 1.0 had them, on top of today's."""

import asyncio
import socket
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from django.http import HttpRequest, HttpResponse

from games import live
from games.management.commands import serve
from scorekeeper.middleware import SecurityHeaders
from scorekeeper.server import run
from scorekeeper.server.address import ServedAddress
from scorekeeper.server.app import Application, Headers
from scorekeeper.server.notifications import Listener
from scorekeeper.server.stream import EventStreams, Subscriber

View = Callable[[HttpRequest], HttpResponse]


def guarded(view: View) -> Callable[[HttpRequest], Any]:
    return SecurityHeaders(view)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    bound = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())


class Server(run.Server):
    stop_at_last = run.Server.exit_at_deadline

    def run_until_stopped(self, listening: socket.socket) -> None:
        self.run([listening])


class Greeting:
    def __init__(self, doorstep: ServedAddress, *, on_a_terminal: bool) -> None:
        self.doorstep, self.on_a_terminal = doorstep, on_a_terminal
        # Here, since `show` is called on the event loop, where Django allows no query.
        self.text = serve.banner(doorstep, on_a_terminal=on_a_terminal)

    def show(self) -> None:
        print(self.text, flush=True)

    def qr_code(self, address: str) -> list[str]:
        return serve.qr_code(address, self.on_a_terminal)


class Site(Application):
    page = Application.respond

    def ask_django(self, request: dict[str, Any], answer: IO[bytes]) -> tuple[int, Headers]:
        return self.call_django(request, answer)


class Relay(Listener):
    def listen(self, line: Any) -> None:
        super().listen(line)


class Stream(Subscriber):
    tell = Subscriber.enqueue

    def __init__(
        self,
        seat_ids: frozenset[int],
        unsent: dict[str, str] | None = None,
        stirred: asyncio.Event | None = None,
        ended: bool = False,
    ) -> None:
        self.seat_ids, self.stirred = seat_ids, stirred or asyncio.Event()
        ticket = live.Ticket(0, seat_ids, "")
        super().__init__(ticket, unsent or {}, self.stirred, ended, present=seat_ids)


@dataclass
class Table:
    streams: set[Stream] = field(default_factory=set)
    revision: int = 0
    present: frozenset[int] = frozenset()

    def tell(self, event: str, data: str) -> None:
        for stream in self.streams:
            stream.tell(event, data)


class Streams(EventStreams):
    call_the_roll = EventStreams.update_presence
    keep_time = EventStreams.tick_every_second

    @property
    def tables(self) -> dict[int, set[Subscriber]]:
        return self.subscribers

    def admit(self, scope: HTTPScope) -> tuple[int, frozenset[int]]:
        return self.accept(scope)[:2]

    async def pour(
        self, stream: Stream, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        await self.send_events(stream, receive, send)


def listed(seat_ids: frozenset[int]) -> str:
    return ",".join(map(str, sorted(seat_ids)))
