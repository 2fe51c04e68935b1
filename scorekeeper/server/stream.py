"""Server-sent events, outside Django so that an open stream costs no thread or connection.

A stream says only that something changed. The phone then fetches what it may see. It ends
when the phone loses its right to the game, or to one of the seats that the stream's address names.

    event: revision   the game's new revision; 0 on connecting, when anything may have changed
    event: presence   the ids of the seats whose phones are here, whenever those change
    event: unattended "yes" when no keeper has been connected for two minutes, and then "no"
    event: resync     announcements may have been missed
    event: ping       nothing happened, and the stream still works
"""

import asyncio
import itertools
from collections import Counter
from concurrent.futures import Executor
from dataclasses import dataclass, field

from django.conf import settings
from django.core.signing import BadSignature
from django.db import Error, close_old_connections
from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope

from games import live
from games.rights import actor_of, may_read
from games.sheet import read_game
from scorekeeper.limits import caller
from scorekeeper.refusals import Refusal, headers

PING_SECONDS = 15
RENEW_PRESENCE_SECONDS = 4


@dataclass(eq=False)
class Stream:
    seat_ids: frozenset[int]
    # Only the latest event of each kind waits, so a phone that stopped reading costs nothing.
    unsent: dict[str, str] = field(default_factory=dict)
    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False
    ticket: live.Ticket | None = None
    group_id: int | None = None  # known once its right has been checked
    checked: bool = False
    keeper: bool = False

    @property
    def signs_of_life(self) -> frozenset[int]:
        if self.group_id is None and self.ticket and self.ticket.phone:
            return frozenset()
        return self.seat_ids | {live.KEEPER} if self.keeper else self.seat_ids

    def check_again(self) -> None:
        self.checked = False
        self.stirred.set()

    def tell(self, event: str, data: str) -> None:
        self.unsent[event] = data
        self.stirred.set()

    def end(self) -> None:
        self.ended = True
        self.stirred.set()

    async def next_events(self) -> bytes:
        await self.stirred.wait()
        self.stirred.clear()
        events, self.unsent = self.unsent, {}
        return "".join(f"event: {name}\ndata: {data}\n\n" for name, data in events.items()).encode()


@dataclass
class Table:
    streams: set[Stream] = field(default_factory=set)
    revision: int = 0
    present: frozenset[int] = frozenset()
    unattended: bool = False

    def tell(self, event: str, data: str) -> None:
        for stream in self.streams:
            stream.tell(event, data)


def right_to_listen(ticket: live.Ticket) -> tuple[int, bool]:
    """The game's group, and whether the phone is a keeper's. Raises `Refusal`."""
    try:
        close_old_connections()
        if game := read_game("id = %s", ticket.game_id):
            actor = actor_of(ticket.phone, game.group_id, game.pk)
            if may_read(game, actor) and ticket.seat_ids <= actor.seats:
                return game.group_id, actor.keeper
    except Error:
        raise Refusal(503, "The database isn’t answering.", retry_after=2) from None
    raise Refusal(404, "There is no such stream.")


class Streams:
    """Every open stream of this process. To be called on the event loop only."""

    def __init__(self, most: int) -> None:
        self.most = most
        self.threads: Executor | None = None  # for queries, which Django bars from the loop
        self.tables: dict[int, Table] = {}
        self.callers: Counter[str] = Counter()

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        game_id, seat_ids = self.admit(scope)
        stream = Stream(seat_ids, ticket=live.read_ticket(scope["path"]))
        table, address = self.tables.setdefault(game_id, Table()), caller(scope)
        stream.tell("revision", "0")
        if table.present:
            stream.tell("presence", listed(table.present))
        if table.unattended:
            stream.tell("unattended", "yes")
        # Before its check, so that a right which ends meanwhile has it checked again.
        table.streams.add(stream)
        self.callers[address] += 1
        try:
            await self.check(stream)
            live.seen(game_id, stream.signs_of_life)
            self.call_the_roll(game_id)
            await self.pour(stream, receive, send)
        finally:
            table.streams.remove(stream)
            if not table.streams:
                del self.tables[game_id]
            self.callers[address] -= 1
            if not self.callers[address]:
                del self.callers[address]

    def admit(self, scope: HTTPScope) -> tuple[int, frozenset[int]]:
        try:
            game_and_seats = live.read_stream_url(scope["path"])
        except BadSignature:
            raise Refusal(404, "There is no such stream.") from None
        if scope["method"] != "GET":
            raise Refusal(405, "A stream can only be read.")
        if self.callers[caller(scope)] >= settings.LIMIT_STREAMS_PER_ADDRESS:
            raise Refusal(429, "Too many live sheets are open from this address.", retry_after=30)
        if self.callers.total() >= self.most:
            raise Refusal(503, "Too many live sheets are open on this server.", retry_after=30)
        return game_and_seats

    async def check(self, stream: Stream) -> None:
        while stream.ticket and stream.ticket.phone and not stream.checked:
            stream.checked = True
            stream.group_id, stream.keeper = await asyncio.get_running_loop().run_in_executor(
                self.threads, right_to_listen, stream.ticket
            )

    async def pour(
        self, stream: Stream, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        async def hang_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            stream.end()

        # Without the last of these, nginx would hold the events back.
        sent = [*headers("text/event-stream"), (b"x-accel-buffering", b"no")]
        await send({"type": "http.response.start", "status": 200, "headers": sent})
        await send({"type": "http.response.body", "body": b"retry: 1000\n\n", "more_body": True})
        hanging_up = asyncio.create_task(hang_up())
        try:
            while True:
                events = await stream.next_events()
                try:
                    await self.check(stream)
                except Refusal:
                    events, stream.ended = b"", True
                more = not stream.ended
                await send({"type": "http.response.body", "body": events, "more_body": more})
                if not more:
                    break
        finally:
            hanging_up.cancel()

    def revised(self, game_id: int, revision: int) -> None:
        # Two threads may announce in another order than they committed in.
        if (table := self.tables.get(game_id)) and revision >= table.revision:
            table.revision = revision
            table.tell("revision", str(revision))

    def check_again(self, group_id: int | None = None) -> None:
        for table in self.tables.values():
            for stream in table.streams:
                if group_id is None or stream.group_id in (group_id, None):
                    stream.check_again()

    def resync(self) -> None:
        self.check_again()
        for table in self.tables.values():
            # A database that was restored may count from further back.
            table.revision = 0
            table.tell("resync", "")

    def call_the_roll(self, game_id: int) -> None:
        table, present = self.tables[game_id], live.present(game_id)
        if present != table.present:
            table.present = present
            table.tell("presence", listed(present))
        if live.presence.unattended(game_id) != table.unattended:
            table.unattended = not table.unattended
            table.tell("unattended", "yes" if table.unattended else "no")

    async def keep_time(self) -> None:
        for second in itertools.count(1):
            await asyncio.sleep(1)
            self.tick(second)

    def tick(self, second: int) -> None:
        live.presence.forget_empty_tables()
        for game_id, table in self.tables.items():
            if second % RENEW_PRESENCE_SECONDS == 0:
                for stream in table.streams:
                    live.seen(game_id, stream.signs_of_life)
            self.call_the_roll(game_id)
            # Tables take turns, so that a full server never pings everyone in one go.
            if (second + game_id) % PING_SECONDS == 0:
                table.tell("ping", "")

    def end(self) -> None:
        for table in self.tables.values():
            for stream in table.streams:
                stream.end()


def listed(seat_ids: frozenset[int]) -> str:
    return ",".join(map(str, sorted(seat_ids)))
